//! Points, the lattice, exact predicates and the few general structures that everything else stands on.

mod point;

pub use point::{Bounds, Point};
