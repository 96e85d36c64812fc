#![doc = include_str!("../../../README.md")]

mod disk;
mod error;
#[cfg(feature = "formats")]
mod formats;
mod geom;
mod level;

pub use error::{Error, ErrorKind, Result, Unwalkable};
pub use geom::{Bounds, Point, Transform};
pub use level::{Level, Part};
