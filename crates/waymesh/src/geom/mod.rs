//! Points, the lattice, exact predicates and the few general structures that everything else stands on.

mod point;
mod transform;

pub use point::{Bounds, Point};
pub use transform::Transform;
