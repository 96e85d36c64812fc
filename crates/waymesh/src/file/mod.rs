//! The `.wm` file, as `docs/file-format.md` describes it. Nothing in one is trusted until it has been validated.

mod bytes;
mod catalog;
mod envelope;
#[cfg(feature = "bake")]
mod job;
mod links;
mod sections;
mod shapes;

use std::sync::Arc;

use bytes::damaged;
pub(crate) use bytes::{Reader, Writer};
pub(crate) use catalog::{read_tile, write_tile};
pub(crate) use envelope::Envelope;
#[cfg(feature = "bake")]
pub(crate) use job::{read_job, write_job};

use crate::edit::Overlay;
use crate::error::{Error, Result};
use crate::mesh::{Layout, LinkedTile, Mesh, Tile, mix};
use crate::path::{PathIndex, Searchable};
use crate::stream::Catalog;

const MESH: Envelope =
    Envelope { magic: *b"WAYMESH\0", version: 1, name: "mesh file", remedy: "copy it or bake it again" };
/// A section's flag: a reader that does not know the tag must not go on.
const REQUIRED: u32 = 1;

const LAYOUT: [u8; 4] = *b"GRID";
const AGENT: [u8; 4] = *b"AGNT";
const INDEX: [u8; 4] = *b"INDX";
const LINKS: [u8; 4] = *b"LINK";
const SHAPES: [u8; 4] = *b"SHAP";
const TILE: [u8; 4] = *b"TILE";

pub(crate) fn is_mesh(bytes: &[u8]) -> bool {
    bytes.starts_with(&MESH.magic)
}

pub(crate) fn write(Searchable { mesh, index, .. }: Searchable<'_>, catalog: &Catalog, overlay: &Overlay) -> Vec<u8> {
    let mut body = Writer::default();
    write_frame(&mut body, &mesh.layout);
    catalog::write(&mut body, catalog);
    for tile in overlay.base_tiles(mesh) {
        write_section(&mut body, TILE, |out| sections::write_tile(out, tile));
    }
    if let shapes @ [_, ..] = &overlay.shapes()[..] {
        write_section(&mut body, SHAPES, |out| shapes::write_shapes(out, shapes));
    }
    if let links @ [_, ..] = &overlay.links.all()[..] {
        write_section(&mut body, LINKS, |out| links::write_links(out, links));
    }
    if let Some(index) = index {
        write_section(&mut body, INDEX, |out| sections::write_index(out, index));
    }
    MESH.seal(&body.0)
}

/// The sections that every file of tiles begins with.
fn write_frame(body: &mut Writer, layout: &Layout) {
    write_section(body, LAYOUT, |out| sections::write_layout(out, layout));
    if let Some(agent) = &layout.agent {
        write_section(body, AGENT, |out| sections::write_agent(out, agent));
    }
}

/// The next section's tag, whether it is required, and its content.
fn read_section<'a>(body: &mut Reader<'a>) -> Result<([u8; 4], bool, Reader<'a>)> {
    let (tag, flags, length) = (body.array()?, body.u32()?, body.u64()?);
    Ok((tag, flags & REQUIRED != 0, Reader(body.bytes(length)?)))
}

fn write_section(out: &mut Writer, tag: [u8; 4], write: impl FnOnce(&mut Writer)) {
    let mut content = Writer::default();
    write(&mut content);
    out.bytes(&tag).u32(if tag == INDEX { 0 } else { REQUIRED }).u64(content.0.len() as u64).bytes(&content.0);
}

fn unseal(bytes: &[u8]) -> Result<&[u8]> {
    if !is_mesh(bytes) {
        return Err(Error::format("this is not a Waymesh mesh; bake a level or import polygons to make one"));
    }
    MESH.unseal(bytes)
}

pub(crate) fn read(bytes: &[u8]) -> Result<(Mesh, Option<PathIndex>, Catalog, Overlay)> {
    let mut body = Reader(unseal(bytes)?);
    let (mut layout, mut agent, mut tiles, mut index) = (None, None, Vec::new(), None);
    let (mut catalog, mut edits, mut links) = (Catalog::default(), Vec::new(), None);
    while !body.0.is_empty() {
        let (tag, is_required, content) = &mut read_section(&mut body)?;
        match *tag {
            LAYOUT => layout = Some(sections::read_layout(content)?),
            AGENT => agent = Some(sections::read_agent(content)?),
            TILE => tiles.push(sections::read_tile(content)?),
            catalog::SETTINGS | catalog::UNLOADED | catalog::SHARE => catalog::read(*tag, content, &mut catalog)?,
            SHAPES => edits.extend(shapes::read_shapes(content)?),
            LINKS => links = Some(Reader(content.0)),
            INDEX => index = Some(Reader(content.0)),
            _ if !*is_required => {}
            _ => return Err(MESH.too_new(format_args!("needs a section of the kind \"{}\"", tag.escape_ascii()))),
        }
    }
    let mut layout = layout.ok_or_else(|| damaged("it does not say where its tiles lie"))?;
    layout.agent = agent;
    let (mut mesh, mut overlay) = (Mesh::empty(layout), Overlay::default());
    mesh.replace_tiles(tiles.into_iter().map(|tile: Tile| (tile.key, Some(Arc::new(tile)))).collect())?;
    catalog::check(&catalog, &mesh)?;
    if !overlay.edit(&mut mesh, &catalog.unloaded, edits.into_iter()).map_err(damaged)?.is_empty() && index.is_some() {
        mesh = mesh.relinked();
    }
    links.map(|mut content| links::read_links(&mut content, &layout, &mut overlay)).transpose()?;
    let index = index.map(|mut content| sections::read_index(&mut content, &mesh)).transpose()?;
    Ok((mesh, index, catalog, overlay))
}

/// A hash of all in a mesh that a walk on it depends on, the same on every platform.
pub(crate) fn stamp(mesh: &Mesh, overlay: &Overlay) -> u64 {
    let mut rest = Writer::default();
    sections::write_layout(&mut rest, &mesh.layout);
    links::write_links(&mut rest, &overlay.links.all());
    let of_tile = |(_, linked): (u32, &LinkedTile)| {
        linked.tile.polygons.iter().map(|polygon| polygon.mark.flags.into()).fold(linked.fingerprint, mix)
    };
    mesh.tiles().map(of_tile).chain(rest.0.into_iter().map(u64::from)).fold(0, mix)
}
