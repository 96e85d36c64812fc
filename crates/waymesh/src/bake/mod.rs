//! From a level to the tiles of a mesh.

mod baker;
mod diagnosis;
mod report;
mod run;
pub mod voxel;

pub use baker::{Baker, Partition};
pub use report::{Progress, Report, Stage, Warning, WarningKind};
pub(crate) use run::{assemble, bake};
