//! Points, the lattice, exact predicates and the few general structures that everything else stands on.

mod face;
mod point;
mod transform;

pub(crate) use face::triangulate_face;
pub use point::{Bounds, Point};
pub use transform::Transform;
