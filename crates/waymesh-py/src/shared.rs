//! A value that one of Python's threads may change while others are at work on it. Those work on snapshots.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::waiting;

/// Its lock is never held while the interpreter's is released.
pub(crate) struct Shared<T>(Mutex<Arc<T>>);

impl<T: Clone + Send + Sync + 'static> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Mutex::new(Arc::new(value)))
    }

    pub(crate) fn snapshot(&self) -> Arc<T> {
        Arc::clone(&self.lock())
    }

    /// A change that takes a moment.
    pub(crate) fn change(&self, work: impl FnOnce(&mut T) -> waymesh::Result<()>) -> PyResult<()> {
        work(Arc::make_mut(&mut self.lock())).or_raise()
    }

    /// A change that may take long is made on a copy, so that Ctrl-C leaves the value as it was.
    pub(crate) fn change_apart(
        &self,
        py: Python<'_>,
        is_long: bool,
        work: impl FnOnce(&mut T) -> waymesh::Result<()> + Clone + Send + 'static,
    ) -> PyResult<()> {
        if is_long {
            let (before, attempt) = (self.snapshot(), work.clone());
            let mut copy = Arc::clone(&before);
            let changed = waiting::apart(py, move || attempt(Arc::make_mut(&mut copy)).map(|()| copy))?;
            // If another thread has changed it meanwhile, the work is done again on top of that.
            if Arc::ptr_eq(&self.lock(), &before) {
                *self.lock() = changed;
                return Ok(());
            }
        }
        self.change(work)
    }

    fn lock(&self) -> MutexGuard<'_, Arc<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
