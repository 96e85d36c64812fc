//! Searches for one path at a time, and the calls that read the last one.

use std::mem::MaybeUninit;

use waymesh::{Path, PathOptions, PolygonId, Search};

use crate::boundary::{answer, fill, fill_from, given, make, offer, slice};
use crate::crossing::WmCrossing;
use crate::mesh::WmMesh;
use crate::path::{WmPath, WmPathLink, WmPathStatus};
use crate::point::WmPoint;
use crate::polygon::WmPolygonId;
use crate::search_settings::{WmSearchSettings, path_options};
use crate::shape::WmGoal;
use crate::status::{Outcome, WmStatus, guard};

/// The settings and the memory of a search, and its last path. Keep one for each thread: once warm, it allocates nothing.
pub struct WmSearch {
    pub(crate) options: PathOptions,
    search: Search,
    pub(crate) path: Path,
}

/// Runs a call that leaves a new last path, and tells of that.
#[inline]
pub(crate) fn finding(
    search: Option<&mut WmSearch>,
    found: Option<&mut MaybeUninit<WmPath>>,
    call: impl FnOnce(&mut WmSearch) -> Outcome,
) -> WmStatus {
    answer("found", found, || {
        let search = given("search", search)?;
        call(search).map(|()| WmPath::from(&search.path))
    })
}

/// Makes a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_new(
    settings: *const WmSearchSettings,
    out: Option<&mut MaybeUninit<*mut WmSearch>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || Ok(WmSearch { options: unsafe { path_options(settings) }?, search: Search::new(), path: Path::new() }))
}

/// Finds a path between two points, which snap to the nearest ground. The search keeps it as its last path.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_find(
    search: Option<&mut WmSearch>,
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    found: Option<&mut MaybeUninit<WmPath>>,
) -> WmStatus {
    finding(search, found, |own| Ok(own.search.find(&given("mesh", mesh)?.0, from, to, &own.options, &mut own.path)?))
}

/// Finds the path to whichever of some goals is the cheapest, with one search. `which` is that goal's place in the list,
/// or SIZE_MAX if none is reached, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_find_goals(
    search: Option<&mut WmSearch>,
    mesh: Option<&WmMesh>,
    from: WmPoint,
    goals: *const WmGoal,
    count: usize,
    which: Option<&mut MaybeUninit<usize>>,
    found: Option<&mut MaybeUninit<WmPath>>,
) -> WmStatus {
    finding(search, found, |WmSearch { options, search, path }| {
        // SAFETY: The header's rules bind the caller.
        let (mesh, goals) = (&given("mesh", mesh)?.0, unsafe { WmGoal::read_all(goals, count) }?);
        let reached = match <[_; 1]>::try_from(goals) {
            Ok([goal]) => search.find(mesh, from, goal, options, path).map(|()| path.is_complete().then_some(0))?,
            Err(goals) => search.find_nearest(mesh, from, &goals, options, path)?,
        };
        offer(which, reached.unwrap_or(usize::MAX));
        Ok(())
    })
}

/// Starts a sliced search, on the mesh as it is now, for wm_search_advance to carry on. Any other search ends it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_begin(
    search: Option<&mut WmSearch>,
    mesh: Option<&WmMesh>,
    from: WmPoint,
    goal: Option<&WmGoal>,
) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let (own, goal) = (given("search", search)?, unsafe { given("goal", goal)?.read() }?);
        Ok(own.search.begin(&given("mesh", mesh)?.0, from, goal, &own.options)?)
    })
}

/// Carries it on for about so many steps, of a tenth of a microsecond each. Once it is done, its path is the last path.
/// `found` tells of the last path either way.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_advance(
    search: Option<&mut WmSearch>,
    steps: usize,
    is_done: Option<&mut MaybeUninit<bool>>,
    found: Option<&mut MaybeUninit<WmPath>>,
) -> WmStatus {
    finding(search, found, |own| {
        given("is_done", is_done)?.write(own.search.advance(steps, &mut own.path));
        Ok(())
    })
}

/// Writes the polygons that A* leads through, or the settings' other inexact search. It takes no link. `status` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_corridor(
    search: Option<&WmSearch>,
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    status: Option<&mut MaybeUninit<WmPathStatus>>,
    buffer: *mut WmPolygonId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let corridor = given("mesh", mesh)?.0.corridor(from, to, &given("search", search)?.options)?;
        offer(status, corridor.status().into());
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, corridor.polygons().map(|polygon| polygon.id().into())) }
    })
}

/// Finds the cheapest path that keeps to some polygons, by the funnel algorithm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_funnel(
    search: Option<&mut WmSearch>,
    mesh: Option<&WmMesh>,
    polygons: *const WmPolygonId,
    count: usize,
    from: WmPoint,
    to: WmPoint,
    found: Option<&mut MaybeUninit<WmPath>>,
) -> WmStatus {
    finding(search, found, |own| {
        // SAFETY: The header's rules bind the caller.
        let polygons = unsafe { slice("polygons", polygons, count) }?.iter().map(|&id| PolygonId::from(id));
        own.path = given("mesh", mesh)?.0.funnel(polygons, from, to, &own.options)?;
        Ok(())
    })
}

/// Writes the last path's start, turns and goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_corners(
    search: Option<&WmSearch>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, given("search", search)?.path.corners()) })
}

/// Writes the last path as it lies on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_points(
    search: Option<&WmSearch>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, given("search", search)?.path.points()) })
}

/// Writes the direction that a vehicle faces at each corner of the last path. Any other path has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_facings(
    search: Option<&WmSearch>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, given("search", search)?.path.facings()) })
}

/// Writes the links that the last path takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_links(
    search: Option<&WmSearch>,
    buffer: *mut WmPathLink,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, given("search", search)?.path.links()) })
}

/// Writes the same links, with their arcs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_crossings(
    search: Option<&WmSearch>,
    buffer: *mut WmCrossing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, given("search", search)?.path.links()) })
}

/// Tells how far the last path's start and goal each moved to reach the mesh. Both are INFINITY if one found no ground.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_moved(
    search: Option<&WmSearch>,
    start: Option<&mut MaybeUninit<f64>>,
    goal: Option<&mut MaybeUninit<f64>>,
) -> WmStatus {
    guard(|| {
        let moved = given("search", search)?.path.moved().unwrap_or([f64::INFINITY; 2]);
        for (out, distance) in [given("start", start)?, given("goal", goal)?].into_iter().zip(moved) {
            out.write(distance);
        }
        Ok(())
    })
}

/// Tells an estimate of the cost all the way to the goal, for a last path that is WM_PATH_STATUS_UNLOADED. It is NAN for any
/// other, and if what is known of the unloaded tiles shows no way.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_whole_cost(search: Option<&WmSearch>, cost: Option<&mut MaybeUninit<f64>>) -> WmStatus {
    answer("cost", cost, || Ok(given("search", search)?.path.whole_cost().unwrap_or(f64::NAN)))
}

/// Frees a search. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_free(search: Option<Box<WmSearch>>) {
    drop(search);
}
