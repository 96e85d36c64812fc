//! From a level to a mesh: at once, or as jobs for other processes.

use std::ffi::CString;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use waymesh::{Agent, TiledLevel};

use crate::errors::{BakeWarning, OrRaise};
use crate::level::Level;
use crate::mesh::NavMesh;
use crate::pickling::{Reduced, by_bytes};
use crate::settings;

/// How long a bake goes between looks for Ctrl-C.
const WATCH: Duration = Duration::from_millis(50);

/// An agent, and the settings with which a level is baked for it. Lengths are in the level's unit, and `slope` is in degrees.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Baker {
    agent: Agent,
    keywords: Py<PyDict>,
}

#[pymethods]
impl Baker {
    #[new]
    #[pyo3(signature = (radius = 0.4, height = 1.8, climb = 0.4, slope = 45.0, **settings))]
    fn new(
        py: Python<'_>,
        radius: f64,
        height: f64,
        climb: f64,
        slope: f64,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let agent = Agent::default().with_radius(radius).with_height(height).with_climb(climb).with_slope(slope);
        settings::baker(agent, settings)?;
        Ok(Self { agent, keywords: settings.map_or_else(|| PyDict::new(py), Clone::clone).unbind() })
    }

    /// Bakes a level, with the interpreter's lock released. Ctrl-C stops it. Likely mistakes raise a `BakeWarning`.
    fn bake(&self, py: Python<'_>, level: &Level) -> PyResult<NavMesh> {
        let (baker, is_stopped) = (self.suited_to(py, level)?.inner(py)?, AtomicBool::new(false));
        let observer =
            |_| if is_stopped.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        // Python handles signals only on its main thread, which must therefore be free to look for them.
        let (baked, signals) = std::thread::scope(|scope| {
            let (caller, mut signals) = (std::thread::current(), Ok(()));
            let (sender, receiver) = std::sync::mpsc::channel();
            let (baker, observer) = (&baker, &observer);
            scope.spawn(move || {
                let _ = sender.send(baker.bake_with(&level.0, observer));
                caller.unpark();
            });
            loop {
                py.detach(|| std::thread::park_timeout(WATCH));
                match receiver.try_recv() {
                    Err(std::sync::mpsc::TryRecvError::Empty) => signals = signals.and_then(|()| py.check_signals()),
                    ended => break (ended.ok(), signals),
                }
                is_stopped.store(signals.is_err(), Ordering::Relaxed);
            }
        });
        // With no answer the worker has panicked, which the scope has passed on by now.
        let (mesh, report) = signals.and(baked.expect("the bake ended with an answer").or_raise())?;
        for warning in report.warnings() {
            PyErr::warn(py, &py.get_type::<BakeWarning>(), &CString::new(warning.to_string())?, 1)?;
        }
        Ok(NavMesh(mesh))
    }

    /// A mesh whose tiles are all unloaded, and a job for each of them. `bake_on` uses this.
    fn split(&self, py: Python<'_>, level: &Level) -> PyResult<(NavMesh, Vec<TileJob>)> {
        let own = Py::new(py, self.suited_to(py, level)?)?;
        let baker = own.get().inner(py)?;
        let tiled = py.detach(|| TiledLevel::new(&level.0, &baker)).or_raise()?;
        let jobs = tiled.tiles().map(|key| TileJob { inner: tiled.job(key), baker: own.clone_ref(py) });
        Ok((NavMesh(tiled.unloaded_mesh()), jobs.collect()))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let agent = self.agent;
        Ok((
            PyTuple::new(py, [agent.radius(), agent.height(), agent.climb(), agent.slope()])?,
            self.keywords.bind(py).copy()?,
        ))
    }
}

impl Baker {
    fn inner(&self, py: Python<'_>) -> PyResult<waymesh::Baker> {
        settings::baker(self.agent, Some(self.keywords.bind(py)))
    }

    /// With the level's own up direction, unless it was given one.
    fn suited_to(&self, py: Python<'_>, level: &Level) -> PyResult<Self> {
        let keywords = self.keywords.bind(py).copy()?;
        if keywords.get_item("up")?.is_none_or(|up| up.is_none()) {
            keywords.set_item("up", level.0.up().to_array())?;
        }
        Ok(Self { agent: self.agent, keywords: keywords.unbind() })
    }
}

/// All that it takes to bake one tile: the settings, and just the triangles near it. It pickles.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct TileJob {
    inner: waymesh::TileJob,
    baker: Py<Baker>,
}

#[pymethods]
impl TileJob {
    /// Bakes the tile, to the bytes that `NavMesh.load_tiles` takes.
    fn bake(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.inner.bake()).or_raise()
    }

    /// How many triangles it carries.
    #[getter]
    fn triangle_count(&self) -> usize {
        self.inner.triangle_count()
    }

    /// Makes a job again from what pickling keeps of it.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8], baker: Py<Baker>) -> PyResult<Self> {
        Ok(Self { inner: waymesh::TileJob::from_bytes(data, &baker.get().inner(py)?).or_raise()?, baker })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, Py<Baker>)> {
        by_bytes::<Self, _>(py, (self.inner.to_bytes(), self.baker.clone_ref(py)))
    }
}
