//! The path index, which makes long paths several times as fast and changes no length.

use std::mem::MaybeUninit;

use crate::boundary::{given, make, offer};
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::status::{WmStatus, guard};

/// Makes a copy with the path index, which speeds up long paths. Edits keep it up to date.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_with_index(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.clone().with_index())))
}

/// Makes a copy with a path index that also serves a filter.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_with_index_for(
    mesh: Option<&WmMesh>,
    filter: Option<&WmFilter>,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.clone().with_index_for(&given("filter", filter)?.0)?)))
}

/// Makes a copy with no path index, so that edits have none to repair.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_without_index(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.clone().without_index())))
}

/// Sets how many steps of search each change may spend on repairing the index. Until it is repaired, paths are as right
/// but slower. Default: no limit.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_set_index_budget(mesh: Option<&mut WmMesh>, steps: usize) -> WmStatus {
    guard(|| given("mesh", mesh).map(|mesh| mesh.0.set_index_budget(steps)))
}

/// Spends about so many steps on the repairs that are left. `is_done` tells whether none is left, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_repair_index(
    mesh: Option<&mut WmMesh>,
    steps: usize,
    is_done: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    guard(|| given("mesh", mesh).map(|mesh| offer(is_done, mesh.0.repair_index(steps))))
}
