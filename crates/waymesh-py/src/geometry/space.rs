//! Two dimensions or three. The library's points always have three, and (x, y) is its (x, y, 0).
//!
//! What a caller gives remembers which it was in, so that it reaches only a mesh of the same.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use waymesh::Point;

use super::arrays::{Array, shaped};
use crate::errors::Error;

/// What stands for a point that was not found.
pub(crate) const NOWHERE: Point = Point::new(f64::NAN, f64::NAN, f64::NAN);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Space {
    Flat = 2,
    Solid = 3,
}

/// Something that was given in coordinates.
#[derive(Clone)]
pub(crate) struct Placed<T> {
    pub value: T,
    /// `None` if it suits both, as an empty list does.
    pub space: Option<Space>,
}

impl Space {
    pub(crate) fn of(dimensions: usize) -> PyResult<Self> {
        match dimensions {
            2 => Ok(Self::Flat),
            3 => Ok(Self::Solid),
            _ => Err(Error::new_err(format!("a point has 2 or 3 coordinates, not {dimensions}"))),
        }
    }

    pub(crate) fn dimensions(self) -> usize {
        self as usize
    }

    /// The value of an argument, which must have been given in this space.
    pub(crate) fn admit<T>(self, name: &str, given: Placed<T>) -> PyResult<T> {
        match given.space.filter(|&own| own != self).map(Self::dimensions) {
            Some(own) => Err(Error::new_err(format!("`{name}` is in {own}D, but must be in {}D", self.dimensions()))),
            None => Ok(given.value),
        }
    }

    pub(crate) fn place<T>(self, value: T) -> Placed<T> {
        Placed { value, space: Some(self) }
    }

    pub(crate) fn coordinates(self, point: Point) -> impl Iterator<Item = f64> {
        point.to_array().into_iter().take(self.dimensions())
    }

    /// Points that fill a shape, with one more dimension for their coordinates.
    pub(crate) fn array<'py>(
        self,
        py: Python<'py>,
        points: impl IntoIterator<Item = Point>,
        shape: &[usize],
    ) -> PyResult<Array<'py>> {
        let values = points.into_iter().flat_map(|point| self.coordinates(point)).collect();
        shaped(py, values, &[shape, &[self.dimensions()]].concat())
    }

    /// One row for each point.
    pub(crate) fn rows<'py>(self, py: Python<'py>, points: &[Point]) -> PyResult<Array<'py>> {
        self.array(py, points.iter().copied(), &[points.len()])
    }

    pub(crate) fn point(self, py: Python<'_>, point: Point) -> PyResult<Array<'_>> {
        self.array(py, [point], &[])
    }
}

impl<'py> FromPyObject<'_, 'py> for Space {
    type Error = PyErr;

    fn extract(dimensions: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::of(dimensions.extract()?)
    }
}

impl<T> Placed<T> {
    pub(crate) fn anywhere(value: T) -> Self {
        Self { value, space: None }
    }

    pub(crate) fn map<R>(self, change: impl FnOnce(T) -> R) -> Placed<R> {
        Placed { value: change(self.value), space: self.space }
    }

    pub(crate) fn try_map<R>(self, change: impl FnOnce(T) -> PyResult<R>) -> PyResult<Placed<R>> {
        Ok(Placed { value: change(self.value)?, space: self.space })
    }

    /// Some as one, if they are in the same space.
    pub(crate) fn all(each: impl IntoIterator<Item = PyResult<Self>>) -> PyResult<Placed<Vec<T>>> {
        let mut all = Placed::anywhere(Vec::new());
        for one in each {
            let Self { value, space } = one?;
            if all.space.zip(space).is_some_and(|(before, own)| before != own) {
                return Err(Error::new_err("some points have 2 coordinates, and others 3"));
            }
            all.space = all.space.or(space);
            all.value.push(value);
        }
        Ok(all)
    }
}

impl Placed<Point> {
    pub(crate) fn of(coordinates: &[f64]) -> PyResult<Self> {
        let space = Space::of(coordinates.len())?;
        Ok(space.place(Point::new(coordinates[0], coordinates[1], coordinates.get(2).copied().unwrap_or(0.0))))
    }

    /// From a sequence of numbers.
    pub(super) fn read(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let other = |_| {
            PyTypeError::new_err(format!("expected one point of 2 or 3 numbers, but this {} is none", given.get_type()))
        };
        match Space::of(given.len().map_err(other)?)? {
            Space::Flat => Self::of(&given.extract::<[f64; 2]>().map_err(other)?),
            Space::Solid => Self::of(&given.extract::<[f64; 3]>().map_err(other)?),
        }
    }

    /// As it was given, for a pickle.
    pub(crate) fn to_list(&self) -> Vec<f64> {
        self.space.unwrap_or(Space::Solid).coordinates(self.value).collect()
    }
}
