//! The walkable surface of a window before erosion: flat *facets*, and the edges round them.
//!
//! The edges of a facet meet only at their ends, and the two sides of a portal have the same ones.

use std::cmp::Reverse;

use super::Settings;
use super::faces::Faces;
use super::floors::Floor;
use crate::base::geom::{DisjointSets, Groups, PlanPoint, Point, Stroke};
use crate::base::sort::LeanSort;

/// So many points of an island vote on whether it is inside a solid.
const VOTES: usize = 3;

/// A connected piece of one floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facet {
    pub floor: u32,
    /// It is in the tile, not in the margin.
    pub is_own: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    /// The floor ends, and no other is within the climb.
    Drop,
    /// The floor goes on, but the agent does not fit there.
    Blocked,
    /// This facet, at the same height.
    Level(u32),
    /// This facet, within the climb.
    Step(u32),
}

impl Beyond {
    pub(super) fn facet(self) -> Option<u32> {
        match self {
            Self::Level(facet) | Self::Step(facet) => Some(facet),
            Self::Drop | Self::Blocked => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// With its facet on the left.
    pub ends: [PlanPoint; 2],
    pub facet: u32,
    pub beyond: Beyond,
    /// The overlay's face on its right.
    pub far_face: u32,
}

#[derive(Debug, Default)]
pub(super) struct Facets {
    /// One that has no edges is gone.
    pub facets: Vec<Facet>,
    pub edges: Vec<Edge>,
    /// Each facet with each face of the overlay that it covers.
    pub cover: Vec<(u32, u32)>,
    pub face_count: usize,
    /// Where the height between two facets passes the climb, part of the way along an edge. Each is there
    /// with both their floors.
    pub stops: Vec<(u32, PlanPoint)>,
}

impl Facets {
    pub(super) fn floor_of<'a>(&self, facet: u32, floors: &'a [Floor]) -> &'a Floor {
        &floors[self.facets[facet as usize].floor as usize]
    }

    /// Makes each floor just the part of it that is ground, for another overlay.
    pub(super) fn shrink(&self, floors: &mut [Floor]) {
        for floor in floors.iter_mut() {
            floor.outline.clear();
            floor.blocked.clear();
        }
        for edge in &self.edges {
            floors[self.facets[edge.facet as usize].floor as usize].outline.push(Stroke::new(edge.ends, 0));
        }
    }

    /// Whether an edge is a step, seen from its top.
    pub(super) fn steps_down(&self, edge: &Edge, floors: &[Floor]) -> bool {
        let middle = (edge.ends[0].to_point() + edge.ends[1].to_point()) * 0.5;
        let height = |facet: u32| self.floor_of(facet, floors).plane.height_at(middle);
        matches!(edge.beyond, Beyond::Step(other) if height(other) < height(edge.facet))
    }

    /// Drops the islands that are inside solids. No face comes between two places of one island, so any tells for all.
    pub(super) fn drop_buried(&mut self, floors: &[Floor], faces: &Faces, settings: &Settings) {
        let waist = settings.climb_steps.midpoint(settings.height_steps);
        self.retain_islands(|ground, edges| {
            let mut longest = [edges[0]; VOTES];
            let rank = |edge: &Edge| Reverse((edge.ends[1] - edge.ends[0]).dot(edge.ends[1] - edge.ends[0]));
            for &edge in edges {
                if rank(&edge) < rank(&longest[VOTES - 1]) {
                    longest[VOTES - 1] = edge;
                    longest.lean_sort_by_key(rank);
                }
            }
            let is_buried = |edge: &&Edge| {
                let [start, end] = edge.ends.map(PlanPoint::to_point);
                let inward = Point::Z.cross(end - start) * (0.5 / start.distance(end));
                let foot = ground.floor_of(edge.facet, floors).plane.over((start + end) * 0.5 + inward);
                faces.is_in_solid(foot + Point::Z * waist, 2.0 * settings.height_steps)
            };
            2 * longest.iter().filter(is_buried).count() < VOTES
        });
    }

    /// Drops the islands that are nothing but bridges.
    pub(super) fn drop_stray_bridges(&mut self, floors: &[Floor]) {
        self.retain_islands(|ground, edges| edges.iter().any(|edge| !ground.floor_of(edge.facet, floors).is_bridge()));
    }

    fn retain_islands(&mut self, is_kept: impl Fn(&Self, &[Edge]) -> bool) {
        let mut islands = DisjointSets::new(self.facets.len());
        for edge in &self.edges {
            edge.beyond.facet().into_iter().for_each(|other| _ = islands.join(edge.facet, other));
        }
        let (labels, count) = islands.into_labels();
        let edges = Groups::new(count, self.edges.iter().map(|&edge| (labels[edge.facet as usize], edge)));
        let kept: Vec<_> = edges.iter().map(|edges| !edges.is_empty() && is_kept(self, edges)).collect();
        self.edges.retain(|edge| kept[labels[edge.facet as usize] as usize]);
    }
}
