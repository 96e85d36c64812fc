//! A mesh that is drawn by hand.

use std::mem::MaybeUninit;

use waymesh::{Builder, Floor, Importer};

use crate::boundary::{given, make, slice};
use crate::import::{WmImportSettings, importer};
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::status::{WmStatus, guard};

/// Collects polygons that already are the ground an agent's centre may be on.
pub struct WmBuilder(Builder);

/// Makes a builder with no polygons. A tile size of 0 makes one tile.
#[unsafe(no_mangle)]
pub extern "C" fn wm_builder_new(
    up: WmPoint,
    tile_size: f64,
    out: Option<&mut MaybeUninit<*mut WmBuilder>>,
) -> WmStatus {
    make(out, || Ok(WmBuilder(Builder::with_settings(Importer::new().with_up(up).with_tile_size(tile_size)))))
}

/// Like wm_builder_new, with all the settings of an import.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_builder_new_with(
    settings: *const WmImportSettings,
    out: Option<&mut MaybeUninit<*mut WmBuilder>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe { Ok(WmBuilder(Builder::with_settings(importer(settings)?))) })
}

/// Adds a polygon, which may be concave. `points` holds its rings one after another: the outline, and then any holes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_builder_add(
    builder: Option<&mut WmBuilder>,
    points: *const WmPoint,
    ring_sizes: *const usize,
    ring_count: usize,
    area: u8,
) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let sizes = unsafe { slice("ring_sizes", ring_sizes, ring_count) }?;
        // SAFETY: The header's rules bind the caller.
        let mut points = unsafe { slice("points", points, sizes.iter().copied().fold(0, usize::saturating_add)) }?;
        let mut rings = sizes.iter().map(|&size| points.split_off(..size).unwrap_or_default().to_vec());
        let floor = Floor::new(rings.next().unwrap_or_default()).with_area(area);
        Ok(given("builder", builder)?.0.add(rings.fold(floor, Floor::with_hole))?)
    })
}

/// Makes a mesh of the polygons so far.
#[unsafe(no_mangle)]
pub extern "C" fn wm_builder_build(
    builder: Option<&WmBuilder>,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || Ok(WmMesh(given("builder", builder)?.0.build()?)))
}

/// Frees a builder. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_builder_free(builder: Option<Box<WmBuilder>>) {
    drop(builder);
}
