//! The objects that a level is made of.

use std::ffi::c_char;

use waymesh::Part;

use crate::boundary;
use crate::boundary::{Settings, given, init, narrow, slice, text};
use crate::level::{WmLevel, matrix};
use crate::point::WmPoint;
use crate::status::{Outcome, WmStatus, guard};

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
    /// If it is not null, it places them: a matrix of 16 numbers, with the translation at 12 to 14.
    pub transform: *const f64,
    /// If it is not 0, they are ground from either side. A closed solid stays solid.
    pub double_sided: u64,
}

impl Default for WmPartSettings {
    fn default() -> Self {
        Self {
            size: size_of::<Self>(),
            name: std::ptr::null(),
            area: 0,
            blocks: 0,
            transform: std::ptr::null(),
            double_sided: 0,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmPartSettings {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, transform);
}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_part_settings_init(settings: *mut WmPartSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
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
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe {
        let vertices = slice("vertices", vertices.cast::<[f32; 3]>(), vertex_count)?;
        add(level, Part::from_triangles(vertices, slice("indices", indices.cast(), triangle_count)?), settings)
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
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe {
        let vertices = slice("vertices", vertices.cast::<[f64; 3]>(), vertex_count)?;
        add(level, Part::from_triangles(vertices, slice("indices", indices.cast(), triangle_count)?), settings)
    })
}

/// Adds a solid box along the axes, from its least corner to its greatest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_add_box(
    level: Option<&mut WmLevel>,
    low: WmPoint,
    high: WmPoint,
    settings: *const WmPartSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { add(level, Part::cuboid(low, high), settings) })
}

/// Adds a solid cylinder between the centres of its two ends, or with round ends a capsule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_add_cylinder(
    level: Option<&mut WmLevel>,
    start: WmPoint,
    end: WmPoint,
    radius: f64,
    has_round_ends: bool,
    settings: *const WmPartSettings,
) -> WmStatus {
    let part = if has_round_ends { Part::capsule } else { Part::cylinder };
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { add(level, part(start, end, radius), settings) })
}

/// Adds the smallest convex solid round some points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_add_hull(
    level: Option<&mut WmLevel>,
    points: *const WmPoint,
    count: usize,
    settings: *const WmPartSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { add(level, Part::convex_hull(slice("points", points, count)?), settings) })
}

/// Adds ground that faces +y, from heights that come row by row. Columns are spaced along x, and rows along z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_add_heightmap(
    level: Option<&mut WmLevel>,
    heights: *const f32,
    count: usize,
    columns: usize,
    column_spacing: f64,
    row_spacing: f64,
    settings: *const WmPartSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe {
        let part = Part::heightmap(slice("heights", heights, count)?, columns, [column_spacing, row_spacing]);
        add(level, part, settings)
    })
}

unsafe fn add(level: Option<&mut WmLevel>, part: Part, settings: *const WmPartSettings) -> Outcome {
    // SAFETY: The header's rules bind the caller.
    let WmPartSettings { size: _, name, area, blocks, transform, double_sided } =
        unsafe { boundary::settings(settings) }?;
    // SAFETY: The header's rules bind the caller.
    let part = if name.is_null() { part } else { part.with_name(unsafe { text("name", name) }?) };
    // SAFETY: The header's rules bind the caller.
    let part = if transform.is_null() { part } else { part.with_transform(unsafe { matrix(transform) }?) };
    let part = if double_sided == 0 { part } else { part.double_sided() }.with_area(narrow("area", area)?);
    Ok(given("level", level)?.0.add(if blocks == 0 { part } else { part.blocking() })?)
}
