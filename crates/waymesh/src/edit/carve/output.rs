//! Writes a carved tile: copies of the polygons that stay, and convex polygons for what is left of each sheet.

use super::Carved;
use super::faces::{Neighbour, Rim};
use super::heights::Heights;
use super::sheet::{Base, Sheet};
use crate::build::merge_convex;
use crate::geom::{Across, DisjointSets, PlanPoint, Triangulation};
use crate::mesh::{Assembler, Beyond, Border, is_along_border};

/// Marks a portal's label as that of a sheet. Without it, a label is an edge of the base tile.
const WITHIN_SHEET: u64 = 1 << 32;

/// Tells what the pieces of the base tile's edges border on.
struct Borders<'a> {
    base: &'a Base<'a>,
    side: i32,
    /// The portals that are now one.
    portals: DisjointSets,
}

impl<'a> Borders<'a> {
    fn new(base: &'a Base<'a>, side: i32, rims: &[Rim]) -> Self {
        let mut portals = DisjointSets::new(base.tile.edges.len());
        for edges in rims.iter().flat_map(|rim| &rim.closed) {
            let [one, other] = edges.map(|edge| base.twin(edge).map_or(edge, |twin| twin.min(edge)));
            portals.join(one, other);
        }
        Self { base, side, portals }
    }

    #[inline]
    fn of(&mut self, edge: u32, [start, end]: [PlanPoint; 2]) -> Border {
        match self.base.tile.edges[edge as usize].beyond {
            Beyond::Wall => Border::Wall,
            Beyond::Twin(twin) if !is_along_border([start, end], self.side) => {
                Border::Portal(self.portals.find(twin.min(edge)).into())
            }
            // A portal comes to lie on the border when the sliver between them closes.
            Beyond::Twin(_) | Beyond::Frontier => Border::Frontier,
        }
    }
}

pub(super) struct Output<'a> {
    base: &'a Base<'a>,
    borders: Borders<'a>,
    assembler: Assembler,
    heights: Heights,
    /// For each vertex of the base tile.
    new_numbers: Vec<Option<u32>>,
    polygon_count: u32,
    painted: Vec<[u32; 2]>,
}

impl<'a> Output<'a> {
    pub(super) fn new(base: &'a Base<'a>, side: i32, rims: &[Rim]) -> Self {
        Self {
            base,
            borders: Borders::new(base, side, rims),
            assembler: Assembler::like(base.tile, rims.iter().map(|rim| 3 * rim.ends.len()).sum()),
            heights: Heights::default(),
            new_numbers: vec![None; base.tile.vertices.len()],
            polygon_count: 0,
            painted: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> Carved {
        Carved { tile: self.assembler.finish(), painted: self.painted }
    }

    pub(super) fn copy(&mut self, number: u32) {
        let polygon = (self.base.tile, &self.base.tile.polygons[number as usize]);
        self.assembler.copy_polygon(polygon, &mut self.new_numbers, |edge, ends| self.borders.of(edge, ends));
        self.polygon_count += 1;
    }

    pub(super) fn fill(&mut self, sheet: &Sheet, rim: &Rim, filling: &Triangulation) {
        let starts = filling.starts(&rim.ends);
        let coats = coats_of(rim, filling);
        let mark = self.base.tile.polygons[sheet.polygons[0] as usize].mark;
        let within = Border::Portal(WITHIN_SHEET | u64::from(sheet.polygons[0]));
        self.heights.begin(self.base, sheet);
        let (mut vertices, mut outline, mut triangles) =
            (Vec::with_capacity(16), Vec::with_capacity(16), Vec::with_capacity(32));
        for piece in merge_convex(&starts, filling.shared_sides(), self.base.max_vertices).iter() {
            vertices.clear();
            vertices.extend(piece.sides.iter().map(|&side| starts[side as usize].at_height(0)));
            let corners = piece.triangles.iter().map(|&at| starts.as_chunks().0[at as usize]);
            self.heights.drape(&mut vertices, corners, &mut triangles);

            outline.clear();
            for (&side, &vertex) in piece.sides.iter().zip(&vertices) {
                let border = match filling.across[side as usize] {
                    Across::Side(_) => within,
                    Across::Outline(edge) => match rim.sides[edge as usize].0 {
                        Neighbour::None => Border::Wall,
                        Neighbour::Own => within,
                        Neighbour::Beyond(base_edge) => self.borders.of(base_edge, rim.ends[edge as usize]),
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
