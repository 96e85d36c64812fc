//! Changes to a mesh, and the shapes that they have.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::{Area, Link, Name};

use crate::arrays::{Floats, rows};
use crate::settings;

#[derive(FromPyObject)]
enum AnyName {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "int")]
    Number(u64),
}

impl From<AnyName> for Name {
    fn from(name: AnyName) -> Self {
        match name {
            AnyName::Text(text) => text.into(),
            AnyName::Number(number) => number.into(),
        }
    }
}

/// An upright solid, for an obstacle or an area.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Volume(waymesh::Volume);

#[pymethods]
impl Volume {
    /// A box between two corners, turned about its middle by some degrees.
    #[staticmethod]
    #[pyo3(name = "box", signature = (low, high, turn = 0.0))]
    fn cuboid(low: [f64; 3], high: [f64; 3], turn: f64) -> Self {
        Self(waymesh::Volume::cuboid(low, high).turned(turn))
    }

    /// A cylinder on the middle of its base.
    #[staticmethod]
    fn cylinder(base: [f64; 3], radius: f64, height: f64) -> Self {
        Self(waymesh::Volume::cylinder(base, radius, height))
    }

    /// From an outline's lowest point up by a height, or with none on every storey.
    #[staticmethod]
    #[pyo3(signature = (outline, height = None))]
    fn prism(outline: Floats, height: Option<f64>) -> PyResult<Self> {
        let outline = rows::<3>("outline", &outline)?;
        Ok(Self(match height {
            Some(height) => waymesh::Volume::prism(outline, height),
            None => waymesh::Volume::column(outline),
        }))
    }
}

/// A change for `NavMesh.edit`. An obstacle, an area or a link replaces what had its name.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Edit(pub waymesh::Edit);

#[pymethods]
impl Edit {
    /// Blocks the ground where the agent would touch a volume.
    #[staticmethod]
    fn obstacle(name: AnyName, volume: &Volume) -> Self {
        Self(waymesh::Edit::obstacle(name, volume.0.clone()))
    }

    /// Gives the ground in a volume an area id, flags or both.
    #[staticmethod]
    #[pyo3(signature = (name, volume, *, id = None, flags = 0))]
    fn area(name: AnyName, volume: &Volume, id: Option<u8>, flags: u16) -> Self {
        Self(waymesh::Edit::area(
            name,
            id.into_iter().fold(Area::new(volume.0.clone()).with_flags(flags), Area::with_id),
        ))
    }

    /// Adds a way that is not a walk. By default it runs both ways and costs its length.
    #[staticmethod]
    #[pyo3(signature = (name, start, end, **settings))]
    fn link(name: AnyName, start: [f64; 3], end: [f64; 3], settings: Option<&Bound<PyDict>>) -> PyResult<Self> {
        Ok(Self(waymesh::Edit::link(name, settings::link(Link::new(start, end), settings)?)))
    }

    /// Moves what has a name.
    #[staticmethod]
    fn shift(name: AnyName, offset: [f64; 3]) -> Self {
        Self(waymesh::Edit::shift(name, offset))
    }

    /// Sets an area's or a link's flags.
    #[staticmethod]
    fn flags(name: AnyName, flags: u16) -> Self {
        Self(waymesh::Edit::flags(name, flags))
    }

    /// Switches a link on or off.
    #[staticmethod]
    fn enable(name: AnyName, enabled: bool) -> Self {
        Self(waymesh::Edit::enable(name, enabled))
    }

    /// Takes away what has a name.
    #[staticmethod]
    fn remove(name: AnyName) -> Self {
        Self(waymesh::Edit::remove(name))
    }

    /// Takes away every obstacle, area and link.
    #[staticmethod]
    fn clear() -> Self {
        Self(waymesh::Edit::clear())
    }
}
