//! How a call ended. No error and no panic gets past [`guard`].

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use waymesh::{Error, ErrorKind};

/// How a call ended. Later versions may add values.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WmStatus {
    /// It was done.
    Ok,
    /// A pointer is null, a count is impossible, or text is not UTF-8.
    BadArgument,
    /// The buffer is too short, and the count says how long it must be.
    ShortBuffer,
    /// A file cannot be read or written.
    Io,
    /// A file or some bytes are damaged, or of another kind.
    Format,
    /// A point or a shape cannot be used.
    Geometry,
    /// A setting is out of range.
    Setting,
    /// No part, edit or agent has that name.
    UnknownName,
    /// Something is beyond a limit.
    TooLarge,
    /// A bake found no ground.
    NothingWalkable,
    /// Two things that must belong together do not.
    Mismatch,
    /// The progress callback stopped a bake.
    Cancelled,
    /// A fault in Waymesh. Free the handles that the call was allowed to change.
    Internal,
}

pub(crate) struct Fault(pub WmStatus, pub String);

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io(_) => WmStatus::Io,
            ErrorKind::Format | ErrorKind::InvalidMesh => WmStatus::Format,
            ErrorKind::Setting(_) => WmStatus::Setting,
            ErrorKind::UnknownName | ErrorKind::StaleHandle => WmStatus::UnknownName,
            ErrorKind::TooLarge => WmStatus::TooLarge,
            ErrorKind::NothingWalkable(_) => WmStatus::NothingWalkable,
            ErrorKind::Mismatch => WmStatus::Mismatch,
            ErrorKind::Cancelled => WmStatus::Cancelled,
            _ => WmStatus::Geometry,
        };
        Self(status, error.to_string())
    }
}

/// Text for C to read. A zero within it would end it early.
pub(crate) fn c_text(text: impl ToString) -> CString {
    CString::new(text.to_string().replace('\0', " ")).unwrap_or_default()
}

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

#[inline]
pub(crate) fn guard(call: impl FnOnce() -> Outcome) -> WmStatus {
    let Fault(status, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return WmStatus::Ok,
        Ok(Err(fault)) => fault,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Fault(WmStatus::Internal, format!("a fault in Waymesh, worth reporting: {}", cause.unwrap_or("a panic")))
        }
    };
    // While its thread is ending, a message has nowhere to go.
    let _ = MESSAGE.try_with(|last| last.replace(c_text(message)));
    status
}

/// Why the last call that failed on this thread did so. The text lasts until the next one fails, and is never null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_last_error() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
