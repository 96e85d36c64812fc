//! Where an agent or a group is to go.

use wasm_bindgen::prelude::*;
use waymesh::crowd::{AgentId, Destination};

use crate::input::Input;
use crate::output::Outcome;
use crate::search::Search;
use crate::shape;
use crate::space::Space;

/// A destination on its way to an agent or a group, which uses it up.
#[wasm_bindgen]
pub struct Order(Destination);

#[wasm_bindgen]
impl Order {
    pub fn to(space: Space, goal: JsValue) -> Outcome<Self> {
        let goal = space.input("goal", goal);
        goal.point().map(Destination::from).or_else(|_| shape::goal(&goal).map(Destination::from)).map(Self)
    }

    pub fn any_of(space: Space, goals: JsValue) -> Outcome<Self> {
        Ok(Self(Destination::any_of(space.goals(goals)?)))
    }

    pub fn through(space: Space, points: JsValue) -> Outcome<Self> {
        Ok(Self(Destination::through(space.input("points", points).points()?)))
    }

    pub fn patrol(space: Space, points: JsValue, turns_back: JsValue) -> Outcome<Self> {
        let turns_back = Input::new("options.backAndForth", turns_back).flag()?;
        let patrol = if turns_back { Destination::patrol_back_and_forth } else { Destination::patrol_loop };
        Ok(Self(patrol(space.input("points", points).points()?)))
    }

    pub fn along(search: &Search) -> Self {
        Self(Destination::path(&search.path))
    }

    pub fn after(target: u64) -> Self {
        Self(Destination::follow(AgentId::from_bits(target)))
    }
}

impl Order {
    pub(crate) fn with(self, options: &Input) -> Outcome<Destination> {
        let (mut destination, [urgent, facing]) = (self.0, options.only(["urgent", "facing"])?);
        if urgent.map_or(Ok(false), |urgent| urgent.flag())? {
            destination = destination.urgent();
        }
        if let Some(facing) = facing {
            destination = destination.facing(facing.point()?);
        }
        Ok(destination)
    }
}
