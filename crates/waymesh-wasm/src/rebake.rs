//! A level that changes, and is baked again a tile at a time.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::level::{Level, cuboid, read_name, triangles};
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::settings::transform;
use crate::space::Space;
use crate::stream::{key, read_key};

#[wasm_bindgen]
pub struct TiledLevel(waymesh::TiledLevel);

#[wasm_bindgen]
impl TiledLevel {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, settings: JsValue) -> Outcome<Self> {
        waymesh::TiledLevel::new(&level.0, &level.baker(settings)?).or_throw().map(Self)
    }

    pub fn add(&mut self, positions: &[f64], indices: &[u32], settings: JsValue) -> Outcome<()> {
        self.0.add(triangles(positions, indices, settings)?).or_throw()
    }

    pub fn add_box(&mut self, low: JsValue, high: JsValue, settings: JsValue) -> Outcome<()> {
        self.0.add(cuboid(low, high, settings)?).or_throw()
    }

    pub fn add_level(&mut self, level: &Level) -> Outcome<()> {
        self.0.add_level(&level.0).or_throw()
    }

    pub fn remove(&mut self, name: JsValue) -> Outcome<()> {
        self.0.remove(&read_name(name)?).or_throw()
    }

    pub fn transform(&mut self, name: JsValue, matrix: JsValue) -> Outcome<()> {
        self.0.transform(&read_name(name)?, transform(&Input::new("matrix", matrix))?).or_throw()
    }

    pub fn names(&self) -> JsValue {
        array(self.0.names())
    }

    pub fn tiles(&self) -> JsValue {
        array(self.0.tiles().map(key))
    }

    pub fn outdated_tiles(&self) -> JsValue {
        array(self.0.outdated_tiles().map(key))
    }

    pub fn bake_tile(&self, key: JsValue) -> Outcome<Vec<u8>> {
        self.0.job(read_key(&Input::new("key", key))?).bake().or_throw()
    }

    pub fn unloaded_mesh(&self) -> NavMesh {
        NavMesh { mesh: self.0.unloaded_mesh(), space: Space::Solid }
    }

    /// Gives the new tiles.
    pub fn update(&mut self, mesh: &mut NavMesh) -> Outcome {
        let rebaked = self.0.rebake().run().or_throw()?;
        self.0.apply(&rebaked, &mut mesh.mesh).or_throw()?;
        let tile =
            |(at, bytes): (_, Vec<u8>)| Record::new().with("key", key(at)).with("bytes", Uint8Array::from(&bytes[..]));
        Ok(array(rebaked.tiles().map(tile)))
    }
}
