//! Triangle surfaces in doubles, with no up direction.

mod edges;
mod half_edges;
mod manifold;
mod nearest;

pub use half_edges::Surface;
pub use nearest::SurfacePoint;
