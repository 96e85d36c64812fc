//! A part of stage 1: picks the closed triangles that solids are filled by.
//!
//! A shell that faces inward hollows out the solid round it. With none round it, it must not count: seen from below,
//! its floor is the top of a solid, and all the ground under it would be filled. Those that are picked are whole
//! shells, so each directed edge still occurs as often as its reverse.

use super::MarkedTriangles;
use crate::geom::{Bounds, BoxTree, LatticeBox, Point};
use crate::level::Shell;

/// Whether each triangle bounds a solid that is to be filled.
pub(super) fn filling_triangles(marked: &MarkedTriangles<'_>) -> Vec<bool> {
    let level = marked.level;
    let mut fills: Vec<_> = level.tags().iter().map(|tag| tag.closed && !marked.settings.hollow).collect();
    if marked.settings.hollow || !level.shells().any(|(_, shell)| shell.faces_inward) {
        return fills;
    }
    let bounds = |(first, shell): (usize, &Shell)| {
        LatticeBox::of(shell.triangles.iter().flat_map(|&triangle| marked.corners(first + triangle as usize)))
    };
    let solids: Vec<_> = level.shells().filter(|(_, shell)| !shell.faces_inward).map(bounds).collect();
    let tree = BoxTree::new(solids.iter().copied());
    for (first, shell) in level.shells().filter(|(_, shell)| shell.faces_inward) {
        if !may_be_in_a_solid(bounds((first, shell)), &solids, &tree) {
            shell.triangles.iter().for_each(|&triangle| fills[first + triangle as usize] = false);
        }
    }
    fills
}

/// Whether a larger box holds the middle of a room's. The room need not be all inside, for a window may reach out.
fn may_be_in_a_solid(room: LatticeBox, solids: &[LatticeBox], tree: &BoxTree) -> bool {
    let middle = (Point::from(room.low.map(f64::from)) + Point::from(room.high.map(f64::from))) * 0.5;
    // No box is at a distance below 0, so such a limit ends the search.
    let mut stop_at_larger =
        |solid: u32, limit| if volume(solids[solid as usize]) > volume(room) { -1.0 } else { limit };
    tree.visit_near(Bounds::at(middle), 0.0, &mut stop_at_larger) < 0.0
}

fn volume(bounds: LatticeBox) -> f64 {
    (0..3).map(|axis| f64::from(bounds.high[axis] - bounds.low[axis])).product()
}
