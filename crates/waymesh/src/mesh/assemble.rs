//! The assembler: every producer hands it polygons, and it pairs their portals and makes the tile.

use hashbrown::HashMap;

use super::tile::{Beyond, Mark, Tile, TileEdge, TileKey, TilePolygon};
use crate::geom::{LatticePoint, PlanPoint};

/// What a producer says of a polygon's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Wall,
    Frontier,
    /// It joins the edge that runs the other way in plan and has the same label, and is a wall if there is none.
    /// Labels keep storeys apart, and let the two sides of a step differ in height.
    Portal(u64),
}

impl Border {
    /// A portal whose label is an unordered pair.
    pub(crate) fn between(a: u32, b: u32) -> Self {
        Self::Portal(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }
}

#[derive(Debug)]
pub(crate) struct Assembler {
    tile: Tile,
    vertex_numbers: HashMap<LatticePoint, u32>,
    unpaired: HashMap<(u64, PlanPoint, PlanPoint), u32>,
}

impl Assembler {
    pub(crate) fn new(key: TileKey, origin: [i64; 3]) -> Self {
        let tile = Tile { key, origin, ..Tile::default() };
        Self { tile, vertex_numbers: HashMap::new(), unpaired: HashMap::new() }
    }

    /// `outline` has each edge's start, counter-clockwise. The triangles must cover the polygon, to within a step.
    pub(crate) fn add_polygon(
        &mut self,
        outline: &[(LatticePoint, Border)],
        triangles: impl IntoIterator<Item = [LatticePoint; 3]>,
        mark: Mark,
    ) {
        let (first_edge, first_triangle) = (self.tile.edges.len() as u32, self.tile.triangles.len() as u32);
        for (index, &(start, border)) in outline.iter().enumerate() {
            let end = outline[(index + 1) % outline.len()].0;
            let beyond = match border {
                Border::Wall => Beyond::Wall,
                Border::Frontier => Beyond::Frontier,
                Border::Portal(label) => self.pair(label, start.plan(), end.plan()),
            };
            let vertex = self.vertex(start);
            self.tile.edges.push(TileEdge { vertex, beyond });
        }
        for triangle in triangles {
            let triangle = triangle.map(|corner| self.vertex(corner));
            self.tile.triangles.push(triangle);
        }
        self.tile.polygons.push(TilePolygon {
            edges: first_edge..self.tile.edges.len() as u32,
            triangles: first_triangle..self.tile.triangles.len() as u32,
            mark,
        });
    }

    /// Finds the twin of the edge that is about to be added, or leaves word for it.
    fn pair(&mut self, label: u64, start: PlanPoint, end: PlanPoint) -> Beyond {
        let edge = self.tile.edges.len() as u32;
        if let Some(twin) = self.unpaired.remove(&(label, end, start)) {
            self.tile.edges[twin as usize].beyond = Beyond::Twin(edge);
            return Beyond::Twin(twin);
        }
        self.unpaired.entry((label, start, end)).or_insert(edge);
        Beyond::Wall
    }

    fn vertex(&mut self, position: LatticePoint) -> u32 {
        *self.vertex_numbers.entry(position).or_insert_with(|| {
            self.tile.vertices.push(position);
            self.tile.vertices.len() as u32 - 1
        })
    }

    pub(crate) fn finish(mut self) -> Tile {
        self.tile.rest_on_lowest_vertex();
        self.tile
    }
}

/// A copy of a tile with only some of its polygons. Portals to the others become walls.
#[cfg(feature = "bake")]
pub(crate) fn subset(tile: &Tile, mut keep: impl FnMut(usize) -> bool) -> Tile {
    let mut assembler = Assembler::new(tile.key, tile.origin);
    for (_, polygon) in tile.polygons.iter().enumerate().filter(|&(index, _)| keep(index)) {
        let border = |edge: u32| match tile.edges[edge as usize].beyond {
            Beyond::Wall => Border::Wall,
            Beyond::Frontier => Border::Frontier,
            Beyond::Twin(twin) => Border::between(edge, twin),
        };
        let outline: Vec<_> = polygon.edges.clone().map(|edge| (tile.start_of(edge), border(edge))).collect();
        assembler.add_polygon(
            &outline,
            polygon.triangles.clone().map(|triangle| tile.triangle(triangle)),
            polygon.mark,
        );
    }
    assembler.finish()
}
