//! Debug shapes, and pictures of crowds.

mod recordings;
mod shapes;

use waymesh::{Importer, NavMesh};

/// An L within 10 by 10, with y up and its inner corner at (4, 0, 4).
fn ell() -> NavMesh {
    let corners = [[0, 0], [0, 10], [4, 10], [4, 4], [10, 4], [10, 0]].map(|[x, z]| [f64::from(x), 0.0, f64::from(z)]);
    Importer::new().polygons(&corners, &[[0, 1, 2, 3, 4, 5]]).unwrap()
}
