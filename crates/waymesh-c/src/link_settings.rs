//! What an off-mesh link is like.

use waymesh::Link;

use crate::boundary;
use crate::boundary::{Settings, init, narrow};
use crate::point::{WM_AUTO, set};
use crate::status::{Outcome, WmStatus};

/// What an off-mesh link is like.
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
    /// Makes it a jump, whose top is this far over its higher end. Default: WM_AUTO, which is a straight line.
    pub arc: f64,
    /// Up to 16 bits, which a filter avoids or requires. With none, it passes any filter.
    pub flags: u32,
    /// A link between edges is taken only at so many evenly spaced places, or with 0 anywhere.
    pub crossings: u32,
}

impl Default for WmLinkSettings {
    fn default() -> Self {
        Self {
            size: size_of::<Self>(),
            id: 0,
            cost: WM_AUTO,
            snap: WM_AUTO,
            kind: 0,
            one_way: 0,
            arc: WM_AUTO,
            flags: 0,
            crossings: 0,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmLinkSettings {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, arc);
}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_link_settings_init(settings: *mut WmLinkSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

pub(crate) unsafe fn configured(link: Link, settings: *const WmLinkSettings) -> Outcome<Link> {
    // SAFETY: The header's rules bind the caller.
    let WmLinkSettings { size: _, id, cost, snap, kind, one_way, arc, flags, crossings } =
        unsafe { boundary::settings(settings) }?;
    let mut link = link.with_id(id).with_one_way(one_way != 0);
    link = set(link, cost, Link::with_cost);
    link = set(link, snap, Link::with_snap);
    link = set(link, arc, Link::with_arc);
    if crossings != 0 {
        link = link.with_crossings(narrow("crossings", crossings)?);
    }
    Ok(link.with_kind(narrow("kind", kind)?).with_flags(narrow("flags", flags)?))
}
