//! The handles of agents and groups, and the orders that both take.

use pyo3::PyClass;
use pyo3::prelude::*;
use waymesh::crowd::{AgentId, Destination, GroupId};

use super::Crowd;
use crate::errors::Error;
use crate::field::Field;
use crate::geometry::{Line, Position};
use crate::goal::{AnyGoal, AnyGoals, Parts};
use crate::path::Path;

/// An agent or a group: what can be sent somewhere. Once it is removed, using it is an error.
///
/// An order that is `urgent` is planned before the others. With a `facing`, it ends up facing that direction.
#[pyclass(module = "waymesh", frozen, subclass)]
pub(crate) struct Mover {
    pub(super) crowd: Py<Crowd>,
    pub(super) id: u64,
    is_group: bool,
}

/// One agent of a crowd, or a body that they avoid.
#[pyclass(module = "waymesh", frozen, extends = Mover)]
pub(crate) struct Agent;

/// Agents that move and stand in a formation, with one search for them all.
#[pyclass(module = "waymesh", frozen, extends = Mover)]
pub(crate) struct Group;

impl Agent {
    pub(super) fn of<'py>(crowd: &Bound<'py, Crowd>, id: AgentId) -> PyResult<Bound<'py, Self>> {
        Mover { crowd: crowd.clone().unbind(), id: id.to_bits(), is_group: false }.into_kind(crowd.py(), Self)
    }
}

impl Group {
    pub(super) fn of<'py>(crowd: &Bound<'py, Crowd>, id: GroupId) -> PyResult<Bound<'py, Self>> {
        Mover { crowd: crowd.clone().unbind(), id: id.to_bits(), is_group: true }.into_kind(crowd.py(), Self)
    }
}

#[pymethods]
impl Mover {
    /// Its number in its crowd, and for an agent in the events.
    #[getter]
    fn id(&self) -> u64 {
        self.id
    }

    /// Sends it to a point or any other goal, along a `Path`, or by a `Field`. `None` makes it idle.
    #[pyo3(signature = (goal, *, facing = None, urgent = false))]
    fn go_to(&self, goal: &Bound<'_, PyAny>, facing: Option<Position>, urgent: bool) -> PyResult<()> {
        let (py, space) = (goal.py(), self.crowd.get().space());
        let destination = if goal.is_none() {
            return self.stop(py);
        } else if let Ok(field) = goal.cast::<Field>() {
            return self.take_field(py, field.get(), facing.is_some());
        } else if let Ok(path) = goal.cast::<Path>() {
            Destination::path(space.admit("goal", path.get().space.place(&path.get().inner))?)
        } else if let Ok(point) = goal.extract::<Position>() {
            space.admit("goal", point)?.into()
        } else {
            let Parts(parts) = space.admit("goal", goal.extract::<AnyGoal>()?)?;
            Destination::any_of(parts)
        };
        self.send(py, destination, facing, urgent)
    }

    /// Sends it to whichever of some goals is the cheapest to reach.
    #[pyo3(signature = (goals, *, facing = None, urgent = false))]
    fn go_to_nearest(&self, py: Python<'_>, goals: AnyGoals, facing: Option<Position>, urgent: bool) -> PyResult<()> {
        self.send(py, Destination::any_of(goals.parts(self.crowd.get().space())?.0), facing, urgent)
    }

    /// Sends it past each of some points in turn, to stop at the last.
    #[pyo3(signature = (points, *, facing = None, urgent = false))]
    fn go_through(&self, py: Python<'_>, points: Line, facing: Option<Position>, urgent: bool) -> PyResult<()> {
        self.send(py, Destination::through(self.crowd.get().space().admit("points", points.0)?), facing, urgent)
    }

    /// Sends it round some points without end: in a loop, or there and back.
    #[pyo3(signature = (points, *, back_and_forth = false, urgent = false))]
    fn patrol(&self, py: Python<'_>, points: Line, back_and_forth: bool, urgent: bool) -> PyResult<()> {
        let points = self.crowd.get().space().admit("points", points.0)?;
        let patrol =
            if back_and_forth { Destination::patrol_back_and_forth(points) } else { Destination::patrol_loop(points) };
        self.send(py, patrol, None, urgent)
    }

    /// Has it follow an agent or a body.
    #[pyo3(signature = (target, *, urgent = false))]
    fn follow(&self, target: &Bound<'_, Agent>, urgent: bool) -> PyResult<()> {
        let id = self.fellow(target.as_super().get())?;
        self.send(target.py(), Destination::follow(AgentId::from_bits(id)), None, urgent)
    }

    /// Takes it out of its crowd. A group's members stay, and become idle.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.crowd.get().change(py, |crowd| match self.is_group {
            true => crowd.remove_group(GroupId::from_bits(self.id)),
            false => crowd.remove(AgentId::from_bits(self.id)),
        })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.crowd.is(&other.crowd) && (self.id, self.is_group) == (other.id, other.is_group)
    }

    fn __hash__(&self) -> u64 {
        self.id
    }

    fn __repr__(&self) -> String {
        format!("<{} {}>", if self.is_group { "Group" } else { "Agent" }, self.id)
    }
}

impl Mover {
    fn into_kind<Kind: PyClass<BaseType = Self>>(self, py: Python<'_>, kind: Kind) -> PyResult<Bound<'_, Kind>> {
        Bound::new(py, PyClassInitializer::from(self).add_subclass(kind))
    }

    /// The id of another of the same crowd.
    pub(super) fn fellow(&self, other: &Self) -> PyResult<u64> {
        let stranger = || Error::new_err(format!("{} is in another crowd", other.__repr__()));
        other.crowd.is(&self.crowd).then_some(other.id).ok_or_else(stranger)
    }

    fn send(
        &self,
        py: Python<'_>,
        mut destination: Destination,
        facing: Option<Position>,
        is_urgent: bool,
    ) -> PyResult<()> {
        if let Some(facing) = facing {
            destination = destination.facing(self.crowd.get().space().admit("facing", facing)?);
        }
        let destination = if is_urgent { destination.urgent() } else { destination };
        self.crowd.get().change(py, |crowd| match self.is_group {
            true => crowd.set_group_destination(GroupId::from_bits(self.id), destination),
            false => crowd.set_destination(AgentId::from_bits(self.id), destination),
        })
    }

    fn stop(&self, py: Python<'_>) -> PyResult<()> {
        self.crowd.get().change(py, |crowd| match self.is_group {
            true => crowd.clear_group_destination(GroupId::from_bits(self.id)),
            false => crowd.clear_destination(AgentId::from_bits(self.id)),
        })
    }

    fn take_field(&self, py: Python<'_>, field: &Field, has_facing: bool) -> PyResult<()> {
        if self.is_group || has_facing {
            return Err(Error::new_err(
                "a field leads single agents, with no facing; give its goals to `go_to_nearest`",
            ));
        }
        let field = self.crowd.get().space().admit("goal", field.space().place(field))?.inner.lock(py);
        self.crowd.get().change(py, |crowd| crowd.set_field(AgentId::from_bits(self.id), &field))
    }
}
