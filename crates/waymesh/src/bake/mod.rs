//! From a level to the tiles of a mesh.

mod advice;
mod agents;
mod baker;
mod checks;
mod diagnosis;
mod exact;
mod hybrid;
mod marks;
mod method;
mod mistakes;
mod props;
mod recipe;
mod report;
mod run;
mod scope;
mod sky;
mod snapped;
mod solids;
mod stopwatch;
pub mod voxel;

pub(crate) use advice::advice;
pub(crate) use agents::bake_agents;
pub use baker::{Baker, Method, Partition};
pub(crate) use marks::{flight_slope, steepest_slope};
pub(crate) use method::Scratch;
pub(crate) use props::Props;
pub(crate) use recipe::Recipe;
pub use report::{Progress, Report, Stage, Warning, WarningKind};
pub(crate) use run::{Baked, bake, level_hash};
pub(crate) use scope::{Closed, Scope};
pub(crate) use sky::{Dome, Fate};
pub(crate) use snapped::{Place, Snapped};
pub(crate) use solids::{Room, Solids, is_in_solid};
pub(crate) use stopwatch::Stopwatch;
