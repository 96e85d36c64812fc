//! How a level is baked.

use std::ffi::c_void;

use waymesh::{Agent, Baker, Level, Method, Partition};

use crate::boundary::{Settings, choice, init, slice};
use crate::point::{WM_AUTO, WmPoint, set};
use crate::shape::WmArea;
use crate::status::{Outcome, WmStatus};

/// How a bake finds the ground.
#[repr(C)]
pub enum WmMethod {
    /// With columns of cells alone.
    Voxel,
    /// With the level's own triangles.
    Exact,
    /// With coarse cells for the ground, and the level's own triangles for its walls and drops.
    Hybrid,
    /// The default: with voxels if a setting is changed that only they use, and else the hybrid method.
    Auto,
}

/// How a voxel bake divides the ground. It changes the polygons, and not what is joined.
#[repr(C)]
pub enum WmPartition {
    /// Into few regions, quickly.
    Layers,
    /// Into rooms.
    Watershed,
    /// Into strips.
    Monotone,
}

/// The agent, and how to bake for it. If none of the agent's four numbers is changed, a Quake map is baked for its player.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WmBakeSettings {
    /// Set by the init call.
    pub size: usize,
    /// How far the agent keeps from walls and drops.
    pub radius: f64,
    /// The headroom that it needs.
    pub height: f64,
    /// The highest step that it takes.
    pub climb: f64,
    /// The steepest ground that it walks on.
    pub slope: f64,
    /// The up direction. Zero means the level's own: +y, or +z for a Quake map.
    pub up: WmPoint,
    /// Gaps in the ground up to this wide are bridged. Default: WM_AUTO.
    pub gap: f64,
    /// A voxel's side. Default: WM_AUTO.
    pub cell: f64,
    /// The thinnest gap that voxels tell apart. Default: WM_AUTO.
    pub cell_height: f64,
    /// A tile's side. 0 makes one tile. Default: WM_AUTO.
    pub tile_size: f64,
    /// Smaller islands are dropped. Default: WM_AUTO.
    pub min_island_area: f64,
    /// How far a voxel bake's outlines may stray from the cells. Default: WM_AUTO.
    pub max_error: f64,
    /// How far apart a voxel bake samples the ground's height. Default: WM_AUTO.
    pub detail_spacing: f64,
    /// How far its surface may be from a sample. Default: WM_AUTO.
    pub detail_error: f64,
    /// A WmMethod.
    pub method: u32,
    /// A WmPartition.
    pub partition: u32,
    /// If it is not 0, closed solids are not filled.
    pub hollow: u32,
    /// How many threads bake, or 0 for all. The result never depends on it.
    pub threads: u32,
    /// If it is not null, it is called with counts of tiles, on the thread that called the bake. It returns false to cancel.
    pub progress: Option<unsafe extern "C" fn(context: *mut c_void, done: usize, total: usize) -> bool>,
    /// Passed to the callback.
    pub context: *mut c_void,
    /// If there are any, only the islands nearest to these points are kept, and those that links lead to from them.
    pub keep_near: *const WmPoint,
    /// How many there are.
    pub keep_near_count: usize,
    /// They are painted into the tiles, in order. Unlike an edit, that cannot be taken off again.
    pub areas: *const WmArea,
    /// How many there are.
    pub areas_count: usize,
    /// A voxel bake's smaller regions join a neighbour if they can. Default: WM_AUTO.
    pub merge_region_area: f64,
    /// Its longest edge along a wall. Default: WM_AUTO, which is any length.
    pub max_edge_length: f64,
    /// A level with more cells is refused at once. Default: 0, which stands for 2 to the power of 34.
    pub max_cells: u64,
    /// The most vertices of a polygon, or 0 for any number.
    pub max_vertices: u32,
    /// If it is 0, a voxel bake's agent does not step onto steep things that hang within its climb. Default: 1.
    pub low_obstacle_filter: u32,
    /// If it is 0, the voxels at the edge of a drop stay. Default: 1.
    pub ledge_filter: u32,
    /// If it is 0, voxels without headroom stay, though they join nothing. Default: 1.
    pub low_ceiling_filter: u32,
}

impl Default for WmBakeSettings {
    fn default() -> Self {
        Self {
            size: size_of::<Self>(),
            radius: Agent::default().radius(),
            height: Agent::default().height(),
            climb: Agent::default().climb(),
            slope: Agent::default().slope(),
            up: WmPoint::default(),
            gap: WM_AUTO,
            cell: WM_AUTO,
            cell_height: WM_AUTO,
            tile_size: WM_AUTO,
            min_island_area: WM_AUTO,
            max_error: WM_AUTO,
            detail_spacing: WM_AUTO,
            detail_error: WM_AUTO,
            method: WmMethod::Auto as u32,
            partition: 0,
            hollow: 0,
            threads: 0,
            progress: None,
            context: std::ptr::null_mut(),
            keep_near: std::ptr::null(),
            keep_near_count: 0,
            areas: std::ptr::null(),
            areas_count: 0,
            merge_region_area: WM_AUTO,
            max_edge_length: WM_AUTO,
            max_cells: 0,
            max_vertices: 0,
            low_obstacle_filter: 1,
            ledge_filter: 1,
            low_ceiling_filter: 1,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmBakeSettings {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, keep_near);
}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_bake_settings_init(settings: *mut WmBakeSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

impl WmBakeSettings {
    pub(crate) unsafe fn baker(&self, level: &Level) -> Outcome<Baker> {
        let agent = Agent::default().with_radius(self.radius).with_height(self.height);
        let agent = agent.with_climb(self.climb).with_slope(self.slope);
        let mut baker = Baker::new(if agent == Agent::default() { level.agent() } else { agent })
            .with_up(self.up.as_direction().unwrap_or(level.up()))
            .with_hollow(self.hollow != 0)
            .with_threads(self.threads as usize);
        let methods = [Some(Method::Voxel), Some(Method::Exact), Some(Method::Hybrid), None];
        baker = choice("method", self.method, &methods)?.into_iter().fold(baker, Baker::with_method);
        baker = set(baker, self.gap, Baker::with_gap);
        baker = set(baker, self.tile_size, Baker::with_tile_size);
        baker = set(baker, self.min_island_area, Baker::with_min_island_area);
        if self.max_cells != 0 {
            baker = baker.with_max_cells(self.max_cells);
        }
        if self.max_vertices != 0 {
            baker = baker.with_max_vertices(self.max_vertices as usize);
        }
        // SAFETY: The header's rules bind the caller.
        unsafe {
            let kept = slice("keep_near", self.keep_near, self.keep_near_count)?;
            baker = kept.iter().copied().fold(baker, Baker::with_keep_near);
            for area in slice("areas", self.areas, self.areas_count)? {
                baker = baker.with_area(area.read()?);
            }
        }
        self.for_voxels(baker)
    }

    fn for_voxels(&self, mut baker: Baker) -> Outcome<Baker> {
        baker = set(baker, self.cell, Baker::with_cell);
        baker = set(baker, self.cell_height, Baker::with_cell_height);
        baker = set(baker, self.merge_region_area, Baker::with_merge_region_area);
        baker = set(baker, self.max_error, Baker::with_max_error);
        baker = set(baker, self.max_edge_length, Baker::with_max_edge_length);
        baker = set(baker, self.detail_spacing, Baker::with_detail_spacing);
        baker = set(baker, self.detail_error, Baker::with_detail_error);
        let partitions = [Partition::Layers, Partition::Watershed, Partition::Monotone];
        Ok(baker
            .with_partition(choice("partition", self.partition, &partitions)?)
            .with_low_obstacle_filter(self.low_obstacle_filter != 0)
            .with_ledge_filter(self.ledge_filter != 0)
            .with_low_ceiling_filter(self.low_ceiling_filter != 0))
    }
}
