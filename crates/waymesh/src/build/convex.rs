//! Merges triangles into convex polygons, longest shared edge first (after Hertel and Mehlhorn, "Fast triangulation of
//! simple polygons", 1983). No edge is left that could go without making a polygon concave or too large.

use std::cmp::Reverse;

use crate::geom::{DisjointSets, PlanPoint, is_convex_at};

/// Side `k` of triangle `t` is numbered `3 * t + k`.
#[derive(Clone, Debug, Default)]
pub(crate) struct ConvexPiece {
    /// The sides that make its outline, counter-clockwise.
    pub sides: Vec<u32>,
    pub triangles: Vec<u32>,
}

/// `starts` has the start of each side of each counter-clockwise triangle. `shared` lists the pairs of sides that may go.
pub(crate) fn merge_convex(starts: &[PlanPoint], mut shared: Vec<[u32; 2]>, max_vertices: usize) -> Vec<ConvexPiece> {
    let start = |side: u32| starts[side as usize];
    let turned = |by: u32| (0..starts.len() as u32).map(|side| side - side % 3 + (side + by) % 3).collect::<Vec<_>>();
    let (mut after, mut before) = (turned(1), turned(2));
    let mut is_gone = vec![false; starts.len()];
    let mut pieces = DisjointSets::new(starts.len() / 3);
    let mut vertex_counts = vec![3; starts.len() / 3];

    shared.sort_by_cached_key(|&[a, b]| Reverse((start(a) - start(b)).dot(start(a) - start(b))));
    for [a, b] in shared {
        // With the pair gone, the outline passes from the side before one of them to the side after the other.
        let joints = [(a, b), (b, a)].map(|(one, other)| (before[one as usize], after[other as usize]));
        let stays_convex = |&(from, to): &(u32, u32)| is_convex_at(start(from), start(to), start(after[to as usize]));
        let [one, other] = [a, b].map(|side| pieces.find(side / 3));
        let vertex_count = vertex_counts[one as usize] + vertex_counts[other as usize] - 2;
        if vertex_count > max_vertices || !joints.iter().all(stays_convex) {
            continue;
        }
        for (from, to) in joints {
            (after[from as usize], before[to as usize]) = (to, from);
        }
        (is_gone[a as usize], is_gone[b as usize]) = (true, true);
        vertex_counts[pieces.join(one, other) as usize] = vertex_count;
    }

    let (labels, count) = pieces.into_labels();
    let mut pieces = vec![ConvexPiece::default(); count];
    for (triangle, label) in (0..).zip(labels) {
        let piece = &mut pieces[label as usize];
        piece.triangles.push(triangle);
        let first = (3 * triangle..3 * triangle + 3).find(|&side| !is_gone[side as usize]);
        if let Some(first) = first.filter(|_| piece.sides.is_empty()) {
            let next = |&side: &u32| Some(after[side as usize]).filter(|&next| next != first);
            piece.sides.extend(std::iter::successors(Some(first), next));
        }
    }
    pieces
}
