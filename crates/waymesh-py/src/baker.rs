//! From a level to a mesh: at once, or as jobs for other processes.

use std::ffi::CString;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use waymesh::{Agent, TiledLevel, Warning};

use crate::errors::{BakeWarning, OrRaise};
use crate::level::Level;
use crate::mesh::NavMesh;
use crate::pickling::{Reduced, by_bytes};
use crate::{settings, waiting};

/// An agent, and the settings with which a level is baked for it. Lengths are in the level's unit, and `slope` is in degrees.
///
/// What is left out of the agent is that of a person in metres (0.4, 1.8, 0.4 and 45), or of a Quake map's player.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Baker {
    /// The radius, the height, the climb and the slope.
    agent: [Option<f64>; 4],
    keywords: Py<PyDict>,
}

#[pymethods]
impl Baker {
    #[new]
    #[pyo3(signature = (radius = None, height = None, climb = None, slope = None, **settings))]
    fn new(
        py: Python<'_>,
        radius: Option<f64>,
        height: Option<f64>,
        climb: Option<f64>,
        slope: Option<f64>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        settings::baker(Agent::default(), settings)?;
        let keywords = settings.map_or_else(|| PyDict::new(py), Clone::clone).unbind();
        Ok(Self { agent: [radius, height, climb, slope], keywords })
    }

    /// Bakes a level, with the interpreter's lock released. Likely mistakes raise a `BakeWarning`.
    fn bake(&self, py: Python<'_>, level: &Level) -> PyResult<NavMesh> {
        let level = level.0.snapshot();
        let baker = self.advised(py, &level)?.inner(py)?;
        let (mesh, report) = waiting::apart_until_stopped(py, move |is_stopped| {
            let heed =
                |_| if is_stopped.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            baker.bake_with(&level, heed)
        })?;
        report.warnings().iter().filter(|warning| !warning.is_advice()).try_for_each(|warning| warn(py, warning))?;
        Ok(mesh.into())
    }

    /// A mesh whose tiles are all unloaded, and a job for each of them. `bake_on` uses this.
    fn split(&self, py: Python<'_>, level: &Level) -> PyResult<(NavMesh, Vec<TileJob>)> {
        let level = level.0.snapshot();
        let own = Py::new(py, self.advised(py, &level)?)?;
        let baker = own.get().inner(py)?;
        let (mesh, jobs) = waiting::apart(py, move || {
            let tiled = TiledLevel::new(&level, &baker)?;
            Ok((tiled.unloaded_mesh(), Vec::from_iter(tiled.tiles().map(|key| Arc::new(tiled.job(key))))))
        })?;
        Ok((mesh.into(), jobs.into_iter().map(|inner| TileJob { inner, baker: own.clone_ref(py) }).collect()))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::new(py, self.agent)?, self.keywords.bind(py).copy()?))
    }
}

impl Baker {
    fn inner(&self, py: Python<'_>) -> PyResult<waymesh::Baker> {
        let [radius, height, climb, slope] = self.agent_or(Agent::default());
        let agent = Agent::default().with_radius(radius).with_height(height).with_climb(climb).with_slope(slope);
        settings::baker(agent, Some(self.keywords.bind(py)))
    }

    fn agent_or(&self, other: Agent) -> [f64; 4] {
        let others = [other.radius(), other.height(), other.climb(), other.slope()];
        std::array::from_fn(|place| self.agent[place].unwrap_or(others[place]))
    }

    /// With the rest of its agent from a level, once it has given any advice that may save a long wait.
    fn advised(&self, py: Python<'_>, level: &waymesh::Level) -> PyResult<Self> {
        let own = Self { agent: self.agent_or(level.agent()).map(Some), keywords: self.keywords.clone_ref(py) };
        own.inner(py)?.advice(level).iter().try_for_each(|warning| warn(py, warning)).map(|()| own)
    }
}

fn warn(py: Python<'_>, warning: &Warning) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<BakeWarning>(), &CString::new(warning.to_string())?, 1)
}

/// All that it takes to bake one tile: the settings, and just the triangles near it. It pickles.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct TileJob {
    inner: Arc<waymesh::TileJob>,
    baker: Py<Baker>,
}

#[pymethods]
impl TileJob {
    /// Bakes the tile, to the bytes that `NavMesh.load_tiles` takes.
    fn bake(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let job = Arc::clone(&self.inner);
        waiting::apart(py, move || job.bake())
    }

    /// How many triangles it carries.
    #[getter]
    fn triangle_count(&self) -> usize {
        self.inner.triangle_count()
    }

    /// Makes a job again from what pickling keeps of it.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8], baker: Py<Baker>) -> PyResult<Self> {
        Ok(Self { inner: waymesh::TileJob::from_bytes(data, &baker.get().inner(py)?).or_raise()?.into(), baker })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, Py<Baker>)> {
        by_bytes::<Self, _>(py, (self.inner.to_bytes(), self.baker.clone_ref(py)))
    }
}
