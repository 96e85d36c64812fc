//! Why a spot is not walkable, or why two are not joined.

use std::sync::Arc;

use pyo3::prelude::*;
use waymesh::analysis::Finding;

use crate::baker::Baker;
use crate::geometry::{Position, Space};
use crate::level::Level;
use crate::mesh::NavMesh;
use crate::records::{self, Record};
use crate::waiting;

/// A level and its bake, to be asked about. That nothing is walkable is no error here.
///
/// With the `mesh` that the program has made of the level, the answers also know of its obstacles and links.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Analysis(Arc<waymesh::analysis::Analysis<'static>>);

#[pymethods]
impl Analysis {
    #[new]
    #[pyo3(signature = (level, baker, mesh = None))]
    fn new(py: Python<'_>, level: &Level, baker: &Baker, mesh: Option<&NavMesh>) -> PyResult<Self> {
        let (level, mesh) = (level.0.snapshot(), mesh.map(NavMesh::snapshot));
        let baker = baker.suited_to(py, &level)?.inner(py)?;
        waiting::apart(py, move || {
            let analysis = waymesh::analysis::Analysis::new(Arc::unwrap_or_clone(level), &baker)?;
            Ok(Self(Arc::new(mesh.iter().fold(analysis, |analysis, mesh| analysis.with_mesh(mesh)))))
        })
    }

    /// Why the agent cannot stand at a point, or `None` if it can.
    fn explain<'py>(&self, py: Python<'py>, point: Position) -> PyResult<Option<Record<'py>>> {
        let (analysis, point) = (Arc::clone(&self.0), Space::Solid.admit("point", point)?);
        waiting::apart(py, move || analysis.explain(point))?.map(|finding| record(py, &finding)).transpose()
    }

    /// Why the agent cannot walk from one point to another, or `None` if it can.
    fn explain_between<'py>(&self, py: Python<'py>, start: Position, goal: Position) -> PyResult<Option<Record<'py>>> {
        let (start, goal) = (Space::Solid.admit("start", start)?, Space::Solid.admit("goal", goal)?);
        let analysis = Arc::clone(&self.0);
        waiting::apart(py, move || analysis.explain_between(start, goal))?
            .map(|finding| record(py, &finding))
            .transpose()
    }
}

fn record<'py>(py: Python<'py>, finding: &Finding) -> PyResult<Record<'py>> {
    records::new(
        py,
        "Finding",
        (finding.reason().name(), Space::Solid.point(py, finding.point())?, finding.to_string()),
    )
}
