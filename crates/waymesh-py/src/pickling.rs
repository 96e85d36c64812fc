//! What `__reduce__` returns.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;

/// A callable, and the arguments with which it makes the object again.
pub(crate) type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

/// For a class whose static method `from_bytes` takes the arguments.
pub(crate) fn by_bytes<Class: PyTypeInfo, Arguments>(py: Python<'_>, arguments: Arguments) -> Reduced<'_, Arguments> {
    Ok((py.get_type::<Class>().getattr("from_bytes")?, arguments))
}
