//! Paths.

use std::mem::MaybeUninit;

use waymesh::{Algorithm, Path, PathLink, PathOptions, PathStatus, Search};

use crate::boundary;
use crate::boundary::{Settings, choice, fill, given, init, make};
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::status::{WmStatus, guard};

/// The settings and the memory of a search, and its last path. Keep one for each thread: once warm, it allocates nothing.
pub struct WmSearch {
    options: PathOptions,
    search: Search,
    path: Path,
}

/// How a path is searched for.
#[repr(C)]
pub enum WmAlgorithm {
    /// The shortest path.
    Exact,
    /// A* and a funnel, as in Detour: quicker, and a little longer.
    AStar,
}

/// How a search ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmPathStatus {
    /// The path reaches the goal.
    Complete,
    /// It ends as near to the goal as can be reached.
    Partial,
    /// There is no way.
    Unreachable,
    /// An end is too far from the mesh.
    OffMesh,
    /// The way may lead through tiles that are not loaded.
    Unloaded,
}

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmPath {
    /// How it ended. With no path, the numbers are 0.
    pub status: WmPathStatus,
    /// Seen from above.
    pub plan_length: f64,
    /// Along its points.
    pub length: f64,
    /// What the search made least.
    pub cost: f64,
}

/// A link that a path takes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmPathLink {
    /// The link's id.
    pub id: u64,
    /// Where the path leaves the ground.
    pub from: WmPoint,
    /// Where it lands.
    pub to: WmPoint,
    /// The number of the corner at which it starts.
    pub corner: usize,
    /// The link's kind.
    pub kind: u8,
}

/// How to search.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WmSearchSettings {
    /// Set by the init call.
    pub size: usize,
    /// It may be null.
    pub filter: *const WmFilter,
    /// How far an end may be from the mesh. Default: INFINITY.
    pub max_distance: f64,
    /// The path stops on coming this near to the goal.
    pub range: f64,
    /// A WmAlgorithm.
    pub algorithm: u32,
    /// If it is not 0, a path to a goal that cannot be reached ends as near to it as it can.
    pub partial: u32,
    /// If it is 0, the points are just the corners, and do not follow the ground's height. Default: 1.
    pub draping: u64,
}

impl Default for WmSearchSettings {
    fn default() -> Self {
        Self {
            size: size_of::<Self>(),
            filter: std::ptr::null(),
            max_distance: f64::INFINITY,
            range: 0.0,
            algorithm: 0,
            partial: 0,
            draping: 1,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmSearchSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_settings_init(settings: *mut WmSearchSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

/// Makes a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_new(
    settings: *const WmSearchSettings,
    out: Option<&mut MaybeUninit<*mut WmSearch>>,
) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let WmSearchSettings { filter, max_distance, range, algorithm, partial, draping, .. } =
            unsafe { boundary::settings(settings) }?;
        // SAFETY: The header's rules bind the caller.
        let options = PathOptions::default().with_filter(unsafe { WmFilter::copy_of(filter) });
        let options = options.with_algorithm(choice("algorithm", algorithm, &[Algorithm::Exact, Algorithm::AStar])?);
        let options = options
            .with_max_distance(max_distance)
            .with_range(range)
            .with_partial(partial != 0)
            .with_draping(draping != 0);
        Ok(WmSearch { options, search: Search::new(), path: Path::new() })
    })
}

/// Finds a path between two points, which snap to the nearest ground. The search keeps it for the four calls below.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_find(
    search: Option<&mut WmSearch>,
    mesh: Option<&WmMesh>,
    from: WmPoint,
    to: WmPoint,
    found: Option<&mut MaybeUninit<WmPath>>,
) -> WmStatus {
    guard(|| {
        let (WmSearch { options, search, path }, found) = (given("search", search)?, given("found", found)?);
        search.find(&given("mesh", mesh)?.0, from, to, options, path)?;
        let status = match path.status() {
            PathStatus::Complete => WmPathStatus::Complete,
            PathStatus::Partial => WmPathStatus::Partial,
            PathStatus::OffMesh => WmPathStatus::OffMesh,
            PathStatus::Unloaded => WmPathStatus::Unloaded,
            _ => WmPathStatus::Unreachable,
        };
        found.write(WmPath { status, plan_length: path.plan_length(), length: path.length(), cost: path.cost() });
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
    guard(|| {
        let corners = given("search", search)?.path.corners().iter().map(|&point| point.into());
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, corners) }
    })
}

/// Writes the last path as it lies on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_points(
    search: Option<&WmSearch>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let points = given("search", search)?.path.points().iter().map(|&point| point.into());
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, points) }
    })
}

/// Writes the links that the last path takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_links(
    search: Option<&WmSearch>,
    buffer: *mut WmPathLink,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let link = |&PathLink { id, kind, from, to, corner, .. }| WmPathLink {
            id,
            from: from.into(),
            to: to.into(),
            corner,
            kind,
        };
        let links = given("search", search)?.path.links().iter().map(link);
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, links) }
    })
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

/// Frees a search. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_search_free(search: Option<Box<WmSearch>>) {
    drop(search);
}
