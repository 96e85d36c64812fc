//! Finds the triangles of an object that enclose solids.
//!
//! Among the triangles found, each directed edge, taken by position, occurs as often as its reverse. The result
//! depends on the geometry alone, not on the order of vertices or triangles, except for which of two equal faces is
//! taken. There are three steps:
//!
//! 1. `weld` gives vertices at one position one number.
//! 2. `patches` joins triangles across edges that have one face on each side. A patch is closed or open as a whole,
//!    and is open if it has an edge without a reverse. This takes linear time, and settles most objects.
//! 3. `junctions` looks at the edges where more faces meet, and opens patches until each of them is balanced.

mod junctions;
mod patches;
#[cfg(test)]
mod tests;
mod weld;

use crate::geom::Point;
use patches::Patches;
use weld::Welded;

/// Whether each triangle is part of a closed surface. One with two corners at the same position never is.
pub(super) fn closed_triangles(positions: &[Point], triangles: &[[u32; 3]]) -> Vec<bool> {
    let object = Welded::new(positions, triangles);
    let (mut patches, crowded_edges) = Patches::find(&object);
    junctions::balance(&object, &crowded_edges, &mut patches);
    patches.into_closed()
}
