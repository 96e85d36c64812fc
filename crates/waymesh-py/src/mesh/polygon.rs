//! The convex pieces of a mesh, and the corridors that they make.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::{Edge, EdgeKind, PolygonId};

use super::NavMesh;
use crate::errors::OrRaise;
use crate::geometry::{Array, Position, Region, Space, geo_interface};
use crate::path::Path;
use crate::records::{self, Record};
use crate::settings::Keywords;

#[pymethods]
impl NavMesh {
    /// Its polygons, or those that meet a box. That is a low corner and a high one, or a shape's `bounds`.
    #[pyo3(signature = (bounds = None))]
    fn polygons(&self, bounds: Option<Region>) -> PyResult<Vec<Polygon>> {
        let mesh = self.snapshot();
        let polygons = match bounds {
            Some(bounds) => mesh.polygons_in(self.space.admit("bounds", bounds)?).or_raise()?,
            None => mesh.polygons().collect(),
        };
        Ok(polygons.iter().map(|own| Polygon::new(&mesh, own.id(), self.space)).collect())
    }

    /// The polygon that is nearest to a point, or `None` if there is none within a distance.
    #[pyo3(signature = (point, max_distance = f64::INFINITY))]
    fn polygon_at(&self, point: Position, max_distance: f64) -> PyResult<Option<Polygon>> {
        let mesh = self.snapshot();
        let location = mesh.nearest_within(self.space.admit("point", point)?, max_distance).or_raise()?;
        Ok(location.map(|location| Polygon::new(&mesh, location.polygon(), self.space)))
    }

    /// The polygons that lead from a start to a goal. A corridor is all one walk, and takes no link.
    #[pyo3(signature = (start, goal, **options))]
    fn corridor(
        &self,
        py: Python<'_>,
        start: Position,
        goal: Position,
        options: Option<&Keywords>,
    ) -> PyResult<Corridor> {
        let (start, goal) = (self.space.admit("start", start)?, self.space.admit("goal", goal)?);
        let (mesh, options) = (self.snapshot(), self.path_options(options)?);
        let inner = py.detach(|| mesh.corridor(start, goal, &options)).or_raise()?;
        Ok(Corridor { inner, mesh, space: self.space })
    }

    /// The cheapest path that keeps to some polygons. The start snaps to the first of them, and the goal to the last.
    #[pyo3(signature = (polygons, start, goal, **options))]
    fn funnel(
        &self,
        polygons: Vec<Py<Polygon>>,
        start: Position,
        goal: Position,
        options: Option<&Keywords>,
    ) -> PyResult<Path> {
        let (start, goal) = (self.space.admit("start", start)?, self.space.admit("goal", goal)?);
        let (ids, options) = (polygons.iter().map(|polygon| polygon.get().id), self.path_options(options)?);
        Ok(Path { inner: self.snapshot().funnel(ids, start, goal, &options).or_raise()?, space: self.space })
    }
}

/// A piece of a mesh that is convex from above. It keeps the mesh as it was, so no later edit changes it.
#[pyclass(module = "waymesh", frozen, eq, hash)]
pub(crate) struct Polygon {
    mesh: Arc<waymesh::NavMesh>,
    id: PolygonId,
    space: Space,
}

#[pymethods]
impl Polygon {
    /// The area id of its ground.
    #[getter]
    fn area_id(&self) -> PyResult<u8> {
        Ok(self.view()?.area_id())
    }

    /// The flags of all the areas that were painted over it.
    #[getter]
    fn flags(&self) -> PyResult<u16> {
        Ok(self.view()?.flags())
    }

    /// The number of its island.
    #[getter]
    fn island(&self) -> PyResult<usize> {
        Ok(self.view()?.island())
    }

    /// The tile that holds it.
    #[getter]
    fn tile<'py>(&self, py: Python<'py>) -> PyResult<Record<'py>> {
        records::tile(py, self.id.tile())
    }

    /// Seen from above.
    #[getter]
    fn area(&self) -> PyResult<f64> {
        Ok(self.view()?.area())
    }

    /// Its centre of area, on its surface.
    #[getter]
    fn center<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.space.point(py, self.view()?.center())
    }

    /// The mean upward normal of its surface. It has three coordinates even on a 2D mesh.
    #[getter]
    fn normal<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        Space::Solid.point(py, self.view()?.normal())
    }

    /// Counter-clockwise from above. An edge leads from each to the next.
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.space.rows(py, &Vec::from_iter(self.view()?.vertices()))
    }

    /// What lies beyond each edge: "wall", "portal", or "frontier" for a tile that is not loaded.
    #[getter]
    fn edge_kinds(&self) -> PyResult<Vec<&'static str>> {
        let name = |edge: Edge| match edge.kind {
            EdgeKind::Portal(_) => "portal",
            EdgeKind::Frontier => "frontier",
            _ => "wall",
        };
        Ok(self.view()?.edges().map(name).collect())
    }

    /// The polygon beyond each of its portals, in order.
    #[getter]
    fn neighbors(&self) -> PyResult<Vec<Self>> {
        Ok(self.view()?.neighbors().map(|own| Self::new(&self.mesh, own.id(), self.space)).collect())
    }

    /// Its surface, as the three corners of each triangle.
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let triangles = Vec::from_iter(self.view()?.triangles());
        self.space.array(py, triangles.concat(), &[triangles.len(), 3])
    }

    /// Its outline, for `shapely.geometry.shape` and its like.
    #[getter]
    fn __geo_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let ring = Vec::from_iter(self.view()?.vertices().chain(self.view()?.vertices().take(1)));
        geo_interface("Polygon", &self.space.array(py, ring.iter().copied(), &[1, ring.len()])?)
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Polygon of {} vertices in tile {}>", self.view()?.vertices().count(), self.id.tile()))
    }
}

impl Polygon {
    pub(super) fn new(mesh: &Arc<waymesh::NavMesh>, id: PolygonId, space: Space) -> Self {
        Self { mesh: Arc::clone(mesh), id, space }
    }

    fn view(&self) -> PyResult<waymesh::Polygon<'_>> {
        self.mesh.polygon(self.id).or_raise()
    }
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Hash for Polygon {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// The polygons that lead from a start to a goal. It is true if it reaches the goal.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Corridor {
    inner: waymesh::Corridor,
    mesh: Arc<waymesh::NavMesh>,
    space: Space,
}

#[pymethods]
impl Corridor {
    /// As for a path.
    #[getter]
    fn status(&self) -> &'static str {
        self.inner.status().name()
    }

    /// In walking order.
    #[getter]
    fn polygons(&self) -> Vec<Polygon> {
        self.inner.polygons().map(|own| Polygon::new(&self.mesh, own.id(), self.space)).collect()
    }

    /// The edge from each polygon to the next, as its right end and its left one.
    #[getter]
    fn portals<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let ends = self.inner.portals().flat_map(|edge| [edge.start, edge.end]);
        self.space.array(py, ends, &[self.inner.portals().len(), 2])
    }

    fn __bool__(&self) -> bool {
        self.inner.status() == waymesh::PathStatus::Complete
    }
}
