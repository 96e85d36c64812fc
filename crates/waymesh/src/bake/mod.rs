//! From a level to the tiles of a mesh.

mod agents;
mod baker;
mod diagnosis;
mod recipe;
mod report;
mod run;
mod snapped;
mod solids;
pub mod voxel;

pub(crate) use agents::bake_agents;
pub use baker::{Baker, Partition};
pub(crate) use recipe::{Recipe, Scratch};
pub use report::{Progress, Report, Stage, Warning, WarningKind};
pub(crate) use run::{Baked, assemble, bake, level_hash};
pub(crate) use snapped::{Place, Snapped};
pub(crate) use solids::{Room, Solids};
