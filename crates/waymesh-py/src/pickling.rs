//! What `__reduce__` returns.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// A callable, and the arguments with which it makes the object again.
pub(crate) type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

/// For a class whose static method `from_bytes` takes the arguments.
pub(crate) fn by_bytes<Class: PyTypeInfo, Arguments>(py: Python<'_>, arguments: Arguments) -> Reduced<'_, Arguments> {
    Ok((py.get_type::<Class>().getattr("from_bytes")?, arguments))
}

/// The call of a static method that has made a value. A pickle of the value is that call, so it needs no format.
pub(crate) struct Recipe {
    maker: Py<PyAny>,
    arguments: Py<PyTuple>,
    keywords: Option<Py<PyDict>>,
}

impl Recipe {
    /// Nobody else may hold an argument that can change.
    pub(crate) fn new<'py, Class: PyTypeInfo>(
        py: Python<'py>,
        method: &str,
        arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
    ) -> PyResult<Self> {
        let (maker, arguments) = (py.get_type::<Class>().getattr(method)?, arguments.into_pyobject(py));
        Ok(Self { maker: maker.unbind(), arguments: arguments.map_err(Into::into)?.unbind(), keywords: None })
    }

    pub(crate) fn with_keywords(self, keywords: Option<&Bound<'_, PyDict>>) -> Self {
        Self { keywords: keywords.map(|keywords| keywords.clone().unbind()), ..self }
    }

    pub(crate) fn reduce<'py>(&self, py: Python<'py>) -> Reduced<'py, Py<PyTuple>> {
        let maker = match &self.keywords {
            Some(keywords) => {
                py.import("functools")?.call_method("partial", (&self.maker,), Some(keywords.bind(py)))?
            }
            None => self.maker.bind(py).clone(),
        };
        Ok((maker, self.arguments.clone_ref(py)))
    }
}
