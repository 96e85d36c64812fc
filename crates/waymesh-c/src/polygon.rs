//! The convex polygons that a mesh is made of.

use std::mem::MaybeUninit;

use waymesh::{Edge, EdgeKind, Polygon, PolygonId};

use crate::boundary::{answer, fill, fill_with, given};
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::point::{WmBounds, WmPoint};
use crate::status::{WmStatus, guard};

/// Names a polygon. It stays good in a clone and after saving, and is refused once that polygon has been carved.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WmPolygonId {
    /// Two are the same polygon if these are the same.
    pub bits: [u64; 4],
}

impl From<PolygonId> for WmPolygonId {
    fn from(id: PolygonId) -> Self {
        Self { bits: id.to_bits() }
    }
}

impl From<WmPolygonId> for PolygonId {
    fn from(id: WmPolygonId) -> Self {
        Self::from_bits(id.bits)
    }
}

/// A piece of a mesh that is convex from above.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WmPolygon {
    /// Its name.
    pub id: WmPolygonId,
    /// Its centre of area, on its surface.
    pub center: WmPoint,
    /// The mean normal of its surface.
    pub normal: WmPoint,
    /// Seen from above.
    pub area: f64,
    /// The number of its island, which an edit may change.
    pub island: usize,
    /// Those of all the areas that were painted over it.
    pub flags: u16,
    /// Its area id.
    pub area_id: u8,
}

impl From<Polygon<'_>> for WmPolygon {
    fn from(own: Polygon<'_>) -> Self {
        let (id, center, normal) = (own.id().into(), own.center().into(), own.normal().into());
        Self { id, center, normal, area: own.area(), island: own.island(), flags: own.flags(), area_id: own.area_id() }
    }
}

/// What lies beyond an edge.
#[repr(C)]
pub enum WmEdgeKind {
    /// Nothing that the agent can walk on.
    Wall,
    /// A neighbour.
    Portal,
    /// Ground in a tile that is not loaded.
    Frontier,
}

/// An edge of a polygon, which lies to its left when seen from above.
#[repr(C)]
pub struct WmEdge {
    /// Where it starts.
    pub start: WmPoint,
    /// Where it ends.
    pub end: WmPoint,
    /// The polygon beyond a portal.
    pub neighbor: WmPolygonId,
    /// What lies beyond it.
    pub kind: WmEdgeKind,
}

fn edge(edge: Edge) -> WmEdge {
    let (kind, neighbor) = match edge.kind {
        EdgeKind::Portal(neighbor) => (WmEdgeKind::Portal, neighbor.into()),
        EdgeKind::Frontier => (WmEdgeKind::Frontier, WmPolygonId::default()),
        _ => (WmEdgeKind::Wall, WmPolygonId::default()),
    };
    WmEdge { start: edge.start.into(), end: edge.end.into(), neighbor, kind }
}

/// Writes every polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_polygons(
    mesh: Option<&WmMesh>,
    buffer: *mut WmPolygon,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let mesh = &given("mesh", mesh)?.0;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, mesh.polygon_count(), mesh.polygons().map(WmPolygon::from)) }
    })
}

/// Writes the polygons whose surface meets a box, whose sides may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_polygons_in(
    mesh: Option<&WmMesh>,
    bounds: WmBounds,
    buffer: *mut WmPolygon,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let polygons = given("mesh", mesh)?.0.polygons_in(bounds.into())?;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, polygons.into_iter().map(WmPolygon::from)) }
    })
}

/// Finds the polygon nearest to a point, within a distance. `filter` may be null. With none found, `polygon` is zero.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest_polygon(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    filter: Option<&WmFilter>,
    polygon: Option<&mut MaybeUninit<WmPolygon>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    answer("found", found, || {
        let mesh = &given("mesh", mesh)?.0;
        let nearest = mesh.nearest_with(point, max_distance, &WmFilter::or_all(filter))?;
        let own = nearest.map(|at| mesh.polygon(at.polygon())).transpose()?;
        given("polygon", polygon)?.write(own.map(WmPolygon::from).unwrap_or_default());
        Ok(nearest.is_some())
    })
}

/// Tells of the polygon that an id names.
#[unsafe(no_mangle)]
pub extern "C" fn wm_polygon_get(
    mesh: Option<&WmMesh>,
    id: WmPolygonId,
    polygon: Option<&mut MaybeUninit<WmPolygon>>,
) -> WmStatus {
    answer("polygon", polygon, || Ok(given("mesh", mesh)?.0.polygon(id.into())?.into()))
}

/// Writes its edges, counter-clockwise from above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_polygon_edges(
    mesh: Option<&WmMesh>,
    id: WmPolygonId,
    buffer: *mut WmEdge,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let polygon = given("mesh", mesh)?.0.polygon(id.into())?;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, polygon.edges().count(), polygon.edges().map(edge)) }
    })
}
