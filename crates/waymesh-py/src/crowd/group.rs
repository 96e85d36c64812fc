//! Groups and their formations.

use pyo3::prelude::*;
use waymesh::crowd::{AgentId, GroupId, GroupView};
use waymesh_binding::tables;

use super::Crowd;
use super::mover::{Agent, Group, Mover};
use crate::geometry::{Array, Floats, Space, rows};
use crate::settings::{self, Keywords};

type Handle<'py> = Bound<'py, Group>;
type Arrangement = waymesh::crowd::Formation;

/// The arrangement in which a group moves and stands.
///
/// `spacing` is from one member's centre to the next. With `swapping=False`, members have the slots in the order of joining.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Formation(Arrangement);

#[pymethods]
impl Formation {
    /// The arrangement that the members have when they first set off.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn as_they_stand(settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::as_they_stand(), settings)
    }

    /// All abreast.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn line(settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::line(), settings)
    }

    /// Each behind the other.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn column(settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::column(), settings)
    }

    /// So many abreast, in as many ranks as that takes.
    #[staticmethod]
    #[pyo3(signature = (count, **settings))]
    fn files(count: u32, settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::files(count), settings)
    }

    /// A filled box, about as wide as it is deep.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn square(settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::square(), settings)
    }

    /// A filled triangle, with its tip ahead.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn wedge(settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::wedge(), settings)
    }

    /// Your own: for each slot, how far it is to the right of the group's destination, and how far ahead.
    #[staticmethod]
    #[pyo3(signature = (slots, **settings))]
    fn slots(slots: Floats, settings: Option<&Keywords>) -> PyResult<Self> {
        Self::of(Arrangement::slots(rows::<2>("slots", &slots)?), settings)
    }
}

impl Formation {
    fn of(arrangement: Arrangement, settings: Option<&Keywords>) -> PyResult<Self> {
        settings::apply(&tables::FORMATION, arrangement, settings, Space::Solid).map(Self)
    }
}

#[pymethods]
impl Crowd {
    /// Adds a group of some agents. With no formation, they keep the arrangement that they stand in.
    #[pyo3(signature = (members = Vec::new(), formation = None))]
    fn add_group<'py>(
        slf: &Bound<'py, Self>,
        members: Vec<Bound<'py, Agent>>,
        formation: Option<&Formation>,
    ) -> PyResult<Handle<'py>> {
        let formation = formation.map(|formation| formation.0.clone()).unwrap_or_default();
        let id = slf.get().change(slf.py(), |crowd| crowd.add_group(formation))?;
        let group = Group::of(slf, id)?;
        if let Err(error) = Group::add(&group, members) {
            return slf.get().change(slf.py(), |crowd| crowd.remove_group(id)).and(Err(error));
        }
        Ok(group)
    }

    /// Every group.
    #[getter]
    fn groups<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Handle<'py>>> {
        let ids: Vec<_> = slf.get().inner.lock(slf.py()).groups().map(|group| group.id()).collect();
        ids.into_iter().map(|id| Group::of(slf, id)).collect()
    }
}

#[pymethods]
impl Group {
    /// As for an agent. It has arrived when none of its members is on its way any more.
    #[getter]
    fn state(slf: &Handle<'_>) -> PyResult<&'static str> {
        read(slf, |group| group.state().name())
    }

    /// In the order in which they joined.
    #[getter]
    fn members<'py>(slf: &Handle<'py>) -> PyResult<Vec<Bound<'py, Agent>>> {
        let ids = read(slf, |group| Vec::from_iter(group.members()))?;
        ids.into_iter().map(|id| Agent::of(mover(slf).crowd.bind(slf.py()), id)).collect()
    }

    /// Where its formation's middle is, or `None` if it has no destination.
    #[getter]
    fn position<'py>(slf: &Handle<'py>) -> PyResult<Option<Array<'py>>> {
        read(slf, |group| group.position())?.map(|at| space(slf).point(slf.py(), at)).transpose()
    }

    /// The level direction that its formation faces.
    #[getter]
    fn facing<'py>(slf: &Handle<'py>) -> PyResult<Array<'py>> {
        space(slf).point(slf.py(), read(slf, |group| group.facing())?)
    }

    /// As for an agent.
    #[getter]
    fn destination<'py>(slf: &Handle<'py>) -> PyResult<Option<Array<'py>>> {
        read(slf, |group| group.destination())?.map(|at| space(slf).point(slf.py(), at)).transpose()
    }

    /// The corners of its path that are still ahead of its middle.
    #[getter]
    fn corners<'py>(slf: &Handle<'py>) -> PyResult<Array<'py>> {
        space(slf).rows(slf.py(), &read(slf, |group| Vec::from_iter(group.corners()))?)
    }

    /// Makes some agents its members. One leaves when it is given an order of its own, or `go_to(None)`.
    #[pyo3(signature = (*agents))]
    fn add(slf: &Handle<'_>, agents: Vec<Bound<'_, Agent>>) -> PyResult<()> {
        let ids = agents.iter().map(|agent| mover(slf).fellow(agent.as_super().get()).map(AgentId::from_bits));
        let ids: Vec<_> = ids.collect::<PyResult<_>>()?;
        order(slf, |crowd, group| ids.into_iter().try_for_each(|agent| crowd.join_group(agent, group)))
    }

    /// Gives it another formation, which it takes up at once.
    fn set_formation(slf: &Handle<'_>, formation: &Formation) -> PyResult<()> {
        order(slf, |crowd, group| crowd.set_formation(group, formation.0.clone()))
    }
}

fn mover<'a>(group: &'a Handle<'_>) -> &'a Mover {
    group.as_super().get()
}

fn space(group: &Handle<'_>) -> Space {
    mover(group).crowd.get().space()
}

fn order<R>(
    group: &Handle<'_>,
    give: impl FnOnce(&mut waymesh::crowd::Crowd, GroupId) -> waymesh::Result<R>,
) -> PyResult<R> {
    mover(group).crowd.get().change(group.py(), |crowd| give(crowd, GroupId::from_bits(mover(group).id)))
}

fn read<R>(group: &Handle<'_>, read: impl FnOnce(GroupView<'_>) -> R) -> PyResult<R> {
    order(group, |crowd, id| crowd.group(id).map(read))
}
