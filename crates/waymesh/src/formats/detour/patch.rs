//! Cuts a polygon with height triangles into convex pieces, each with its own part of the heights.

use crate::build::merge_convex;
use crate::geom::{Across, Clipper, LatticePoint, Line, PlanPoint, Point, round, triangulate, turn};

pub(super) struct Piece {
    /// The place of each corner in the whole outline, and what lies across the edge that starts there.
    pub corners: Vec<(usize, Neighbour)>,
    /// Between its corners, by their places in the whole outline.
    pub triangles: Vec<[usize; 3]>,
}

#[derive(Clone, Copy)]
pub(super) enum Neighbour {
    /// Whatever lies beyond the whole outline there.
    Outside,
    /// The piece of this number.
    Piece(usize),
}

/// There are none if the outline is not simple and counter-clockwise.
pub(super) fn pieces(outline: &[PlanPoint], most_corners: usize) -> Vec<Piece> {
    let edges: Vec<_> = (0..outline.len()).map(|edge| [outline[edge], outline[(edge + 1) % outline.len()]]).collect();
    let Some(filling) = triangulate(&edges) else { return Vec::new() };
    let merged = merge_convex(&filling.starts(&edges), filling.shared_sides(), most_corners);
    let mut homes = vec![0; filling.triangles.len()];
    for (number, piece) in merged.iter().enumerate() {
        piece.triangles.iter().for_each(|&triangle| homes[triangle as usize] = number);
    }
    let corner = |&side: &u32| {
        let neighbour = match filling.across[side as usize] {
            Across::Outline(_) => Neighbour::Outside,
            Across::Side(other) => Neighbour::Piece(homes[other as usize / 3]),
        };
        (filling.triangles.as_flattened()[side as usize] as usize, neighbour)
    };
    let triangle = |&triangle: &u32| filling.triangles[triangle as usize].map(|place| place as usize);
    let pieces = merged.iter().map(|piece| Piece {
        corners: piece.sides.iter().map(corner).collect(),
        triangles: piece.triangles.iter().map(triangle).collect(),
    });
    pieces.collect()
}

/// The parts of some triangles that lie in a convex outline, on the lattice.
pub(super) fn cut_to(outline: &[PlanPoint], triangles: impl Iterator<Item = [Point; 3]>) -> Vec<[LatticePoint; 3]> {
    let (mut clipper, mut parts) = (Clipper::default(), Vec::new());
    for triangle in triangles {
        clipper.start(triangle);
        Line::round(outline.iter().copied()).for_each(|line| clipper.keep_left_of(line));
        let rounded = clipper.triangles().map(|part| part.0.map(|at| LatticePoint::from(at.to_array().map(round))));
        parts.extend(rounded.filter(|[a, b, c]| turn(a.plan(), b.plan(), c.plan()) > 0));
    }
    parts
}
