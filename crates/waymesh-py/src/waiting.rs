//! Long work, with the interpreter's lock released and Ctrl-C heard.
//!
//! Python handles signals only on its main thread, and only when it is asked to. So work is either done in pieces, or
//! left to another thread.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::errors::OrRaise;

/// About how long work goes between looks for Ctrl-C.
const WATCH: Duration = Duration::from_millis(50);

/// How many items a piece has at first, and at most. The most bounds the memory of results that are not kept.
const PIECES: [usize; 2] = [64, 1 << 14];

/// Works on the items below `count`, in order, in pieces that take a moment each.
pub(crate) fn in_pieces(
    py: Python<'_>,
    count: usize,
    mut work: impl FnMut(Range<usize>) -> waymesh::Result<()> + Send,
) -> PyResult<()> {
    let (mut done, mut size) = (0, PIECES[0]);
    while done < count {
        let (piece, started) = (done..count.min(done + size), Instant::now());
        done = piece.end;
        py.detach(|| work(piece)).or_raise()?;
        py.check_signals()?;
        size = if started.elapsed() < WATCH { 2 * size } else { size / 2 }.clamp(PIECES[0], PIECES[1]);
    }
    Ok(())
}

/// Work that cannot be told to stop. After Ctrl-C it ends unseen, and its result is dropped.
pub(crate) fn apart<R: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> waymesh::Result<R> + Send + 'static,
) -> PyResult<R> {
    apart_until_stopped(py, |_| work())
}

/// The work is given a flag that is set after Ctrl-C.
pub(crate) fn apart_until_stopped<R: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> waymesh::Result<R> + Send + 'static,
) -> PyResult<R> {
    let (is_stopped, (has_ended, mut end)) = (Arc::new(AtomicBool::new(false)), std::sync::mpsc::channel::<()>());
    let flag = Arc::clone(&is_stopped);
    let worker = thread::Builder::new().spawn(move || {
        // It hangs up however the work ends.
        let _has_ended = has_ended;
        work(&flag)
    })?;
    loop {
        let end = &mut end;
        if py.detach(move || end.recv_timeout(WATCH)) != Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
            return worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).or_raise();
        }
        py.check_signals().inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
    }
}
