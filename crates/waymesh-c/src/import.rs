//! Finished polygons as a mesh.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::Importer;

use crate::boundary;
use crate::boundary::{Settings, init, make, slice, text};
use crate::mesh::WmMesh;
use crate::point::{WM_AUTO, WmPoint, set};
use crate::status::{Outcome, WmStatus};

/// How finished polygons become a mesh. A Detour tile set is taken as it is, with none of these changed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmImportSettings {
    /// Set by the init call.
    pub size: usize,
    /// The up direction. Zero means +y, or a level's own.
    pub up: WmPoint,
    /// How far apart vertices may be and still be joined. Default: WM_AUTO, which allows for the rounding of floats.
    pub weld: f64,
    /// Cuts the polygons into tiles, which makes edits cheaper. 0 makes one tile.
    pub tile_size: f64,
    /// If it is not 0, neighbours become one polygon wherever that is convex.
    pub merging: u64,
}

impl Default for WmImportSettings {
    fn default() -> Self {
        Self { size: size_of::<Self>(), up: WmPoint::default(), weld: WM_AUTO, tile_size: 0.0, merging: 0 }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmImportSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_import_settings_init(settings: *mut WmImportSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

pub(crate) unsafe fn importer(settings: *const WmImportSettings) -> Outcome<Importer> {
    // SAFETY: The header's rules bind the caller.
    let WmImportSettings { size: _, up, weld, tile_size, merging } = unsafe { boundary::settings(settings) }?;
    let importer = set(Importer::new().with_tile_size(tile_size).with_merging(merging != 0), weld, Importer::with_weld);
    Ok(up.as_direction().into_iter().fold(importer, Importer::with_up))
}

/// Takes finished polygons as a mesh: a Detour tile set, a Polyanya mesh, a grid, or a file of any level format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_import(path: *const c_char, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { wm_mesh_import_with(path, std::ptr::null(), out) }
}

/// Like wm_mesh_import, with settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_import_with(
    path: *const c_char,
    settings: *const WmImportSettings,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe { Ok(WmMesh(importer(settings)?.open(text("path", path)?)?)) })
}

/// Imports the content of such a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_import_bytes(
    bytes: *const u8,
    length: usize,
    settings: *const WmImportSettings,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe { Ok(WmMesh(importer(settings)?.bytes(slice("bytes", bytes, length)?)?)) })
}
