//! Makes tiles out of polygons, and a surface out of tiles.

mod convex;
mod cut;
mod difference;
mod flat;
mod import;
mod outline;
mod overlaps;
mod placing;
mod relief;
mod rings;
mod surface;
mod weld;

pub(crate) use convex::merge_convex;
pub(crate) use flat::{mesh_of_cells, mesh_within};
pub(crate) use import::{Face, check_faces, import};
pub(crate) use placing::Settings;
pub(crate) use relief::relief;
pub(crate) use rings::Ring;
