//! Turns what C passes into references, slices and text, or into an error that names the argument.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Fault, Outcome, WmStatus, guard};

pub(crate) fn bad(name: &str, problem: &str) -> Fault {
    Fault(WmStatus::BadArgument, format!("`{name}` {problem}"))
}

#[inline]
pub(crate) fn given<T>(name: &str, pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(|| bad(name, "is null"))
}

/// Writes a result, unless the caller has passed null because it does not want it.
#[inline]
pub(crate) fn offer<T>(place: Option<&mut MaybeUninit<T>>, value: T) {
    place.map(|place| place.write(value));
}

/// Runs a call that has one result. It does not run if there is no place for that.
#[inline]
pub(crate) fn answer<T>(name: &str, place: Option<&mut MaybeUninit<T>>, call: impl FnOnce() -> Outcome<T>) -> WmStatus {
    guard(|| {
        given(name, place)?.write(call()?);
        Ok(())
    })
}

/// Runs a call that makes a handle. If it fails, the handle is null.
pub(crate) fn make<T>(out: Option<&mut MaybeUninit<*mut T>>, call: impl FnOnce() -> Outcome<T>) -> WmStatus {
    guard(|| {
        let handle = given("out", out)?.write(std::ptr::null_mut());
        call().map(|made| *handle = Box::into_raw(Box::new(made)))
    })
}

fn check_array<T>(name: &str, first: *const T, count: usize) -> Outcome {
    match () {
        () if first.is_null() => Err(bad(name, "is null")),
        () if !first.is_aligned() => Err(bad(name, "is not aligned")),
        () if count > isize::MAX as usize / size_of::<T>() => Err(bad(name, "has an impossible count")),
        () => Ok(()),
    }
}

/// Unless it is null, `first` must point to `count` values that last for the call.
pub(crate) unsafe fn slice<'a, T>(name: &str, first: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: The pointer and the count are checked as far as can be, and the caller vouches for the rest.
    check_array(name, first, count).map(|()| unsafe { std::slice::from_raw_parts(first, count) })
}

/// Unless it is null, `first` must point to text that ends with a zero and lasts for the call.
pub(crate) unsafe fn text<'a>(name: &str, first: *const c_char) -> Outcome<&'a str> {
    check_array(name, first, 1)?;
    // SAFETY: It is not null, and the caller vouches for the rest.
    unsafe { CStr::from_ptr(first) }.to_str().map_err(|_| bad(name, "is not UTF-8"))
}

/// Unless it is null, `buffer` must have room for `capacity` values.
#[inline]
pub(crate) unsafe fn fill<T>(
    (buffer, capacity): (*mut T, usize),
    count: Option<&mut MaybeUninit<usize>>,
    values: impl ExactSizeIterator<Item = T>,
) -> Outcome {
    // SAFETY: The caller vouches for the same.
    unsafe { fill_with((buffer, capacity), count, values.len(), values) }
}

/// Like [`fill`], for anything that converts into the buffer's type.
#[inline]
pub(crate) unsafe fn fill_from<T>(
    (buffer, capacity): (*mut T, usize),
    count: Option<&mut MaybeUninit<usize>>,
    values: &[impl Into<T> + Copy],
) -> Outcome {
    // SAFETY: The caller vouches for the same.
    unsafe { fill((buffer, capacity), count, values.iter().map(|&value| value.into())) }
}

/// Like [`fill`], for `needed` values that do not know how many they are.
#[inline]
pub(crate) unsafe fn fill_with<T>(
    (buffer, capacity): (*mut T, usize),
    count: Option<&mut MaybeUninit<usize>>,
    needed: usize,
    values: impl Iterator<Item = T>,
) -> Outcome {
    given("count", count)?.write(needed);
    if needed > capacity {
        return Err(Fault(WmStatus::ShortBuffer, format!("the buffer holds {capacity}, but {needed} are needed")));
    }
    if needed > 0 {
        check_array("buffer", buffer, needed)?;
    }
    for (place, value) in (0..needed).zip(values) {
        // SAFETY: The place is below the capacity, which the caller vouches for.
        unsafe { buffer.add(place).write(value) };
    }
    Ok(())
}

/// A struct whose first field is its size in bytes, and in whose other fields any bits are valid.
pub(crate) unsafe trait Settings: Copy + Default {
    /// Its size in the first release that had it. Any less is a mistake, such as the size of a pointer.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// Unless it is null, `settings` must have room for `size` bytes.
pub(crate) unsafe fn init<T: Settings>(settings: *mut T, size: usize) -> WmStatus {
    guard(|| {
        check_array("settings", settings, 1).and(check_size::<T>(size))?;
        // SAFETY: The size is at most that of the defaults, and the caller vouches that as much is there.
        unsafe { settings.cast::<u8>().copy_from_nonoverlapping(std::ptr::from_ref(&T::default()).cast(), size) };
        // SAFETY: The first field is a size, and `check_size` has made sure of room for it.
        unsafe { settings.cast::<usize>().write(size) };
        Ok(())
    })
}

/// The defaults, overwritten with as many bytes as the caller's struct has. Null gives the defaults.
pub(crate) unsafe fn settings<T: Settings>(given: *const T) -> Outcome<T> {
    let mut settings = T::default();
    if !given.is_null() {
        check_array("settings", given, 1)?;
        // SAFETY: Every version of the struct starts with its size.
        let size = unsafe { given.cast::<usize>().read() };
        check_size::<T>(size)?;
        // SAFETY: Both sides have that many bytes, and any bits are valid in `T`.
        unsafe { std::ptr::from_mut(&mut settings).cast::<u8>().copy_from_nonoverlapping(given.cast(), size) };
    }
    Ok(settings)
}

fn check_size<T: Settings>(size: usize) -> Outcome {
    if (T::FIRST_SIZE..=size_of::<T>()).contains(&size) && size.is_multiple_of(size_of::<u32>()) {
        return Ok(());
    }
    Err(bad(
        "settings",
        "has a wrong size: start it with its init call and its own sizeof, and use a library as new as the header",
    ))
}

/// One of a list, by the number that C gives for it.
pub(crate) fn choice<T: Copy>(name: &str, number: u32, choices: &[T]) -> Outcome<T> {
    let unknown = || Fault(WmStatus::Setting, format!("`{name}` is {number}, but must be below {}", choices.len()));
    choices.get(number as usize).copied().ok_or_else(unknown)
}

pub(crate) fn narrow<T: TryFrom<u32>>(name: &str, number: u32) -> Outcome<T> {
    let bits = 8 * size_of::<T>();
    number.try_into().map_err(|_| Fault(WmStatus::Setting, format!("`{name}` is {number}, but must fit {bits} bits")))
}
