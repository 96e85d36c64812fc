//! Flags and kinds of value that are not one command's own.

mod bake;
mod parts;
pub(crate) mod values;

pub(crate) use bake::BakeFlags;
pub(crate) use parts::{PartFlags, SkipFlag};
