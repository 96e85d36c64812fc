//! Agents that walk on a mesh and keep apart. An agent is known by the bits of its id.

use wasm_bindgen::prelude::*;
use waymesh::Point;
use waymesh::crowd::{AgentId, AgentSettings, AgentView, Crossing, Destination, Event, EventKind};

use crate::input::Input;
use crate::mesh::NavMesh;
use crate::output::{self, OrThrow, Outcome, array, object};
use crate::settings;

#[wasm_bindgen]
pub struct Crowd(waymesh::crowd::Crowd, Vec<[f64; 3]>);

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(mesh: &NavMesh) -> Self {
        Self(waymesh::crowd::Crowd::new(&mesh.0), Vec::new())
    }

    pub fn restore(&mut self, bytes: &[u8], mesh: &NavMesh) -> Outcome<()> {
        self.0 = waymesh::crowd::Crowd::from_bytes(bytes, &mesh.0).or_throw()?;
        Ok(())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn set_budget(&mut self, steps: &JsValue) -> Outcome<()> {
        self.0.set_budget(Input::new("steps", steps).whole()?).or_throw()
    }

    pub fn add(&mut self, at: &JsValue, settings: &JsValue) -> Outcome<u64> {
        self.0.add(position(at)?, settings::agent(AgentSettings::default(), settings)?).or_throw().map(AgentId::to_bits)
    }

    pub fn add_body(&mut self, at: &JsValue, radius: &JsValue, height: &JsValue) -> Outcome<u64> {
        let (radius, height) = (Input::new("radius", radius).number()?, Input::new("height", height).number()?);
        self.0.add_body(position(at)?, radius, height).or_throw().map(AgentId::to_bits)
    }

    pub fn step(&mut self, mesh: &NavMesh, seconds: &JsValue) -> Outcome {
        self.0.step(&mesh.0, Input::new("seconds", seconds).number()?).or_throw()?;
        Ok(array(self.0.events().iter().filter_map(event)))
    }

    pub fn ids(&self) -> Vec<u64> {
        self.0.agents().map(|agent| agent.id().to_bits()).collect()
    }

    /// Lays out a vector for each agent, and gives where they are, counted in doubles from the start of memory.
    pub fn lay_out(&mut self, vector: Vector) -> usize {
        self.1.clear();
        self.1.extend(self.0.agents().map(|agent| vector.of(agent).to_array()));
        self.1.as_ptr().expose_provenance() / size_of::<f64>()
    }

    pub fn vector(&self, agent: u64, vector: Vector) -> Outcome {
        Ok(output::point(vector.of(self.view(agent)?)))
    }

    pub fn state(&self, agent: u64) -> Outcome<String> {
        Ok(self.view(agent)?.state().name().into())
    }

    pub fn remaining_distance(&self, agent: u64) -> Outcome<f64> {
        Ok(self.view(agent)?.remaining_distance())
    }

    pub fn corners(&self, agent: u64) -> Outcome {
        Ok(output::points(self.view(agent)?.corners()))
    }

    pub fn go_to(&mut self, agent: u64, goal: &JsValue) -> Outcome<()> {
        self.0.set_destination(AgentId::from_bits(agent), Input::new("goal", goal).point()?).or_throw()
    }

    pub fn patrol(&mut self, agent: u64, points: &JsValue, turns_back: bool) -> Outcome<()> {
        let patrol = if turns_back { Destination::patrol_back_and_forth } else { Destination::patrol_loop };
        self.0.set_destination(AgentId::from_bits(agent), patrol(Input::new("points", points).points()?)).or_throw()
    }

    pub fn follow(&mut self, agent: u64, target: u64) -> Outcome<()> {
        self.0.set_destination(AgentId::from_bits(agent), Destination::follow(AgentId::from_bits(target))).or_throw()
    }

    pub fn stop(&mut self, agent: u64) -> Outcome<()> {
        self.0.clear_destination(AgentId::from_bits(agent)).or_throw()
    }

    pub fn configure(&mut self, agent: u64, settings: &JsValue) -> Outcome<()> {
        let settings = settings::agent(self.view(agent)?.settings().clone(), settings)?;
        self.0.set_settings(AgentId::from_bits(agent), settings).or_throw()
    }

    pub fn set_paused(&mut self, agent: u64, is_paused: &JsValue) -> Outcome<()> {
        self.0.set_paused(AgentId::from_bits(agent), Input::new("paused", is_paused).flag()?).or_throw()
    }

    pub fn set_position(&mut self, agent: u64, at: &JsValue) -> Outcome<()> {
        self.0.set_position(AgentId::from_bits(agent), position(at)?).or_throw()
    }

    pub fn teleport(&mut self, agent: u64, at: &JsValue) -> Outcome<()> {
        self.0.teleport(AgentId::from_bits(agent), position(at)?).or_throw()
    }

    pub fn finish_link(&mut self, agent: u64) -> Outcome<()> {
        self.0.finish_link(AgentId::from_bits(agent)).or_throw()
    }

    pub fn remove(&mut self, agent: u64) -> Outcome<()> {
        self.0.remove(AgentId::from_bits(agent)).or_throw()
    }
}

impl Crowd {
    fn view(&self, agent: u64) -> Outcome<AgentView<'_>> {
        self.0.agent(AgentId::from_bits(agent)).or_throw()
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

fn position(position: &JsValue) -> Outcome<Point> {
    Input::new("position", position).point()
}

fn event(event: &Event) -> Option<JsValue> {
    let link = |Crossing { id, kind, from, to, .. }| {
        let (from, to) = (output::point(from), output::point(to));
        ("link", object(&[("id", (id as f64).into()), ("kind", kind.into()), ("from", from), ("to", to)]))
    };
    let (kind, detail) = match event.kind {
        EventKind::Became(state) => ("became", ("state", state.name().into())),
        EventKind::Patrolled(point) => ("patrolled", ("point", point.into())),
        EventKind::ReachedLink(crossing) => ("reached_link", link(crossing)),
        EventKind::LeftLink(crossing) => ("left_link", link(crossing)),
        EventKind::Blocked(by) => ("blocked", ("by", by.to_bits().into())),
        EventKind::QueuedAtLink(crossing) => ("queued_at_link", link(crossing)),
        _ => return None,
    };
    Some(object(&[("agent", event.agent.to_bits().into()), ("type", kind.into()), detail]))
}
