#![doc = include_str!("../../../README.md")]

mod error;
mod geom;

pub use error::{Error, ErrorKind, Result, Unwalkable};
pub use geom::{Bounds, Point};
