//! A mesh: its bytes, its copies, and what it is like as a whole.

use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;
use waymesh::Point;

use crate::input::{Input, count, number};
use crate::output::{self, OrThrow, Outcome, Record, failure};
use crate::space::Space;

#[wasm_bindgen]
pub struct NavMesh {
    pub(crate) mesh: waymesh::NavMesh,
    #[wasm_bindgen(readonly)]
    pub space: Space,
}

#[wasm_bindgen]
impl NavMesh {
    pub fn from_bytes(bytes: &[u8], options: JsValue) -> Outcome<Self> {
        let [dimensions] = Input::new("options", options).only(["dimensions"])?;
        let space = dimensions.map_or(Ok(Space::Solid), |dimensions| match dimensions.number() {
            Ok(2.0) => Ok(Space::Plane),
            Ok(3.0) => Ok(Space::Solid),
            _ => Err(dimensions.must_be("2 or 3")),
        })?;
        let mesh = waymesh::NavMesh::from_bytes(bytes).or_throw()?;
        let is_flat = || mesh.up() == Point::Z && mesh.bounds().is_none_or(|all| all.low.z == 0.0 && all.high.z == 0.0);
        if space == Space::Plane && !is_flat() {
            return Err(failure("the mesh is not in 2D, which has all ground at z = 0 and +z up"));
        }
        Ok(Self { mesh, space })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.mesh.to_bytes()
    }

    pub fn copy(&self) -> Self {
        self.alike(self.mesh.clone())
    }

    pub fn with_index(&self, filter: JsValue) -> Outcome<Self> {
        Ok(self.alike(match Input::new("filter", filter).given() {
            Some(filter) => self.mesh.clone().with_index_for(&filter.filter()?).or_throw()?,
            None => self.mesh.clone().with_index(),
        }))
    }

    pub fn without_index(&self) -> Self {
        self.alike(self.mesh.clone().without_index())
    }

    pub fn set_index_budget(&mut self, steps: JsValue) -> Outcome<()> {
        self.mesh.set_index_budget(count("steps", steps)?);
        Ok(())
    }

    pub fn repair_index(&mut self, steps: JsValue) -> Outcome<bool> {
        Ok(self.mesh.repair_index(count("steps", steps)?))
    }

    pub fn for_radius(&self, radius: JsValue) -> Outcome<Self> {
        Ok(self.alike(self.mesh.for_radius(number("radius", radius)?).or_throw()?))
    }

    pub fn follow(&mut self, parent: &Self) -> Outcome<()> {
        self.mesh.follow(&parent.mesh).or_throw()
    }

    pub fn summary(&self) -> JsValue {
        let Self { mesh, space } = self;
        let bounds = mesh.bounds();
        Record::new()
            .with("area", mesh.area())
            .with("polygons", mesh.polygon_count())
            .with("islands", mesh.island_count())
            .with("tiles", mesh.tile_count())
            .with("tileSize", mesh.tile_size())
            .with("up", Space::Solid.point(mesh.up()))
            .with("radius", mesh.radius())
            .with("agent", mesh.agent().map(output::agent))
            .with(
                "bounds",
                bounds.map(|all| Record::new().with("low", space.point(all.low)).with("high", space.point(all.high))),
            )
            .into()
    }

    pub fn triangles(&self) -> JsValue {
        let all = self.mesh.triangles();
        let indices = Uint32Array::from(all.indices.as_flattened());
        Record::new().with("positions", self.space.points(all.vertices)).with("indices", indices).into()
    }
}

impl NavMesh {
    fn alike(&self, mesh: waymesh::NavMesh) -> Self {
        Self { mesh, space: self.space }
    }

    /// The mesh, for something that was made on one of this space.
    pub(crate) fn of(&self, space: Space) -> Outcome<&waymesh::NavMesh> {
        (self.space == space).then_some(&self.mesh).ok_or_else(|| failure("one mesh is in 2D, and the other in 3D"))
    }
}
