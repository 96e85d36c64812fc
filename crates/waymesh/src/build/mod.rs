//! Makes tiles out of polygons.

mod convex;
mod cut;
mod import;
mod outline;
mod placing;
mod surface;
mod weld;

pub(crate) use convex::merge_convex;
pub(crate) use import::{Face, check_faces, import};
pub(crate) use placing::Settings;
