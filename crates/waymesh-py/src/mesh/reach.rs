//! The ground within a walking distance, and random points.

use std::sync::Arc;

use pyo3::prelude::*;
use waymesh::{SampleRegion, Sampler};

use super::{NavMesh, Polygon};
use crate::errors::OrRaise;
use crate::filter::Filter;
use crate::geometry::{Array, Points, Position, Space, reserved, shaped};
use crate::waiting;

#[pymethods]
impl NavMesh {
    /// All the ground within a walking distance of a point, or with a filter or links within a cost.
    #[pyo3(signature = (start, distance = f64::INFINITY, *, filter = None))]
    fn reach(&self, py: Python<'_>, start: Position, distance: f64, filter: Option<&Filter>) -> PyResult<Reach> {
        let (mesh, start, filter) = (self.snapshot(), self.space.admit("start", start)?, Filter::or_default(filter));
        let space = self.space;
        waiting::apart(py, move || Ok(Reach { inner: mesh.reach_with(start, distance, &filter)?, mesh, space }))
    }

    /// Random points, uniform by area. On an empty mesh there are none.
    ///
    /// They can be kept to the island that is `reachable_from` a point, and to those `within` a (centre, radius).
    #[pyo3(signature = (count, seed = 0, *, reachable_from = None, within = None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        seed: u64,
        reachable_from: Option<Position>,
        within: Option<(Position, f64)>,
    ) -> PyResult<Array<'py>> {
        let (mesh, mut region) = (self.snapshot(), SampleRegion::default());
        if let Some(start) = reachable_from {
            region = region.reachable_from(self.space.admit("reachable_from", start)?);
        }
        if let Some((center, radius)) = within {
            region = region.within(self.space.admit("within", center)?, radius);
        }
        draw(py, py.detach(|| mesh.sampler(region, seed)).or_raise()?, count, self.space)
    }
}

/// The ground that can be walked to from one point within a distance. It keeps the mesh as it was.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Reach {
    inner: waymesh::Reach,
    mesh: Arc<waymesh::NavMesh>,
    space: Space,
}

#[pymethods]
impl Reach {
    /// The walking distance to each point, or `inf` where that is out of reach. This takes no search.
    fn distances<'py>(&self, py: Python<'py>, points: Points) -> PyResult<Array<'py>> {
        let distance = |point| Ok(self.inner.distance_to(point)?.unwrap_or(f64::INFINITY));
        let (distances, shape) = points.ask(py, self.space, distance)?;
        shaped(py, distances, &shape)
    }

    /// Each polygon of which any part is within reach, with the distance to its nearest point.
    fn polygons(&self) -> Vec<(Polygon, f64)> {
        self.inner
            .polygons()
            .map(|(own, distance)| (Polygon::new(&self.mesh, own.id(), self.space), distance))
            .collect()
    }

    /// Random points within reach, uniform by area.
    #[pyo3(signature = (count, seed = 0))]
    fn sample<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> PyResult<Array<'py>> {
        draw(py, py.detach(|| self.inner.sampler(seed)), count, self.space)
    }
}

fn draw(py: Python<'_>, mut sampler: Sampler, count: usize, space: Space) -> PyResult<Array<'_>> {
    let mut values = reserved(count, space.dimensions())?;
    waiting::in_pieces(py, count, |piece| {
        values.extend(sampler.by_ref().take(piece.len()).flat_map(|at| space.coordinates(at.point())));
        Ok(())
    })?;
    let shape = [values.len() / space.dimensions(), space.dimensions()];
    shaped(py, values, &shape)
}
