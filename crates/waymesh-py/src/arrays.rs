//! Between NumPy's arrays, or anything that NumPy makes one of, and lists of points and indices.

use numpy::{AllowTypeChange, Element, PyArray1, PyArrayDyn, PyArrayLikeDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use waymesh::Point;

use crate::errors::Error;

pub(crate) type Floats<'py> = PyArrayLikeDyn<'py, f64, AllowTypeChange>;
pub(crate) type Array<'py, T = f64> = Bound<'py, PyArrayDyn<T>>;

/// What stands for a point that was not found.
pub(crate) const NOWHERE: Point = Point::new(f64::NAN, f64::NAN, f64::NAN);

/// The rows of an array of any shape that ends with `N`.
pub(crate) fn rows<const N: usize>(name: &str, array: &Floats<'_>) -> PyResult<Vec<[f64; N]>> {
    if array.shape().last() != Some(&N) && !array.is_empty() {
        return Err(Error::new_err(format!("`{name}` has the shape {:?}, but needs rows of {N}", array.shape())));
    }
    Ok(array.as_array().iter().copied().collect::<Vec<_>>().as_chunks().0.to_vec())
}

pub(crate) fn index(name: &str, number: f64) -> PyResult<u32> {
    let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number);
    whole.ok_or_else(|| Error::new_err(format!("`{name}` holds {number}, which is not the number of a vertex")))
}

/// Each start with its goal. Either side may be one point, which then goes with all of the other.
pub(crate) fn pairs(starts: &Floats<'_>, goals: &Floats<'_>) -> PyResult<Vec<[[f64; 3]; 2]>> {
    let (starts, goals) = (rows("starts", starts)?, rows("goals", goals)?);
    let count = match [starts.len(), goals.len()] {
        [1, count] | [count, 1] => count,
        [one, other] if one == other => one,
        [one, other] => return Err(Error::new_err(format!("there are {one} starts, but {other} goals"))),
    };
    Ok(starts.iter().cycle().zip(goals.iter().cycle()).take(count).map(|(&start, &goal)| [start, goal]).collect())
}

/// Of a shape that the values must fill.
pub(crate) fn shaped<'py, T: Element>(py: Python<'py>, values: Vec<T>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// One row for each point.
pub(crate) fn points(py: Python<'_>, points: impl IntoIterator<Item = Point>) -> PyResult<Array<'_>> {
    let values: Vec<_> = points.into_iter().flat_map(Point::to_array).collect();
    let shape = [values.len() / 3, 3];
    shaped(py, values, &shape)
}

pub(crate) fn point(py: Python<'_>, point: Point) -> PyResult<Array<'_>> {
    shaped(py, point.to_array().into(), &[3])
}
