//! Between NumPy's arrays, or anything that NumPy makes one of, and lists of points and indices.

use numpy::{AllowTypeChange, Element, PyArray1, PyArrayDyn, PyArrayLikeDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use waymesh::Point;

use crate::errors::Error;

pub(crate) type Floats<'py> = PyArrayLikeDyn<'py, f64, AllowTypeChange>;
pub(crate) type Array<'py, T = f64> = Bound<'py, PyArrayDyn<T>>;

/// What stands for a point that was not found.
pub(crate) const NOWHERE: Point = Point::new(f64::NAN, f64::NAN, f64::NAN);

/// Its numbers, row by row. NumPy lines them up, for a field of packed records lies where no double may.
pub(crate) fn numbers(array: &Floats<'_>) -> PyResult<Vec<f64>> {
    let bytes = array.call_method0("tobytes")?.cast_into::<PyBytes>()?;
    Ok(bytes.as_bytes().as_chunks().0.iter().map(|&number| f64::from_ne_bytes(number)).collect())
}

/// The rows of an array of any shape that ends with `N`.
pub(crate) fn rows<const N: usize>(name: &str, array: &Floats<'_>) -> PyResult<Vec<[f64; N]>> {
    if array.shape().last() != Some(&N) && !array.is_empty() {
        return Err(Error::new_err(format!("`{name}` has the shape {:?}, but needs rows of {N}", array.shape())));
    }
    Ok(numbers(array)?.as_chunks().0.to_vec())
}

pub(crate) fn index(name: &str, number: f64) -> PyResult<u32> {
    let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number);
    whole.ok_or_else(|| Error::new_err(format!("`{name}` holds {number}, which is not the number of a vertex")))
}

/// Each start with its goal. Either side may be one point, which then goes with all of the other.
pub(crate) struct Pairs {
    sides: [Vec<[f64; 3]>; 2],
    pub count: usize,
}

impl Pairs {
    pub(crate) fn new(starts: &Floats<'_>, goals: &Floats<'_>) -> PyResult<Self> {
        let sides = [rows("starts", starts)?, rows("goals", goals)?];
        let count = match sides.each_ref().map(Vec::len) {
            [1, count] | [count, 1] => count,
            [one, other] if one == other => one,
            [one, other] => return Err(Error::new_err(format!("there are {one} starts, but {other} goals"))),
        };
        Ok(Self { sides, count })
    }

    pub(crate) fn get(&self, number: usize) -> [[f64; 3]; 2] {
        self.sides.each_ref().map(|points| points[number % points.len()])
    }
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
