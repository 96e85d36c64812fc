//! Marks the portals of a tile that are the only way between two parts of the mesh, so that searches keep out of
//! dead ends (Tarjan, "A note on finding the bridges of a graph", 1974).
//!
//! A depth-first walk ranks the tile's polygons from 1, and rank 0 stands for all other tiles. What lies behind a
//! bridge is then one range of ranks, and a shortest path crosses the bridge only toward the range with its goal.

use super::linked::{LinkedPolygon, Ranks};
use super::{HalfEdge, Mesh, PolygonRef};

/// The rank of every polygon in another tile.
const ELSEWHERE: u32 = 0;

/// The polygon that a search is heading for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Destination {
    tile: u32,
    rank: u32,
}

impl Destination {
    /// Whether a shortest path to it may cross this edge of this tile.
    #[inline]
    pub(crate) fn lies_beyond(self, tile: u32, edge: &HalfEdge) -> bool {
        edge.leads_to.contains(if tile == self.tile { self.rank } else { ELSEWHERE })
    }
}

impl Mesh {
    pub(crate) fn destination(&self, polygon: PolygonRef) -> Destination {
        Destination { tile: polygon.tile, rank: self.tile(polygon.tile).polygons[polygon.polygon as usize].rank }
    }
}

struct Visit {
    polygon: usize,
    /// The polygon's edge through which the walk came.
    entrance: Option<u32>,
    next_edge: u32,
    /// The least rank that can be reached from here without going back through the entrance.
    least: u32,
}

struct Walk<'a> {
    edges: &'a mut [HalfEdge],
    edge_polygons: &'a [u32],
    polygons: &'a mut [LinkedPolygon],
    ranked: u32,
    part_count: u32,
    stack: Vec<Visit>,
}

/// Edges at seams must lead everywhere but have no twin yet. Each walk covers one part of the tile, so this numbers
/// the parts too, and returns how many there are.
pub(super) fn mark_bridges(edges: &mut [HalfEdge], edge_polygons: &[u32], polygons: &mut [LinkedPolygon]) -> usize {
    // Starting at seams puts the other tiles on the near side of every bridge.
    let at_seams =
        edges.iter().zip(edge_polygons).filter(|(edge, _)| edge.twin().is_none() && edge.leads_to == Ranks::ALL);
    let mut roots = Vec::with_capacity(edges.len() / 2 + polygons.len());
    roots.extend(at_seams.map(|(_, &polygon)| polygon as usize));
    roots.extend(0..polygons.len());
    let stack = Vec::with_capacity(polygons.len());
    let mut walk = Walk { edges, edge_polygons, polygons, ranked: 0, part_count: 0, stack };
    for root in roots {
        if walk.polygons[root].rank == 0 {
            walk.enter(root, None);
            walk.finish_part();
        }
    }
    walk.part_count as usize
}

impl Walk<'_> {
    fn finish_part(&mut self) {
        while let Some(visit) = self.stack.last_mut() {
            let edge = visit.next_edge;
            if edge == self.polygons[visit.polygon].edges.end {
                let (least, rank) = (visit.least, self.polygons[visit.polygon].rank);
                if let Some(entrance) = visit.entrance.filter(|_| least == rank) {
                    let behind = Ranks { first: rank, count: self.ranked + 1 - rank };
                    let way_in = self.edges[entrance as usize].twin.edge;
                    self.edges[way_in as usize].leads_to = behind;
                    self.edges[entrance as usize].leads_to = behind.complement();
                }
                self.stack.pop();
                self.stack.last_mut().into_iter().for_each(|parent| parent.least = parent.least.min(least));
                continue;
            }
            visit.next_edge += 1;
            let half_edge = self.edges[edge as usize];
            if half_edge.leads_to == Ranks::NONE || visit.entrance == Some(edge) {
                continue;
            }
            let Some(twin) = half_edge.twin() else {
                visit.least = ELSEWHERE;
                continue;
            };
            let neighbour = self.edge_polygons[twin.edge as usize] as usize;
            match self.polygons[neighbour].rank {
                0 => self.enter(neighbour, Some(twin.edge)),
                rank => visit.least = visit.least.min(rank),
            }
        }
        self.part_count += 1;
    }

    fn enter(&mut self, polygon: usize, entrance: Option<u32>) {
        self.ranked += 1;
        let linked = &mut self.polygons[polygon];
        (linked.rank, linked.part) = (self.ranked, self.part_count);
        self.stack.push(Visit { polygon, entrance, next_edge: linked.edges.start, least: self.ranked });
    }
}
