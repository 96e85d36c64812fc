//! One obstacle, area or link in one call. Each has a number of your choice, and replaces what had that number.

use waymesh::{Area, Edit, Link};

use crate::boundary::given;
use crate::link_settings::{WmLinkSettings, configured};
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::shape::WmVolume;
use crate::status::{Outcome, WmStatus, guard};

fn apply(mesh: Option<&mut WmMesh>, edit: impl FnOnce() -> Outcome<Edit>) -> WmStatus {
    guard(|| Ok(given("mesh", mesh)?.0.edit(edit()?)?))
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
    apply(mesh, || Ok(Edit::obstacle(name, unsafe { WmVolume::prism(outline, count, height).read() }?)))
}

/// Gives the ground in such a prism an area id and flags. To keep its id, as under a door, use wm_edits_add_area.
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
        let volume = unsafe { WmVolume::prism(outline, count, height).read() }?;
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
    // SAFETY: The header's rules bind the caller.
    apply(mesh, || Ok(Edit::link(name, unsafe { configured(Link::new(from, to), settings) }?)))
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
