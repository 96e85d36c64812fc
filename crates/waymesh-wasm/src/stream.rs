//! Loads and unloads a mesh's tiles.

use js_sys::{Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;
use waymesh::{Streamer, TileKey};
use waymesh_binding::tables;

use crate::input::{Input, number};
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array, thrown};

/// What stops a streamer: the library's error, or whatever the fetching threw.
struct Thrown(JsValue);

impl From<waymesh::Error> for Thrown {
    fn from(error: waymesh::Error) -> Self {
        Self(thrown(error))
    }
}

#[wasm_bindgen]
impl NavMesh {
    pub fn tile_at(&self, point: JsValue) -> Outcome {
        self.mesh.tile_at(self.space.read("point", point)?).or_throw().map(key)
    }

    pub fn loaded_tiles(&self) -> JsValue {
        array(self.mesh.loaded_tiles().map(key))
    }

    pub fn unloaded_tiles(&self) -> JsValue {
        array(self.mesh.unloaded_tiles().map(key))
    }

    pub fn tile_bytes(&self, key: JsValue) -> Outcome<Option<Vec<u8>>> {
        Ok(self.mesh.tile_bytes(read_key(&Input::new("key", key))?))
    }

    /// Each is a `Uint8Array`.
    pub fn load_tiles(&mut self, tiles: &Array) -> Outcome<()> {
        self.mesh.load_tiles(tiles.iter().map(bytes).collect::<Vec<_>>()).or_throw()
    }

    pub fn unload_tiles(&mut self, keys: JsValue) -> Outcome<()> {
        self.mesh.unload_tiles(Input::new("keys", keys).items(read_key)?).or_throw()
    }

    /// `fetch` gives a `Uint8Array` or `undefined`.
    pub fn stream(&mut self, radius: JsValue, settings: JsValue, points: JsValue, fetch: &Function) -> Outcome {
        let streamer =
            Input::new("settings", settings).apply(&tables::STREAMER, Streamer::new(number("radius", radius)?))?;
        let fetch = |tile| {
            let fetched = fetch.call1(&JsValue::UNDEFINED, &key(tile)).map_err(Thrown)?;
            Ok((!fetched.is_undefined()).then(|| bytes(fetched)))
        };
        let points = self.space.input("points", points).points()?;
        let done = streamer.update(&mut self.mesh, points, fetch).map_err(|Thrown(error)| error)?;
        let keys = |keys: Vec<TileKey>| array(keys.into_iter().map(key));
        let changes = Record::new().with("loaded", keys(done.loaded)).with("unloaded", keys(done.unloaded));
        Ok(changes.with("missing", done.missing).into())
    }
}

fn bytes(array: JsValue) -> Vec<u8> {
    array.unchecked_into::<Uint8Array>().to_vec()
}

pub(crate) fn key(key: TileKey) -> JsValue {
    Record::new().with("east", key.east as f64).with("north", key.north as f64).into()
}

pub(crate) fn read_key(key: &Input) -> Outcome<TileKey> {
    Ok(TileKey { east: key.field("east")?.integer()?, north: key.field("north")?.integer()? })
}
