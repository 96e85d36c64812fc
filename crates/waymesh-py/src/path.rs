//! What a search found.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::OrRaise;
use crate::geometry::{Array, Space, geo_interface};
use crate::pickling::{Reduced, by_bytes};
use crate::records::{self, Record};

/// What a search found. It is true if it reaches the goal.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Path {
    pub inner: waymesh::Path,
    pub space: Space,
}

#[pymethods]
impl Path {
    /// "complete", "partial", "unreachable", "off_mesh" or "unloaded".
    #[getter]
    fn status(&self) -> &'static str {
        self.inner.status().name()
    }

    /// The start, the turns and the goal.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.space.rows(py, self.inner.corners())
    }

    /// The same path as it lies on the ground.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.space.rows(py, self.inner.points())
    }

    /// For a vehicle, the direction that it faces at each corner. Any other path has none.
    #[getter]
    fn facings<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.space.rows(py, self.inner.facings())
    }

    /// For each link that it takes, a pair of the link's id and the number of the corner at which it starts. Its
    /// attributes tell more.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        let record = |link: &waymesh::PathLink| {
            let (start, end) = (self.space.point(py, link.from)?, self.space.point(py, link.to)?);
            records::new(
                py,
                "PathLink",
                (link.id, link.corner, link.point, link.kind, link.arc, link.is_reversed, start, end),
            )
        };
        self.inner.links().iter().map(record).collect()
    }

    /// Along its points.
    #[getter]
    fn length(&self) -> f64 {
        self.inner.length()
    }

    /// Seen from above.
    #[getter]
    fn plan_length(&self) -> f64 {
        self.inner.plan_length()
    }

    /// What the search made least.
    #[getter]
    fn cost(&self) -> f64 {
        self.inner.cost()
    }

    /// For a path that leads toward unloaded tiles, an estimate of the cost all the way. Otherwise `None`.
    #[getter]
    fn whole_cost(&self) -> Option<f64> {
        self.inner.whole_cost()
    }

    /// How far the start and the goal each moved to reach the mesh, or `None` if one found no ground.
    #[getter]
    fn moved(&self) -> Option<(f64, f64)> {
        self.inner.moved().map(Into::into)
    }

    /// The same path without the corners and points that are within a distance of the line between the others.
    fn simplified(&self, tolerance: f64) -> PyResult<Self> {
        let mut inner = self.inner.clone();
        inner.remove_collinear(tolerance).or_raise().map(|()| Self { inner, ..*self })
    }

    /// Makes a path again from what pickling keeps of it.
    #[staticmethod]
    fn from_bytes(data: &[u8], dimensions: Space) -> PyResult<Self> {
        Ok(Self { inner: waymesh::Path::from_bytes(data).or_raise()?, space: dimensions })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, usize)> {
        by_bytes::<Self, _>(py, (self.inner.to_bytes(), self.space.dimensions()))
    }

    /// Its points as a line, for `shapely.geometry.shape` and its like.
    #[getter]
    fn __geo_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // A line has no points, or at least two.
        let points = self.inner.points().repeat(if self.inner.points().len() == 1 { 2 } else { 1 });
        geo_interface("LineString", &self.space.rows(py, &points)?)
    }

    fn __bool__(&self) -> bool {
        self.inner.is_complete()
    }

    fn __repr__(&self) -> String {
        format!("<Path: {}, {:.3} long, {} corners>", self.status(), self.length(), self.inner.corners().len())
    }
}
