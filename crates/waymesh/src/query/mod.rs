//! Questions about places on a mesh, in its working coordinates.

mod anchor;
mod nearest;

pub(crate) use anchor::Anchor;
pub(crate) use nearest::{Spot, nearest, nearest_where};
