//! Flags and kinds of value that are not one command's own.

mod bake;
mod filter;
mod goals;
mod level;
mod pairs;
mod parts;
mod picture;
pub(crate) mod values;

use bake::BakeFlags;
pub(crate) use filter::{AvoidFlags, FilterFlags};
pub(crate) use goals::ShapeFlags;
pub(crate) use level::LevelFlags;
pub(crate) use pairs::PairFlags;
pub(crate) use parts::{PartFlags, SkipFlag};
pub(crate) use picture::{PictureFlags, ViewFlags};
