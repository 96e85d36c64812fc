//! Between NumPy's arrays, or anything that NumPy makes one of, and lists of numbers.

use numpy::{AllowTypeChange, Element, PyArray1, PyArrayDyn, PyArrayLikeDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use waymesh::Transform;

use crate::errors::Error;

pub(crate) type Floats<'py> = PyArrayLikeDyn<'py, f64, AllowTypeChange>;
pub(crate) type Array<'py, T = f64> = Bound<'py, PyArrayDyn<T>>;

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

/// A 4 by 4 matrix as NumPy writes one, with the translation in its last column.
pub(crate) struct Matrix(pub Transform);

impl<'py> FromPyObject<'_, 'py> for Matrix {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array: Floats = given.extract()?;
        if array.shape() != [4, 4] {
            return Err(Error::new_err(format!("a matrix needs the shape [4, 4], not {:?}", array.shape())));
        }
        let by_rows = numbers(&array)?;
        Ok(Self(std::array::from_fn::<_, 16, _>(|place| by_rows[place % 4 * 4 + place / 4]).into()))
    }
}

/// An empty list with room for a table whose size the caller has chosen.
pub(crate) fn reserved<T>(rows: usize, columns: usize) -> PyResult<Vec<T>> {
    let (mut values, message) = (Vec::new(), || format!("an array of {rows} by {columns} does not fit the memory"));
    values.try_reserve_exact(rows.saturating_mul(columns)).map_err(|_| PyMemoryError::new_err(message()))?;
    Ok(values)
}

/// Of a shape that the values must fill.
pub(crate) fn shaped<'py, T: Element>(py: Python<'py>, values: Vec<T>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// Of one dimension.
pub(crate) fn listed<T: Element>(py: Python<'_>, values: impl IntoIterator<Item = T>) -> Array<'_, T> {
    PyArray1::from_vec(py, values.into_iter().collect()).to_dyn().clone()
}
