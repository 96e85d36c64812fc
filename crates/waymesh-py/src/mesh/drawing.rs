//! Meshes from polygons that already are ground, and from 2D outlines.

use std::path::PathBuf;

use pyo3::prelude::*;
use waymesh::{Builder, Floor, Importer, Point};
use waymesh_binding::tables;

use super::NavMesh;
use crate::errors::{Error, OrRaise};
use crate::geometry::{Placed, Polygons, Space};
use crate::settings::{self, Keywords};
use crate::waiting;

type Ring = Vec<Point>;

#[pymethods]
impl NavMesh {
    /// Takes finished polygons as a mesh: a Detour tile set, a Polyanya mesh, a grid, or a file of any level format.
    #[staticmethod]
    #[pyo3(signature = (path, **settings))]
    fn import_file(py: Python<'_>, path: PathBuf, settings: Option<&Keywords>) -> PyResult<Self> {
        let importer = settings::apply(&tables::IMPORT, Importer::new(), settings, Space::Solid)?;
        waiting::apart(py, move || importer.open(path)).map(Self::from)
    }

    /// Draws a mesh by hand, in 3D or in 2D. Each polygon is a shape, or a list of rings: its outline, and then any holes.
    /// `areas` has an id for each.
    #[staticmethod]
    #[pyo3(signature = (polygons, *, areas = None, **settings))]
    fn draw(polygons: &Bound<'_, PyAny>, areas: Option<Vec<u8>>, settings: Option<&Keywords>) -> PyResult<Self> {
        let py = polygons.py();
        let Placed { value: polygons, space } = match Polygons::of_shape(polygons)? {
            Some(parts) => parts.map(|parts| parts.into_iter().map(|part| vec![part]).collect()),
            None => Placed::all(polygons.try_iter()?.map(|polygon| Polygons::of_rings(&polygon?)))?,
        };
        let (areas, space) = (areas.unwrap_or_else(|| vec![0; polygons.len()]), space.unwrap_or(Space::Solid));
        if areas.len() != polygons.len() {
            return Err(Error::new_err(format!("there are {} polygons, but {} areas", polygons.len(), areas.len())));
        }
        let importer = if space == Space::Flat { Importer::new().with_up(Point::Z) } else { Importer::new() };
        let mut builder = Builder::with_settings(settings::apply(&tables::IMPORT, importer, settings, Space::Solid)?);
        for (parts, area) in polygons.into_iter().zip(areas) {
            parts.into_iter().try_for_each(|rings| builder.add(floor(rings).with_area(area))).or_raise()?;
            py.check_signals()?;
        }
        Self::new(waiting::apart(py, move || builder.build())?, space)
    }

    /// The 2D mesh for a round agent that stays within some outlines and out of some holes.
    ///
    /// Each of the two is an array of N by 2, a shape such as Shapely's polygon or multipolygon, or a list of those. They
    /// may overlap.
    #[staticmethod]
    #[pyo3(signature = (outlines, holes = None, radius = 0.0))]
    fn from_outlines(outlines: &Bound<'_, PyAny>, holes: Option<&Bound<'_, PyAny>>, radius: f64) -> PyResult<Self> {
        let read = |name, given| Space::Flat.admit(name, Polygons::of_outlines(given)?);
        let (ground, solids) = (read("outlines", outlines)?, holes.map(|holes| read("holes", holes)).transpose()?);
        let mesh = waiting::apart(outlines.py(), move || outlined(&ground, &solids.unwrap_or_default(), radius))?;
        Self::new(mesh, Space::Flat)
    }
}

fn floor(rings: Vec<Ring>) -> Floor {
    let mut rings = rings.into_iter();
    let floor = Floor::new(rings.next().unwrap_or_default());
    rings.fold(floor, Floor::with_hole)
}

/// To the library a hole is in every outline, but a shape's hole is only in its own. So a polygon whose hole may hold
/// other ground, as a pond does an island, goes in pieces that have none. So does a solid with a hole, such as a fence.
fn outlined(ground: &[Vec<Ring>], solids: &[Vec<Ring>], radius: f64) -> waymesh::Result<waymesh::NavMesh> {
    let (mut outlines, mut holes) = (Vec::new(), Vec::new());
    let extents: Vec<_> = ground.iter().map(|rings| extent(&rings[0])).collect();
    for solid in solids {
        holes.extend(pieces(solid)?);
    }
    for (number, rings) in ground.iter().enumerate() {
        let others = || extents[..number].iter().chain(&extents[number + 1..]);
        if rings[1..].iter().map(|hole| extent(hole)).any(|hole| others().any(|&other| overlap(hole, other))) {
            outlines.extend(pieces(rings)?);
        } else {
            outlines.push(rings[0].clone());
            holes.extend_from_slice(&rings[1..]);
        }
    }
    waymesh::NavMesh::from_outlines(outlines, holes, radius)
}

/// Outlines that together are a polygon less its holes.
fn pieces(rings: &[Ring]) -> waymesh::Result<Vec<Ring>> {
    if rings.len() == 1 {
        return Ok(rings.to_vec());
    }
    let mesh = waymesh::NavMesh::from_outlines(&rings[..1], &rings[1..], 0.0)?;
    Ok(mesh.polygons().map(|polygon| polygon.vertices().collect()).collect())
}

/// The least and the greatest x, and the same of y.
type Extent = [[f64; 2]; 2];

fn extent(ring: &[Point]) -> Extent {
    let widened = |[low, high]: [f64; 2], number: f64| [low.min(number), high.max(number)];
    [0, 1].map(|axis| ring.iter().map(|point| point.to_array()[axis]).fold([f64::INFINITY, f64::NEG_INFINITY], widened))
}

fn overlap(one: Extent, other: Extent) -> bool {
    one.into_iter().zip(other).all(|([low, high], [other_low, other_high])| low < other_high && other_low < high)
}
