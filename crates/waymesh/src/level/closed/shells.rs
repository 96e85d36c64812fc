//! Divides an object's closed triangles into shells, each of which is closed by itself.

use super::patches::Patches;
use super::weld::{HalfEdge, Welded};
use crate::geom::Point;

/// A closed surface, with all others that share an edge with it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "bake"), expect(dead_code, reason = "only a bake fills solids"))]
pub(crate) struct Shell {
    /// Counted from the object's first triangle. There is at least one.
    pub triangles: Vec<u32>,
    /// Its faces are known to point inward: it is a sealed room, or a solid that is inside out.
    pub faces_inward: bool,
}

pub(super) fn find(object: &Welded, crowded_edges: &[HalfEdge], mut patches: Patches) -> Vec<Shell> {
    let closed = crowded_edges.iter().filter(|&&half_edge| !patches.is_open(half_edge / 3));
    let mut faces: Vec<_> = closed.map(|&half_edge| FaceAtEdge::of(object, half_edge)).collect();
    faces.sort_unstable();
    let mut forks = Vec::new();
    for junction in faces.chunk_by(|one, other| one.edge == other.edge) {
        junction.windows(2).for_each(|pair| patches.join(pair[0].triangle, pair[1].triangle));
        // Copies of two faces are still one surface.
        if junction.chunk_by(|one, other| one.opposite == other.opposite).count() > 2 {
            forks.push(junction[0].triangle);
        }
    }
    let mut forked: Vec<_> = forks.into_iter().map(|triangle| patches.patch_of(triangle)).collect();
    forked.sort_unstable();

    let shell = |triangles: Vec<u32>| {
        // A room that forks may have crates among its faces, which its volume does not tell.
        let faces_inward = forked.binary_search(&triangles[0]).is_err() && signed_volume(object, &triangles) < 0.0;
        Shell { triangles, faces_inward }
    };
    patches.into_closed().into_iter().map(shell).collect()
}

/// Orders faces so that those of one edge, and among them the copies of one face, are side by side.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FaceAtEdge {
    edge: [u32; 2],
    opposite: u32,
    triangle: u32,
}

impl FaceAtEdge {
    fn of(object: &Welded, half_edge: HalfEdge) -> Self {
        let ([from, to], triangle) = (object.ends(half_edge), half_edge / 3);
        let opposite = object.triangles[triangle as usize][(half_edge as usize + 2) % 3];
        Self { edge: [from.min(to), from.max(to)], opposite, triangle }
    }
}

/// Six times the volume. It is measured from a point of the shell, so that a far origin costs no precision.
fn signed_volume(object: &Welded, triangles: &[u32]) -> f64 {
    let corners = |triangle: u32| object.triangles[triangle as usize].map(|vertex| object.positions[vertex as usize]);
    let [apex, ..] = corners(triangles[0]);
    let pyramid = |[a, b, c]: [Point; 3]| (a - apex).cross(b - apex).dot(c - apex);
    triangles.iter().map(|&triangle| pyramid(corners(triangle))).sum()
}
