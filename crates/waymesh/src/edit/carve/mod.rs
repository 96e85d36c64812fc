//! Cuts holes into a tile and paints it. Obstacles, areas and erosion all come down to this.
//!
//! The polygons that may change are gathered into sheets, and the caller draws rings on each. Rings and outline are
//! snapped to the lattice together, and only then is what stays triangulated and merged into convex polygons. All other
//! polygons are copied. The result depends on the tile and the rings alone, never on an earlier carving.

mod faces;
mod heights;
mod output;
mod sheet;
mod slivers;
mod stencil;

pub(super) use sheet::{Base, Sheet};
#[cfg(feature = "bake")]
pub(crate) use sheet::{Regions, Relief};
pub(super) use stencil::{Effect, Stencil};

use output::Output;
use stencil::Source;

use crate::error::{Error, ErrorKind, Result};
use crate::geom::{HotPixels, triangulate_sound};
use crate::mesh::Tile;

/// Its polygons have the marks of the ground that they were made from.
pub(super) struct Carved {
    pub tile: Tile,
    /// A polygon and a paint that is on it, in order.
    pub painted: Vec<[u32; 2]>,
}

struct Drawing {
    sheet: Sheet,
    stencil: Stencil,
    hot: HotPixels,
}

impl Drawing {
    fn new(sheet: Sheet, mut stencil: Stencil) -> Self {
        stencil.settle();
        let mut spans: Vec<_> = stencil.strokes.iter().map(|stroke| stroke.span).collect();
        spans.dedup();
        Self { sheet, stencil, hot: HotPixels::of(&spans) }
    }
}

/// Carves the polygons that `is_touched` marks. `side` is that of the mesh's tiles, in steps.
pub(super) fn carve(
    base: &Base<'_>,
    side: i32,
    mut is_touched: Vec<bool>,
    mut draw: impl FnMut(&Sheet, &mut Stencil),
) -> Result<Carved> {
    let tile = base.tile;
    let (mut drawings, mut homes) = (Vec::new(), vec![None; is_touched.len()]);
    for polygon in 0..is_touched.len() {
        if is_touched[polygon] {
            let sheet = base.sheet_from(polygon as u32, &mut is_touched);
            let mut stencil = Stencil::of(base, &sheet);
            draw(&sheet, &mut stencil);
            sheet.polygons.iter().for_each(|&member| homes[member as usize] = Some(drawings.len()));
            drawings.push(Drawing::new(sheet, stencil));
        }
    }
    agree_on_portals(base, &mut drawings, &mut homes, &mut is_touched);

    let rims: Vec<_> = drawings.iter().map(|drawing| faces::rim_of(&drawing.stencil, &drawing.hot)).collect();
    let mut output = Output::new(base, side, &rims);
    for (polygon, home) in (0..).zip(homes) {
        match home {
            None => output.copy(polygon),
            Some(home) if drawings[home].sheet.polygons[0] == polygon => {
                let filling = triangulate_sound(&rims[home].ends).ok_or_else(|| {
                    let message =
                        format!("tile {} cannot be carved; move the shape a little, and report this", tile.key);
                    Error::new(ErrorKind::InvalidMesh, message)
                })?;
                output.fill(&drawings[home].sheet, &rims[home], &filling);
            }
            Some(_) => {}
        }
    }
    Ok(output.finish())
}

/// Snapping bends a portal at each hot pixel that it passes, so the other side must have those pixels too. That may
/// bend more of its portals, and may be a polygon that nothing else touches.
fn agree_on_portals(base: &Base<'_>, drawings: &mut Vec<Drawing>, homes: &mut [Option<usize>], none_free: &mut [bool]) {
    let (mut waiting, mut route): (Vec<_>, _) = ((0..drawings.len()).collect(), Vec::new());
    while let Some(number) = waiting.pop() {
        for index in 0..drawings[number].stencil.strokes.len() {
            let stroke = drawings[number].stencil.strokes[index];
            let Source::Opening(edge) = stroke.source else { continue };
            let Some(neighbour) = base.twin(edge).map(|twin| base.owners[twin as usize]) else { continue };
            drawings[number].hot.route(stroke.span, &mut route);
            for &bend in &route[1..route.len() - 1] {
                let other = *homes[neighbour as usize].get_or_insert_with(|| {
                    let sheet = base.sheet_from(neighbour, none_free);
                    let stencil = Stencil::of(base, &sheet);
                    waiting.push(drawings.len());
                    drawings.push(Drawing::new(sheet, stencil));
                    drawings.len() - 1
                });
                if drawings[other].hot.add(bend) && waiting.last() != Some(&other) {
                    waiting.push(other);
                }
            }
        }
    }
}
