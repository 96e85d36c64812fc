//! Paths: the searches in plan view, and the draping of their results over the surface.

mod corridor;
mod drape;
mod ends;
mod exact;
mod finder;
mod follower;
mod index;
mod options;
mod polyline;
mod queue;
mod reach;
mod result;
mod route;
mod ruled;
mod table;
mod writer;

pub(crate) use ends::End;
pub(crate) use finder::{PathFinder, Searchable};
pub use follower::Follower;
pub(crate) use index::{Distances, PathIndex};
pub use options::{Algorithm, PathOptions};
pub(crate) use reach::Patches;
pub use result::{Path, PathLink, PathStatus};
pub(crate) use ruled::Rules;
