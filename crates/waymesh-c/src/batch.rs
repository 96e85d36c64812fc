//! Many paths at once, on all threads.

use std::mem::MaybeUninit;

use waymesh::Path;

use crate::boundary::{bad, fill, given, make, slice};
use crate::mesh::WmMesh;
use crate::path::WmPath;
use crate::point::WmPoint;
use crate::search::{WmSearch, finding};
use crate::status::{WmStatus, guard};

/// The paths of many starts and goals.
pub struct WmBatch(Vec<Path>);

/// Finds a path for each of some pairs, on all threads and with a search's settings. `ends` has each start, and then its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_batch_new(
    search: Option<&WmSearch>,
    mesh: Option<&WmMesh>,
    ends: *const WmPoint,
    pair_count: usize,
    out: Option<&mut MaybeUninit<*mut WmBatch>>,
) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let pairs = unsafe { slice("ends", ends.cast::<[WmPoint; 2]>(), pair_count) }?;
        Ok(WmBatch(given("mesh", mesh)?.0.paths(pairs, &given("search", search)?.options)?))
    })
}

/// Writes what was found for each pair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_batch_paths(
    batch: Option<&WmBatch>,
    buffer: *mut WmPath,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, given("batch", batch)?.0.iter().map(WmPath::from)) })
}

/// Makes one of its paths the last path of a search, whose calls then read it.
#[unsafe(no_mangle)]
pub extern "C" fn wm_batch_select(
    batch: Option<&WmBatch>,
    number: usize,
    search: Option<&mut WmSearch>,
    found: Option<&mut MaybeUninit<WmPath>>,
) -> WmStatus {
    finding(search, found, |own| {
        own.path
            .clone_from(given("batch", batch)?.0.get(number).ok_or_else(|| bad("number", "is past the last path"))?);
        Ok(())
    })
}

/// Frees a batch. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_batch_free(batch: Option<Box<WmBatch>>) {
    drop(batch);
}
