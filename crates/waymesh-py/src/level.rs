//! The triangles that a mesh is baked from.

use std::path::PathBuf;

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::{Part, Picture, ReadOptions, Transform};
use waymesh_binding::tables;

use crate::errors::Error;
use crate::geometry::{Array, Floats, Matrix, Space, index, numbers, rows};
use crate::pickling::{Reduced, by_bytes};
use crate::pictures::notebook_png;
use crate::settings::{self, Keywords};
use crate::shared::Shared;
use crate::waiting;

/// A part with more triangles than this takes a noticeable time to add.
const MANY_TRIANGLES: usize = 1 << 19;

/// The triangles that a mesh is baked from. They may overlap and need not join.
///
/// Each call that adds a part takes its `name`, its `area` id, a 4 by 4 `transform`, whether it `blocks` without being
/// walkable, and whether it is `double_sided`.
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

    /// Reads the content of a file that `open` reads, or what pickling keeps of a level.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        let data = data.to_vec();
        waiting::apart(py, move || waymesh::Level::from_bytes(&data)).map(Shared::new).map(Self)
    }

    /// Adds one object: rows of three coordinates, and rows of three indices that are counter-clockwise from outside.
    #[pyo3(signature = (vertices, triangles, **settings))]
    fn add(&self, vertices: Floats, triangles: Floats, settings: Option<&Keywords>) -> PyResult<()> {
        let indices =
            rows::<3>("triangles", &triangles)?.into_iter().flatten().map(|number| index("triangles", number));
        let indices: Vec<_> = indices.collect::<PyResult<_>>()?;
        let part = Part::from_indices(&rows::<3>("vertices", &vertices)?, &indices);
        self.add_part(vertices.py(), part, indices.len() / 3 > MANY_TRIANGLES, settings)
    }

    /// Adds a box along the axes, between two corners.
    #[pyo3(signature = (low, high, **settings))]
    fn add_box(&self, py: Python<'_>, low: [f64; 3], high: [f64; 3], settings: Option<&Keywords>) -> PyResult<()> {
        self.add_part(py, Part::cuboid(low, high), false, settings)
    }

    /// Adds a cylinder between the centres of its two ends.
    #[pyo3(signature = (start, end, radius, **settings))]
    fn add_cylinder(
        &self,
        py: Python<'_>,
        start: [f64; 3],
        end: [f64; 3],
        radius: f64,
        settings: Option<&Keywords>,
    ) -> PyResult<()> {
        self.add_part(py, Part::cylinder(start, end, radius), false, settings)
    }

    /// Adds the solid within a radius of a segment. Equal ends give a sphere.
    #[pyo3(signature = (start, end, radius, **settings))]
    fn add_capsule(
        &self,
        py: Python<'_>,
        start: [f64; 3],
        end: [f64; 3],
        radius: f64,
        settings: Option<&Keywords>,
    ) -> PyResult<()> {
        self.add_part(py, Part::capsule(start, end, radius), false, settings)
    }

    /// Adds the smallest convex solid round some points.
    #[pyo3(signature = (points, **settings))]
    fn add_hull(&self, points: Floats, settings: Option<&Keywords>) -> PyResult<()> {
        self.add_part(
            points.py(),
            Part::convex_hull(&rows::<3>("points", &points)?),
            points.len() > MANY_TRIANGLES,
            settings,
        )
    }

    /// Adds ground that faces +y, from a table of heights with rows along z and columns along x.
    #[pyo3(signature = (heights, spacing = 1.0, **settings))]
    fn add_heightmap(&self, heights: Floats, spacing: f64, settings: Option<&Keywords>) -> PyResult<()> {
        let &[_, columns] = heights.shape() else { return Err(Error::new_err("`heights` needs two dimensions")) };
        let part = Part::heightmap(&numbers(&heights)?, columns, [spacing; 2]);
        self.add_part(heights.py(), part, 2 * heights.len() > MANY_TRIANGLES, settings)
    }

    /// Moves everything of a name by an offset.
    fn shift(&self, name: &str, offset: [f64; 3]) -> PyResult<()> {
        self.transform(name, Matrix(Transform::from_translation(offset)))
    }

    /// Moves everything of a name by a 4 by 4 matrix, whose last column is the translation.
    fn transform(&self, name: &str, matrix: Matrix) -> PyResult<()> {
        self.0.change(|level| level.transform(name, matrix.0))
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

    /// The direction that is up by the custom of its file: +z for a Quake map, and otherwise +y.
    #[getter]
    fn up<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        Space::Solid.point(py, self.0.snapshot().up())
    }

    /// Who walks on it by the custom of its file, as keywords for `Baker`.
    #[getter]
    fn agent<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        settings::of_agent(py, self.0.snapshot().agent())
    }

    /// The corners of its triangles, with the shape (count, 3, 3).
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let level = self.0.snapshot();
        Space::Solid.array(py, level.triangles().flatten(), &[level.triangle_count(), 3])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>,)> {
        by_bytes::<Self, _>(py, (self.0.snapshot().to_bytes(),))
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
    fn add_part(&self, py: Python<'_>, part: Part, is_large: bool, settings: Option<&Keywords>) -> PyResult<()> {
        let part = settings::apply(&tables::PART, part, settings, Space::Solid)?;
        self.0.change_apart(py, is_large, |level| level.add(part))
    }
}
