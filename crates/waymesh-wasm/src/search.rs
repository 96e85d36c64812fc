//! Paths with no garbage, and over several frames. For a path between points only whole numbers cross the boundary: the glue
//! would make an array of a `Result`, and the engine may box a double.

use js_sys::TypeError;
use wasm_bindgen::prelude::*;
use waymesh::{Goal, Path, PathOptions, Point};

use crate::input::count;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome};
use crate::space::{Space, offset};

#[wasm_bindgen]
#[derive(Default)]
pub struct Search {
    search: waymesh::Search,
    options: PathOptions,
    /// The space that a facing among the options does not suit.
    unsuited: Option<Space>,
    pub(crate) path: Path,
    /// That of the last mesh.
    space: Space,
    /// The caller writes them, so they stay in one place.
    ends: Box<[[f64; 3]; 2]>,
    numbers: Vec<f64>,
    error: JsValue,
}

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(options: JsValue) -> Outcome<Self> {
        let (options, unsuited) = match [Space::Solid, Space::Plane].map(|space| space.path_options(options.clone())) {
            [Ok(options), plane] => (options, plane.is_err().then_some(Space::Plane)),
            [Err(_), Ok(options)] => (options, Some(Space::Solid)),
            [Err(error), Err(_)] => return Err(error),
        };
        Ok(Self { options, unsuited, ..Self::default() })
    }

    /// Where the start and the goal go.
    pub fn ends_offset(&mut self) -> usize {
        self.ends.as_mut_ptr().expose_provenance() / size_of::<f64>()
    }

    /// Whether it went without an [error](Self::error).
    pub fn find(&mut self, mesh: &NavMesh) -> bool {
        let [from, to] = *self.ends;
        self.find_to(mesh, from.into(), to.into()).map_err(|error| self.error = error).is_ok()
    }

    pub fn find_goal(&mut self, mesh: &NavMesh, from: JsValue, to: JsValue) -> Outcome<()> {
        let (from, to) = mesh.space.trip(from, to)?;
        self.find_to(mesh, from, to)
    }

    pub fn begin(&mut self, mesh: &NavMesh, from: JsValue, to: JsValue) -> Outcome<()> {
        let (from, to) = mesh.space.trip(from, to)?;
        self.enter(mesh.space)?;
        self.search.begin(&mesh.mesh, from, to, &self.options).or_throw()
    }

    pub fn advance(&mut self, steps: JsValue) -> Outcome<bool> {
        Ok(self.search.advance(count("steps", steps)?, &mut self.path))
    }

    /// Lays out the last path's points, and gives where they are.
    pub fn lay_out(&mut self) -> usize {
        self.space.lay_out(&mut self.path.points().iter().copied(), &mut self.numbers);
        offset(&self.numbers)
    }

    pub fn point_count(&self) -> usize {
        self.path.points().len()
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

    pub fn path(&self) -> JsValue {
        self.space.path(&self.path).into()
    }
}

impl Search {
    fn enter(&mut self, space: Space) -> Outcome<()> {
        if self.unsuited == Some(space) {
            return Err(TypeError::new("a facing must have as many numbers as the mesh's points").into());
        }
        self.space = space;
        Ok(())
    }

    fn find_to(&mut self, mesh: &NavMesh, from: Point, to: Goal) -> Outcome<()> {
        self.enter(mesh.space)?;
        self.search.find(&mesh.mesh, from, to, &self.options, &mut self.path).or_throw()
    }
}
