//! Questions about places.

use std::mem::MaybeUninit;

use waymesh::{Location, Point, SampleRegion};

use crate::boundary::{fill, given, offer};
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::status::{Outcome, WmStatus, guard};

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

fn answer(hit: Option<&mut MaybeUninit<WmHit>>, query: impl FnOnce() -> Outcome<WmHit>) -> WmStatus {
    guard(|| query().and_then(|found| given("hit", hit).map(|hit| _ = hit.write(found))))
}

/// Finds the nearest point of the mesh within a distance, which may be INFINITY.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer(hit, || Ok(WmHit::new(given("mesh", mesh)?.0.nearest_within(point, max_distance)?, point)))
}

/// Finds the first ground at or straight under a point.
#[unsafe(no_mangle)]
pub extern "C" fn wm_floor_under(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_drop: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer(hit, || Ok(WmHit::new(given("mesh", mesh)?.0.floor_under(point, max_drop)?, point)))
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
    answer(hit, || Ok(WmHit::new(given("mesh", mesh)?.0.pick(origin, direction, max_distance)?, origin)))
}

/// Finds the nearest wall on a point's storey.
#[unsafe(no_mangle)]
pub extern "C" fn wm_nearest_wall(
    mesh: Option<&WmMesh>,
    point: WmPoint,
    max_distance: f64,
    hit: Option<&mut MaybeUninit<WmHit>>,
) -> WmStatus {
    answer(hit, || {
        let wall = given("mesh", mesh)?.0.nearest_wall(point, max_distance)?;
        let hit = WmHit::new(wall.map(|wall| wall.location), point);
        Ok(wall.map_or(hit, |wall| WmHit { normal: wall.normal.into(), distance: wall.distance, ..hit }))
    })
}

/// Goes straight along the ground as far as the first wall. `is_clear` tells whether it got there, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_ray(
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    hit: Option<&mut MaybeUninit<WmHit>>,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    answer(hit, || {
        let end = given("mesh", mesh)?.0.ray(from, to)?;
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
    answer(hit, || Ok(WmHit::new(given("mesh", mesh)?.0.slide(from, to)?, from)))
}

/// Fills a buffer with random points, uniform by area. On an empty mesh, the count is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_random_points(
    mesh: Option<&WmMesh>,
    seed: u64,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let mut sampler = given("mesh", mesh)?.0.sampler(SampleRegion::default(), seed)?;
        let wanted = 0..if sampler.is_empty() { 0 } else { capacity };
        let points = wanted.map(|_| sampler.next().map_or(WmPoint::default(), |at| at.point().into()));
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, points) }
    })
}
