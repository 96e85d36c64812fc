//! Flow fields.

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;
use waymesh::crowd::AgentId;
use waymesh::{FieldOptions, Flow, FlowLink, Point};
use waymesh_binding::tables;

use crate::crowd::Crowd;
use crate::input::count;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::space::Space;

const NOWHERE: Point = Point::new(f64::NAN, f64::NAN, f64::NAN);

#[wasm_bindgen]
pub struct Field {
    field: waymesh::Field,
    space: Space,
}

#[wasm_bindgen]
impl Field {
    /// It is only begun.
    #[wasm_bindgen(constructor)]
    pub fn new(mesh: &NavMesh, goals: JsValue, options: JsValue) -> Outcome<Self> {
        let (space, goals) = (mesh.space, mesh.space.goals(goals)?);
        let options = space.input("options", options).apply(&tables::FIELD, FieldOptions::default())?;
        Ok(Self { field: waymesh::Field::begin(&mesh.mesh, goals, &options).or_throw()?, space })
    }

    pub fn advance(&mut self, steps: JsValue) -> Outcome<bool> {
        Ok(self.field.advance(count("steps", steps)?))
    }

    pub fn finish(&mut self) {
        while !self.field.advance(usize::MAX) {}
    }

    pub fn is_complete(&self) -> bool {
        self.field.is_complete()
    }

    pub fn begin_update(&mut self, mesh: &NavMesh) -> Outcome<()> {
        self.field.begin_update(mesh.of(self.space)?).or_throw()
    }

    pub fn moved(&self) -> JsValue {
        array(self.field.moved().iter().copied())
    }

    pub fn at(&self, point: JsValue) -> Outcome {
        Ok(self.field.at(self.space.read("point", point)?).or_throw()?.map(|flow| self.flow(&flow)).into())
    }

    pub fn grid(&self, layout: JsValue) -> Outcome {
        let layout = self.space.input("layout", layout);
        let steps = [layout.point_in("across")?, layout.point_in("down")?];
        let counts = [layout.field("columns")?.whole()?, layout.field("rows")?.whole()?];
        let flows = self.field.grid(layout.point_in("corner")?, steps, counts).or_throw()?;
        let costs: Vec<_> = flows.iter().map(|flow| flow.as_ref().map_or(f64::INFINITY, |flow| flow.cost)).collect();
        let next = self.space.points(flows.iter().map(|flow| flow.as_ref().map_or(NOWHERE, |flow| flow.next)));
        Ok(Record::new().with("costs", Float64Array::from(&costs[..])).with("next", next).into())
    }
}

#[wasm_bindgen]
impl Crowd {
    pub fn set_field(&mut self, agent: u64, field: &Field) -> Outcome<()> {
        self.crowd.set_field(AgentId::from_bits(agent), &field.field).or_throw()
    }
}

impl Field {
    fn flow(&self, flow: &Flow) -> Record {
        let link = |&FlowLink { id, kind, arc, from, to, is_reversed, .. }| {
            self.space.link(id, kind, arc, [from, to]).with("isReversed", is_reversed)
        };
        Record::new()
            .with("point", self.space.point(flow.point))
            .with("cost", flow.cost)
            .with("goal", flow.goal)
            .with("next", self.space.point(flow.next))
            .with("link", flow.link.as_ref().map(link))
    }
}
