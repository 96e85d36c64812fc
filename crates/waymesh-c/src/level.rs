//! The triangles that a mesh is baked from.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::{Level, ReadOptions, Transform};

use crate::boundary;
use crate::boundary::{Settings, answer, given, init, make, slice, text};
use crate::status::{Outcome, WmStatus, guard};

/// The triangles that a mesh is baked from. They may overlap and need not join.
pub struct WmLevel(pub(crate) Level);

/// How a level's file is read. Each list is of texts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmReadSettings {
    /// Set by the init call.
    pub size: usize,
    /// Patterns, with `*` for any text, for the names of a Quake map's faces that are solid whatever else is said of them.
    pub solid: *const *const c_char,
    /// How many there are.
    pub solid_count: usize,
    /// Patterns for those that are passable.
    pub passable: *const *const c_char,
    /// How many there are.
    pub passable_count: usize,
    /// Where a glTF file may have buffers, besides its own folder.
    pub allowed_folders: *const *const c_char,
    /// How many there are.
    pub allowed_folders_count: usize,
}

impl Default for WmReadSettings {
    fn default() -> Self {
        let none = std::ptr::null();
        Self {
            size: size_of::<Self>(),
            solid: none,
            solid_count: 0,
            passable: none,
            passable_count: 0,
            allowed_folders: none,
            allowed_folders_count: 0,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmReadSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_read_settings_init(settings: *mut WmReadSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

unsafe fn read_options(settings: *const WmReadSettings) -> Outcome<ReadOptions> {
    // SAFETY: The header's rules bind the caller.
    unsafe {
        let own = boundary::settings(settings)?;
        let add = |options, name, list, count, with: fn(ReadOptions, String) -> ReadOptions| {
            slice(name, list, count)?
                .iter()
                .try_fold(options, |own, &item| Outcome::Ok(with(own, text(name, item)?.into())))
        };
        let options = add(ReadOptions::new(), "solid", own.solid, own.solid_count, ReadOptions::with_solid)?;
        let options = add(options, "passable", own.passable, own.passable_count, ReadOptions::with_passable)?;
        add(
            options,
            "allowed_folders",
            own.allowed_folders,
            own.allowed_folders_count,
            ReadOptions::with_allowed_folder,
        )
    }
}

/// Unless it is null, `numbers` must point to 16.
pub(crate) unsafe fn matrix(numbers: *const f64) -> Outcome<Transform> {
    // SAFETY: The caller vouches for that.
    Ok(unsafe { slice("transform", numbers.cast::<[f64; 16]>(), 1) }?[0].into())
}

/// Makes an empty level.
#[unsafe(no_mangle)]
pub extern "C" fn wm_level_new(out: Option<&mut MaybeUninit<*mut WmLevel>>) -> WmStatus {
    make(out, || Ok(WmLevel(Level::new())))
}

/// Reads an OBJ, glTF, GLB, STL, PLY or Quake map file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_open(path: *const c_char, out: Option<&mut MaybeUninit<*mut WmLevel>>) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { wm_level_open_with(path, std::ptr::null(), out) }
}

/// Like wm_level_open, with settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_open_with(
    path: *const c_char,
    settings: *const WmReadSettings,
    out: Option<&mut MaybeUninit<*mut WmLevel>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe { Ok(WmLevel(Level::open_with(text("path", path)?, &read_options(settings)?)?)) })
}

/// Reads the content of such a file, and nothing from the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_from_bytes(
    bytes: *const u8,
    length: usize,
    settings: *const WmReadSettings,
    out: Option<&mut MaybeUninit<*mut WmLevel>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe {
        Ok(WmLevel(Level::from_bytes_with(slice("bytes", bytes, length)?, &read_options(settings)?)?))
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

/// Makes everything of a name stand in the way without being walkable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_block(level: Option<&mut WmLevel>, name: *const c_char) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { Ok(given("level", level)?.0.block(text("name", name)?)?) })
}

/// Moves everything of a name from where it is now, by a matrix of 16 numbers with the translation at 12 to 14.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_level_transform(
    level: Option<&mut WmLevel>,
    name: *const c_char,
    transform: *const f64,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { Ok(given("level", level)?.0.transform(text("name", name)?, matrix(transform)?)?) })
}

/// Tells how many triangles it has.
#[unsafe(no_mangle)]
pub extern "C" fn wm_level_triangle_count(level: Option<&WmLevel>, count: Option<&mut MaybeUninit<usize>>) -> WmStatus {
    answer("count", count, || Ok(given("level", level)?.0.triangle_count()))
}

/// Frees a level. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_level_free(level: Option<Box<WmLevel>>) {
    drop(level);
}
