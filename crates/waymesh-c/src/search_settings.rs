//! How a path is found.

use waymesh::{Algorithm, PathOptions};

use crate::boundary;
use crate::boundary::{Settings, choice, init};
use crate::filter::WmFilter;
use crate::point::WmPoint;
use crate::status::{Outcome, WmStatus};

/// How a path is searched for.
#[repr(C)]
pub enum WmAlgorithm {
    /// The shortest path.
    Exact,
    /// A* and a funnel, as in Detour: quicker, and a little longer.
    AStar,
    /// The same, but spreading evenly in all directions.
    Dijkstra,
    /// The same, but always going on from the polygon nearest to the goal. Its paths may be far too long.
    Greedy,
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
    /// How far the path keeps from corners, where there is room.
    pub margin: f64,
    /// Above 0, the path is for a vehicle, and turns no tighter than this.
    pub turn_radius: f64,
    /// The direction that a vehicle faces at the start. Zero means the way that a walker would go.
    pub facing: WmPoint,
    /// The direction that it must face at the goal. Zero means any.
    pub goal_facing: WmPoint,
    /// If it is 0, a vehicle may not back up. Default: 1.
    pub reverse: u32,
    /// If it is not 0, a path with a margin goes round each corner in an arc.
    pub arcs: u32,
    /// If it is not 0, the ends keep the heights that they were given.
    pub own_heights: u64,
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
            margin: 0.0,
            turn_radius: 0.0,
            facing: WmPoint::default(),
            goal_facing: WmPoint::default(),
            reverse: 1,
            arcs: 0,
            own_heights: 0,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmSearchSettings {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, margin);
}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_search_settings_init(settings: *mut WmSearchSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

pub(crate) unsafe fn path_options(settings: *const WmSearchSettings) -> Outcome<PathOptions> {
    // SAFETY: The header's rules bind the caller.
    let (own, filter) = unsafe { boundary::settings(settings).map(|own| (own, WmFilter::copy_of(own.filter))) }?;
    let algorithms = [Algorithm::Exact, Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Greedy];
    let options = own.facing.as_direction().into_iter().fold(PathOptions::default(), PathOptions::with_facing);
    let options = own.goal_facing.as_direction().into_iter().fold(options, PathOptions::with_goal_facing);
    Ok(options
        .with_filter(filter)
        .with_algorithm(choice("algorithm", own.algorithm, &algorithms)?)
        .with_max_distance(own.max_distance)
        .with_range(own.range)
        .with_partial(own.partial != 0)
        .with_draping(own.draping != 0)
        .with_margin(own.margin)
        .with_arcs(own.arcs != 0)
        .with_turn_radius(own.turn_radius)
        .with_reverse(own.reverse != 0)
        .with_own_heights(own.own_heights != 0))
}
