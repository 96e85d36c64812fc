//! From a level to a mesh.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use waymesh::{Agent, Baker, Method, Partition, Progress};

use crate::boundary;
use crate::boundary::{Settings, choice, given, init, make};
use crate::level::WmLevel;
use crate::mesh::WmMesh;
use crate::point::{WM_AUTO, WmPoint, set};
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
    /// If it is not null, it is called with counts of tiles, from any thread. It returns false to cancel.
    pub progress: Option<unsafe extern "C" fn(context: *mut c_void, done: usize, total: usize) -> bool>,
    /// Passed to the callback.
    pub context: *mut c_void,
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
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmBakeSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_bake_settings_init(settings: *mut WmBakeSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

/// Bakes a level. The same level and settings give the same bytes on every platform, and from every language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_bake(
    level: Option<&WmLevel>,
    settings: *const WmBakeSettings,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let (level, settings) = (&given("level", level)?.0, unsafe { boundary::settings(settings) }?);
        let (callback, context) = (settings.progress, settings.context.expose_provenance());
        let observer = |Progress { done, total, .. }| {
            // SAFETY: The header's rules bind the caller.
            let goes_on = callback
                .is_none_or(|call| unsafe { call(std::ptr::with_exposed_provenance_mut(context), done, total) });
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        Ok(WmMesh(settings.baker(level)?.bake_with(level, observer)?.0))
    })
}

impl WmBakeSettings {
    fn baker(&self, level: &waymesh::Level) -> Outcome<Baker> {
        let agent = Agent::default()
            .with_radius(self.radius)
            .with_height(self.height)
            .with_climb(self.climb)
            .with_slope(self.slope);
        let baker = Baker::new(if agent == Agent::default() { level.agent() } else { agent })
            .with_up(if [self.up.x, self.up.y, self.up.z] == [0.0; 3] { level.up() } else { self.up.into() })
            .with_partition(choice(
                "partition",
                self.partition,
                &[Partition::Layers, Partition::Watershed, Partition::Monotone],
            )?)
            .with_hollow(self.hollow != 0)
            .with_threads(self.threads as usize);
        let methods = [Some(Method::Voxel), Some(Method::Exact), Some(Method::Hybrid), None];
        let baker = choice("method", self.method, &methods)?.into_iter().fold(baker, Baker::with_method);
        let baker = set(baker, self.gap, Baker::with_gap);
        let baker = set(baker, self.cell, Baker::with_cell);
        let baker = set(baker, self.cell_height, Baker::with_cell_height);
        let baker = set(baker, self.tile_size, Baker::with_tile_size);
        let baker = set(baker, self.min_island_area, Baker::with_min_island_area);
        let baker = set(baker, self.max_error, Baker::with_max_error);
        let baker = set(baker, self.detail_spacing, Baker::with_detail_spacing);
        Ok(set(baker, self.detail_error, Baker::with_detail_error))
    }
}
