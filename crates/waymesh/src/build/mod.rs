//! Makes tiles out of polygons.

mod convex;
mod import;

pub(crate) use convex::merge_convex;
pub(crate) use import::{Face, Import};
