//! The shapes of obstacles and areas. One that is given in 2D stands on the plane of a 2D mesh.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use waymesh::Point;

use crate::geometry::{Outline, Placed, Position, Space};
use crate::pickling::{Recipe, Reduced};

/// An upright solid, for an obstacle, an area or a goal. In 2D it needs no height.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Volume {
    pub inner: Placed<waymesh::Volume>,
    recipe: Recipe,
}

#[pymethods]
impl Volume {
    /// A box between two corners, turned about its middle by some degrees.
    #[staticmethod]
    #[pyo3(name = "box", signature = (low, high, turn = 0.0))]
    fn cuboid(py: Python<'_>, low: Position, high: Position, turn: f64) -> PyResult<Self> {
        let recipe = Recipe::new::<Self>(py, "box", (low.to_list(), high.to_list(), turn))?;
        let corners = Placed::all([Ok(low), Ok(high)])?;
        Ok(Self { inner: corners.map(|corners| waymesh::Volume::cuboid(corners[0], corners[1]).turned(turn)), recipe })
    }

    /// A cylinder on the middle of its base, or in 2D a disc.
    #[staticmethod]
    #[pyo3(signature = (base, radius, height = None))]
    fn cylinder(py: Python<'_>, base: Position, radius: f64, height: Option<f64>) -> PyResult<Self> {
        let recipe = Recipe::new::<Self>(py, "cylinder", (base.to_list(), radius, height))?;
        let height = height.or((base.space == Some(Space::Flat)).then_some(radius));
        let height = height.ok_or_else(|| PyTypeError::new_err("a cylinder in 3D needs a height"))?;
        Ok(Self { inner: base.map(|base| waymesh::Volume::cylinder(base, radius, height)), recipe })
    }

    /// From an outline's lowest point up by a height, or with none on every storey.
    #[staticmethod]
    #[pyo3(signature = (outline, height = None))]
    fn prism(py: Python<'_>, outline: Outline, height: Option<f64>) -> PyResult<Self> {
        let Outline(outline) = outline;
        let corner = |&value: &Point| Placed { value, space: outline.space }.to_list();
        let recipe = Recipe::new::<Self>(py, "prism", (Vec::from_iter(outline.value.iter().map(corner)), height))?;
        let inner = outline.map(|outline| match height {
            Some(height) => waymesh::Volume::prism(outline, height),
            None => waymesh::Volume::column(outline),
        });
        Ok(Self { inner, recipe })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Py<PyTuple>> {
        self.recipe.reduce(py)
    }
}

/// A volume, or an outline that stands for its prism on every storey.
#[derive(IntoPyObjectRef)]
pub(crate) struct AnyVolume(Py<Volume>);

impl<'py> FromPyObject<'_, 'py> for AnyVolume {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let py = given.py();
        given.extract().or_else(|_| Py::new(py, Volume::prism(py, given.extract()?, None)?)).map(Self)
    }
}

impl AnyVolume {
    pub(crate) fn inner(&self) -> Placed<waymesh::Volume> {
        self.0.get().inner.clone()
    }
}

/// Paint that a `Baker` puts into the tiles: an area id, flags or both, for the ground in a volume.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Area {
    volume: AnyVolume,
    id: Option<u8>,
    flags: u16,
}

#[pymethods]
impl Area {
    #[new]
    #[pyo3(signature = (volume, id = None, flags = 0))]
    pub(crate) fn new(volume: AnyVolume, id: Option<u8>, flags: u16) -> Self {
        Self { volume, id, flags }
    }

    fn __getnewargs__(&self) -> (&AnyVolume, Option<u8>, u16) {
        (&self.volume, self.id, self.flags)
    }
}

impl Area {
    pub(crate) fn inner(&self) -> Placed<waymesh::Area> {
        let area = self.volume.inner().map(|volume| waymesh::Area::new(volume).with_flags(self.flags));
        area.map(|area| self.id.into_iter().fold(area, waymesh::Area::with_id))
    }
}
