//! Lower bounds that know about walls, from the true distances to a few far-flung corners of each island (Goldberg and
//! Harrelson, "Computing the shortest path: A* search meets graph theory", 2005).
//!
//! No walk from a corner to the goal is shorter than the difference of their distances to a landmark.

use crate::mesh::Mesh;
use crate::path::exact::{ExactSearch, Flood, Rays, Root, View};
use crate::query::Anchor;

/// As many as fill one cache line.
const LANDMARKS: usize = 16;

/// The length of the shortest walk to each landmark of a place's island, in steps.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Distances(pub [f32; LANDMARKS]);

/// The distances of each corner. Each landmark is the corner that is farthest from those before it.
pub(super) fn measure(mesh: &Mesh) -> Vec<Distances> {
    let mut distances = vec![Distances::default(); mesh.corners.len()];
    let mut to_nearest = vec![f64::INFINITY; mesh.corners.len()];
    let (mut search, mut anchor) = (ExactSearch::default(), Anchor::default());
    let mut flood = Flood { limit_steps: f64::INFINITY, visit: |_: &Root, _: View, _: Option<Rays>, _: f64| {} };
    let mut is_done = vec![false; mesh.island_count()];
    for (first, corner) in (0..).zip(mesh.corners.iter()) {
        if std::mem::replace(&mut is_done[mesh.island_of(mesh.polygon_of(corner.last_edge)) as usize], true) {
            continue;
        }
        let mut landmark = first;
        for column in 0..LANDMARKS {
            super::search::anchor_at(mesh, landmark, &mut anchor);
            search.flood(mesh, &anchor, &mut flood);
            let (from, mut farthest) = (landmark, 0.0);
            to_nearest[from as usize] = 0.0;
            for (corner, distance) in search.corner_distances().filter(|&(corner, _)| corner != from) {
                distances[corner as usize].0[column] = distance as f32;
                let nearest = &mut to_nearest[corner as usize];
                *nearest = nearest.min(distance);
                if *nearest > farthest {
                    (landmark, farthest) = (corner, *nearest);
                }
            }
        }
    }
    distances
}

/// What is known of the goal's distances: each lies between a least and a most.
#[derive(Debug, Default)]
pub(super) struct GoalDistances {
    least: Distances,
    most: Distances,
}

impl GoalDistances {
    pub(super) fn reset(&mut self) {
        (self.least, self.most) = (Distances([0.0; LANDMARKS]), Distances([f32::MAX; LANDMARKS]));
    }

    /// Takes in that the goal is at most so many steps from a corner. The nearer the corner, the more that tells.
    #[inline]
    pub(super) fn narrow(&mut self, corner: &Distances, steps: f32) {
        for ((least, most), distance) in self.least.0.iter_mut().zip(&mut self.most.0).zip(corner.0) {
            *least = greater(*least, distance - steps);
            *most = -greater(-*most, -distance - steps);
        }
    }

    /// A lower bound on the walk from a corner to the goal, but for rounding.
    #[inline]
    pub(super) fn bound(&self, corner: &Distances) -> f32 {
        let bounds: [f32; LANDMARKS] = std::array::from_fn(|column| {
            greater(corner.0[column] - self.most.0[column], self.least.0[column] - corner.0[column])
        });
        let fours = bounds
            .as_chunks::<4>()
            .0
            .iter()
            .fold([0.0; 4], |best, four| [0, 1, 2, 3].map(|lane| greater(best[lane], four[lane])));
        greater(greater(fours[0], fours[1]), greater(fours[2], fours[3]))
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
