//! The triangles that a mesh is baked from.

use std::path::PathBuf;

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use waymesh::{Part, Picture, ReadOptions};

use crate::arrays::{Array, Floats, index, rows, shaped};
use crate::errors::{Error, OrRaise};

/// The triangles that a mesh is baked from. They may overlap and need not join.
#[pyclass(module = "waymesh")]
pub(crate) struct Level(pub waymesh::Level);

#[pymethods]
impl Level {
    #[new]
    fn new() -> Self {
        Self(waymesh::Level::new())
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
        py.detach(|| waymesh::Level::open_with(path, &options)).or_raise().map(Self)
    }

    /// Adds one object: rows of three coordinates, and rows of three indices that are counter-clockwise from outside.
    #[pyo3(signature = (vertices, triangles, *, name = None, area = 0, blocks = false))]
    fn add(
        &mut self,
        vertices: Floats,
        triangles: Floats,
        name: Option<String>,
        area: u8,
        blocks: bool,
    ) -> PyResult<()> {
        let indices =
            rows::<3>("triangles", &triangles)?.into_iter().flatten().map(|number| index("triangles", number));
        let indices: Vec<_> = indices.collect::<PyResult<_>>()?;
        self.add_part(Part::from_indices(&rows::<3>("vertices", &vertices)?, &indices), name, area, blocks)
    }

    /// Adds a box along the axes, between two corners.
    #[pyo3(signature = (low, high, *, name = None, area = 0, blocks = false))]
    fn add_box(&mut self, low: [f64; 3], high: [f64; 3], name: Option<String>, area: u8, blocks: bool) -> PyResult<()> {
        self.add_part(Part::cuboid(low, high), name, area, blocks)
    }

    /// Adds ground that faces +y, from a table of heights with rows along z and columns along x.
    #[pyo3(signature = (heights, spacing = 1.0, *, name = None, area = 0))]
    fn add_heightmap(&mut self, heights: Floats, spacing: f64, name: Option<String>, area: u8) -> PyResult<()> {
        let &[_, columns] = heights.shape() else { return Err(Error::new_err("`heights` needs two dimensions")) };
        let heights: Vec<_> = heights.as_array().iter().copied().collect();
        self.add_part(Part::heightmap(&heights, columns, [spacing; 2]), name, area, false)
    }

    /// Removes everything of a name.
    fn skip(&mut self, name: &str) -> PyResult<()> {
        self.0.skip(name).or_raise()
    }

    /// Gives everything of a name an area id.
    fn set_area(&mut self, name: &str, area: u8) -> PyResult<()> {
        self.0.set_area(name, area).or_raise()
    }

    /// Makes everything of a name stand in the way without being walkable.
    fn block(&mut self, name: &str) -> PyResult<()> {
        self.0.block(name).or_raise()
    }

    /// The names of its parts, objects, nodes and materials.
    #[getter]
    fn names(&self) -> Vec<&str> {
        self.0.names().collect()
    }

    /// The corners of its triangles, with the shape (count, 3, 3).
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let values = self.0.triangles().flatten().flat_map(waymesh::Point::to_array).collect();
        shaped(py, values, &[self.0.triangle_count(), 3, 3])
    }

    fn __repr__(&self) -> String {
        format!("<Level of {} triangles>", self.0.triangle_count())
    }

    fn _repr_png_(&self) -> PyResult<Vec<u8>> {
        Picture::of_level(&self.0, self.0.up()).with_size(crate::mesh::NOTEBOOK_PIXELS).to_png().or_raise()
    }
}

impl Level {
    fn add_part(&mut self, part: Part, name: Option<String>, area: u8, blocks: bool) -> PyResult<()> {
        let part = name.into_iter().fold(part.with_area(area), Part::with_name);
        self.0.add(if blocks { part.blocking() } else { part }).or_raise()
    }
}
