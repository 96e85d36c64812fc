//! Fills the holes that are narrow all along, by clipping their sharpest corner again and again.
//!
//! That zips a slit shut from its tips, also where it bends or runs over a fold. A hole is filled whole or not at all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::measures::{flatness, is_degenerate, is_thin, normal};
use super::patchwork::{Edge, Patchwork};
use crate::base::geom::Point;
use crate::making::surface::edges::Face;

/// A new face must be flatter than this against its neighbours. The outer rim of a thin sheet is then no hole.
const LEAST_FLATNESS: f64 = -0.9;

/// How many of a vertex's edges a walk chooses between, and how many corners each way an ear is tried against. It bounds
/// the time. Beyond it, a hole may stay open.
const MOST_COMPARED: usize = 32;

/// Returns how many holes were filled.
pub(super) fn close(patchwork: &mut Patchwork, width: f64) -> usize {
    let mut closed = 0;
    for ring in rings(patchwork) {
        if let Some(faces) = Hole::new(patchwork, &ring, width).and_then(Hole::fill) {
            faces.into_iter().for_each(|face| _ = patchwork.add(face));
            closed += 1;
        }
    }
    closed
}

/// Sorts the rim into rings that pass no vertex twice. Windings may be mixed, so the edges' directions do not count.
fn rings(patchwork: &Patchwork) -> Vec<Vec<u32>> {
    let (vertex_count, rim) = (patchwork.positions.len(), patchwork.rim());
    let mut spokes = vec![Vec::new(); vertex_count];
    for (edge, &[from, to]) in rim.iter().enumerate() {
        spokes[from as usize].push((edge, to));
        spokes[to as usize].push((edge, from));
    }
    let (mut is_walked, mut places) = (vec![false; rim.len()], vec![None; vertex_count]);
    let (mut walk, mut rings) = (Vec::new(), Vec::new());
    for &[start, _] in &rim {
        walk.push(start);
        while let Some(&vertex) = walk.last() {
            places[vertex as usize] = Some(walk.len() - 1);
            let previous = walk[walk.len().saturating_sub(2)];
            let Some((edge, other)) = take_sharpest(patchwork, [previous, vertex], &mut spokes[vertex as usize]) else {
                places[vertex as usize] = None;
                walk.pop();
                continue;
            };
            if !std::mem::replace(&mut is_walked[edge], true) {
                match places[other as usize] {
                    Some(place) => {
                        rings.push(walk[place..].to_vec());
                        walk.drain(place + 1..).for_each(|passed| places[passed as usize] = None);
                    }
                    None => walk.push(other),
                }
            }
        }
    }
    rings
}

/// Takes the way on from an edge's end. The edges there pair off by the sharpest turns, and those of one face come last.
/// Where rims touch, the walk so goes round each slit, and never strays along one side of it.
fn take_sharpest(
    patchwork: &Patchwork,
    [previous, vertex]: Edge,
    spokes: &mut Vec<(usize, u32)>,
) -> Option<(usize, u32)> {
    let turn = |from: u32, to: u32| {
        let is_round_face = patchwork.only_face([from, vertex]) == patchwork.only_face([vertex, to]);
        (is_round_face, bluntness(patchwork.points([from, vertex, to])).map(f64::to_bits))
    };
    let mut free = Vec::from_iter((0..spokes.len()).rev().take(MOST_COMPARED));
    let mut best = *free.iter().min_by_key(|&&at| turn(previous, spokes[at].1))?;
    while free.len() > 2
        && let Some(&rival) = free.iter().min_by_key(|&&at| turn(spokes[at].1, spokes[best].1))
        && turn(spokes[rival].1, spokes[best].1) < turn(previous, spokes[best].1)
    {
        free.retain(|at| ![best, rival].contains(at));
        best = *free.iter().min_by_key(|&&at| turn(previous, spokes[at].1))?;
    }
    Some(spokes.swap_remove(best))
}

/// Grows with the angle at the middle point, from 0 to 2.
fn bluntness([a, b, c]: [Point; 3]) -> Option<f64> {
    Some((a - b).normalized()?.distance((c - b).normalized()?))
}

struct Hole<'a> {
    patchwork: &'a Patchwork<'a>,
    width: f64,
    corners: Vec<Corner>,
}

/// A corner of what is left of a hole. The new faces run through the corners in their order.
#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    /// The previous and the next corner.
    neighbors: [usize; 2],
    /// The third vertex of the face beyond the side to the next corner.
    beyond: Point,
}

impl<'a> Hole<'a> {
    fn new(patchwork: &'a Patchwork<'a>, ring: &[u32], width: f64) -> Option<Self> {
        let face_on = |side: Edge| patchwork.only_face(side).map(|face| patchwork.along(face, side));
        let mut ring = ring.to_vec();
        if face_on([ring[0], ring[1]])?[0] == ring[0] {
            ring.reverse();
        }
        let corner = |at: usize| {
            let neighbors @ [_, next] = [at + ring.len() - 1, at + 1].map(|other| other % ring.len());
            let [_, _, beyond] = patchwork.points(face_on([ring[at], ring[next]])?);
            Some(Corner { vertex: ring[at], neighbors, beyond })
        };
        Some(Self { patchwork, width, corners: (0..ring.len()).map(corner).collect::<Option<_>>()? })
    }

    fn fill(mut self) -> Option<Vec<Face>> {
        let count = self.corners.len();
        let perimeter: f64 = (0..count).map(|at| self.ear(at)).map(|[_, a, b]| self.patchwork.length([a, b])).sum();
        let mut ears: BinaryHeap<_> = (0..count).filter_map(|at| self.ranked(at, count)).collect();
        let (mut faces, mut clipped) = (Vec::new(), HashSet::new());
        while faces.len() + 2 < count {
            let (_, at, neighbors @ [previous, next]) = ears.pop()?;
            if self.corners[at].neighbors != neighbors || !clipped.insert(at) {
                continue;
            }
            faces.push(self.ear(at));
            self.corners[previous].neighbors[1] = next;
            self.corners[previous].beyond = self.patchwork.positions[self.corners[at].vertex as usize];
            self.corners[next].neighbors[0] = previous;
            ears.extend(neighbors.into_iter().filter_map(|at| self.ranked(at, count - faces.len())));
        }
        // A fan of thin faces can also cover a wide hole, if its rim is finely cut.
        let doubled_area: f64 = faces.iter().map(|&face| normal(self.patchwork.points(face)).length()).sum();
        (doubled_area <= self.width * perimeter).then_some(faces)
    }

    fn ear(&self, at: usize) -> Face {
        let [previous, next] = self.corners[at].neighbors;
        [previous, at, next].map(|corner| self.corners[corner].vertex)
    }

    /// If a corner can be clipped, its entry in the queue, where sharp ones come first. `left` corners remain.
    fn ranked(&self, at: usize, left: usize) -> Option<(Reverse<u64>, usize, [usize; 2])> {
        let (face, neighbors @ [previous, _]) = (self.ear(at), self.corners[at].neighbors);
        let ear @ [a, b, c] = self.patchwork.points(face);
        let can_clip = is_thin(ear, self.width)
            && !is_degenerate(ear)
            && flatness([a, b], [c, self.corners[previous].beyond]) > LEAST_FLATNESS
            && flatness([b, c], [a, self.corners[at].beyond]) > LEAST_FLATNESS
            && (left <= 3 || self.patchwork.face_count([face[0], face[2]]) == 0 && !self.covers_corner(at, left));
        can_clip.then_some((Reverse(bluntness(ear)?.to_bits()), at, neighbors))
    }

    /// Whether a corner's ear would cover another corner, as it may where a side of the slit bulges inward.
    fn covers_corner(&self, at: usize, left: usize) -> bool {
        let ear @ [a, b, c] = self.patchwork.points(self.ear(at));
        let is_covered = |corner: usize| {
            let [point] = self.patchwork.points([self.corners[corner].vertex]);
            [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| normal([from, to, point]).dot(normal(ear)) >= 0.0)
        };
        [0, 1].into_iter().any(|way| {
            let onward = std::iter::successors(Some(at), |&corner| Some(self.corners[corner].neighbors[way]));
            onward.skip(2).take(MOST_COMPARED.min(left - 3)).any(is_covered)
        })
    }
}
