//! The shapes of Shapely, GeoPandas and their like. Each has a GeoJSON mapping as its `__geo_interface__`.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::Point;

use super::arrays::Array;
use super::space::Placed;
use crate::errors::Error;

/// Collections within collections end here, so that one which holds itself is an error.
const MOST_NESTING: usize = 32;

pub(crate) enum Shape {
    Point(Point),
    Line(Vec<Point>),
    /// The outline and then any holes, none with its first corner again at its end.
    Polygon(Vec<Vec<Point>>),
}

impl Shape {
    /// A line that does not close is refused: it is likelier to mean a wall than the ground between its bends.
    pub(super) fn into_rings(self) -> PyResult<Vec<Vec<Point>>> {
        match self {
            Self::Polygon(rings) => Ok(rings),
            Self::Line(ring) if ring.first() == ring.last() => Ok(vec![opened(ring)]),
            _ => Err(PyTypeError::new_err("a point or a line has no area; give it a buffer")),
        }
    }

    pub(crate) fn into_outline(self) -> PyResult<Vec<Point>> {
        let holed = |_| Error::new_err("this polygon may have no holes; fill them, or cut it into pieces");
        <[_; 1]>::try_from(self.into_rings()?).map(|[outline]| outline).map_err(holed)
    }
}

/// The parts of a shape or a collection, without those that are empty.
pub(crate) type Shapes = Placed<Vec<Shape>>;

impl Shapes {
    /// `None` for an object of any other kind.
    pub(crate) fn of_object(given: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let mapping = given.getattr_opt(intern!(given.py(), "__geo_interface__"))?;
        mapping.map(|mapping| geometry(&mapping, MOST_NESTING)).transpose()
    }
}

/// The mapping for a shape of ours.
pub(crate) fn geo_interface<'py>(kind: &str, coordinates: &Array<'py>) -> PyResult<Bound<'py, PyDict>> {
    let mapping = PyDict::new(coordinates.py());
    mapping.set_item("type", kind)?;
    mapping.set_item("coordinates", coordinates.call_method0("tolist")?)?;
    Ok(mapping)
}

/// GeoJSON ends a ring with its first corner.
fn opened(mut ring: Vec<Point>) -> Vec<Point> {
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    ring
}

fn geometry(mapping: &Bound<'_, PyAny>, depth: usize) -> PyResult<Shapes> {
    let depth = depth.checked_sub(1).ok_or_else(|| Error::new_err("a shape's collections are nested too deeply"))?;
    let kind: String = mapping.get_item("type")?.extract()?;
    let parts = match (kind.as_str(), kind.strip_prefix("Multi")) {
        ("Feature", _) => return geometry(&mapping.get_item("geometry")?, depth),
        ("FeatureCollection", _) => each(&mapping.get_item("features")?, |part| geometry(part, depth)),
        ("GeometryCollection", _) => each(&mapping.get_item("geometries")?, |part| geometry(part, depth)),
        (_, Some(single)) => each(&mapping.get_item("coordinates")?, |part| shape(single, part)),
        (single, None) => return shape(single, &mapping.get_item("coordinates")?),
    };
    Ok(parts?.map(|parts| parts.into_iter().flatten().collect()))
}

fn shape(kind: &str, coordinates: &Bound<'_, PyAny>) -> PyResult<Shapes> {
    let line = |points: &Bound<'_, PyAny>| each(points, Placed::read);
    let shape = match kind {
        _ if coordinates.is_empty()? => return Ok(Placed::anywhere(Vec::new())),
        "Point" => Placed::read(coordinates)?.map(Shape::Point),
        "LineString" | "LinearRing" => line(coordinates)?.map(Shape::Line),
        "Polygon" => each(coordinates, |ring| Ok(line(ring)?.map(opened)))?.map(Shape::Polygon),
        _ => return Err(Error::new_err(format!("{kind:?} is no type of GeoJSON"))),
    };
    Ok(shape.map(|shape| vec![shape]))
}

/// Reads the items of anything that can be iterated over.
pub(super) fn each<'py, T>(
    list: &Bound<'py, PyAny>,
    read: impl Fn(&Bound<'py, PyAny>) -> PyResult<Placed<T>>,
) -> PyResult<Placed<Vec<T>>> {
    Placed::all(list.try_iter()?.map(|item| read(&item?)))
}
