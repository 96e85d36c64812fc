//! Detour's tile sets, as RecastDemo, habitat-sim and recast4j save them.
//!
//! `read` and `write` go between bytes and a [`TileSet`]. `import` and `export` go between that and a mesh.

mod connections;
mod export;
mod import;
mod lattice;
mod patch;
mod read;
mod seams;
mod tree;
mod write;

pub(crate) use connections::Imported;
pub(crate) use export::export;
pub(crate) use import::import;
pub(crate) use read::{is_bare_tile, is_tile_cache, is_tile_set};

const SET_MAGIC: &[u8; 4] = b"TESM";
const SET_VERSION: u32 = 1;
const TILE_MAGIC: &[u8; 4] = b"VAND";
const TILE_VERSION: u32 = 7;

/// Of one polygon, in Detour as it is usually built.
const MOST_CORNERS: usize = 6;

/// Marks an edge's neighbour as being in another tile.
const OUTWARD: u16 = 0x8000;

/// Detour passes no polygon that has no flag, so an export gives those one that nothing else has. It notes which in
/// each tile's user id, below these bits, and an import takes it off again.
const STAND_IN_NOTE: u32 = u32::from_be_bytes(*b"WM\0\0");

/// The step in x and in z to the tile at each of the sides that Detour numbers.
const SIDES: [[i64; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// With y up.
type Vertex = [f32; 3];

struct TileSet {
    origin: Vertex,
    /// Along x and along z.
    tile_size: [f32; 2],
    tiles: Vec<Tile>,
}

struct Tile {
    /// In tiles from the origin, along x and along z.
    place: [i32; 2],
    body: Body,
    /// The flag that stands for having none, or 0.
    stand_in: u16,
    polygons: Vec<Polygon>,
    connections: Vec<Connection>,
}

/// What a tile says of its agent.
#[derive(Clone, Copy)]
struct Body {
    height: f32,
    radius: f32,
    climb: f32,
}

struct Polygon {
    /// Counter-clockwise from above, each with what lies beyond the edge that starts there.
    corners: Vec<(Vertex, Beyond)>,
    area: u8,
    flags: u16,
    detail: Vec<[Vertex; 3]>,
}

#[derive(Clone, Copy)]
enum Beyond {
    Wall,
    /// This polygon of the same tile.
    Polygon(u16),
    /// The tile at this one of the [`SIDES`].
    Side(u8),
}

/// An off-mesh connection, in the tile of its start.
struct Connection {
    ends: [Vertex; 2],
    radius: f32,
    is_two_way: bool,
    /// The one of the [`SIDES`] at which it ends, if it leaves its tile.
    side: Option<u8>,
    area: u8,
    flags: u16,
    id: u32,
}
