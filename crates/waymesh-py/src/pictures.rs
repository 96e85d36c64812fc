//! The pictures that a notebook shows.

use pyo3::prelude::*;
use waymesh::Picture;

use crate::waiting;

const NOTEBOOK_PIXELS: u32 = 720;

pub(crate) fn notebook_png(py: Python<'_>, picture: Picture) -> PyResult<Vec<u8>> {
    waiting::apart(py, || picture.with_size(NOTEBOOK_PIXELS).to_png())
}
