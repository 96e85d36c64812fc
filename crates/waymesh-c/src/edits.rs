//! Lists of edits, with every shape and with texts for names, and the list of what a mesh has.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::{Edit, EditKind, Link, Name};

use crate::boundary::{bad, fill_with, given, make, slice, text};
use crate::link_settings::{WmLinkSettings, configured};
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::shape::{WmArea, WmVolume};
use crate::status::{Outcome, WmStatus, guard};

/// Edits for wm_mesh_edit to make as one change, which is faster than one by one.
pub struct WmEdits(Vec<Edit>);

/// What an obstacle, an area or a link is called: a text, or if that is null a number.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmName {
    /// It need not end with a zero if its length is given.
    pub text: *const c_char,
    /// Of the text, in bytes, or 0 if that ends with a zero.
    pub length: usize,
    /// As wm_add_obstacle and its like take it.
    pub number: u64,
}

impl WmName {
    fn of(name: &Name) -> Self {
        let (text, length) = match name.text() {
            None => (std::ptr::null(), 0),
            Some("") => (c"".as_ptr(), 0),
            Some(text) => (text.as_ptr().cast(), text.len()),
        };
        Self { text, length, number: name.number().unwrap_or(0) }
    }

    unsafe fn read(self) -> Outcome<Name> {
        // SAFETY: The header's rules bind the caller.
        unsafe {
            match self.length {
                0 if self.text.is_null() => Ok(self.number.into()),
                0 => text("name", self.text).map(Name::from),
                _ => str::from_utf8(slice("name", self.text.cast(), self.length)?)
                    .map(Name::from)
                    .map_err(|_| bad("name", "is not UTF-8")),
            }
        }
    }
}

/// What a mesh holds under a name.
#[repr(C)]
pub enum WmEditKind {
    /// Ground that is taken away.
    Obstacle,
    /// Ground that is painted.
    Area,
    /// An off-mesh link.
    Link,
}

/// Something that a mesh holds.
#[repr(C)]
pub struct WmNamed {
    /// A text lasts until the mesh changes, and does not end with a zero.
    pub name: WmName,
    /// What it is.
    pub kind: WmEditKind,
}

fn named((name, kind): (&Name, EditKind)) -> WmNamed {
    let kind = match kind {
        EditKind::Obstacle => WmEditKind::Obstacle,
        EditKind::Area => WmEditKind::Area,
        _ => WmEditKind::Link,
    };
    WmNamed { name: WmName::of(name), kind }
}

fn push(edits: Option<&mut WmEdits>, edit: impl FnOnce() -> Outcome<Edit>) -> WmStatus {
    guard(|| {
        given("edits", edits)?.0.push(edit()?);
        Ok(())
    })
}

/// Makes an empty list.
#[unsafe(no_mangle)]
pub extern "C" fn wm_edits_new(out: Option<&mut MaybeUninit<*mut WmEdits>>) -> WmStatus {
    make(out, || Ok(WmEdits(Vec::new())))
}

/// Takes away the ground where the agent would touch a volume. What is added replaces what had its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_add_obstacle(
    edits: Option<&mut WmEdits>,
    name: WmName,
    volume: Option<&WmVolume>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::obstacle(name.read()?, given("volume", volume)?.read()?)) })
}

/// Paints the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_add_area(
    edits: Option<&mut WmEdits>,
    name: WmName,
    area: Option<&WmArea>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::area(name.read()?, given("area", area)?.read()?)) })
}

/// Adds an off-mesh link between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_add_link(
    edits: Option<&mut WmEdits>,
    name: WmName,
    from: WmPoint,
    to: WmPoint,
    settings: *const WmLinkSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::link(name.read()?, configured(Link::new(from, to), settings)?)) })
}

/// Adds one between two segments, such as a ledge and the ground below it. `from` and `to` each have two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_add_edge_link(
    edits: Option<&mut WmEdits>,
    name: WmName,
    from: *const WmPoint,
    to: *const WmPoint,
    settings: *const WmLinkSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe {
        let [from, to]: [[WmPoint; 2]; 2] = [slice("from", from.cast(), 1)?[0], slice("to", to.cast(), 1)?[0]];
        Ok(Edit::link(name.read()?, configured(Link::between_edges(from, to), settings)?))
    })
}

/// Moves what has a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_shift(edits: Option<&mut WmEdits>, name: WmName, offset: WmPoint) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::shift(name.read()?, offset)) })
}

/// Sets an area's or a link's flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_set_flags(edits: Option<&mut WmEdits>, name: WmName, flags: u16) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::flags(name.read()?, flags)) })
}

/// Switches a link on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_enable(edits: Option<&mut WmEdits>, name: WmName, is_enabled: bool) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::enable(name.read()?, is_enabled)) })
}

/// Takes away what has a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_edits_remove(edits: Option<&mut WmEdits>, name: WmName) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    push(edits, || unsafe { Ok(Edit::remove(name.read()?)) })
}

/// Takes away every obstacle, area and link.
#[unsafe(no_mangle)]
pub extern "C" fn wm_edits_remove_all(edits: Option<&mut WmEdits>) -> WmStatus {
    push(edits, || Ok(Edit::clear()))
}

/// Empties the list, to use it again.
#[unsafe(no_mangle)]
pub extern "C" fn wm_edits_reset(edits: Option<&mut WmEdits>) -> WmStatus {
    guard(|| given("edits", edits).map(|edits| edits.0.clear()))
}

/// Frees a list of edits. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_edits_free(edits: Option<Box<WmEdits>>) {
    drop(edits);
}

/// Makes the edits of a list in order: all of them, or none.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_edit(mesh: Option<&mut WmMesh>, edits: Option<&WmEdits>) -> WmStatus {
    guard(|| Ok(given("mesh", mesh)?.0.edit_all(given("edits", edits)?.0.iter().cloned())?))
}

/// Makes the edits of a JSON list, as `waymesh edit` reads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_edit_json(mesh: Option<&mut WmMesh>, json: *const u8, length: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { Ok(given("mesh", mesh)?.0.edit_from_json(slice("json", json, length)?).map(drop)?) })
}

/// Writes what it holds: obstacles and areas in the order of their adding, and then links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_names(
    mesh: Option<&WmMesh>,
    buffer: *mut WmNamed,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let mesh = &given("mesh", mesh)?.0;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, mesh.edits().count(), mesh.edits().map(named)) }
    })
}
