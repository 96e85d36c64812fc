//! Reads a tile set's bytes. Every count is checked against the bytes that are there before anything is built.

use super::{
    Beyond, Body, Connection, MOST_CORNERS, OUTWARD, Polygon, SET_MAGIC, SET_VERSION, TILE_MAGIC, TILE_VERSION, Tile,
    TileSet, Vertex,
};
use crate::error::{Error, Result};
use crate::formats::fields::{f32s, u16_at, u32_at};

const SET_HEADER_BYTES: usize = 40;
const TILE_HEADER_BYTES: usize = 100;

/// Also true of the kinds of tile set that are refused, so that they get an error of their own.
pub(crate) fn is_tile_set(bytes: &[u8]) -> bool {
    [SET_MAGIC, b"MSET", b"TEST"].iter().any(|magic| bytes.starts_with(*magic))
        && bytes.get(4..8).is_none_or(|version| version.contains(&0))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::format(format!("the Detour tile set is damaged: {cause}; save it again"))
}

pub(super) fn read(mut bytes: &[u8]) -> Result<TileSet> {
    let header = take(&mut bytes, SET_HEADER_BYTES)?;
    if header.starts_with(b"TEST") {
        return Err(Error::format("this is a DetourTileCache, which holds no polygons; save its dtNavMesh instead"));
    }
    if !header.starts_with(SET_MAGIC) || u32_at(header, 4) != SET_VERSION {
        return Err(Error::format("only a little-endian Detour tile set of version 1 can be read"));
    }
    // Nothing says how wide a reference is, but the first tile's data starts right after one and a size.
    let reference_bytes = if bytes.get(8..12) == Some(TILE_MAGIC) { 4 } else { 8 };
    let mut tiles = Vec::new();
    for number in 0..u32_at(header, 8) {
        let size = u32_at(take(&mut bytes, 2 * reference_bytes)?, reference_bytes);
        let tile = take(&mut bytes, size as usize).and_then(read_tile);
        tiles.push(tile.map_err(|error| error.within(format_args!("tile {number}")))?);
    }
    Ok(TileSet { origin: finite(f32s(header, 12))?, tile_size: finite(f32s(header, 24))?, tiles })
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| damaged("it is cut short"))
}

fn finite<const N: usize>(numbers: [f32; N]) -> Result<[f32; N]> {
    Some(numbers).filter(|all| all.iter().all(|one| one.is_finite())).ok_or_else(|| damaged("a number is not finite"))
}

/// Records of one size.
#[derive(Clone, Copy)]
struct Table<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl<'a> Table<'a> {
    fn get(self, index: usize) -> Result<&'a [u8]> {
        self.bytes.chunks_exact(self.size).nth(index).ok_or_else(|| damaged("an index is out of range"))
    }

    fn vertex(self, index: usize) -> Result<Vertex> {
        finite(f32s(self.get(index)?, 0))
    }
}

fn read_tile(mut bytes: &[u8]) -> Result<Tile> {
    let header = take(&mut bytes, TILE_HEADER_BYTES)?;
    if !header.starts_with(TILE_MAGIC) || u32_at(header, 4) != TILE_VERSION {
        return Err(damaged("it is not a tile of version 7"));
    }
    let count = |offset: usize| u32_at(header, offset) as usize;
    // Where each table's count is in the header, and the size of its records. That of a link goes with a reference's.
    let layout = |link: usize| [(28, 12), (24, 32), (32, link), (36, 12), (40, 12), (44, 4), (48, 16), (52, 36)];
    let fits = |tables: &[(usize, usize); 8]| {
        tables.iter().map(|&(offset, size)| count(offset) as u64 * size as u64).sum::<u64>() == bytes.len() as u64
    };
    let layout = [12, 16].map(layout).into_iter().find(fits).ok_or_else(|| {
        damaged("its counts do not add up to its size, or its Detour has other than 6 vertices a polygon")
    })?;
    let [vertices, polygons, _, details, detail_vertices, detail_triangles, _, connections] =
        layout.map(|(offset, size)| Table { bytes: bytes.split_off(..count(offset) * size).unwrap_or_default(), size });

    let ground_count = count(24).saturating_sub(count(52));
    let mut surface = Surface { vertices, detail_vertices, detail_triangles, spare_triangles: count(44) };
    let ground = (0..ground_count).map(|number| surface.polygon(polygons.get(number)?, details.get(number)?));
    let connection = |record: &[u8]| {
        let (polygon, [radius]) = (polygons.get(u16_at(record, 28).into())?, finite(f32s(record, 24))?);
        Ok(Connection {
            ends: [finite(f32s(record, 0))?, finite(f32s(record, 12))?],
            radius,
            is_two_way: record[30] & 1 == 1,
            side: Some(record[31]).filter(|&side| side < 8),
            area: polygon[31] & 63,
            flags: u16_at(polygon, 28),
            id: u32_at(record, 32),
        })
    };
    let [height, radius, climb] = finite(f32s(header, 60))?;
    Ok(Tile {
        place: [8, 12].map(|offset| u32_at(header, offset).cast_signed()),
        body: Body { height, radius, climb },
        polygons: ground.collect::<Result<_>>()?,
        connections: connections.bytes.chunks_exact(connections.size).map(connection).collect::<Result<_>>()?,
    })
}

struct Surface<'a> {
    vertices: Table<'a>,
    detail_vertices: Table<'a>,
    detail_triangles: Table<'a>,
    /// Polygons that shared their triangles could make much of little.
    spare_triangles: usize,
}

impl Surface<'_> {
    fn polygon(&mut self, record: &[u8], detail: &[u8]) -> Result<Polygon> {
        let (corner_count, triangle_count) = (usize::from(record[30]), usize::from(detail[9]));
        if !(3..=MOST_CORNERS).contains(&corner_count) || triangle_count > self.spare_triangles {
            return Err(damaged(format!("a polygon has {corner_count} corners and {triangle_count} triangles")));
        }
        self.spare_triangles -= triangle_count;
        let corner = |place: usize| {
            let beyond = match u16_at(record, 16 + 2 * place) {
                0 => Beyond::Wall,
                side @ OUTWARD.. => Beyond::Side(side as u8 & 7),
                number => Beyond::Polygon(number - 1),
            };
            Ok((self.vertices.vertex(u16_at(record, 4 + 2 * place).into())?, beyond))
        };
        let corners: Vec<_> = (0..corner_count).map(corner).collect::<Result<_>>()?;
        let [first_vertex, first_triangle] = [0, 4].map(|offset| u32_at(detail, offset) as usize);
        let vertex = |index: u8| match usize::from(index).checked_sub(corner_count) {
            None => Ok(corners[usize::from(index)].0),
            Some(own) => self.detail_vertices.vertex(first_vertex.saturating_add(own)),
        };
        let triangle = |number: usize| {
            let indices = self.detail_triangles.get(first_triangle.saturating_add(number))?;
            Ok([vertex(indices[0])?, vertex(indices[1])?, vertex(indices[2])?])
        };
        let detail = (0..triangle_count).map(triangle).collect::<Result<_>>()?;
        Ok(Polygon { corners, area: record[31] & 63, flags: u16_at(record, 28), detail })
    }
}
