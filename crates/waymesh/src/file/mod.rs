//! The `.wm` file, as `docs/file-format.md` describes it. Nothing in one is trusted until it has been validated.

mod bytes;
mod catalog;
mod envelope;
mod index;
#[cfg(feature = "bake")]
mod job;
#[cfg(feature = "formats")]
pub(crate) mod level;
mod links;
mod path;
mod sections;
mod shapes;

use std::sync::Arc;

use bytes::damaged;
pub(crate) use bytes::{Reader, Writer};
pub(crate) use catalog::{read_tile, write_tile};
pub(crate) use envelope::Envelope;
#[cfg(feature = "bake")]
pub(crate) use job::{read_job, write_job};

use crate::agent::Agent;
use crate::edit::{Overlay, Sieve, Surroundings};
use crate::error::{Error, Result};
use crate::foreign;
use crate::mesh::{Layout, Mesh, Tile, mix};
use crate::path::{PathIndex, Searchable};
use crate::stream::Catalog;

const MESH: Envelope =
    Envelope { magic: *b"WAYMESH\0", version: 1, name: "mesh file", remedy: "copy it or bake it again" };
/// A section's flag: a reader that does not know the tag must not go on.
const REQUIRED: u32 = 1;

const LAYOUT: [u8; 4] = *b"GRID";
const ORIGIN: [u8; 4] = *b"ORIG";
const AGENT: [u8; 4] = *b"AGNT";
const INDEX: [u8; 4] = *b"PIDX";
/// The index of the first release. Only that it is there counts.
const FIRST_INDEX: [u8; 4] = *b"INDX";
const ISLANDS: [u8; 4] = *b"ISLE";
const LINKS: [u8; 4] = *b"LINK";
const LINK_ARCS: [u8; 4] = *b"LARC";
const LINK_FLAGS: [u8; 4] = *b"LFLG";
const SHAPES: [u8; 4] = *b"SHAP";
const TILE: [u8; 4] = *b"TILE";

pub(crate) fn is_mesh(bytes: &[u8]) -> bool {
    bytes.starts_with(&MESH.magic)
}

pub(crate) fn write(
    Searchable { mesh, links: network, index }: Searchable<'_>,
    catalog: &Catalog,
    overlay: &Overlay,
    sieve: Option<&Sieve>,
) -> Vec<u8> {
    let mut body = Writer::default();
    write_preamble(&mut body, &mesh.layout);
    catalog::write(&mut body, catalog);
    if let Some(sieve) = sieve {
        write_section(&mut body, ISLANDS, |out| sections::write_island_rules(out, &sieve.rules));
    }
    for tile in Sieve::stored(sieve, mesh).tiles().map(|(_, linked)| &*linked.tile) {
        write_section(&mut body, TILE, |out| sections::write_tile(out, tile));
    }
    if let shapes @ [_, ..] = &overlay.shapes()[..] {
        write_section(&mut body, SHAPES, |out| shapes::write_shapes(out, shapes));
    }
    if let links @ [_, ..] = &overlay.links.all()[..] {
        write_section(&mut body, LINKS, |out| links::write_links(out, links));
        if links::have_flags(links) {
            write_section(&mut body, LINK_FLAGS, |out| links::write_flags(out, links));
        }
        if links::have_arcs(links) {
            write_section(&mut body, LINK_ARCS, |out| links::write_arcs(out, links));
        }
    }
    if let Some(index) = index {
        let rebuilt = index.rebuilt(mesh, network);
        write_section(&mut body, INDEX, |out| {
            index::write(out, rebuilt.as_ref().unwrap_or(index), stamp(mesh, overlay));
        });
    }
    MESH.seal(&body.0)
}

/// The sections that every file of tiles begins with.
fn write_preamble(body: &mut Writer, layout: &Layout) {
    write_section(body, LAYOUT, |out| sections::write_layout(out, layout));
    if let origin @ [east, north] = layout.grid_origin
        && origin != [0; 2]
    {
        write_section(body, ORIGIN, |out| _ = out.i64(east).i64(north));
    }
    if let Some(agent) = &layout.agent {
        write_section(body, AGENT, |out| sections::write_agent(out, agent));
    }
}

/// The sections that every file of tiles begins with, as far as they have been read.
#[derive(Default)]
struct Preamble {
    layout: Option<Layout>,
    grid_origin: [i64; 2],
    agent: Option<Agent>,
}

impl Preamble {
    fn read(&mut self, tag: [u8; 4], content: &mut Reader<'_>) -> Result<()> {
        match tag {
            LAYOUT => self.layout = Some(sections::read_layout(content)?),
            ORIGIN => self.grid_origin = sections::read_grid_origin(content)?,
            _ => self.agent = Some(sections::read_agent(content)?),
        }
        Ok(())
    }

    fn layout(self) -> Option<Layout> {
        Some(Layout { grid_origin: self.grid_origin, agent: self.agent, ..self.layout? })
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
    let flags = if [INDEX, LINK_ARCS, catalog::SKETCHES].contains(&tag) { 0 } else { REQUIRED };
    out.bytes(&tag).u32(flags).u64(content.0.len() as u64).bytes(&content.0);
}

fn unseal(bytes: &[u8]) -> Result<&[u8]> {
    if !is_mesh(bytes) {
        let error = Error::format("this is not a Waymesh mesh; bake a level or import polygons to make one");
        return Err(foreign::explain(bytes, error));
    }
    MESH.unseal(bytes)
}

pub(crate) struct Content {
    pub mesh: Mesh,
    pub index: Option<PathIndex>,
    pub catalog: Catalog,
    pub overlay: Overlay,
    pub sieve: Option<Sieve>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Content> {
    let mut body = Reader(unseal(bytes)?);
    let (mut preamble, mut tiles, mut index, mut rules) = (Preamble::default(), Vec::new(), None, None);
    let (mut catalog, mut edits, mut links, mut extras) =
        (Catalog::default(), Vec::new(), None, links::Extras::default());
    while !body.0.is_empty() {
        let (tag, is_required, content) = &mut read_section(&mut body)?;
        match *tag {
            LAYOUT | ORIGIN | AGENT => preamble.read(*tag, content)?,
            TILE => tiles.push(sections::read_tile(content)?),
            catalog::SETTINGS | catalog::UNLOADED | catalog::SKETCHES | catalog::SHARE => {
                catalog::read(*tag, content, &mut catalog)?;
            }
            ISLANDS => rules = Some(sections::read_island_rules(content)?),
            SHAPES => edits.extend(shapes::read_shapes(content)?),
            LINKS => links = Some(Reader(content.0)),
            LINK_FLAGS => extras.flags = content.list(Reader::u16)?,
            LINK_ARCS => extras.arcs = content.list(Reader::f64)?,
            INDEX => index = Some(Some(Reader(content.0))),
            FIRST_INDEX => index = Some(None),
            _ if !*is_required => {}
            _ => return Err(MESH.too_new(format_args!("needs a section of the kind \"{}\"", tag.escape_ascii()))),
        }
    }
    let layout = preamble.layout().ok_or_else(|| damaged("it does not say where its tiles lie"))?;
    let (mut mesh, mut overlay) = (Mesh::empty(layout), Overlay::default());
    mesh.replace_tiles(tiles.into_iter().map(|tile: Tile| (tile.key, Some(Arc::new(tile)))).collect())?;
    catalog::check(&catalog, &mesh)?;
    let (mut sieve, unloaded) = (rules.and_then(|rules| Sieve::new(rules, &mesh)), &catalog.unloaded);
    overlay.edit(&mut mesh, unloaded, None, edits.into_iter()).map_err(damaged)?;
    links.map(|mut content| links::read_links(&mut content, &extras, &layout, &mut overlay)).transpose()?;
    if let Some(sieve) = &mut sieve {
        let bases = sieve.sift(Surroundings { unloaded, links: &overlay.links.records() });
        overlay.replace_bases(&mut mesh, bases).map_err(damaged)?;
    }
    let network = &overlay.links.network;
    let index = match index {
        Some(Some(mut content)) => Some(index::read(&mut content, &mesh, network, stamp(&mesh, &overlay))?),
        Some(None) => Some(PathIndex::build(&mesh, network, [])),
        None => None,
    };
    Ok(Content { mesh, index, catalog, overlay, sieve })
}

/// A hash of all in a mesh that a walk on it depends on, the same on every platform.
pub(crate) fn stamp(mesh: &Mesh, overlay: &Overlay) -> u64 {
    let mut rest = Writer::default();
    sections::write_layout(&mut rest, &mesh.layout);
    let links = overlay.links.all();
    links::write_links(&mut rest, &links);
    if links::have_flags(&links) {
        links::write_flags(&mut rest, &links);
    }
    mesh.tiles().map(|(_, linked)| linked.stamp()).chain(rest.0.into_iter().map(u64::from)).fold(0, mix)
}
