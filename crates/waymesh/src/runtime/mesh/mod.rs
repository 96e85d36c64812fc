//! The runtime mesh: stored tiles, and the layer that is derived from them to make one surface.
//!
//! Nothing derived is ever saved. That includes the working origin, from which all positions here are measured so
//! that they fit 32 bits. Slots and the numbers of corners, edges and polygons depend on the order in which tiles and
//! patches came and went, so no result may depend on them.

mod assemble;
mod bridges;
mod changes;
mod convex;
mod corner;
mod corners;
mod directory;
mod flatten;
mod handle;
mod islands;
mod layout;
mod live;
mod lookup;
mod mark_counts;
mod parts;
mod patch;
mod patching;
mod pool;
mod replace;
mod seams;
mod sewing;
mod stitch;
mod tile;
mod triangles;
mod validate;

use std::sync::Arc;

pub(crate) use assemble::{Assembler, Border, subset};
pub(crate) use bridges::Destination;
pub(crate) use changes::{Changes, add_place};
pub(crate) use convex::merge_convex;
pub(crate) use corner::{Bend, Corner};
pub use handle::PolygonId;
pub(crate) use live::{EdgeRef, HalfEdge, LiveTile, PolygonRef, Source};
pub(crate) use lookup::TriangleRef;
pub(crate) use patch::{Patch, PatchChange, PatchKey};
pub(crate) use replace::TileChange;
pub(crate) use seams::Side;
#[cfg(feature = "formats")]
pub(crate) use seams::least_seam_reach;
pub use tile::TileKey;
pub(crate) use tile::{Beyond, Mark, Tile, TileEdge, TilePolygon, is_along_border, mix};
pub(crate) use validate::add_up_to;

use crate::base::geom::{PlanPoint, Point, Triangle, round};
use crate::base::shared::SharedList;
pub(crate) use layout::Layout;

/// Twice the area, in square steps, between a point and each side of a triangle, above which no rounding puts it in another.
const SURELY_INSIDE: f64 = 1024.0;

/// A clone shares nearly all of its memory.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub layout: Layout,
    /// By slot. A tile keeps its slot for as long as it is loaded.
    tiles: SharedList<LiveTile, 16>,
    directory: Arc<directory::Directory>,
    /// By number. After a change, some may be out of use.
    pub corners: SharedList<Corner, 128>,
    spare_corners: Vec<u32>,
    islands: Labels,
    mark_counts: mark_counts::MarkCounts,
    polygon_count: usize,
    /// Every polygon's number is below this.
    number_count: u32,
    /// How many of those the tiles need.
    needed_numbers: usize,
    /// In steps from the world's zero.
    origin: Point,
}

impl Mesh {
    /// A point of the level, in steps from the working origin.
    #[inline]
    pub(crate) fn to_working(&self, point: Point) -> Point {
        self.layout.frame.to_steps(point) - self.origin
    }

    /// The working origin, in steps from the world's zero.
    #[inline]
    pub(crate) fn origin(&self) -> Point {
        self.origin
    }

    #[inline]
    pub(crate) fn to_level(&self, working: Point) -> Point {
        self.layout.frame.to_level(working + self.origin)
    }

    #[inline]
    pub(crate) fn tile(&self, slot: u32) -> &LiveTile {
        &self.tiles[slot as usize]
    }

    /// Each loaded tile with its slot, in the order of their keys. Some may be empty.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (u32, &LiveTile)> + Clone {
        self.directory.order.iter().map(|&slot| (slot, self.tile(slot)))
    }

    /// The tiles that another mesh does not have just so.
    pub(crate) fn tiles_unlike<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a LiveTile> {
        let differs = |live: &&LiveTile| other.slot_of(live.key).is_none_or(|slot| !other.tile(slot).is_like(live));
        self.tiles().map(|(_, live)| live).filter(differs)
    }

    /// How many tiles are loaded, empty ones included.
    pub(crate) fn tile_count(&self) -> usize {
        self.directory.order.len()
    }

    #[inline]
    pub(crate) fn slot_of(&self, key: TileKey) -> Option<u32> {
        self.directory.slot_of(key)
    }

    #[inline]
    pub(crate) fn edge(&self, edge: EdgeRef) -> &HalfEdge {
        &self.tile(edge.tile).edges[edge.edge as usize]
    }

    #[inline]
    pub(crate) fn next(&self, edge: EdgeRef) -> EdgeRef {
        EdgeRef { edge: self.edge(edge).next, ..edge }
    }

    #[inline]
    pub(crate) fn twin(&self, edge: EdgeRef) -> Option<EdgeRef> {
        self.edge(edge).twin()
    }

    #[inline]
    pub(crate) fn ends(&self, edge: EdgeRef) -> [PlanPoint; 2] {
        [self.edge(edge).start, self.edge(self.next(edge)).start]
    }

    #[inline]
    pub(crate) fn polygon_of(&self, edge: EdgeRef) -> PolygonRef {
        PolygonRef { tile: edge.tile, polygon: self.tile(edge.tile).edge_polygons[edge.edge as usize] }
    }

    /// How many edges of its polygon come before it.
    #[inline]
    pub(crate) fn place_in_polygon(&self, edge: EdgeRef) -> usize {
        (edge.edge - self.tile(edge.tile).polygons[self.polygon_of(edge).polygon as usize].edges.start) as usize
    }

    /// A polygon's edges, for loops that are too hot to look each one up.
    #[inline]
    pub(crate) fn outline_of(&self, polygon: PolygonRef) -> &[HalfEdge] {
        let live = self.tile(polygon.tile);
        let edges = &live.polygons[polygon.polygon as usize].edges;
        &live.edges[edges.start as usize..edges.end as usize]
    }

    #[inline]
    pub(crate) fn edges_of(&self, polygon: PolygonRef) -> impl Iterator<Item = EdgeRef> + Clone + use<> {
        let edges = self.tile(polygon.tile).polygons[polygon.polygon as usize].edges.clone();
        edges.map(move |edge| EdgeRef { tile: polygon.tile, edge })
    }

    /// The edges of a tile's polygons, in the mesh's order.
    pub(crate) fn edges_in(&self, tile: u32) -> impl Iterator<Item = EdgeRef> {
        self.tile(tile).polygons_in_order().flat_map(move |polygon| self.edges_of(PolygonRef { tile, polygon }))
    }

    /// A polygon's place in the mesh's order, which no history of changes affects.
    #[inline]
    pub(crate) fn place_of(&self, polygon: PolygonRef) -> patch::Place {
        let live = self.tile(polygon.tile);
        let (patch, index) = live.place_of(polygon.polygon);
        (live.key, patch, index)
    }

    /// A polygon's area, seen from above.
    pub(crate) fn square_steps(&self, polygon: PolygonRef) -> f64 {
        let source = self.tile(polygon.tile).source_of(polygon.polygon);
        source.tile.square_steps(source.polygon)
    }

    /// Whether a number of a loaded tile is that of a polygon at present.
    pub(crate) fn has(&self, polygon: PolygonRef) -> bool {
        self.tile(polygon.tile).polygons.get(polygon.polygon as usize).is_some_and(live::LivePolygon::is_present)
    }

    /// Each mark that any polygon has, once.
    pub(crate) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.mark_counts.marks()
    }

    pub(crate) fn polygon_count(&self) -> usize {
        self.polygon_count
    }

    /// The length of a table that has room for every polygon's number.
    pub(crate) fn number_count(&self) -> usize {
        self.number_count as usize
    }

    /// A number that no other polygon of the mesh has.
    #[inline]
    pub(crate) fn number_of(&self, polygon: PolygonRef) -> u32 {
        self.tile(polygon.tile).numbers.start + polygon.polygon
    }

    #[inline]
    pub(crate) fn mark(&self, polygon: PolygonRef) -> Mark {
        self.tile(polygon.tile).polygons[polygon.polygon as usize].mark
    }

    pub(crate) fn polygons(&self) -> impl Iterator<Item = PolygonRef> {
        self.tiles().flat_map(|(tile, live)| live.polygons_in_order().map(move |polygon| PolygonRef { tile, polygon }))
    }

    /// A polygon's height triangles, in working coordinates.
    pub(crate) fn triangles_of(&self, polygon: PolygonRef) -> impl Iterator<Item = Triangle> + Clone {
        let live = self.tile(polygon.tile);
        live.polygons[polygon.polygon as usize].triangles.clone().map(|triangle| live.triangle(triangle))
    }

    /// The point of a polygon's surface that lies over or under a point, which should be in or beside the polygon.
    pub(crate) fn lift(&self, polygon: PolygonRef, point: Point) -> Point {
        match self.triangles_of(polygon).find(|triangle| triangle.covers(point)) {
            Some(triangle) => Point { z: triangle.height_at(point), ..point },
            None => self.lift_from_beside(polygon, point),
        }
    }

    /// The same for a point that moves. `guess` is any number, and becomes the place in the polygon of the triangle that is
    /// under the point. No result depends on it.
    #[inline]
    pub(crate) fn lift_again(&self, polygon: PolygonRef, point: Point, guess: &mut u32) -> Point {
        let live = self.tile(polygon.tile);
        let guessed = live.polygons[polygon.polygon as usize].triangles.clone().nth(*guess as usize);
        let is_within = |triangle: &Triangle| triangle.insides(point).iter().all(|&inside| inside > SURELY_INSIDE);
        let search = || {
            let (triangle, place) = self.triangles_of(polygon).zip(0..).find(|(triangle, _)| triangle.covers(point))?;
            *guess = place;
            Some(triangle)
        };
        match guessed.map(|triangle| live.triangle(triangle)).filter(is_within).or_else(search) {
            Some(triangle) => Point { z: triangle.height_at(point), ..point },
            None => self.lift_from_beside(polygon, point),
        }
    }

    /// The height of the ground where an edge starts.
    pub(crate) fn height_at(&self, edge: EdgeRef) -> i32 {
        let (polygon, point) = (self.polygon_of(edge), self.edge(edge).start);
        let Source { tile, polygon: own, offset } = self.tile(edge.tile).source_of(polygon.polygon);
        // Seams only ever add edges, so the source's is seldom far before this one's place.
        let mut vertices =
            own.edges.clone().take(self.place_in_polygon(edge) + 1).rev().map(|own| tile.start_of(own) + offset);
        vertices
            .find(|vertex| vertex.plan() == point)
            .map_or_else(|| round(self.lift(polygon, point.to_point()).z), |own| own.z)
    }

    /// Takes the height of the nearest point, because the plane of a sliver is far off just beside it.
    fn lift_from_beside(&self, polygon: PolygonRef, point: Point) -> Point {
        let (mut least, mut height) = (f64::INFINITY, point.z);
        for triangle in self.triangles_of(polygon) {
            let Some(near) = triangle.nearest_in_plan(point, least) else { continue };
            let gap = (near - point).flat();
            if gap.dot(gap) < least {
                (least, height) = (gap.dot(gap), near.z);
            }
        }
        Point { z: height, ..point }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// How many have been given out.
    issued: u32,
    /// Those whose islands have gone, in order.
    spare: Vec<u32>,
}
