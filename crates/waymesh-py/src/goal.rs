//! What a path, a field or an agent heads for. A goal may have several parts, each of which is one to the library.

use pyo3::prelude::*;

use crate::errors::Error;
use crate::geometry::{Floats, Outline, Placed, Points, Position, Shape, Shapes, Space, items};
use crate::volume::Volume;

/// A point or a shape, or the ground `within` a range of it. A shape is reached wherever that is cheapest.
///
/// A point, a `Volume` and a shape of Shapely's serve as goals just as they are.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Goal(AnyGoal);

#[pymethods]
impl Goal {
    #[new]
    #[pyo3(signature = (shape, *, within = 0.0))]
    fn new(shape: AnyGoal, within: f64) -> Self {
        let ranged = |part: waymesh::Goal| if within == 0.0 { part } else { part.within(within) };
        Self(shape.map(|Parts(parts)| Parts(parts.into_iter().map(ranged).collect())))
    }

    /// Any point between two.
    #[staticmethod]
    #[pyo3(signature = (start, end, *, within = 0.0))]
    fn segment(start: Position, end: Position, within: f64) -> PyResult<Self> {
        let ends = Placed::all([Ok(start), Ok(end)])?;
        Ok(Self::new(ends.map(|ends| Parts::one(waymesh::Goal::segment(ends[0], ends[1]))), within))
    }

    /// Any point within an outline.
    #[staticmethod]
    #[pyo3(signature = (outline, *, within = 0.0))]
    fn polygon(outline: Outline, within: f64) -> Self {
        Self::new(outline.0.map(|outline| Parts::one(waymesh::Goal::polygon(outline))), within)
    }
}

/// There is at least one.
#[derive(Clone)]
pub(crate) struct Parts(pub Vec<waymesh::Goal>);

impl Parts {
    fn one(goal: impl Into<waymesh::Goal>) -> Self {
        Self(vec![goal.into()])
    }

    fn of_shape(shape: Shape) -> PyResult<Self> {
        Ok(match shape {
            Shape::Point(point) => Self::one(point),
            Shape::Line(points) if points.len() == 1 => Self::one(points[0]),
            Shape::Line(points) => Self(points.windows(2).map(|leg| waymesh::Goal::segment(leg[0], leg[1])).collect()),
            Shape::Polygon(_) => Self::one(waymesh::Goal::polygon(shape.into_outline()?)),
        })
    }

    /// One for each part of a shape. `None` for what is no shape.
    fn each_of(given: &Bound<'_, PyAny>) -> PyResult<Option<Placed<Vec<Self>>>> {
        let each = |shapes: Shapes| match shapes.value[..] {
            [] => Err(Error::new_err("an empty shape is no goal")),
            _ => shapes.try_map(|shapes| shapes.into_iter().map(Self::of_shape).collect()),
        };
        Shapes::of_object(given)?.map(each).transpose()
    }
}

/// Whatever serves as one goal.
pub(crate) type AnyGoal = Placed<Parts>;

impl<'py> FromPyObject<'_, 'py> for AnyGoal {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(goal) = given.cast::<Goal>() {
            return Ok(goal.get().0.clone());
        }
        if let Ok(volume) = given.cast::<Volume>() {
            return Ok(volume.get().inner.clone().map(Parts::one));
        }
        given.extract::<Position>().map(|point| point.map(Parts::one)).or_else(|cause| {
            Ok(Parts::each_of(&given)?
                .ok_or(cause)?
                .map(|each| Parts(each.into_iter().flat_map(|own| own.0).collect())))
        })
    }
}

/// One goal, or a list of them. Each part of a shape counts as one, unless that shape is in a list.
pub(crate) struct AnyGoals(Placed<Vec<Parts>>);

impl<'py> FromPyObject<'_, 'py> for AnyGoals {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(if let Some(each) = Parts::each_of(&given)? {
            each
        } else if given.is_instance_of::<Goal>() || given.is_instance_of::<Volume>() {
            given.extract::<AnyGoal>()?.map(|goal| vec![goal])
        } else if let Ok(array) = given.extract::<Floats>() {
            Points::of_array(&array)?.list.map(|points| points.into_iter().map(Parts::one).collect())
        } else {
            items(&given)?
        }))
    }
}

impl AnyGoals {
    /// All their parts, and for each the number of the goal that it is of.
    pub(crate) fn parts(self, space: Space) -> PyResult<(Vec<waymesh::Goal>, Vec<usize>)> {
        let numbered = space.admit("goals", self.0)?.into_iter().enumerate();
        Ok(numbered.flat_map(|(number, Parts(parts))| parts.into_iter().map(move |part| (part, number))).unzip())
    }
}
