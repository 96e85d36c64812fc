//! Marks the portals of a tile that are the only way between two parts of the mesh, so that searches keep out of
//! dead ends (Tarjan, "A note on finding the bridges of a graph", 1974).
//!
//! A depth-first walk ranks the tile's polygons from 1, and rank 0 stands for all other tiles. What lies behind a
//! bridge is then one range of ranks, and a shortest path crosses the bridge only toward the range with its goal.

use super::linked::Ranks;
use super::{HalfEdge, LinkedTile, Mesh, PolygonRef};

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

/// Edges at seams must lead everywhere but have no twin yet.
pub(super) fn mark_bridges(tile: &mut LinkedTile) {
    // Starting at seams puts the other tiles on the near side of every bridge.
    let at_seams = tile
        .edges
        .iter()
        .zip(&tile.edge_polygons)
        .filter(|(edge, _)| edge.twin().is_none() && edge.leads_to == Ranks::ALL);
    let roots: Vec<_> = at_seams.map(|(_, &polygon)| polygon as usize).chain(0..tile.polygons.len()).collect();
    let (mut ranked, mut stack) = (0, Vec::new());
    for root in roots {
        if tile.polygons[root].rank == 0 {
            walk(tile, root, &mut ranked, &mut stack);
        }
    }
}

fn walk(tile: &mut LinkedTile, root: usize, ranked: &mut u32, stack: &mut Vec<Visit>) {
    stack.push(enter(tile, root, None, ranked));
    while let Some(visit) = stack.last_mut() {
        let edge = visit.next_edge;
        if edge == tile.polygons[visit.polygon].edges.end {
            let (least, rank) = (visit.least, tile.polygons[visit.polygon].rank);
            if let Some(entrance) = visit.entrance.filter(|_| least == rank) {
                let behind = Ranks { first: rank, count: *ranked + 1 - rank };
                let way_in = tile.edges[entrance as usize].twin.edge;
                tile.edges[way_in as usize].leads_to = behind;
                tile.edges[entrance as usize].leads_to = behind.complement();
            }
            stack.pop();
            stack.last_mut().into_iter().for_each(|parent| parent.least = parent.least.min(least));
            continue;
        }
        visit.next_edge += 1;
        let half_edge = tile.edges[edge as usize];
        if half_edge.leads_to == Ranks::NONE || visit.entrance == Some(edge) {
            continue;
        }
        let Some(twin) = half_edge.twin() else {
            visit.least = ELSEWHERE;
            continue;
        };
        let neighbour = tile.edge_polygons[twin.edge as usize] as usize;
        match tile.polygons[neighbour].rank {
            0 => stack.push(enter(tile, neighbour, Some(twin.edge), ranked)),
            rank => visit.least = visit.least.min(rank),
        }
    }
}

fn enter(tile: &mut LinkedTile, polygon: usize, entrance: Option<u32>, ranked: &mut u32) -> Visit {
    *ranked += 1;
    tile.polygons[polygon].rank = *ranked;
    Visit { polygon, entrance, next_edge: tile.polygons[polygon].edges.start, least: *ranked }
}
