//! The triangles that a mesh is baked from.

use std::path::PathBuf;

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use waymesh::{Part, Picture, ReadOptions};

use crate::arrays::{Array, Floats, index, numbers, rows, shaped};
use crate::errors::Error;
use crate::mesh::notebook_png;
use crate::shared::Shared;
use crate::waiting;

/// A part with more triangles than this takes a noticeable time to add.
const MANY_TRIANGLES: usize = 1 << 19;

/// The triangles that a mesh is baked from. They may overlap and need not join.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Level(pub Shared<waymesh::Level>);

#[pymethods]
impl Level {
    #[new]
    fn new() -> Self {
        Self(Shared::new(waymesh::Level::new()))
    }

    /// Reads an OBJ, glTF, GLB, STL, PLY or Quake map file. `solid` and `passable` are patterns for a map's brushes.
    #[staticmethod]
    #[pyo3(signature = (path, *, solid = Vec::new(), passable = Vec::new(), allowed_folders = Vec::new()))]
    fn open(
        py: Python<'_>,
        path: PathBuf,
        solid: Vec<String>,
        passable: Vec<String>,
        allowed_folders: Vec<PathBuf>,
    ) -> PyResult<Self> {
        let options = solid.into_iter().fold(ReadOptions::new(), ReadOptions::with_solid);
        let options = passable.into_iter().fold(options, ReadOptions::with_passable);
        let options = allowed_folders.into_iter().fold(options, ReadOptions::with_allowed_folder);
        waiting::apart(py, move || waymesh::Level::open_with(path, &options)).map(Shared::new).map(Self)
    }

    /// Adds one object: rows of three coordinates, and rows of three indices that are counter-clockwise from outside.
    #[pyo3(signature = (vertices, triangles, *, name = None, area = 0, blocks = false))]
    fn add(&self, vertices: Floats, triangles: Floats, name: Option<String>, area: u8, blocks: bool) -> PyResult<()> {
        let indices =
            rows::<3>("triangles", &triangles)?.into_iter().flatten().map(|number| index("triangles", number));
        let indices: Vec<_> = indices.collect::<PyResult<_>>()?;
        let part = Part::from_indices(&rows::<3>("vertices", &vertices)?, &indices);
        self.add_part(vertices.py(), (part, indices.len() / 3), name, area, blocks)
    }

    /// Adds a box along the axes, between two corners.
    #[pyo3(signature = (low, high, *, name = None, area = 0, blocks = false))]
    fn add_box(
        &self,
        py: Python<'_>,
        low: [f64; 3],
        high: [f64; 3],
        name: Option<String>,
        area: u8,
        blocks: bool,
    ) -> PyResult<()> {
        self.add_part(py, (Part::cuboid(low, high), 12), name, area, blocks)
    }

    /// Adds ground that faces +y, from a table of heights with rows along z and columns along x.
    #[pyo3(signature = (heights, spacing = 1.0, *, name = None, area = 0))]
    fn add_heightmap(&self, heights: Floats, spacing: f64, name: Option<String>, area: u8) -> PyResult<()> {
        let &[_, columns] = heights.shape() else { return Err(Error::new_err("`heights` needs two dimensions")) };
        let part = Part::heightmap(&numbers(&heights)?, columns, [spacing; 2]);
        self.add_part(heights.py(), (part, 2 * heights.len()), name, area, false)
    }

    /// Removes everything of a name.
    fn skip(&self, name: &str) -> PyResult<()> {
        self.0.change(|level| level.skip(name))
    }

    /// Gives everything of a name an area id.
    fn set_area(&self, name: &str, area: u8) -> PyResult<()> {
        self.0.change(|level| level.set_area(name, area))
    }

    /// Makes everything of a name stand in the way without being walkable.
    fn block(&self, name: &str) -> PyResult<()> {
        self.0.change(|level| level.block(name))
    }

    /// The names of its parts, objects, nodes and materials.
    #[getter]
    fn names(&self) -> Vec<String> {
        self.0.snapshot().names().map(str::to_owned).collect()
    }

    /// The corners of its triangles, with the shape (count, 3, 3).
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let level = self.0.snapshot();
        let values = level.triangles().flatten().flat_map(waymesh::Point::to_array).collect();
        shaped(py, values, &[level.triangle_count(), 3, 3])
    }

    fn __repr__(&self) -> String {
        format!("<Level of {} triangles>", self.0.snapshot().triangle_count())
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let level = self.0.snapshot();
        notebook_png(py, Picture::of_level(&level, level.up()))
    }
}

impl Level {
    /// The part comes with about how many triangles it has.
    fn add_part(
        &self,
        py: Python<'_>,
        (part, count): (Part, usize),
        name: Option<String>,
        area: u8,
        blocks: bool,
    ) -> PyResult<()> {
        let part = name.into_iter().fold(part.with_area(area), Part::with_name);
        let part = if blocks { part.blocking() } else { part };
        self.0.change_apart(py, count > MANY_TRIANGLES, |level| level.add(part))
    }
}
