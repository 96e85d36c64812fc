//! Finds where the frontiers of neighbouring tiles meet.
//!
//! Two frontiers are joined over the stretch that they share in plan if their heights agree all along it. The result
//! depends on the two tiles alone, so the order in which tiles arrive does not matter.

use std::ops::Range;
use std::sync::Arc;

use super::tile::{Beyond, Tile, TileKey};
use super::{EdgeRef, Layout};

/// A stretch of border over which two stored edges are each other's twin.
#[derive(Clone, Debug)]
pub(super) struct Seam {
    /// The edge of the western or southern tile, then that of the other. These number stored edges, not linked ones.
    pub edges: [EdgeRef; 2],
    /// In steps along the border, which both tiles count alike.
    pub stretch: Range<i32>,
}

/// A frontier edge with its heights: the distance along the border and the height in the world, in steps.
struct Profile {
    edge: u32,
    points: Vec<(i32, i64)>,
}

impl Profile {
    fn stretch(&self) -> Range<i32> {
        self.points[0].0..self.points[self.points.len() - 1].0
    }

    fn height_at(&self, along: i32) -> f64 {
        let after = self.points.partition_point(|point| point.0 < along).clamp(1, self.points.len() - 1);
        let ((from, low), (to, high)) = (self.points[after - 1], self.points[after]);
        low as f64 + (high - low) as f64 * f64::from(along - from) / f64::from(to - from)
    }

    /// The greatest difference in height over a stretch that both profiles cover.
    fn mismatch(&self, other: &Self, stretch: &Range<i32>) -> f64 {
        let bends = self.points.iter().chain(&other.points).map(|point| point.0.clamp(stretch.start, stretch.end));
        bends.map(|along| (self.height_at(along) - other.height_at(along)).abs()).fold(0.0, f64::max)
    }
}

/// `tiles` are in the order of their keys.
pub(super) fn find_seams(tiles: &[Arc<Tile>], layout: &Layout) -> Vec<Seam> {
    let mut seams = Vec::new();
    for (slot, tile) in tiles.iter().enumerate() {
        let TileKey { east, north } = tile.key;
        for (axis, key) in [TileKey { east: east + 1, north }, TileKey { east, north: north + 1 }].iter().enumerate() {
            let Ok(other) = tiles.binary_search_by_key(key, |tile| tile.key) else { continue };
            let sides = [profiles(tile, axis, layout.tile_side), profiles(&tiles[other], axis, 0)];
            join(&sides, [slot as u32, other as u32], layout.seam_reach.into(), &mut seams);
        }
    }
    seams
}

/// The tile's frontiers on the line where the coordinate of this axis is `border`.
fn profiles(tile: &Tile, axis: usize, border: i32) -> Vec<Profile> {
    let mut profiles = Vec::new();
    for polygon in &tile.polygons {
        for edge in polygon.edges.clone().filter(|&edge| tile.edges[edge as usize].beyond == Beyond::Frontier) {
            let ends = [edge, polygon.edge_after(edge)].map(|edge| tile.start_of(edge).to_array());
            if ends.iter().any(|end| end[axis] != border) {
                continue;
            }
            let (from, to) = (ends[0][1 - axis], ends[1][1 - axis]);
            let corners = polygon.triangles.clone().flat_map(|triangle| tile.triangle(triangle));
            let mut points: Vec<_> = (corners.map(|corner| corner.to_array()).chain(ends))
                .filter(|point| point[axis] == border && (from.min(to)..=from.max(to)).contains(&point[1 - axis]))
                .map(|point| (point[1 - axis], tile.origin[2] + i64::from(point[2])))
                .collect();
            points.sort_unstable();
            points.dedup_by_key(|point| point.0);
            profiles.push(Profile { edge, points });
        }
    }
    profiles
}

/// Takes the closest matches first, and gives no stretch of an edge two twins.
fn join([near, far]: &[Vec<Profile>; 2], slots: [u32; 2], reach: f64, seams: &mut Vec<Seam>) {
    let mut candidates = Vec::new();
    for (a, b) in near.iter().flat_map(|a| far.iter().map(move |b| (a, b))) {
        let stretch = overlap(&a.stretch(), &b.stretch());
        if stretch.is_empty() {
            continue;
        }
        if a.mismatch(b, &stretch) <= reach {
            // The ends of a stretch may each lean toward a step, so its middle tells best which storey it is on.
            let middle = stretch.start.midpoint(stretch.end);
            let edges = [EdgeRef { tile: slots[0], edge: a.edge }, EdgeRef { tile: slots[1], edge: b.edge }];
            candidates.push(((a.height_at(middle) - b.height_at(middle)).abs(), Seam { edges, stretch }));
        }
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let first = seams.len();
    for (_, seam) in candidates {
        let clashes = |taken: &Seam| {
            (taken.edges[0] == seam.edges[0] || taken.edges[1] == seam.edges[1])
                && !overlap(&taken.stretch, &seam.stretch).is_empty()
        };
        if !seams[first..].iter().any(clashes) {
            seams.push(seam);
        }
    }
}

fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}
