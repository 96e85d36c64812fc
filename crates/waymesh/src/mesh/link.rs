//! Derives a mesh from stored tiles: validates them, splits and joins their edges at seams, and labels islands.

use std::ops::Range;
use std::sync::Arc;

use super::linked::{LinkedPolygon, LinkedTriangle, Ranks};
use super::lookup::{TileLookup, TriangleLookup};
use super::seams::{Seam, find_seams};
use super::tile::{Beyond, Tile};
use super::validate::{invalid, validate_tile};
use super::{EdgeRef, HalfEdge, Layout, LinkedTile, Mesh, bridges, corners};
use crate::error::{Error, Result};
use crate::geom::{DisjointSets, LatticeBox, LatticePoint, MAX_SPAN, PlanPoint};
use crate::parallel;

impl Mesh {
    /// Tiles may come in any order. Empty ones are left out.
    pub(crate) fn new(layout: Layout, tiles: Vec<Tile>) -> Result<Self> {
        let mut tiles: Vec<_> = tiles.into_iter().filter(|tile| !tile.polygons.is_empty()).map(Arc::new).collect();
        tiles.sort_by_key(|tile| tile.key);
        if let Some(pair) = tiles.windows(2).find(|pair| pair[0].key == pair[1].key) {
            return Err(invalid(&pair[0], "it is there twice"));
        }
        parallel::map(&tiles, |tile| validate_tile(tile, layout.tile_side)).into_iter().collect::<Result<()>>()?;
        let origin = working_origin(&tiles, &layout)?;

        let seams = find_seams(&tiles, &layout);
        let jobs: Vec<_> = tiles.into_iter().zip(cuts_by_tile(&seams)).zip(0..).collect();
        let (mut tiles, placed): (Vec<_>, Vec<_>) =
            parallel::map(&jobs, |((tile, cuts), slot)| link_tile(tile, *slot, origin, cuts)).into_iter().unzip();
        join_seams(&mut tiles, seams.len(), placed.iter().flatten());

        let mut mesh = Self {
            layout,
            tile_lookup: TileLookup::new(&tiles, layout.tile_side),
            island_count: label_islands(&mut tiles),
            tiles,
            corners: Vec::new(),
            origin: origin.map(|steps| steps as f64).into(),
        };
        corners::find_corners(&mut mesh);
        Ok(mesh)
    }
}

/// The low corner of all tiles, if every vertex is within the lattice's span of it.
fn working_origin(tiles: &[Arc<Tile>], layout: &Layout) -> Result<[i64; 3]> {
    let origin = [0, 1, 2].map(|axis| tiles.iter().map(|tile| tile.origin[axis]).min().unwrap_or(0));
    for tile in tiles {
        let high = LatticeBox::of(tile.vertices.iter().copied()).high;
        if (0..3).any(|axis| tile.origin[axis] - origin[axis] + i64::from(high[axis]) > i64::from(MAX_SPAN)) {
            let limit = f64::from(MAX_SPAN) * layout.frame.step();
            return Err(Error::too_large(format!(
                "the mesh is too large: its tiles lie more than {limit} units apart; make several meshes"
            )));
        }
    }
    Ok(origin)
}

/// One tile's half of a seam.
struct Cut {
    stored_edge: u32,
    stretch: Range<i32>,
    /// Twice the seam's number, plus 1 for its second half.
    half: usize,
}

/// For each slot, and then without end for slots that have no seam.
fn cuts_by_tile(seams: &[Seam]) -> impl Iterator<Item = Vec<Cut>> {
    let mut cuts: Vec<Vec<Cut>> = Vec::new();
    for (number, seam) in seams.iter().enumerate() {
        for (side, edge) in seam.edges.iter().enumerate() {
            cuts.resize_with(cuts.len().max(edge.tile as usize + 1), Vec::new);
            let cut = Cut { stored_edge: edge.edge, stretch: seam.stretch.clone(), half: 2 * number + side };
            cuts[edge.tile as usize].push(cut);
        }
    }
    cuts.iter_mut().for_each(|cuts| cuts.sort_by_key(|cut| (cut.stored_edge, cut.stretch.start)));
    cuts.into_iter().chain(std::iter::repeat_with(Vec::new))
}

/// Returns the tile, and the edge that each half of a seam became. Those edges do not know their twins yet.
fn link_tile(tile: &Arc<Tile>, slot: u32, origin: [i64; 3], cuts: &[Cut]) -> (LinkedTile, Vec<(usize, EdgeRef)>) {
    let offset = LatticePoint::from([0, 1, 2].map(|axis| (tile.origin[axis] - origin[axis]) as i32));
    let mut edges: Vec<HalfEdge> = Vec::with_capacity(tile.edges.len() + cuts.len());
    let (mut polygons, mut placed) = (Vec::with_capacity(tile.polygons.len()), Vec::with_capacity(cuts.len()));
    let mut linked_numbers = Vec::with_capacity(tile.edges.len());
    let mut cuts_left = cuts;
    for polygon in &tile.polygons {
        let first = edges.len() as u32;
        for stored_edge in polygon.edges.clone() {
            linked_numbers.push(edges.len() as u32);
            let own_cuts;
            (own_cuts, cuts_left) =
                cuts_left.split_at(cuts_left.iter().take_while(|c| c.stored_edge == stored_edge).count());
            split_edge(tile.ends(polygon, stored_edge), own_cuts, |start, half| {
                let edge = edges.len() as u32;
                placed.extend(half.map(|half| (half, EdgeRef { tile: slot, edge })));
                let (twin, leads_to) = match tile.edges[stored_edge as usize].beyond {
                    Beyond::Twin(stored_twin) => (EdgeRef { tile: slot, edge: stored_twin }, Ranks::ALL),
                    Beyond::Frontier if half.is_some() => (EdgeRef::FRONTIER, Ranks::ALL),
                    Beyond::Frontier if own_cuts.is_empty() => (EdgeRef::FRONTIER, Ranks::NONE),
                    Beyond::Frontier | Beyond::Wall => (EdgeRef::WALL, Ranks::NONE),
                };
                let start = start + offset.plan();
                edges.push(HalfEdge { start, next: edge + 1, corner: HalfEdge::NO_CORNER, twin, leads_to });
            });
        }
        let end = edges.len();
        edges[end - 1].next = first;
        polygons.push(LinkedPolygon { edges: first..end as u32, island: 0, rank: 0 });
    }
    for edge in edges.iter_mut().filter(|edge| edge.twin.tile == slot) {
        edge.twin.edge = linked_numbers[edge.twin.edge as usize];
    }

    let triangles = link_triangles(tile, offset);
    let mut linked = LinkedTile {
        edges,
        edge_polygons: owners(polygons.iter().map(|polygon| &polygon.edges)),
        polygons,
        first_polygon: 0,
        tile: Arc::clone(tile),
        offset,
        key: tile.key,
        fingerprint: tile.fingerprint(),
        triangle_lookup: TriangleLookup::new(&triangles),
        triangles,
    };
    bridges::mark_bridges(&mut linked);
    (linked, placed)
}

fn link_triangles(tile: &Tile, offset: LatticePoint) -> Vec<LinkedTriangle> {
    let mut triangles = Vec::with_capacity(tile.triangles.len());
    for (stored, polygon) in tile.polygons.iter().zip(0..) {
        let corners = stored.triangles.clone().map(|triangle| tile.triangle(triangle).map(|corner| corner + offset));
        triangles.extend(corners.map(|corners| LinkedTriangle { corners, polygon }));
    }
    triangles
}

/// Gives the start of each piece of an edge in order, with the half of a seam that the piece is, if any.
fn split_edge([start, end]: [PlanPoint; 2], cuts: &[Cut], mut piece: impl FnMut(PlanPoint, Option<usize>)) {
    let at = |along| if start.x == end.x { PlanPoint::new(start.x, along) } else { PlanPoint::new(along, start.y) };
    let mut reached = start;
    for index in 0..cuts.len() {
        let cut = &cuts[if start < end { index } else { cuts.len() - 1 - index }];
        let (low, high) = (at(cut.stretch.start), at(cut.stretch.end));
        let (from, to) = if start < end { (low, high) } else { (high, low) };
        if from != reached {
            piece(reached, None);
        }
        piece(from, Some(cut.half));
        reached = to;
    }
    if reached != end {
        piece(reached, None);
    }
}

/// For each number in consecutive ranges, which range it is in.
fn owners<'a>(ranges: impl Iterator<Item = &'a Range<u32>>) -> Vec<u32> {
    ranges.zip(0..).flat_map(|(range, owner)| std::iter::repeat_n(owner, range.len())).collect()
}

fn join_seams<'a>(tiles: &mut [LinkedTile], seam_count: usize, placed: impl Iterator<Item = &'a (usize, EdgeRef)>) {
    let mut halves = vec![EdgeRef::WALL; 2 * seam_count];
    placed.for_each(|&(half, edge)| halves[half] = edge);
    for (half, edge) in halves.iter().enumerate() {
        tiles[edge.tile as usize].edges[edge.edge as usize].twin = halves[half ^ 1];
    }
}

/// Numbers the polygons, and gives each its island. Returns how many islands there are.
fn label_islands(tiles: &mut [LinkedTile]) -> usize {
    let mut polygon_count = 0;
    for linked in tiles.iter_mut() {
        linked.first_polygon = polygon_count;
        polygon_count += linked.polygons.len() as u32;
    }
    let mut islands = DisjointSets::new(polygon_count as usize);
    for linked in tiles.iter() {
        for (edge, polygon) in linked.edges.iter().zip(&linked.edge_polygons) {
            if let Some(twin) = edge.twin() {
                let other = &tiles[twin.tile as usize];
                islands.join(
                    linked.first_polygon + polygon,
                    other.first_polygon + other.edge_polygons[twin.edge as usize],
                );
            }
        }
    }
    let (labels, count) = islands.into_labels();
    for (polygon, label) in tiles.iter_mut().flat_map(|linked| &mut linked.polygons).zip(labels) {
        polygon.island = label;
    }
    count
}
