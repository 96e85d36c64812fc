//! Agents that walk on a mesh and keep apart.
//!
//! | File | Job |
//! |---|---|
//! | `mover` | The handles of agents and groups, and the orders that both take |
//! | `agent`, `group` | What else each can tell and do |
//! | `meters` | Flow and density |

mod agent;
mod group;
mod meters;
mod mover;

use std::sync::Weak;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use waymesh::Point;
use waymesh::crowd::{AgentView, Crossing, Event};
use waymesh_binding::{Detail, Happening};

use crate::errors::OrRaise;
use crate::geometry::{Array, NOWHERE, Space, listed};
use crate::mesh::NavMesh;
use crate::pickling::{Reduced, by_bytes};
use crate::records::{self, Record};
use crate::shared::Locked;
pub(crate) use group::Formation;
pub(crate) use meters::{DensityMeter, FlowMeter};
pub(crate) use mover::{Agent, Group, Mover};

/// Agents that walk on a mesh and keep apart. They plan again when the mesh is edited.
///
/// Its arrays have a row for each of `agents`.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Crowd {
    inner: Locked<waymesh::crowd::Crowd>,
    /// Each step tells them of itself, for as long as the program keeps them.
    flow_meters: Locked<Vec<Weak<Locked<waymesh::crowd::FlowMeter>>>>,
    mesh: Py<NavMesh>,
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(mesh: Py<NavMesh>) -> Self {
        Self::of(waymesh::crowd::Crowd::new(&mesh.get().snapshot()), mesh)
    }

    /// Moves every agent on. Gives what happened, each as a pair of an agent's id and its new state, "patrolled", "blocked",
    /// "queued_at_link", "reached_link" or "left_link". Its attributes tell which point, blocker or link.
    fn step<'py>(&self, py: Python<'py>, seconds: f64) -> PyResult<Vec<Record<'py>>> {
        let events = self.step_in_turn(py, seconds)?;
        events.into_iter().filter_map(|event| self.event(py, event).transpose()).collect()
    }

    /// How many steps of search each step may spend on planning. The default is 10,000, which is about a millisecond.
    fn set_budget(&self, py: Python<'_>, steps: usize) -> PyResult<()> {
        self.change(py, |crowd| crowd.set_budget(steps))
    }

    /// Whether a large crowd moves on all threads, as it does by default. It changes no result.
    fn set_parallel(&self, py: Python<'_>, parallel: bool) {
        self.inner.lock(py).set_parallel(parallel);
    }

    /// The number of each in the events.
    #[getter]
    fn ids<'py>(&self, py: Python<'py>) -> Array<'py, u64> {
        listed(py, self.each(py, |agent| agent.id().to_bits()))
    }

    /// As an array of words, so that `crowd.states == "arrived"` is a mask.
    #[getter]
    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let states = self.each(py, |agent| agent.state().name());
        py.import("numpy")?.call_method("array", (states,), Some(&[("dtype", "U")].into_py_dict(py)?))
    }

    /// Where their feet are.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.rows(py, |agent| agent.position())
    }

    /// In units a second.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.rows(py, |agent| agent.velocity())
    }

    /// Level, with length 1.
    #[getter]
    fn facings<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.rows(py, |agent| agent.facing())
    }

    /// With NaN for those that have none.
    #[getter]
    fn destinations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.rows(py, |agent| agent.destination().unwrap_or(NOWHERE))
    }

    /// Along their paths.
    #[getter]
    fn remaining_distances<'py>(&self, py: Python<'py>) -> Array<'py> {
        listed(py, self.each(py, |agent| agent.remaining_distance()))
    }

    /// What keeps them apart.
    #[getter]
    fn radii<'py>(&self, py: Python<'py>) -> Array<'py> {
        listed(py, self.each(py, |agent| agent.settings().radius()))
    }

    /// The mesh that it walks on.
    #[getter]
    fn mesh(&self, py: Python<'_>) -> Py<NavMesh> {
        self.mesh.clone_ref(py)
    }

    /// The whole crowd but for its mesh. Equal crowds give equal bytes, in every language.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.inner.lock(py).to_bytes()
    }

    /// Makes a crowd again from `to_bytes`, on the mesh of its last step. If that has been edited since, `mesh` is as it is now.
    #[staticmethod]
    #[pyo3(signature = (data, stepped_on, mesh = None))]
    fn from_bytes(data: &[u8], stepped_on: Py<NavMesh>, mesh: Option<Py<NavMesh>>) -> PyResult<Self> {
        let crowd = waymesh::crowd::Crowd::from_bytes(data, &stepped_on.get().snapshot()).or_raise()?;
        Ok(Self::of(crowd, mesh.unwrap_or(stepped_on)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, NavMesh, Py<NavMesh>)> {
        let (data, stepped_on) = self.change(py, |crowd| Ok((crowd.to_bytes(), crowd.mesh().clone())))?;
        by_bytes::<Self, _>(py, (data, self.mesh.get().alike(stepped_on), self.mesh(py)))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Crowd of {} agents>", self.inner.lock(py).agents().count())
    }
}

impl Crowd {
    fn of(crowd: waymesh::crowd::Crowd, mesh: Py<NavMesh>) -> Self {
        Self { inner: Locked::new(crowd), flow_meters: Locked::new(Vec::new()), mesh }
    }

    fn space(&self) -> Space {
        self.mesh.get().space
    }

    fn change<R>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut waymesh::crowd::Crowd) -> waymesh::Result<R>,
    ) -> PyResult<R> {
        change(&mut self.inner.lock(py)).or_raise()
    }

    fn each<R>(&self, py: Python<'_>, read: impl Fn(AgentView<'_>) -> R) -> Vec<R> {
        self.inner.lock(py).agents().map(read).collect()
    }

    fn rows<'py>(&self, py: Python<'py>, read: impl Fn(AgentView<'_>) -> Point) -> PyResult<Array<'py>> {
        self.space().rows(py, &self.each(py, read))
    }

    /// No other thread gets at the crowd between the step, its meters and its events.
    fn step_in_turn(&self, py: Python<'_>, seconds: f64) -> PyResult<Vec<Event>> {
        let (mesh, crowd) = (self.mesh.get().snapshot(), &mut *self.inner.lock(py));
        py.detach(|| crowd.step(&mesh, seconds)).or_raise()?;
        let mut meters = self.flow_meters.lock(py);
        meters.retain(|meter| meter.strong_count() > 0);
        meters.iter().filter_map(Weak::upgrade).for_each(|meter| meter.lock(py).record(crowd, seconds));
        Ok(crowd.events().to_vec())
    }

    fn event<'py>(&self, py: Python<'py>, event: Event) -> PyResult<Option<Record<'py>>> {
        let Some(Happening { mut name, detail }) = Happening::of(event.kind) else { return Ok(None) };
        let (mut point, mut blocker, mut link) = (None, None, None);
        match detail {
            Detail::State(state) => name = state.name(),
            Detail::Point(number) => point = Some(number),
            Detail::By(other) => blocker = Some(other.to_bits()),
            Detail::Link(crossing) => link = Some(self.crossing(py, crossing)?),
        }
        records::new(py, "Event", (event.agent.to_bits(), name, point, blocker, link)).map(Some)
    }

    fn crossing<'py>(&self, py: Python<'py>, link: Crossing) -> PyResult<Record<'py>> {
        records::crossing(py, self.space(), (link.id, link.kind, link.arc), [link.from, link.to])
    }
}
