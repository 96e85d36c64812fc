//! The plain results of calls, whose classes are written in Python, in `_records.py`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use waymesh::{Point, TileKey};

use crate::geometry::Space;

pub(crate) type Record<'py> = Bound<'py, PyAny>;

/// A tile's key as a caller gives it: east, and north.
pub(crate) type Key = [i64; 2];

pub(crate) fn new<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Record<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("waymesh._records").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

/// A link's id, kind and arc, and where it is entered and left.
pub(crate) fn crossing(
    py: Python<'_>,
    space: Space,
    (id, kind, arc): (u64, u8, Option<f64>),
    [start, end]: [Point; 2],
) -> PyResult<Record<'_>> {
    new(py, "Crossing", (id, kind, arc, space.point(py, start)?, space.point(py, end)?))
}

pub(crate) fn tile(py: Python<'_>, key: TileKey) -> PyResult<Record<'_>> {
    new(py, "TileKey", (key.east, key.north))
}

pub(crate) fn tiles(py: Python<'_>, keys: Vec<TileKey>) -> PyResult<Vec<Record<'_>>> {
    keys.into_iter().map(|key| tile(py, key)).collect()
}

pub(crate) fn tile_key([east, north]: Key) -> TileKey {
    TileKey { north, east }
}
