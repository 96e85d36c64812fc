//! Obstacles, areas and links. Each has a name of your choice, and replaces what had that name.

use waymesh::{Area, Edit, Link, Volume};

use crate::boundary;
use crate::boundary::{Settings, given, init, narrow, slice};
use crate::mesh::WmMesh;
use crate::point::{WM_AUTO, WmPoint, set};
use crate::status::{Outcome, WmStatus, guard};

fn apply(mesh: Option<&mut WmMesh>, edit: impl FnOnce() -> Outcome<Edit>) -> WmStatus {
    guard(|| Ok(given("mesh", mesh)?.0.edit(edit()?)?))
}

unsafe fn volume(outline: *const WmPoint, count: usize, height: f64) -> Outcome<Volume> {
    // SAFETY: The header's rules bind the caller.
    let outline = unsafe { slice("outline", outline, count) }?.iter().copied();
    Ok(if height == f64::INFINITY { Volume::column(outline) } else { Volume::prism(outline, height) })
}

/// What a link is like.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WmLinkSettings {
    /// Set by the init call.
    pub size: usize,
    /// Paths and events report it.
    pub id: u64,
    /// Default: WM_AUTO, which is its length.
    pub cost: f64,
    /// How far an end may be from the mesh. Default: WM_AUTO.
    pub snap: f64,
    /// Up to 255, for filters.
    pub kind: u32,
    /// If it is not 0, it leads only from its first point to its second.
    pub one_way: u32,
}

impl Default for WmLinkSettings {
    fn default() -> Self {
        Self { size: size_of::<Self>(), id: 0, cost: WM_AUTO, snap: WM_AUTO, kind: 0, one_way: 0 }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmLinkSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_link_settings_init(settings: *mut WmLinkSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

/// Blocks the ground where the agent would touch a prism, which rises from its outline's lowest point. With a height of
/// INFINITY it is on every storey. Like every edit, it replaces what had its name, and changes nothing if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_add_obstacle(
    mesh: Option<&mut WmMesh>,
    name: u64,
    outline: *const WmPoint,
    count: usize,
    height: f64,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    apply(mesh, || Ok(Edit::obstacle(name, unsafe { volume(outline, count, height) }?)))
}

/// Gives the ground in such a prism an area id and flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_add_area(
    mesh: Option<&mut WmMesh>,
    name: u64,
    outline: *const WmPoint,
    count: usize,
    height: f64,
    area: u8,
    flags: u16,
) -> WmStatus {
    apply(mesh, || {
        // SAFETY: The header's rules bind the caller.
        let volume = unsafe { volume(outline, count, height) }?;
        Ok(Edit::area(name, Area::new(volume).with_id(area).with_flags(flags)))
    })
}

/// Adds a way that is not a walk, such as a jump or a ladder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_add_link(
    mesh: Option<&mut WmMesh>,
    name: u64,
    from: WmPoint,
    to: WmPoint,
    settings: *const WmLinkSettings,
) -> WmStatus {
    apply(mesh, || {
        // SAFETY: The header's rules bind the caller.
        let WmLinkSettings { id, cost, snap, kind, one_way, .. } = unsafe { boundary::settings(settings) }?;
        let link = Link::new(from, to).with_id(id).with_kind(narrow("kind", kind)?).with_one_way(one_way != 0);
        Ok(Edit::link(name, set(set(link, cost, Link::with_cost), snap, Link::with_snap)))
    })
}

/// Moves an obstacle, an area or a link.
#[unsafe(no_mangle)]
pub extern "C" fn wm_shift(mesh: Option<&mut WmMesh>, name: u64, offset: WmPoint) -> WmStatus {
    apply(mesh, || Ok(Edit::shift(name, offset)))
}

/// Sets an area's or a link's flags.
#[unsafe(no_mangle)]
pub extern "C" fn wm_set_flags(mesh: Option<&mut WmMesh>, name: u64, flags: u16) -> WmStatus {
    apply(mesh, || Ok(Edit::flags(name, flags)))
}

/// Switches a link on or off.
#[unsafe(no_mangle)]
pub extern "C" fn wm_enable(mesh: Option<&mut WmMesh>, name: u64, is_enabled: bool) -> WmStatus {
    apply(mesh, || Ok(Edit::enable(name, is_enabled)))
}

/// Takes an obstacle, an area or a link away.
#[unsafe(no_mangle)]
pub extern "C" fn wm_remove(mesh: Option<&mut WmMesh>, name: u64) -> WmStatus {
    apply(mesh, || Ok(Edit::remove(name)))
}
