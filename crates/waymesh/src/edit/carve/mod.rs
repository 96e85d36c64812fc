//! Cuts holes into a tile and paints it. Obstacles, areas and erosion all come down to this.
//!
//! The polygons that may change are gathered into sheets, and the caller draws rings on each. Rings and outline are
//! snapped to the lattice together, and only then is what stays triangulated and merged into convex polygons. All other
//! polygons are copied. The result depends on the tile and the rings alone, never on an earlier carving.

mod faces;
mod heights;
mod sheet;
mod stencil;

pub(super) use sheet::{Base, Sheet};
pub(super) use stencil::{Effect, Stencil};

use faces::{Neighbour, Rim};
use heights::Heights;
use stencil::Source;

use crate::build::merge_convex;
use crate::error::{Error, ErrorKind, Result};
use crate::geom::{Across, DisjointSets, HotPixels, PlanPoint, Triangulation, triangulate};
use crate::mesh::{Assembler, Beyond, Border, Tile};

/// Marks a portal's label as that of a sheet. Without it, a label is an edge of the base tile.
const WITHIN_SHEET: u64 = 1 << 32;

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
        let spans: Vec<_> = stencil.strokes.iter().map(|stroke| stroke.span).collect();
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
    let mut output = Output::new(base, side, rims.iter().flat_map(|rim| &rim.closed));
    for (polygon, home) in (0..).zip(homes) {
        match home {
            None => output.copy(polygon),
            Some(home) if drawings[home].sheet.polygons[0] == polygon => {
                let filling = triangulate(&rims[home].ends).ok_or_else(|| {
                    let message =
                        format!("tile {} cannot be carved; move the shape a little, and report this", tile.key);
                    Error::new(ErrorKind::InvalidMesh, message)
                })?;
                output.fill(&drawings[home].sheet, &rims[home], &filling);
            }
            Some(_) => {}
        }
    }
    Ok(Carved { tile: output.assembler.finish(), painted: output.painted })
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

/// The new tile, as it is written.
struct Output<'a> {
    base: &'a Base<'a>,
    side: i32,
    assembler: Assembler,
    /// The base tile's portals that are now one.
    portals: DisjointSets,
    polygon_count: u32,
    painted: Vec<[u32; 2]>,
}

impl<'a> Output<'a> {
    fn new(base: &'a Base<'a>, side: i32, closed: impl Iterator<Item = &'a [u32; 2]>) -> Self {
        let mut portals = DisjointSets::new(base.tile.edges.len());
        for edges in closed {
            let [one, other] = edges.map(|edge| base.twin(edge).map_or(edge, |twin| twin.min(edge)));
            portals.join(one, other);
        }
        let assembler = Assembler::new(base.tile.key, base.tile.origin);
        Self { base, side, assembler, portals, polygon_count: 0, painted: Vec::new() }
    }

    /// For a piece of an edge of the base tile.
    fn border(&mut self, edge: u32, [start, end]: [PlanPoint; 2]) -> Border {
        let runs_along = |a: i32, b: i32| a == b && self.side > 0 && (a == 0 || a == self.side);
        match self.base.tile.edges[edge as usize].beyond {
            Beyond::Wall => Border::Wall,
            Beyond::Twin(twin) if !runs_along(start.x, end.x) && !runs_along(start.y, end.y) => {
                Border::Portal(self.portals.find(twin.min(edge)).into())
            }
            // A portal comes to lie on the border when the sliver between them closes.
            Beyond::Twin(_) | Beyond::Frontier => Border::Frontier,
        }
    }

    fn copy(&mut self, number: u32) {
        let (base, tile) = (self.base, self.base.tile);
        let outline: Vec<_> =
            base.edges_of(number).map(|(edge, ends)| (tile.start_of(edge), self.border(edge, ends))).collect();
        let polygon = &tile.polygons[number as usize];
        self.assembler.add_polygon(&outline, polygon.triangles.clone().map(|at| tile.triangle(at)), polygon.mark);
        self.polygon_count += 1;
    }

    fn fill(&mut self, sheet: &Sheet, rim: &Rim, filling: &Triangulation) {
        let starts: Vec<_> = filling.triangles.iter().flatten().map(|&edge| rim.ends[edge as usize][0]).collect();
        let shared = (0..).zip(&filling.across).filter_map(|(side, across)| match *across {
            Across::Side(other) if side < other => Some([side, other]),
            _ => None,
        });
        let coats = coats_of(rim, filling);
        let mark = self.base.tile.polygons[sheet.polygons[0] as usize].mark;
        let within = Border::Portal(WITHIN_SHEET | u64::from(sheet.polygons[0]));
        let mut heights = Heights::of(self.base, sheet);
        let (mut vertices, mut outline, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
        for piece in merge_convex(&starts, shared.collect(), usize::MAX) {
            vertices.clear();
            vertices.extend(piece.sides.iter().map(|&side| starts[side as usize].at_height(0)));
            let corners = piece.triangles.iter().map(|&at| [0, 1, 2].map(|side| starts[3 * at as usize + side]));
            heights.drape(&mut vertices, corners, &mut triangles);

            outline.clear();
            for (&side, &vertex) in piece.sides.iter().zip(&vertices) {
                let border = match filling.across[side as usize] {
                    Across::Side(_) => within,
                    Across::Outline(edge) => match rim.sides[edge as usize].0 {
                        Neighbour::None => Border::Wall,
                        Neighbour::Own => within,
                        Neighbour::Beyond(base_edge) => self.border(base_edge, rim.ends[edge as usize]),
                    },
                };
                outline.push((vertex, border));
            }
            self.assembler.add_polygon(&outline, triangles.iter().copied(), mark);
            let paints = &rim.coats[coats.get(piece.triangles[0] as usize).map_or(0, |&coat| coat as usize)];
            self.painted.extend(paints.iter().map(|&paint| [self.polygon_count, paint]));
            self.polygon_count += 1;
        }
    }
}

/// The coat of each triangle, or nothing if the sheet has no paint.
fn coats_of(rim: &Rim, filling: &Triangulation) -> Vec<u32> {
    if rim.coats.len() == 1 {
        return Vec::new();
    }
    let mut faces = DisjointSets::new(filling.triangles.len());
    let mut coats = vec![0; filling.triangles.len()];
    for (side, across) in (0..).zip(&filling.across) {
        if let Across::Side(other) = *across {
            faces.join(side / 3, other / 3);
        }
    }
    for (side, across) in (0..).zip(&filling.across) {
        if let Across::Outline(edge) = *across {
            coats[faces.find(side / 3) as usize] = rim.sides[edge as usize].1;
        }
    }
    (0..coats.len() as u32).map(|triangle| coats[faces.find(triangle) as usize]).collect()
}
