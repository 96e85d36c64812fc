//! The triangles that a mesh is baked from.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::{Level, Part};

use crate::boundary;
use crate::boundary::{Settings, given, init, make, narrow, slice, text};
use crate::status::{Outcome, WmStatus, guard};

/// The triangles that a mesh is baked from. They may overlap and need not join.
pub struct WmLevel(pub(crate) Level);

/// What some triangles are to a level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WmPartSettings {
    /// Set by the init call.
    pub size: usize,
    /// What wm_level_skip calls them. It may be null.
    pub name: *const c_char,
    /// Their area id, up to 255.
    pub area: u32,
    /// If it is not 0, they are in the way but are never walkable.
    pub blocks: u32,
}

impl Default for WmPartSettings {
    fn default() -> Self {
        Self { size: size_of::<Self>(), name: std::ptr::null(), area: 0, blocks: 0 }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmPartSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_part_settings_init(settings: *mut WmPartSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

/// Makes an empty level.
#[unsafe(no_mangle)]
pub extern "C" fn wm_level_new(out: Option<&mut MaybeUninit<*mut WmLevel>>) -> WmStatus {
    make(out, || Ok(WmLevel(Level::new())))
}

/// Reads an OBJ, glTF, GLB, STL, PLY or Quake map file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_open(path: *const c_char, out: Option<&mut MaybeUninit<*mut WmLevel>>) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let path = unsafe { text("path", path) }?;
        Ok(WmLevel(Level::open(path)?))
    })
}

/// Adds one object: three coordinates for each vertex, and three indices for each triangle, counter-clockwise from outside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_add(
    level: Option<&mut WmLevel>,
    vertices: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    settings: *const WmPartSettings,
) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let vertices = unsafe { slice("vertices", vertices.cast::<[f32; 3]>(), vertex_count) }?;
        // SAFETY: The header's rules bind the caller.
        let triangles = unsafe { slice("indices", indices.cast(), triangle_count) }?;
        // SAFETY: The header's rules bind the caller.
        unsafe { add(level, Part::from_triangles(vertices, triangles), settings) }
    })
}

/// Like wm_level_add, in double precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_add_doubles(
    level: Option<&mut WmLevel>,
    vertices: *const f64,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    settings: *const WmPartSettings,
) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let vertices = unsafe { slice("vertices", vertices.cast::<[f64; 3]>(), vertex_count) }?;
        // SAFETY: The header's rules bind the caller.
        let triangles = unsafe { slice("indices", indices.cast(), triangle_count) }?;
        // SAFETY: The header's rules bind the caller.
        unsafe { add(level, Part::from_triangles(vertices, triangles), settings) }
    })
}

/// Removes the parts, objects, nodes or materials of a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_skip(level: Option<&mut WmLevel>, name: *const c_char) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let name = unsafe { text("name", name) }?;
        Ok(given("level", level)?.0.skip(name)?)
    })
}

/// Gives everything of a name an area id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_set_area(level: Option<&mut WmLevel>, name: *const c_char, area: u8) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let name = unsafe { text("name", name) }?;
        Ok(given("level", level)?.0.set_area(name, area)?)
    })
}

/// Frees a level. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_level_free(level: Option<Box<WmLevel>>) {
    drop(level);
}

unsafe fn add(level: Option<&mut WmLevel>, part: Part, settings: *const WmPartSettings) -> Outcome {
    // SAFETY: The header's rules bind the caller.
    let WmPartSettings { name, area, blocks, .. } = unsafe { boundary::settings(settings) }?;
    // SAFETY: The header's rules bind the caller.
    let part = if name.is_null() { part } else { part.with_name(unsafe { text("name", name) }?) };
    let part = part.with_area(narrow("area", area)?);
    Ok(given("level", level)?.0.add(if blocks == 0 { part } else { part.blocking() })?)
}
