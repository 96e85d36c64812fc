//! A level that changes, of which only the tiles that are affected are baked again.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::{Rebake, Rebaked, TileJob, TiledLevel};

use crate::bake_settings::WmBakeSettings;
use crate::boundary;
use crate::boundary::{bad, fill, fill_from, given, make, offer, text};
use crate::level::{WmLevel, matrix};
use crate::mesh::WmMesh;
use crate::status::{WmStatus, guard};
use crate::stream::WmTile;

/// A level sorted into tiles. It bakes any tile alone, always to the same bytes as wm_bake.
pub struct WmTiledLevel(TiledLevel);

/// The baking that brings a mesh up to date with a tiled level as it was. It can run while the level goes on changing.
pub struct WmRebake {
    work: Option<Rebake>,
    result: Option<Rebaked>,
}

/// All that it takes to bake one tile, on any thread and at any time.
pub struct WmTileJob {
    job: TileJob,
    /// So that asking for the count first does not bake twice.
    baked: Option<Vec<u8>>,
}

/// Copies a level and sorts it into tiles. It bakes nothing, takes every tile to be up to date, and reports no progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_tiled_level_new(
    level: Option<&WmLevel>,
    settings: *const WmBakeSettings,
    out: Option<&mut MaybeUninit<*mut WmTiledLevel>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe {
        let level = &given("level", level)?.0;
        Ok(WmTiledLevel(TiledLevel::new(level, &boundary::settings(settings)?.baker(level)?)?))
    })
}

/// Adds all of a level, with its names.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tiled_level_add(tiled: Option<&mut WmTiledLevel>, level: Option<&WmLevel>) -> WmStatus {
    guard(|| Ok(given("tiled", tiled)?.0.add_level(&given("level", level)?.0)?))
}

/// Removes everything of a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_tiled_level_remove(tiled: Option<&mut WmTiledLevel>, name: *const c_char) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { Ok(given("tiled", tiled)?.0.remove(text("name", name)?)?) })
}

/// Like wm_level_transform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_tiled_level_transform(
    tiled: Option<&mut WmTiledLevel>,
    name: *const c_char,
    transform: *const f64,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { Ok(given("tiled", tiled)?.0.transform(text("name", name)?, matrix(transform)?)?) })
}

/// Writes the tiles that have changed since the last rebake that was applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_tiled_level_outdated(
    tiled: Option<&WmTiledLevel>,
    buffer: *mut WmTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, given("tiled", tiled)?.0.outdated_tiles().map(WmTile::from)) })
}

/// Bakes the outdated tiles and puts them into a mesh, which keeps its edits.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tiled_level_update(tiled: Option<&mut WmTiledLevel>, mesh: Option<&mut WmMesh>) -> WmStatus {
    guard(|| Ok(given("tiled", tiled)?.0.update(&mut given("mesh", mesh)?.0)?))
}

/// Makes a mesh in which every tile of the level is unloaded.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tiled_level_unloaded_mesh(
    tiled: Option<&WmTiledLevel>,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || Ok(WmMesh(given("tiled", tiled)?.0.unloaded_mesh())))
}

/// Puts the tiles of a rebake that has run into the mesh. Rebakes may come in any order, or never. One that is older
/// than another that was applied changes nothing. `is_applied` tells, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tiled_level_apply(
    tiled: Option<&mut WmTiledLevel>,
    rebake: Option<&WmRebake>,
    mesh: Option<&mut WmMesh>,
    is_applied: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    guard(|| {
        let result =
            given("rebake", rebake)?.result.as_ref().ok_or_else(|| bad("rebake", "has not run, or has failed"))?;
        offer(is_applied, given("tiled", tiled)?.0.apply(result, &mut given("mesh", mesh)?.0)?);
        Ok(())
    })
}

/// Frees a tiled level. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tiled_level_free(tiled: Option<Box<WmTiledLevel>>) {
    drop(tiled);
}

/// Copies out the work of baking the outdated tiles. They stay outdated until it is applied.
#[unsafe(no_mangle)]
pub extern "C" fn wm_rebake_new(
    tiled: Option<&WmTiledLevel>,
    out: Option<&mut MaybeUninit<*mut WmRebake>>,
) -> WmStatus {
    make(out, || Ok(WmRebake { work: Some(given("tiled", tiled)?.0.rebake()), result: None }))
}

/// Bakes its tiles. Any thread may call this, once.
#[unsafe(no_mangle)]
pub extern "C" fn wm_rebake_run(rebake: Option<&mut WmRebake>) -> WmStatus {
    guard(|| {
        let rebake = given("rebake", rebake)?;
        rebake.result = Some(rebake.work.take().ok_or_else(|| bad("rebake", "has run already"))?.run()?);
        Ok(())
    })
}

/// Frees a rebake. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_rebake_free(rebake: Option<Box<WmRebake>>) {
    drop(rebake);
}

/// Copies out the job of one tile of the level as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tile_job_new(
    tiled: Option<&WmTiledLevel>,
    tile: WmTile,
    out: Option<&mut MaybeUninit<*mut WmTileJob>>,
) -> WmStatus {
    make(out, || Ok(WmTileJob { job: given("tiled", tiled)?.0.job(tile.into()), baked: None }))
}

/// Writes the bytes that wm_mesh_load_tile takes. Only the first call bakes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_tile_job_bake(
    job: Option<&mut WmTileJob>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let WmTileJob { job, baked } = given("job", job)?;
        let bytes = baked.take().map_or_else(|| job.bake(), Ok)?;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_from((buffer, capacity), count, baked.insert(bytes).as_slice()) }
    })
}

/// Frees a job. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_tile_job_free(job: Option<Box<WmTileJob>>) {
    drop(job);
}
