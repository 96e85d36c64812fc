//! Derives one linked tile from a stored one: first its surface, and then, once its seams are known, its edges.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::linked::{LinkedPolygon, LinkedTriangle, Ranks};
use super::lookup::TriangleLookup;
use super::seams::{Cut, Profiles, Seams, Side};
use super::tile::{Beyond, Tile};
use super::{EdgeRef, HalfEdge, LinkedTile, bridges};
use crate::geom::{LatticeBox, LatticePoint, PlanPoint};

/// Cloning it allocates nothing, as making a default one would.
static BLANK: LazyLock<LinkedTile> = LazyLock::new(LinkedTile::default);

impl LinkedTile {
    /// All that does not depend on the neighbours. It has no edges or polygons yet.
    pub(super) fn surface_of(tile: &Arc<Tile>, origin: [i64; 3]) -> Self {
        let offset = offset_of(tile, origin);
        let triangles = link_triangles(tile, offset);
        Self {
            tile: Arc::clone(tile),
            offset,
            bounds: LatticeBox::of(tile.vertices.iter().map(|&vertex| vertex + offset)),
            key: tile.key,
            fingerprint: tile.fingerprint(),
            triangle_lookup: TriangleLookup::new(&triangles),
            triangles,
            profiles: Arc::new(Profiles::of(tile)),
            ..BLANK.clone()
        }
    }

    pub(super) fn is_surface_of(&self, tile: &Arc<Tile>, origin: [i64; 3]) -> bool {
        Arc::ptr_eq(&self.tile, tile) && self.offset == offset_of(tile, origin)
    }

    /// The same surface with its edges split at these seams. They know no twin across one, and no corner, yet.
    pub(super) fn with_seams(&self, slot: u32, mut seams: Seams) -> Self {
        let tile = &*self.tile;
        let mut order: Vec<_> = (0..seams.cuts.len()).collect();
        order.sort_unstable_by_key(|&cut| (seams.cuts[cut].stored_edge, seams.cuts[cut].stretch.start));
        seams.edges.resize(order.len(), 0);

        let mut edges: Vec<HalfEdge> = Vec::with_capacity(tile.edges.len() + order.len());
        let mut polygons = Vec::with_capacity(tile.polygons.len());
        let mut linked_numbers = Vec::with_capacity(tile.edges.len());
        let mut cuts_left = &order[..];
        for polygon in &tile.polygons {
            let first = edges.len() as u32;
            for stored_edge in polygon.edges.clone() {
                linked_numbers.push(edges.len() as u32);
                let own_count = cuts_left.iter().take_while(|&&cut| seams.cuts[cut].stored_edge == stored_edge).count();
                let (own_cuts, ends);
                ((own_cuts, cuts_left), ends) = (cuts_left.split_at(own_count), tile.ends(polygon, stored_edge));
                split_edge(ends, own_cuts, &seams.cuts, |start, cut| {
                    let edge = edges.len() as u32;
                    cut.into_iter().for_each(|cut| seams.edges[cut] = edge);
                    let (twin, leads_to) = match tile.edges[stored_edge as usize].beyond {
                        Beyond::Twin(stored_twin) => (EdgeRef { tile: slot, edge: stored_twin }, Ranks::ALL),
                        Beyond::Frontier if cut.is_some() => (EdgeRef::FRONTIER, Ranks::ALL),
                        Beyond::Frontier if !seams.has_neighbour[Side::of(ends) as usize] => {
                            (EdgeRef::FRONTIER, Ranks::NONE)
                        }
                        Beyond::Frontier | Beyond::Wall => (EdgeRef::WALL, Ranks::NONE),
                    };
                    let start = start + self.offset.plan();
                    edges.push(HalfEdge { start, next: edge + 1, corner: HalfEdge::NO_CORNER, twin, leads_to });
                });
            }
            let end = edges.len();
            edges[end - 1].next = first;
            polygons.push(LinkedPolygon { edges: first..end as u32, part: 0, rank: 0 });
        }
        for edge in edges.iter_mut().filter(|edge| edge.twin.tile == slot) {
            edge.twin.edge = linked_numbers[edge.twin.edge as usize];
        }

        let edge_polygons = owners(polygons.iter().map(|polygon| &polygon.edges), edges.len());
        let part_count = bridges::mark_bridges(&mut edges, &edge_polygons, &mut polygons);
        Self {
            edges: edges.into(),
            edge_polygons: edge_polygons.into(),
            polygons: polygons.into(),
            islands: std::iter::repeat_n(0, part_count).collect(),
            seams: Arc::new(seams),
            ..self.clone()
        }
    }
}

fn offset_of(tile: &Tile, origin: [i64; 3]) -> LatticePoint {
    [0, 1, 2].map(|axis| (tile.origin[axis] - origin[axis]) as i32).into()
}

fn link_triangles(tile: &Tile, offset: LatticePoint) -> Arc<[LinkedTriangle]> {
    let mut polygon = 0;
    let link = |triangle: u32| {
        polygon += u32::from(triangle == tile.polygons[polygon as usize].triangles.end);
        let [a, b, c] = tile.triangle(triangle);
        LinkedTriangle { corners: [a + offset, b + offset, c + offset], polygon }
    };
    (0..tile.triangles.len() as u32).map(link).collect()
}

/// Gives the start of each piece of an edge in order, with the number of the cut that the piece is, if any.
fn split_edge(
    [start, end]: [PlanPoint; 2],
    own_cuts: &[usize],
    cuts: &[Cut],
    mut piece: impl FnMut(PlanPoint, Option<usize>),
) {
    let at = |along| if start.x == end.x { PlanPoint::new(start.x, along) } else { PlanPoint::new(along, start.y) };
    let mut reached = start;
    for index in 0..own_cuts.len() {
        let cut = own_cuts[if start < end { index } else { own_cuts.len() - 1 - index }];
        let (low, high) = (at(cuts[cut].stretch.start), at(cuts[cut].stretch.end));
        let (from, to) = if start < end { (low, high) } else { (high, low) };
        if from != reached {
            piece(reached, None);
        }
        piece(from, Some(cut));
        reached = to;
    }
    if reached != end {
        piece(reached, None);
    }
}

/// For each of the numbers in consecutive ranges, which range it is in.
fn owners<'a>(ranges: impl Iterator<Item = &'a Range<u32>>, count: usize) -> Vec<u32> {
    let mut owners = Vec::with_capacity(count);
    ranges.zip(0..).for_each(|(range, owner)| owners.resize(range.end as usize, owner));
    owners
}
