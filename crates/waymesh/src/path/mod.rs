//! Paths: the searches in plan view, and the draping of their results over the surface.

mod corridor;
mod drape;
mod ends;
mod exact;
mod finder;
mod follower;
mod heuristic;
mod index;
mod options;
mod polyline;
mod posts;
mod queue;
mod reach;
mod result;
mod route;
mod ruled;
mod rules;
mod table;
mod trip;
mod writer;

pub(crate) use ends::End;
pub(crate) use finder::{PathFinder, Searchable};
pub use follower::Follower;
pub(crate) use index::{Distances, PathIndex, StoredPart, StoredTangents};
pub use options::{Algorithm, PathOptions};
pub(crate) use reach::Views;
pub use result::{Path, PathLink, PathStatus};
pub(crate) use rules::Rules;
