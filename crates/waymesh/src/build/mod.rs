//! Makes tiles out of polygons, and a surface out of tiles.

mod convex;
mod cut;
mod difference;
mod import;
mod outline;
mod overlaps;
mod placing;
mod relief;
mod surface;
mod weld;

pub(crate) use convex::merge_convex;
pub(crate) use import::{Face, check_faces, import};
pub(crate) use placing::Settings;
pub(crate) use relief::relief;
