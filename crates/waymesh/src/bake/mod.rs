//! From a level to the tiles of a mesh.

mod advice;
mod agents;
mod baker;
mod checks;
mod diagnosis;
mod exact;
mod marks;
mod method;
mod mistakes;
mod recipe;
mod report;
mod run;
mod scope;
mod snapped;
mod solids;
mod stopwatch;
pub mod voxel;

pub(crate) use advice::advice;
pub(crate) use agents::bake_agents;
pub use baker::{Baker, Method, Partition};
pub(crate) use marks::steepest_slope;
pub(crate) use method::Scratch;
pub(crate) use recipe::Recipe;
pub use report::{Progress, Report, Stage, Warning, WarningKind};
pub(crate) use run::{Baked, assemble, bake, level_hash};
pub(crate) use snapped::{Place, Snapped};
pub(crate) use solids::{Room, Solids, filling_triangles, is_in_solid};
pub(crate) use stopwatch::Stopwatch;
