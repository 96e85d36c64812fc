//! Merges triangles into convex polygons, longest shared edge first (after Hertel and Mehlhorn, "Fast triangulation of
//! simple polygons", 1983). No edge is left that could go without making a polygon concave or too large.

use std::cmp::Reverse;

use crate::geom::{DisjointSets, PlanPoint, is_convex_at};

/// Side `k` of triangle `t` is numbered `3 * t + k`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConvexPiece<'a> {
    /// The sides that make its outline, counter-clockwise.
    pub sides: &'a [u32],
    pub triangles: &'a [u32],
}

/// The sides and the triangles of all pieces, one piece after another.
#[derive(Debug)]
pub(crate) struct ConvexPieces {
    sides: Vec<u32>,
    triangles: Vec<u32>,
    /// Where each piece's triangles end. It has two sides more than triangles.
    ends: Vec<u32>,
}

impl ConvexPieces {
    pub(crate) fn iter(&self) -> impl Iterator<Item = ConvexPiece<'_>> {
        let mut done = 0;
        self.ends.iter().enumerate().map(move |(number, &end)| {
            let (first, end) = (std::mem::replace(&mut done, end as usize), end as usize);
            ConvexPiece {
                sides: &self.sides[first + 2 * number..end + 2 * number + 2],
                triangles: &self.triangles[first..end],
            }
        })
    }
}

/// `starts` has the start of each side of each counter-clockwise triangle. `shared` lists the pairs of sides that may go.
pub(crate) fn merge_convex(starts: &[PlanPoint], mut shared: Vec<[u32; 2]>, max_vertices: usize) -> ConvexPieces {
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

    let (triangles, ends) = grouped(pieces);
    let mut sides = Vec::with_capacity(triangles.len() + 2 * ends.len());
    for (first, &end) in std::iter::once(&0).chain(&ends).zip(&ends) {
        let mut all =
            triangles[*first as usize..end as usize].iter().flat_map(|triangle| 3 * triangle..3 * triangle + 3);
        let first = all.find(|&side| !is_gone[side as usize]);
        sides.extend(std::iter::successors(first, |&side| {
            Some(after[side as usize]).filter(|&next| Some(next) != first)
        }));
    }
    ConvexPieces { sides, triangles, ends }
}

/// The members of all sets, one set after another, and where each set ends.
fn grouped(sets: DisjointSets) -> (Vec<u32>, Vec<u32>) {
    let (labels, count) = sets.into_labels();
    let (mut members, mut places, mut total) = (vec![0; labels.len()], vec![0; count], 0);
    labels.iter().for_each(|&label| places[label as usize] += 1);
    for place in &mut places {
        (*place, total) = (total, total + *place);
    }
    for (member, label) in (0..).zip(labels) {
        members[places[label as usize] as usize] = member;
        places[label as usize] += 1;
    }
    (members, places)
}
