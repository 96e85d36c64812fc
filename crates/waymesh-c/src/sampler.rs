//! Random points.

use std::mem::MaybeUninit;

use waymesh::{SampleRegion, Sampler};

use crate::boundary::{fill, given, make};
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::reach::WmReach;
use crate::status::{Outcome, WmStatus, guard};

/// Draws random points, uniform by area, from the mesh as it was. Making one visits all of its ground, so keep it.
pub struct WmSampler(Sampler);

unsafe fn draw(
    sampler: &mut Sampler,
    (buffer, capacity): (*mut WmPoint, usize),
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    let wanted = 0..if sampler.is_empty() { 0 } else { capacity };
    let points = wanted.map(|_| sampler.next().map_or(WmPoint::default(), |at| at.point().into()));
    // SAFETY: The header's rules bind the caller.
    unsafe { fill((buffer, capacity), count, points) }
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
        // SAFETY: The header's rules bind the caller.
        unsafe { draw(&mut sampler, (buffer, capacity), count) }
    })
}

/// Makes a sampler of the ground within a radius of a centre, and on the island of a point. Either point may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_sampler_new(
    mesh: Option<&WmMesh>,
    center: Option<&WmPoint>,
    radius: f64,
    reachable_from: Option<&WmPoint>,
    seed: u64,
    out: Option<&mut MaybeUninit<*mut WmSampler>>,
) -> WmStatus {
    make(out, || {
        let region = reachable_from.copied().into_iter().fold(SampleRegion::default(), SampleRegion::reachable_from);
        let region = center.into_iter().fold(region, |region, &center| region.within(center, radius));
        Ok(WmSampler(given("mesh", mesh)?.0.sampler(region, seed)?))
    })
}

/// Makes a sampler of the ground that is in reach.
#[unsafe(no_mangle)]
pub extern "C" fn wm_reach_sampler(
    reach: Option<&WmReach>,
    seed: u64,
    out: Option<&mut MaybeUninit<*mut WmSampler>>,
) -> WmStatus {
    make(out, || Ok(WmSampler(given("reach", reach)?.0.sampler(seed))))
}

/// Fills a buffer with its next points. If it has no ground, the count is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_sampler_draw(
    sampler: Option<&mut WmSampler>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { draw(&mut given("sampler", sampler)?.0, (buffer, capacity), count) })
}

/// Frees a sampler. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_sampler_free(sampler: Option<Box<WmSampler>>) {
    drop(sampler);
}
