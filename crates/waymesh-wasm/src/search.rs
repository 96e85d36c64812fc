//! Paths with no garbage. Only whole numbers cross the boundary: the glue would make an array of a `Result`, and the
//! engine may box a double.

use wasm_bindgen::prelude::*;
use waymesh::{Path, PathOptions};

use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome};
use crate::settings;

#[wasm_bindgen]
#[derive(Default)]
pub struct Search {
    search: waymesh::Search,
    options: PathOptions,
    path: Path,
    /// The caller writes them, so they stay in one place.
    ends: Box<[[f64; 3]; 2]>,
    points: Vec<[f64; 3]>,
    error: JsValue,
}

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Outcome<Self> {
        Ok(Self { options: settings::path_options(options)?, ..Self::default() })
    }

    /// Where the start and the goal go, counted in doubles from the start of memory.
    pub fn ends_offset(&mut self) -> usize {
        self.ends.as_mut_ptr().expose_provenance() / size_of::<f64>()
    }

    /// The number of points, or -1 after an [error](Self::error).
    pub fn find(&mut self, mesh: &NavMesh) -> i32 {
        let [from, to] = *self.ends;
        if let Err(error) = self.search.find(&mesh.0, from, to, &self.options, &mut self.path).or_throw() {
            self.error = error;
            return -1;
        }
        self.points.clear();
        self.points.extend(self.path.points().iter().map(|point| point.to_array()));
        self.points.len() as i32
    }

    pub fn points_offset(&self) -> usize {
        self.points.as_ptr().expose_provenance() / size_of::<f64>()
    }

    pub fn error(&self) -> JsValue {
        self.error.clone()
    }

    pub fn is_complete(&self) -> bool {
        self.path.is_complete()
    }

    pub fn status(&self) -> String {
        self.path.status().name().into()
    }

    pub fn length(&self) -> f64 {
        self.path.length()
    }
}
