//! A path, and the filter that it is found with.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use crate::arrays::{Array, points};

type Costs = BTreeMap<u8, f64>;

/// What a unit of length costs on each area id, and a factor for each kind of link. `math.inf` avoids either.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Filter {
    pub inner: waymesh::Filter,
    arguments: (Costs, Costs, u16, u16),
}

#[pymethods]
impl Filter {
    #[new]
    #[pyo3(signature = (costs = Costs::new(), link_factors = Costs::new(), avoid_flags = 0, require_flags = 0))]
    fn new(costs: Costs, link_factors: Costs, avoid_flags: u16, require_flags: u16) -> Self {
        let inner = waymesh::Filter::new().avoiding_flags(avoid_flags).requiring_flags(require_flags);
        let inner = costs.iter().fold(inner, |filter, (&area, &cost)| filter.with_cost(area, cost));
        let inner = link_factors.iter().fold(inner, |filter, (&kind, &factor)| filter.with_link_factor(kind, factor));
        Self { inner, arguments: (costs, link_factors, avoid_flags, require_flags) }
    }

    fn __getnewargs__(&self) -> (Costs, Costs, u16, u16) {
        self.arguments.clone()
    }
}

/// What a search found. It is true if it reaches the goal.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Path(pub waymesh::Path);

#[pymethods]
impl Path {
    /// "complete", "partial", "unreachable", "off_mesh" or "unloaded".
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    /// The start, the turns and the goal.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        points(py, self.0.corners().iter().copied())
    }

    /// The same path as it lies on the ground.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        points(py, self.0.points().iter().copied())
    }

    /// For each link that it takes: the link's id, and the number of the corner at which it starts.
    #[getter]
    fn links(&self) -> Vec<(u64, usize)> {
        self.0.links().iter().map(|link| (link.id, link.corner)).collect()
    }

    /// Along its points.
    #[getter]
    fn length(&self) -> f64 {
        self.0.length()
    }

    /// Seen from above.
    #[getter]
    fn plan_length(&self) -> f64 {
        self.0.plan_length()
    }

    /// What the search made least.
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost()
    }

    /// How far the start and the goal each moved to reach the mesh, or `None` if one found no ground.
    #[getter]
    fn moved(&self) -> Option<(f64, f64)> {
        self.0.moved().map(Into::into)
    }

    fn __bool__(&self) -> bool {
        self.0.is_complete()
    }

    fn __repr__(&self) -> String {
        format!("<Path: {}, {:.3} long, {} corners>", self.status(), self.length(), self.0.corners().len())
    }
}
