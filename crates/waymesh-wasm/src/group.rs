//! A crowd's groups, and their formations from the plain objects that `group.ts` makes.

use wasm_bindgen::prelude::*;
use waymesh::crowd::{AgentId, Formation, GroupId};
use waymesh_binding::tables;

use crate::crowd::Crowd;
use crate::input::Input;
use crate::order::Order;
use crate::output::{OrThrow, Outcome, Record, array};

#[wasm_bindgen]
impl Crowd {
    pub fn add_group(&mut self, given: JsValue) -> Outcome<u64> {
        self.crowd.add_group(formation(given)?).or_throw().map(GroupId::to_bits)
    }

    pub fn remove_group(&mut self, group: u64) -> Outcome<()> {
        self.crowd.remove_group(GroupId::from_bits(group)).or_throw()
    }

    pub fn join_group(&mut self, agent: u64, group: u64) -> Outcome<()> {
        self.crowd.join_group(AgentId::from_bits(agent), GroupId::from_bits(group)).or_throw()
    }

    pub fn set_formation(&mut self, group: u64, given: JsValue) -> Outcome<()> {
        self.crowd.set_formation(GroupId::from_bits(group), formation(given)?).or_throw()
    }

    pub fn send_group(&mut self, group: u64, order: Order, options: JsValue) -> Outcome<()> {
        let destination = order.with(&self.space.input("options", options))?;
        self.crowd.set_group_destination(GroupId::from_bits(group), destination).or_throw()
    }

    pub fn stop_group(&mut self, group: u64) -> Outcome<()> {
        self.crowd.clear_group_destination(GroupId::from_bits(group)).or_throw()
    }

    pub fn group_ids(&self) -> Vec<u64> {
        self.crowd.groups().map(|group| group.id().to_bits()).collect()
    }

    pub fn group(&self, group: u64) -> Outcome {
        let group = self.crowd.group(GroupId::from_bits(group)).or_throw()?;
        let point = |point| self.space.point(point);
        Ok(Record::new()
            .with("state", group.state().name())
            .with("members", array(group.members().map(AgentId::to_bits)))
            .with("position", group.position().map(point))
            .with("facing", point(group.facing()))
            .with("destination", group.destination().map(point))
            .with("corners", self.space.points(group.corners()))
            .into())
    }
}

fn formation(formation: JsValue) -> Outcome<Formation> {
    let formation = Input::new("formation", formation);
    let shape = match formation.tag().as_str() {
        "asTheyStand" => Formation::as_they_stand(),
        "line" => Formation::line(),
        "column" => Formation::column(),
        "files" => Formation::files(formation.field("count")?.whole()?),
        "square" => Formation::square(),
        "wedge" => Formation::wedge(),
        "slots" => Formation::slots(formation.field("slots")?.items(|slot| slot.tuple(Input::number, "two numbers"))?),
        _ => return Err(formation.must_be("made by a function of Formation")),
    };
    formation.field("settings")?.apply(&tables::FORMATION, shape)
}
