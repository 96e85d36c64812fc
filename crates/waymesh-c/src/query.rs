//! Questions about places.

use std::mem::MaybeUninit;

use waymesh::{Location, Point};

use crate::boundary::{answer, given, offer};
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::status::WmStatus;

/// A place that a query found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmHit {
    /// On the mesh.
    pub point: WmPoint,
    /// A wall's level normal, or zero if there is no wall.
    pub normal: WmPoint,
    /// From the point that was asked about. For a wall, it is seen from above.
    pub distance: f64,
    /// If it is false, the rest is zero.
    pub found: bool,
}

impl WmHit {
    fn new(found: Option<Location>, from: WmPoint) -> Self {
        let distance = found.map_or(0.0, |at| at.point().distance(from.into()));
        let point = found.map_or(Point::default(), |at| at.point()).into();
        Self { point, normal: WmPoint::default(), distance, found: found.is_some() }
    }
}

/// Finds the nearest point of the mesh within a distance, which may be INFINITY.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    wm_nearest_with(mesh, point, max_distance, None, hit)
}

/// Like wm_nearest, for the ground that a filter allows. In each of the _with queries, `filter` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest_with(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    filter: Option<&WmFilter>,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer("hit", hit, || {
        Ok(WmHit::new(given("mesh", mesh)?.0.nearest_with(point, max_distance, &WmFilter::or_all(filter))?, point))
    })
}

/// Finds the first ground at or straight under a point.
#[unsafe(no_mangle)]
pub extern "C" fn wm_floor_under(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_drop: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer("hit", hit, || Ok(WmHit::new(given("mesh", mesh)?.0.floor_under(point, max_drop)?, point)))
}

/// Finds the first ground along a ray through space, as for a click.
#[unsafe(no_mangle)]
pub extern "C" fn wm_pick(
    mesh: Option<&WmMesh>,
    origin: WmPoint,
    direction: WmPoint,
    max_distance: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer("hit", hit, || Ok(WmHit::new(given("mesh", mesh)?.0.pick(origin, direction, max_distance)?, origin)))
}

/// Finds the nearest wall on a point's storey.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest_wall(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    wm_nearest_wall_with(mesh, point, max_distance, None, hit)
}

/// Like wm_nearest_wall, with walls round the ground that a filter avoids.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest_wall_with(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    filter: Option<&WmFilter>,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer("hit", hit, || {
        let wall = given("mesh", mesh)?.0.nearest_wall_with(point, max_distance, &WmFilter::or_all(filter))?;
        let hit = WmHit::new(wall.map(|wall| wall.location), point);
        Ok(wall.map_or(hit, |wall| WmHit { normal: wall.normal.into(), distance: wall.distance, ..hit }))
    })
}

/// A raycast: goes straight along the ground as far as the first wall. The start snaps to the nearest ground, however far
/// that is. `is_clear` tells whether it got there, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_ray(
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    hit: Option<&mut MaybeUninit<WmHit>>,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    wm_ray_with(mesh, from, to, None, hit, is_clear)
}

/// Like wm_ray, with walls round the ground that a filter avoids.
#[unsafe(no_mangle)]
pub extern "C" fn wm_ray_with(
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    filter: Option<&WmFilter>,
    hit: Option<&mut MaybeUninit<WmHit>>,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    answer("hit", hit, || {
        let end = given("mesh", mesh)?.0.ray_with(from, to, &WmFilter::or_all(filter))?;
        offer(is_clear, end.is_some_and(|end| end.is_clear));
        let normal = end.and_then(|end| end.wall_normal).unwrap_or_default().into();
        Ok(WmHit { normal, ..WmHit::new(end.map(|end| end.location), from) })
    })
}

/// Moves along the ground toward a point, sliding along walls.
#[unsafe(no_mangle)]
pub extern "C" fn wm_slide(
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    wm_slide_with(mesh, from, to, None, hit)
}

/// Like wm_slide, with walls round the ground that a filter avoids.
#[unsafe(no_mangle)]
pub extern "C" fn wm_slide_with(
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    filter: Option<&WmFilter>,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer("hit", hit, || Ok(WmHit::new(given("mesh", mesh)?.0.slide_with(from, to, &WmFilter::or_all(filter))?, from)))
}

/// Tells whether the surface is within a distance of a point. It is for every point that the mesh has given.
#[unsafe(no_mangle)]
pub extern "C" fn wm_contains(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    tolerance: f64,
    is_on_mesh: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    answer("is_on_mesh", is_on_mesh, || Ok(given("mesh", mesh)?.0.contains(point, tolerance)?))
}

/// Tells whether a walk joins two points. It takes no search, and heeds no link.
#[unsafe(no_mangle)]
pub extern "C" fn wm_same_island(
    mesh: Option<&WmMesh>,
    one: WmPoint,
    other: WmPoint,
    is_joined: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    answer("is_joined", is_joined, || Ok(given("mesh", mesh)?.0.same_island(one, other)?))
}
