//! Agents that walk on a mesh and keep apart. An agent or a group is known by the bits of its id.

use wasm_bindgen::prelude::*;
use waymesh::Point;
use waymesh::crowd::{AgentId, AgentSettings, AgentView, Crossing, Event, GroupId};
use waymesh_binding::{Detail, Happening, tables};

use crate::input::{Input, count, number};
use crate::mesh::NavMesh;
use crate::order::Order;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::space::{Space, offset};

#[wasm_bindgen]
pub struct Crowd {
    pub(crate) crowd: waymesh::crowd::Crowd,
    #[wasm_bindgen(readonly)]
    pub space: Space,
    numbers: Vec<f64>,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(mesh: &NavMesh) -> Self {
        Self { crowd: waymesh::crowd::Crowd::new(&mesh.mesh), space: mesh.space, numbers: Vec::new() }
    }

    pub fn restore(&mut self, bytes: &[u8], mesh: &NavMesh) -> Outcome<()> {
        self.crowd = waymesh::crowd::Crowd::from_bytes(bytes, &mesh.mesh).or_throw()?;
        Ok(())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.crowd.to_bytes()
    }

    pub fn set_budget(&mut self, steps: JsValue) -> Outcome<()> {
        self.crowd.set_budget(count("steps", steps)?).or_throw()
    }

    pub fn set_mesh(&mut self, mesh: &NavMesh) -> Outcome<()> {
        self.crowd.set_mesh(mesh.of(self.space)?).or_throw()
    }

    pub fn add(&mut self, at: JsValue, settings: JsValue) -> Outcome<u64> {
        let (at, settings) = (self.position(at)?, agent_settings(AgentSettings::default(), settings)?);
        self.crowd.add(at, settings).or_throw().map(AgentId::to_bits)
    }

    pub fn add_body(&mut self, at: JsValue, radius: JsValue, height: JsValue) -> Outcome<u64> {
        let (at, radius, height) = (self.position(at)?, number("radius", radius)?, number("height", height)?);
        self.crowd.add_body(at, radius, height).or_throw().map(AgentId::to_bits)
    }

    pub fn step(&mut self, mesh: &NavMesh, seconds: JsValue) -> Outcome {
        self.crowd.step(mesh.of(self.space)?, number("seconds", seconds)?).or_throw()?;
        Ok(array(self.crowd.events().iter().filter_map(|event| self.event(event))))
    }

    pub fn ids(&self) -> Vec<u64> {
        self.crowd.agents().map(|agent| agent.id().to_bits()).collect()
    }

    /// Lays out a vector for each agent, and gives where they are.
    pub fn lay_out(&mut self, vector: Vector) -> usize {
        self.space.lay_out(&mut self.crowd.agents().map(|agent| vector.of(agent)), &mut self.numbers);
        offset(&self.numbers)
    }

    pub fn vector(&self, agent: u64, vector: Vector) -> Outcome {
        Ok(self.space.point(vector.of(self.view(agent)?)))
    }

    pub fn state(&self, agent: u64) -> Outcome<String> {
        Ok(self.view(agent)?.state().name().into())
    }

    pub fn remaining_distance(&self, agent: u64) -> Outcome<f64> {
        Ok(self.view(agent)?.remaining_distance())
    }

    pub fn corners(&self, agent: u64) -> Outcome {
        Ok(self.space.points(self.view(agent)?.corners()))
    }

    /// What is seldom asked of an agent.
    pub fn details(&self, agent: u64) -> Outcome {
        let agent = self.view(agent)?;
        Ok(Record::new()
            .with("destination", agent.destination().map(|point| self.space.point(point)))
            .with("link", agent.link().map(|link| self.crossing(link)))
            .with("blocker", agent.blocker().map(AgentId::to_bits))
            .with("group", agent.group().map(GroupId::to_bits))
            .with("radius", agent.settings().radius())
            .with("isPaused", agent.is_paused())
            .with("isBody", agent.is_body())
            .into())
    }

    pub fn send(&mut self, agent: u64, order: Order, options: JsValue) -> Outcome<()> {
        self.crowd
            .set_destination(AgentId::from_bits(agent), order.with(&self.space.input("options", options))?)
            .or_throw()
    }

    pub fn stop(&mut self, agent: u64) -> Outcome<()> {
        self.crowd.clear_destination(AgentId::from_bits(agent)).or_throw()
    }

    pub fn configure(&mut self, agent: u64, settings: JsValue) -> Outcome<()> {
        let settings = agent_settings(self.view(agent)?.settings().clone(), settings)?;
        self.crowd.set_settings(AgentId::from_bits(agent), settings).or_throw()
    }

    pub fn set_paused(&mut self, agent: u64, is_paused: JsValue) -> Outcome<()> {
        self.crowd.set_paused(AgentId::from_bits(agent), Input::new("paused", is_paused).flag()?).or_throw()
    }

    pub fn set_facing(&mut self, agent: u64, direction: JsValue) -> Outcome<()> {
        self.crowd.set_facing(AgentId::from_bits(agent), self.space.read("direction", direction)?).or_throw()
    }

    pub fn set_position(&mut self, agent: u64, at: JsValue) -> Outcome<()> {
        self.crowd.set_position(AgentId::from_bits(agent), self.position(at)?).or_throw()
    }

    pub fn teleport(&mut self, agent: u64, at: JsValue) -> Outcome<()> {
        self.crowd.teleport(AgentId::from_bits(agent), self.position(at)?).or_throw()
    }

    pub fn finish_link(&mut self, agent: u64) -> Outcome<()> {
        self.crowd.finish_link(AgentId::from_bits(agent)).or_throw()
    }

    pub fn remove(&mut self, agent: u64) -> Outcome<()> {
        self.crowd.remove(AgentId::from_bits(agent)).or_throw()
    }
}

impl Crowd {
    fn view(&self, agent: u64) -> Outcome<AgentView<'_>> {
        self.crowd.agent(AgentId::from_bits(agent)).or_throw()
    }

    fn position(&self, position: JsValue) -> Outcome<Point> {
        self.space.read("position", position)
    }

    fn crossing(&self, Crossing { id, kind, arc, from, to, .. }: Crossing) -> Record {
        self.space.link(id, kind, arc, [from, to])
    }

    fn event(&self, event: &Event) -> Option<Record> {
        let Happening { name, detail } = Happening::of(event.kind)?;
        let record = Record::new().with("agent", event.agent.to_bits()).with("type", name);
        Some(match detail {
            Detail::State(state) => record.with("state", state.name()),
            Detail::Point(point) => record.with("point", point),
            Detail::By(other) => record.with("by", other.to_bits()),
            Detail::Link(link) => record.with("link", self.crossing(link)),
        })
    }
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Vector {
    Position,
    Velocity,
    Facing,
}

impl Vector {
    fn of(self, agent: AgentView<'_>) -> Point {
        match self {
            Self::Position => agent.position(),
            Self::Velocity => agent.velocity(),
            Self::Facing => agent.facing(),
        }
    }
}

fn agent_settings(start: AgentSettings, settings: JsValue) -> Outcome<AgentSettings> {
    Input::new("settings", settings).apply(&tables::AGENT, start)
}
