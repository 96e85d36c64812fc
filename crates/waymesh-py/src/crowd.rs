//! Agents that walk on a mesh and keep apart.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyDict;
use waymesh::crowd::{AgentId, AgentSettings, AgentView, Destination, EventKind};

use crate::arrays::{Array, Floats, point, points, rows};
use crate::errors::{Error, OrRaise};
use crate::mesh::NavMesh;
use crate::pickling::{Reduced, by_bytes};
use crate::settings;

/// Agents that walk on a mesh and keep apart. They plan again when the mesh is edited.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Crowd {
    /// Boxed, because it needs more alignment than Python gives its objects.
    inner: Box<Mutex<waymesh::crowd::Crowd>>,
    mesh: Py<NavMesh>,
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(mesh: Bound<'_, NavMesh>) -> Self {
        Self { inner: Box::new(waymesh::crowd::Crowd::new(&mesh.get().0.snapshot()).into()), mesh: mesh.unbind() }
    }

    /// Adds an idle agent on the ground nearest to a point.
    #[pyo3(signature = (position, **settings))]
    fn add(slf: Bound<'_, Self>, position: [f64; 3], settings: Option<&Bound<PyDict>>) -> PyResult<Agent> {
        let settings = settings::agent(AgentSettings::default(), settings)?;
        let id = slf.get().lock(slf.py()).add(position, settings).or_raise()?;
        Ok(Agent { crowd: slf.unbind(), id })
    }

    /// Adds a body that agents only avoid, such as the player. Move it with `set_position`.
    #[pyo3(signature = (position, radius = 0.4, height = 1.8))]
    fn add_body(slf: Bound<'_, Self>, position: [f64; 3], radius: f64, height: f64) -> PyResult<Agent> {
        let id = slf.get().lock(slf.py()).add_body(position, radius, height).or_raise()?;
        Ok(Agent { crowd: slf.unbind(), id })
    }

    /// Moves every agent on. Gives what happened, each as an agent's id and its new state, "patrolled", "blocked",
    /// "queued_at_link", "reached_link" or "left_link".
    fn step(&self, py: Python<'_>, seconds: f64) -> PyResult<Vec<(u64, &'static str)>> {
        let (mesh, crowd) = (self.mesh.get().0.snapshot(), &mut *self.lock(py));
        py.detach(|| crowd.step(&mesh, seconds)).or_raise()?;
        let name = |kind: EventKind| match kind {
            EventKind::Became(state) => Some(state.name()),
            EventKind::Patrolled(_) => Some("patrolled"),
            EventKind::ReachedLink(_) => Some("reached_link"),
            EventKind::LeftLink(_) => Some("left_link"),
            EventKind::Blocked(_) => Some("blocked"),
            EventKind::QueuedAtLink(_) => Some("queued_at_link"),
            _ => None,
        };
        Ok(crowd.events().iter().filter_map(|event| Some((event.agent.to_bits(), name(event.kind)?))).collect())
    }

    /// Every agent and body.
    #[getter]
    fn agents(slf: &Bound<'_, Self>) -> Vec<Agent> {
        slf.get().lock(slf.py()).agents().map(|agent| Agent { crowd: slf.clone().unbind(), id: agent.id() }).collect()
    }

    /// A row for each of `agents`.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let positions: Vec<_> = self.lock(py).agents().map(|agent| agent.position()).collect();
        points(py, positions)
    }

    /// A row for each of `agents`.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let velocities: Vec<_> = self.lock(py).agents().map(|agent| agent.velocity()).collect();
        points(py, velocities)
    }

    /// The mesh that it walks on.
    #[getter]
    fn mesh(&self, py: Python<'_>) -> Py<NavMesh> {
        self.mesh.clone_ref(py)
    }

    /// Makes a crowd again from what pickling keeps of it: its state, the mesh of its last step, and its mesh now.
    #[staticmethod]
    fn from_bytes(data: &[u8], stepped_on: &NavMesh, mesh: Py<NavMesh>) -> PyResult<Self> {
        let crowd = waymesh::crowd::Crowd::from_bytes(data, &stepped_on.0.snapshot()).or_raise()?;
        Ok(Self { inner: Box::new(crowd.into()), mesh })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, NavMesh, Py<NavMesh>)> {
        let saved = |crowd: &waymesh::crowd::Crowd| (crowd.to_bytes(), crowd.mesh().clone().into(), self.mesh(py));
        let arguments = saved(&self.lock(py));
        by_bytes::<Self, _>(py, arguments)
    }
}

impl Crowd {
    /// Waits for a step that another thread has begun. No Python code may run while it is held.
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, waymesh::crowd::Crowd> {
        self.inner.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

/// One agent of a crowd. Once it is removed, using it is an error.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Agent {
    crowd: Py<Crowd>,
    id: AgentId,
}

#[pymethods]
impl Agent {
    /// Its number in the crowd's events.
    #[getter]
    fn id(&self) -> u64 {
        self.id.to_bits()
    }

    /// "idle", "pending", "moving", "arrived" or "no_path".
    #[getter]
    fn state(&self, py: Python<'_>) -> PyResult<&'static str> {
        self.read(py, |agent| agent.state().name())
    }

    /// On the mesh.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        point(py, self.read(py, |agent| agent.position())?)
    }

    /// In units a second.
    #[getter]
    fn velocity<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        point(py, self.read(py, |agent| agent.velocity())?)
    }

    /// Level, with length 1.
    #[getter]
    fn facing<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        point(py, self.read(py, |agent| agent.facing())?)
    }

    /// Along its path.
    #[getter]
    fn remaining_distance(&self, py: Python<'_>) -> PyResult<f64> {
        self.read(py, |agent| agent.remaining_distance())
    }

    /// Sends it to a point, or with `None` makes it idle.
    fn go_to(&self, py: Python<'_>, goal: Option<[f64; 3]>) -> PyResult<()> {
        self.order(py, |crowd| match goal {
            Some(goal) => crowd.set_destination(self.id, goal),
            None => crowd.clear_destination(self.id),
        })
    }

    /// Sends it round some points without end: in a loop, or there and back.
    #[pyo3(signature = (points, *, back_and_forth = false))]
    fn patrol(&self, py: Python<'_>, points: Floats, back_and_forth: bool) -> PyResult<()> {
        let points = rows::<3>("points", &points)?;
        let patrol =
            if back_and_forth { Destination::patrol_back_and_forth(points) } else { Destination::patrol_loop(points) };
        self.order(py, |crowd| crowd.set_destination(self.id, patrol))
    }

    /// Has it follow another agent or a body.
    fn follow(&self, py: Python<'_>, target: &Self) -> PyResult<()> {
        if !target.crowd.is(&self.crowd) {
            return Err(Error::new_err("the target is in another crowd"));
        }
        self.order(py, |crowd| crowd.set_destination(self.id, Destination::follow(target.id)))
    }

    /// Changes some of the settings that `Crowd.add` takes.
    #[pyo3(signature = (**settings))]
    fn configure(&self, py: Python<'_>, settings: Option<&Bound<PyDict>>) -> PyResult<()> {
        let settings = settings::agent(self.read(py, |agent| agent.settings().clone())?, settings)?;
        self.order(py, |crowd| crowd.set_settings(self.id, settings))
    }

    /// Stops it where it is, or lets it go on.
    fn set_paused(&self, py: Python<'_>, paused: bool) -> PyResult<()> {
        self.order(py, |crowd| crowd.set_paused(self.id, paused))
    }

    /// Tells where the game has moved it.
    fn set_position(&self, py: Python<'_>, position: [f64; 3]) -> PyResult<()> {
        self.order(py, |crowd| crowd.set_position(self.id, position))
    }

    /// Puts it somewhere else at once.
    fn teleport(&self, py: Python<'_>, position: [f64; 3]) -> PyResult<()> {
        self.order(py, |crowd| crowd.teleport(self.id, position))
    }

    /// Puts it at the far end of the link at which it waits.
    fn finish_link(&self, py: Python<'_>) -> PyResult<()> {
        self.order(py, |crowd| crowd.finish_link(self.id))
    }

    /// Takes it out of its crowd.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.order(py, |crowd| crowd.remove(self.id))
    }
}

impl Agent {
    fn read<R>(&self, py: Python<'_>, read: impl FnOnce(AgentView<'_>) -> R) -> PyResult<R> {
        self.crowd.get().lock(py).agent(self.id).or_raise().map(read)
    }

    fn order(
        &self,
        py: Python<'_>,
        give: impl FnOnce(&mut waymesh::crowd::Crowd) -> waymesh::Result<()>,
    ) -> PyResult<()> {
        give(&mut self.crowd.get().lock(py)).or_raise()
    }
}
