//! Keyword arguments as values for the shared tables of settings. `None` leaves a setting as it is.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use waymesh::{Bounds, Point, Transform};
use waymesh_binding::{Given, Table};

use crate::errors::Error;
use crate::filter::Filter;
use crate::geometry::{Matrix, Placed, Points, Space};
use crate::volume::Area;

pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

pub(crate) struct Keyword<'py> {
    name: String,
    value: Bound<'py, PyAny>,
    /// That of the mesh which it is for.
    space: Space,
}

pub(crate) fn list<'py>(keywords: Option<&Keywords<'py>>, space: Space) -> PyResult<Vec<Keyword<'py>>> {
    keywords.into_iter().flatten().map(|(name, value)| Ok(Keyword { name: name.extract()?, value, space })).collect()
}

pub(crate) fn apply<T>(table: &Table<T>, start: T, keywords: Option<&Keywords>, space: Space) -> PyResult<T> {
    table.apply(start, &list(keywords, space)?)
}

/// The keywords of `Baker` that make this agent.
pub(crate) fn of_agent(py: Python<'_>, agent: waymesh::Agent) -> PyResult<Bound<'_, PyDict>> {
    let sizes =
        [("radius", agent.radius()), ("height", agent.height()), ("climb", agent.climb()), ("slope", agent.slope())];
    sizes.into_py_dict(py)
}

impl<'py> Keyword<'py> {
    fn read<T: FromPyObjectOwned<'py>>(&self) -> PyResult<T> {
        self.value.extract::<T>().map_err(|cause| self.named(cause.into()))
    }

    fn placed<T>(&self, given: Placed<T>) -> PyResult<T> {
        self.space.admit(&self.name, given)
    }

    fn named(&self, cause: PyErr) -> PyErr {
        let py = self.value.py();
        PyErr::from_type(cause.get_type(py), format!("argument '{}': {}", self.name, cause.value(py)))
    }
}

impl Given for Keyword<'_> {
    type Error = PyErr;

    fn is_named(&self, name: &str) -> bool {
        self.name == name
    }

    fn is_none(&self) -> bool {
        self.value.is_none()
    }

    fn unknown(&self) -> PyErr {
        PyTypeError::new_err(format!("unexpected keyword argument '{}'", self.name))
    }

    fn refused(&self, cause: waymesh::Error) -> PyErr {
        self.named(Error::new_err(cause.to_string()))
    }

    fn number(&self) -> PyResult<f64> {
        self.read()
    }

    fn whole(&self, most: u64) -> PyResult<u64> {
        let too_large = || self.named(PyOverflowError::new_err(format!("it must be from 0 to {most}")));
        Some(self.read()?).filter(|&number| number <= most).ok_or_else(too_large)
    }

    fn flag(&self) -> PyResult<bool> {
        self.read()
    }

    fn text(&self) -> PyResult<String> {
        self.read()
    }

    fn pair(&self) -> PyResult<[f64; 2]> {
        self.read()
    }

    fn point(&self) -> PyResult<Point> {
        self.placed(self.read()?)
    }

    fn points(&self) -> PyResult<Vec<Point>> {
        self.placed(self.read::<Points>()?.list)
    }

    fn bounds(&self) -> PyResult<Bounds> {
        self.placed(self.read()?)
    }

    fn transform(&self) -> PyResult<Transform> {
        Ok(self.read::<Matrix>()?.0)
    }

    fn filter(&self) -> PyResult<waymesh::Filter> {
        Ok(self.read::<Py<Filter>>()?.get().inner.clone())
    }

    fn areas(&self) -> PyResult<Vec<waymesh::Area>> {
        self.read::<Vec<Py<Area>>>()?.iter().map(|area| self.placed(area.get().inner())).collect()
    }
}
