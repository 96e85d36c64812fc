//! A tile's job on its way to another process: which bake it is of, its tile, and its triangles.

use super::{Envelope, Reader, Writer};
use crate::error::{Error, Result};
use crate::geom::Point;
use crate::level::{Level, Tag};
use crate::mesh::{Tile, TileKey};
use crate::stream::Source;

const JOB: Envelope = Envelope { magic: *b"WAYMJOB\0", version: 1, name: "tile job", remedy: "make it again" };

/// An empty tile, which names the bake and the key, comes after the triangles.
pub(crate) fn write_job(source: &Source, key: TileKey, excerpt: &Level) -> Vec<u8> {
    let (mut body, triangles) = (Writer::default(), excerpt.triangles().zip(excerpt.tags()).collect::<Vec<_>>());
    body.list(&triangles, |out, (corners, tag)| {
        let out = corners.iter().flat_map(|corner| corner.to_array()).fold(out, Writer::f64);
        out.u8(tag.area).u8(tag.bits())
    });
    body.bytes(&super::write_tile(source, &Tile { key, ..Tile::default() }));
    JOB.seal(&body.0)
}

pub(crate) fn read_job(bytes: &[u8]) -> Result<(Source, TileKey, Level)> {
    if !bytes.starts_with(&JOB.magic) {
        return Err(Error::format("these bytes are not a tile job"));
    }
    let mut body = Reader(JOB.unseal(bytes)?);
    let point = |input: &mut Reader<'_>| {
        let point = Point::new(input.f64()?, input.f64()?, input.f64()?);
        Some(point).filter(|point| point.is_finite()).ok_or_else(|| JOB.damaged("a coordinate is not finite"))
    };
    let triangles = body.list(|input| {
        let (corners, area, marks) = ([point(input)?, point(input)?, point(input)?], input.u8()?, input.u8()?);
        Ok((corners, Tag::from_bits(area, marks)))
    })?;
    let (source, tile) = super::read_tile(body.0)?;
    Ok((source, tile.key, Level::excerpt(triangles)))
}
