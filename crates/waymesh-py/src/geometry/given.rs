//! The geometric arguments of calls. Each is read from numbers, or from a shape.

use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use waymesh::{Bounds, Point};

use super::arrays::{Floats, numbers};
use super::shapes::{Shape, Shapes, each};
use super::space::{Placed, Space};
use crate::errors::Error;
use crate::waiting;

/// One point.
pub(crate) type Position = Placed<Point>;

impl<'py> FromPyObject<'_, 'py> for Position {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::read(&given).or_else(|cause| {
            Shapes::of_object(&given)?.ok_or(cause)?.try_map(|shapes| match shapes[..] {
                [Shape::Point(point)] => Ok(point),
                _ => Err(PyTypeError::new_err("this shape is not one point")),
            })
        })
    }
}

/// One point, or an array of them.
pub(crate) struct Points {
    pub list: Placed<Vec<Point>>,
    /// That of an array with a number for each point.
    pub shape: Vec<usize>,
}

impl<'py> FromPyObject<'_, 'py> for Points {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let point = |shape| match shape {
            Shape::Point(point) => Ok(point),
            _ => Err(PyTypeError::new_err("this takes points, and no other shapes")),
        };
        if let Some(shapes) = Shapes::of_object(&given)? {
            let list: Placed<Vec<_>> = shapes.try_map(|shapes| shapes.into_iter().map(point).collect())?;
            let is_single = given.getattr("__geo_interface__")?.get_item("type")?.eq("Point")? && list.value.len() == 1;
            return Ok(Self { shape: if is_single { Vec::new() } else { vec![list.value.len()] }, list });
        }
        match given.extract::<Floats>() {
            Ok(array) => Self::of_array(&array),
            Err(_) => items(&given).map(|list| Self { shape: vec![list.value.len()], list }),
        }
    }
}

impl Points {
    /// An answer for each point, found with the interpreter's lock released, and the shape that they fill.
    pub(crate) fn ask<R: Send>(
        self,
        py: Python<'_>,
        space: Space,
        query: impl Fn(Point) -> waymesh::Result<R> + Sync,
    ) -> PyResult<(Vec<R>, Vec<usize>)> {
        let points = space.admit("points", self.list)?;
        Ok((waiting::for_each(py, points.len(), |number| query(points[number]))?, self.shape))
    }

    pub(crate) fn of_array(array: &Floats<'_>) -> PyResult<Self> {
        let Some((&dimensions @ (2 | 3), shape)) = array.shape().split_last() else {
            let problem = || Error::new_err(format!("points need rows of 2 or 3, not the shape {:?}", array.shape()));
            return array
                .is_empty()
                .then(|| Self { list: Placed::anywhere(Vec::new()), shape: vec![0] })
                .ok_or_else(problem);
        };
        Ok(Self { list: Placed::all(numbers(array)?.chunks(dimensions).map(Placed::of))?, shape: shape.into() })
    }
}

/// Some arguments of one kind, from anything that can be iterated over.
pub(crate) fn items<'py, T>(list: &Bound<'py, PyAny>) -> PyResult<Placed<Vec<T>>>
where
    Placed<T>: for<'a> FromPyObject<'a, 'py, Error = PyErr>,
{
    each(list, |item| item.extract())
}

/// Points in a row: an array, or a line.
pub(crate) struct Line(pub Placed<Vec<Point>>);

impl<'py> FromPyObject<'_, 'py> for Line {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let points = one_row(&given, |shape| match shape {
            Shape::Line(points) => Ok(points),
            _ => Err(PyTypeError::new_err("this shape is not a line")),
        });
        points.map(Self)
    }
}

impl Line {
    pub(crate) fn segment(self) -> PyResult<Placed<[Point; 2]>> {
        let problem = |points: Vec<_>| Error::new_err(format!("a segment has 2 points, not {}", points.len()));
        self.0.try_map(|points| points.try_into().map_err(problem))
    }
}

/// The corners of a polygon: an array, a ring, or a polygon with no holes.
pub(crate) struct Outline(pub Placed<Vec<Point>>);

impl<'py> FromPyObject<'_, 'py> for Outline {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        one_row(&given, Shape::into_outline).map(Self)
    }
}

/// The points of an array, or those that `read` takes from a shape of one part.
fn one_row(given: &Bound<'_, PyAny>, read: fn(Shape) -> PyResult<Vec<Point>>) -> PyResult<Placed<Vec<Point>>> {
    let Some(shapes) = Shapes::of_object(given)? else { return Ok(given.extract::<Points>()?.list) };
    let several = |parts: Vec<_>| Error::new_err(format!("this takes a shape of one part, not of {}", parts.len()));
    shapes.try_map(|shapes| <[_; 1]>::try_from(shapes).map_err(several).and_then(|[shape]| read(shape)))
}

/// Some polygons, each as its outline and then its holes.
pub(crate) type Polygons = Placed<Vec<Vec<Vec<Point>>>>;

impl Polygons {
    /// `None` for what is no shape.
    pub(crate) fn of_shape(given: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let polygons = |shapes: Shapes| shapes.try_map(|shapes| shapes.into_iter().map(Shape::into_rings).collect());
        Shapes::of_object(given)?.map(polygons).transpose()
    }

    /// From a shape, or from a list of the rings of one polygon.
    pub(crate) fn of_rings(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let listed = || Ok(each(given, |ring| Ok(ring.extract::<Outline>()?.0))?.map(|rings| vec![rings]));
        Self::of_shape(given)?.map_or_else(listed, Ok)
    }

    /// From a shape, an outline, or a list of those.
    pub(crate) fn of_outlines(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let outline = |given: &Bound<'_, PyAny>| match Self::of_shape(given)? {
            Some(polygons) => Ok(polygons),
            None => Ok(given.extract::<Outline>()?.0.map(|outline| vec![vec![outline]])),
        };
        if let Some(polygons) = Self::of_shape(given)? {
            return Ok(polygons);
        }
        // A generator can be read only once.
        let list = given.py().get_type::<PyList>().call1((given,))?;
        match list.extract::<Points>() {
            Ok(Points { list, shape }) if shape.len() == 1 && shape[0] > 0 => {
                Ok(list.map(|outline| vec![vec![outline]]))
            }
            _ => Ok(each(&list, outline)?.map(|lists| lists.concat())),
        }
    }
}

/// A box: its low corner and its high one, or their numbers in one row, as a shape's `bounds` are.
pub(crate) type Region = Placed<Bounds>;

impl<'py> FromPyObject<'_, 'py> for Region {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match numbers(&given.extract()?)?[..] {
            [x, y, to_x, to_y] => {
                let (low, high) = (Point::new(x, y, f64::NEG_INFINITY), Point::new(to_x, to_y, f64::INFINITY));
                Ok(Space::Flat.place(Bounds { low, high }))
            }
            [x, y, z, to_x, to_y, to_z] => {
                Ok(Space::Solid.place(Bounds { low: Point::new(x, y, z), high: Point::new(to_x, to_y, to_z) }))
            }
            _ => Err(Error::new_err("a box needs its low corner and its high one")),
        }
    }
}

/// Each start with its goal.
pub(crate) struct Pairs {
    sides: [Vec<Point>; 2],
    /// How many pairs in a row have one start.
    run: usize,
    pub count: usize,
}

impl Pairs {
    /// In step. Either side may be one point, which then goes with all of the other.
    pub(crate) fn new(space: Space, starts: Points, goals: Points) -> PyResult<Self> {
        let sides = [space.admit("starts", starts.list)?, space.admit("goals", goals.list)?];
        let count = match sides.each_ref().map(Vec::len) {
            [1, count] | [count, 1] => count,
            [one, other] if one == other => one,
            [one, other] => return Err(Error::new_err(format!("there are {one} starts, but {other} goals"))),
        };
        Ok(Self { sides, run: 1, count })
    }

    /// Every start with every goal, start by start.
    pub(crate) fn crossed(starts: Vec<Point>, goals: Vec<Point>) -> Self {
        Self { run: goals.len(), count: starts.len().saturating_mul(goals.len()), sides: [starts, goals] }
    }

    /// An answer for each, found with the interpreter's lock released.
    pub(crate) fn ask<R: Send>(
        &self,
        py: Python<'_>,
        query: impl Fn([Point; 2]) -> waymesh::Result<R> + Sync,
    ) -> PyResult<Vec<R>> {
        waiting::for_each(py, self.count, |number| query(self.get(number)))
    }

    pub(crate) fn get(&self, number: usize) -> [Point; 2] {
        let [starts, goals] = &self.sides;
        [starts[number / self.run % starts.len()], goals[number % goals.len()]]
    }
}
