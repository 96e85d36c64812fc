//! Paths: the searches in plan view, and the draping of their results over the surface.

mod corridor;
mod drape;
mod edge_table;
mod ends;
mod exact;
mod finder;
mod flood;
mod follower;
mod heuristic;
mod index;
mod journey;
mod margin;
mod options;
mod polyline;
mod posts;
mod queue;
mod result;
mod route;
mod ruled;
mod rules;
mod table;
mod transfers;
mod trip;
mod writer;

pub(crate) use ends::End;
pub(crate) use finder::{PathFinder, Searchable};
pub(crate) use flood::{Direction, Domain, Flood, Heading};
pub use follower::Follower;
pub(crate) use index::{Distances, PathIndex, StoredPart, StoredTangents};
pub(crate) use journey::{Journey, Outcome, sketch_of};
pub(crate) use options::check_finite;
pub use options::{Algorithm, PathOptions};
pub(crate) use queue::spend;
pub use result::{Path, PathLink, PathStatus};
pub(crate) use rules::{Ride, Rules, Tariff};
