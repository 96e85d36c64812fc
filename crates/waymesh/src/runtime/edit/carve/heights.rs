//! Gives the new polygons of a sheet the heights that it had: each gets the sheet's triangles, cut to its outline.
//!
//! Where an outline crosses a triangle's edge there is seldom a lattice point, so the pieces may stray from the outline
//! by up to a step. Both sides round such a crossing alike, so the surface stays whole. A polygon over ground
//! that lies in one plane needs no cutting, and is filled from its own vertices. Where rounding flattens a long
//! piece, as in a sharp tip, a triangle one step wide takes its place.

use super::sheet::{Base, Relief, Sheet};
use super::slivers::{is_covered, longest_side, needle};
use crate::base::geom::{
    Clipper, LatticeBox, LatticePoint, Line, PlanPoint, Plane, TIE_BREAK_STEPS, Triangle, round, turn,
};
use crate::runtime::mesh::{Tile, add_up_to};

/// How far a whole sheet, and the ground under one polygon, may be from a plane and still count as that plane.
const FLAT_SHEET_STEPS: f64 = 1.0;
const FLAT_POLYGON_STEPS: f64 = 0.5;

/// The same for a relief, which is draped only once, so that errors do not add up.
const FLAT_RELIEF_STEPS: f64 = 3.0;

/// So many triangles in a row share a box, which rules them all out at once.
const RUN_LENGTH: usize = 8;

type Corners = [LatticePoint; 3];

/// A triangle with its box.
pub(in crate::runtime::edit) type Boxed = (LatticeBox, Corners);

pub(in crate::runtime::edit) fn boxed_triangles(tile: &Tile, polygon: u32) -> impl Iterator<Item = Boxed> + Clone {
    let triangles = tile.polygons[polygon as usize].triangles.clone().map(|triangle| tile.triangle(triangle));
    triangles.map(|corners| (LatticeBox::of_triangle(corners), corners))
}

/// One value serves every sheet of a tile, so that its memory is reused.
#[derive(Default)]
pub(super) struct Heights {
    /// If the sheet is flat, there are none.
    triangles: Vec<Boxed>,
    runs: Vec<LatticeBox>,
    plane: Plane,
    flat_steps: f64,
    /// The vertices and the edges of the outline at hand, and the triangles that it overlaps.
    places: Vec<PlanPoint>,
    lines: Vec<Line>,
    overlaps: Vec<(usize, Overlap)>,
    clipper: Clipper,
    piece: Vec<LatticePoint>,
    /// The longest sides of the triangles that rounding has flattened or turned over.
    flattened: Vec<[LatticePoint; 2]>,
}

/// How to find what a triangle and a convex outline have in common.
#[derive(Clone, Copy)]
enum Overlap {
    /// Cut the triangle by these edges of the outline, which do not meet.
    Triangle([Option<u32>; 2]),
    /// Cut the outline by the triangle's edges. That keeps the outline's vertices exact.
    Outline,
}

fn plane_of(corners: Corners) -> Plane {
    Plane::of(Triangle(corners.map(LatticePoint::to_point)))
}

/// The plane of the largest triangle, and whether all are within so many steps of it.
fn fitted(mut triangles: impl Iterator<Item = Corners> + Clone, steps: f64) -> (Plane, bool) {
    let largest = triangles.clone().max_by_key(|&[a, b, c]| turn(a.plan(), b.plan(), c.plan()));
    let plane = plane_of(largest.unwrap_or_default());
    let is_near = |corner: &LatticePoint| plane.rise_to(corner.to_point()).abs() <= steps;
    (plane, triangles.all(|corners| corners.iter().all(is_near)))
}

impl Overlap {
    /// `None` if they have no area in common. `lines` are the outline's edges.
    #[inline]
    fn of([a, b, c]: Corners, outline: &[LatticePoint], lines: &[Line]) -> Option<Self> {
        let (a, b, c) = (a.plan(), b.plan(), c.plan());
        let mut overlap = Self::Triangle([None; 2]);
        for (line, edge) in lines.iter().zip(0..) {
            let sides = [line.side_of(a), line.side_of(b), line.side_of(c)];
            if sides[0].max(sides[1]).max(sides[2]) <= 0 {
                return None;
            }
            if sides[0].min(sides[1]).min(sides[2]) < 0 {
                overlap = match overlap {
                    Self::Triangle([None, _]) => Self::Triangle([Some(edge), None]),
                    Self::Triangle([Some(first), None]) if (2..lines.len() as u32 - 1).contains(&(edge - first)) => {
                        Self::Triangle([Some(first), Some(edge)])
                    }
                    _ => Self::Outline,
                };
            }
        }
        let is_passed = |from, to| outline.iter().any(|vertex| turn(from, to, vertex.plan()) > 0);
        (matches!(overlap, Self::Triangle(_)) || (is_passed(a, b) && is_passed(b, c) && is_passed(c, a)))
            .then_some(overlap)
    }
}

impl Heights {
    pub(super) fn begin(&mut self, base: &Base<'_>, sheet: &Sheet) {
        self.triangles.clear();
        match base.relief_of(sheet.polygons[0]) {
            Some(Relief::Flat(plane)) => self.plane = *plane,
            Some(Relief::Triangles(triangles)) => {
                self.triangles.extend(triangles.iter().map(|&corners| (LatticeBox::of_triangle(corners), corners)));
                self.fit([FLAT_RELIEF_STEPS; 2]);
            }
            None => self.begin_on(sheet.polygons.iter().flat_map(|&own| boxed_triangles(base.tile, own)).collect()),
        }
    }

    /// For ground that has these triangles.
    pub(super) fn begin_on(&mut self, triangles: Vec<Boxed>) {
        self.triangles = triangles;
        self.fit([FLAT_SHEET_STEPS, FLAT_POLYGON_STEPS]);
    }

    /// Takes how far the sheet, and the ground under one polygon, may be from a plane.
    fn fit(&mut self, [sheet_steps, polygon_steps]: [f64; 2]) {
        let (plane, is_flat) = fitted(self.triangles.iter().map(|triangle| triangle.1), sheet_steps);
        (self.plane, self.flat_steps) = (plane, polygon_steps);
        if is_flat {
            self.triangles.clear();
        }
        let round = |run: &[(LatticeBox, _)]| run.iter().map(|own| own.0).fold(LatticeBox::EMPTY, LatticeBox::union);
        self.runs.clear();
        self.runs.extend(self.triangles.chunks(RUN_LENGTH).map(round));
    }

    /// Sets the heights of a convex outline, and writes its triangles. `filling` is any triangulation of it.
    pub(super) fn drape(
        &mut self,
        outline: &mut [LatticePoint],
        filling: impl Iterator<Item = [PlanPoint; 3]>,
        triangles: &mut Vec<Corners>,
    ) {
        triangles.clear();
        if let Some(plane) = self.survey(outline) {
            outline.iter_mut().for_each(|vertex| *vertex = plane.lift(vertex.plan()));
            return triangles.extend(filling.map(|[a, b, c]| [plane.lift(a), plane.lift(b), plane.lift(c)]));
        }
        (0..self.overlaps.len()).for_each(|index| self.cut(self.overlaps[index], outline, triangles));
        for ends in self.flattened.drain(..) {
            if !is_covered(ends, triangles) {
                triangles.extend(needle(ends, outline));
            }
        }
        for number in 0..outline.len() {
            let place = outline[number].plan();
            let known = triangles.as_flattened().iter().find(|corner| corner.plan() == place).copied();
            outline[number] = known.unwrap_or_else(|| self.lift(place));
            // Snapping may have put a tip just outside the sheet, where there was nothing to cut.
            if known.is_none() && !triangles.is_empty() && !is_covered([outline[number]; 2], triangles) {
                let nearest =
                    triangles.as_flattened().iter().min_by_key(|at| (at.plan() - place).dot(at.plan() - place));
                triangles.extend(nearest.and_then(|&nearest| needle([outline[number], nearest], outline)));
            }
        }
        // A tile is valid if its triangles have the right area in all, so a file may hold some that overlap beside a hole.
        let places = triangles.iter().map(|corners| corners.map(LatticePoint::plan));
        self.places.clear();
        self.places.extend(outline.iter().map(|vertex| vertex.plan()));
        if triangles.is_empty() || !add_up_to(&self.places, places) {
            triangles.clear();
            triangles.extend(filling.map(|corners| corners.map(|corner| self.lift(corner))));
        }
    }

    /// Lists the triangles under an outline. Returns their plane if they have one, for then none needs cutting.
    fn survey(&mut self, outline: &[LatticePoint]) -> Option<Plane> {
        if self.triangles.is_empty() {
            return Some(self.plane);
        }
        let (bounds, mut covered) = (LatticeBox::of(outline.iter().copied()), LatticeBox::EMPTY);
        self.lines.clear();
        self.lines.extend(Line::round(outline.iter().map(|vertex| vertex.plan())));
        self.overlaps.clear();
        visit_meeting(&self.triangles, &self.runs, &bounds, |number, &(own, corners)| {
            if let Some(overlap) = Overlap::of(corners, outline, &self.lines) {
                self.overlaps.push((number, overlap));
                covered = covered.union(own);
            }
        });
        // A sliver that rounding has made may run on beside the sheet, past ground of any height.
        let spans =
            |axis: usize| covered.low[axis] <= bounds.low[axis] + 1 && bounds.high[axis] - 1 <= covered.high[axis];
        let under = self.overlaps.iter().map(|&(number, _)| self.triangles[number].1);
        let (plane, is_flat) = fitted(under, self.flat_steps);
        (is_flat && spans(0) && spans(1)).then_some(plane)
    }

    fn cut(&mut self, (number, overlap): (usize, Overlap), outline: &[LatticePoint], triangles: &mut Vec<Corners>) {
        let (bounds, corners @ [a, b, c]) = self.triangles[number];
        let flat = |vertex: &LatticePoint| vertex.plan().to_point();
        match overlap {
            Overlap::Triangle([None, _]) => return triangles.push(corners),
            Overlap::Triangle(edges) => {
                self.clipper.start(corners.iter().map(flat));
                edges.into_iter().flatten().for_each(|edge| self.clipper.keep_left_of(self.lines[edge as usize]));
            }
            Overlap::Outline => {
                self.clipper.start(outline.iter().map(flat));
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    self.clipper.keep_left_of(Line::new(from.plan(), to.plan()));
                }
            }
        }
        let plane = plane_of(corners);
        self.piece.clear();
        self.piece.extend(self.clipper.outline().iter().map(|&point| {
            let height = round(plane.height_at(point) + TIE_BREAK_STEPS.z).clamp(bounds.low[2], bounds.high[2]);
            PlanPoint::nearest_to(point + TIE_BREAK_STEPS).at_height(height)
        }));
        let fan = self.piece.windows(2).skip(1).map(|pair| [self.piece[0], pair[0], pair[1]]);
        for [a, b, c] in fan {
            if turn(a.plan(), b.plan(), c.plan()) > 0 {
                triangles.push([a, b, c]);
            } else {
                self.flattened.extend(longest_side([a, b, c]));
            }
        }
    }

    /// For a point that rounding has put just off the sheet.
    fn lift(&self, point: PlanPoint) -> LatticePoint {
        let flat = point.to_point();
        let nearest_in = |bounds: LatticeBox| {
            let (mut least, mut height) = (f64::INFINITY, None);
            visit_meeting(&self.triangles, &self.runs, &bounds, |_, (_, corners)| {
                let near = Triangle(corners.map(LatticePoint::to_point)).nearest_in_plan(flat, f64::INFINITY);
                if let Some(near) = near.filter(|near| near.flat().distance(flat) < least) {
                    (least, height) = (near.flat().distance(flat), Some(near.z));
                }
            });
            height
        };
        let height = nearest_in(LatticeBox::of([point.at_height(0)]).grown(2))
            .or_else(|| nearest_in(self.runs.iter().copied().fold(LatticeBox::EMPTY, LatticeBox::union)));
        height.map_or_else(|| self.plane.lift(point), |height| point.at_height(round(height + TIE_BREAK_STEPS.z)))
    }
}

/// Calls `visit` with each triangle whose box meets `bounds` from above, and its number.
#[inline]
fn visit_meeting(triangles: &[Boxed], runs: &[LatticeBox], bounds: &LatticeBox, mut visit: impl FnMut(usize, &Boxed)) {
    for (run, _) in runs.iter().enumerate().filter(|(_, run)| run.meets_in_plan(bounds)) {
        for (number, triangle) in triangles.iter().enumerate().skip(run * RUN_LENGTH).take(RUN_LENGTH) {
            if triangle.0.meets_in_plan(bounds) {
                visit(number, triangle);
            }
        }
    }
}
