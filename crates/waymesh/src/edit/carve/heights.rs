//! Gives the new polygons of a sheet the heights that it had: each gets the sheet's triangles, cut to its outline.
//!
//! Where an outline crosses a triangle's edge there is seldom a lattice point, so the pieces may stray from the outline
//! by up to a step. Both sides round such a crossing alike, so the surface stays whole.

use super::sheet::{Base, Sheet};
use crate::geom::{Clipper, LatticeBox, LatticePoint, PlanPoint, Point, Triangle, round, turn};

/// Added before rounding, so that a last bit never decides between two lattice points.
const TIE_BREAK_STEPS: Point = Point::new(1.0 / 1021.0, 1.0 / 1531.0, 1.0 / 1279.0);

pub(super) struct Heights {
    /// Each with its box. If the sheet is flat to within a step, there are none.
    triangles: Vec<(LatticeBox, [LatticePoint; 3])>,
    plane: Plane,
    clipper: Clipper,
    piece: Vec<LatticePoint>,
}

#[derive(Clone, Copy)]
struct Plane {
    through: Point,
    /// The rise for a step east and for a step north.
    slope: Point,
}

impl Plane {
    fn of(corners: [LatticePoint; 3]) -> Self {
        let triangle = Triangle(corners.map(LatticePoint::to_point));
        let normal = triangle.normal();
        Self { through: triangle.0[0], slope: normal.flat() * (-1.0 / normal.z) }
    }

    #[inline]
    fn height_at(&self, point: Point) -> f64 {
        self.through.z + self.slope.dot(point - self.through)
    }
}

impl Heights {
    pub(super) fn of(base: &Base<'_>, sheet: &Sheet) -> Self {
        let numbers = sheet.polygons.iter().flat_map(|&polygon| base.tile.polygons[polygon as usize].triangles.clone());
        let all = numbers.map(|triangle| base.tile.triangle(triangle));
        let largest = all.clone().max_by_key(|&[a, b, c]| turn(a.plan(), b.plan(), c.plan()));
        let plane = Plane::of(largest.unwrap_or_default());
        let is_on_plane =
            |corner: LatticePoint| (plane.height_at(corner.to_point()) - f64::from(corner.z)).abs() <= 1.0;
        let triangles = match all.clone().flatten().all(is_on_plane) {
            true => Vec::new(),
            false => all.map(|corners| (LatticeBox::of(corners), corners)).collect(),
        };
        Self { triangles, plane, clipper: Clipper::default(), piece: Vec::new() }
    }

    /// Sets the heights of a convex outline, and writes its triangles. `filling` is any triangulation of it.
    pub(super) fn drape(
        &mut self,
        outline: &mut [LatticePoint],
        filling: impl Iterator<Item = [PlanPoint; 3]>,
        triangles: &mut Vec<[LatticePoint; 3]>,
    ) {
        triangles.clear();
        let bounds = LatticeBox::of(outline.iter().copied());
        for number in 0..self.triangles.len() {
            if self.triangles[number].0.meets_in_plan(&bounds) {
                self.cut(number, outline, triangles);
            }
        }
        for vertex in outline {
            let known = triangles.iter().flatten().find(|corner| corner.plan() == vertex.plan());
            *vertex = known.copied().unwrap_or_else(|| self.lift(vertex.plan()));
        }
        if triangles.is_empty() {
            triangles.extend(filling.map(|corners| corners.map(|corner| self.lift(corner))));
        }
    }

    fn cut(&mut self, number: usize, outline: &[LatticePoint], triangles: &mut Vec<[LatticePoint; 3]>) {
        let (bounds, corners) = self.triangles[number];
        let [a, b, c] = corners.map(LatticePoint::plan);
        let mut is_cut_by = [false; 3];
        for (is_cut, [from, to]) in is_cut_by.iter_mut().zip([[a, b], [b, c], [c, a]]) {
            let sides = outline.iter().map(|vertex| turn(from, to, vertex.plan()));
            let (least, most) = sides.fold((0, 0), |(least, most), side| (side.min(least), side.max(most)));
            if most == 0 {
                return;
            }
            *is_cut = least < 0;
        }
        let (mut before, mut least) = (outline[outline.len() - 1].plan(), 0);
        for vertex in outline.iter().map(|vertex| vertex.plan()) {
            let sides = [turn(before, vertex, a), turn(before, vertex, b), turn(before, vertex, c)];
            if sides[0].max(sides[1]).max(sides[2]) <= 0 {
                return;
            }
            (before, least) = (vertex, least.min(sides[0]).min(sides[1]).min(sides[2]));
        }
        if least == 0 {
            return triangles.push(corners);
        }
        self.clipper.start(outline.iter().map(|vertex| vertex.plan().to_point()));
        for (_, [from, to]) in is_cut_by.into_iter().zip([[a, b], [b, c], [c, a]]).filter(|edge| edge.0) {
            let (from, along) = (from.to_point(), (to - from).to_point());
            self.clipper.keep(|point| along.cross(point - from).z);
        }
        let plane = Plane::of(corners);
        self.piece.clear();
        self.piece.extend(self.clipper.outline().iter().map(|&point| {
            let height = round(plane.height_at(point) + TIE_BREAK_STEPS.z).clamp(bounds.low[2], bounds.high[2]);
            PlanPoint::nearest_to(point + TIE_BREAK_STEPS).at_height(height)
        }));
        let fan = self.piece.windows(2).skip(1).map(|pair| [self.piece[0], pair[0], pair[1]]);
        triangles.extend(fan.filter(|[a, b, c]| turn(a.plan(), b.plan(), c.plan()) > 0));
    }

    fn lift(&self, point: PlanPoint) -> LatticePoint {
        let flat = point.to_point();
        let triangles = self.triangles.iter().map(|(_, corners)| Triangle(corners.map(LatticePoint::to_point)));
        let near = triangles.filter_map(|triangle| triangle.nearest_in_plan(flat, f64::INFINITY));
        let nearest = near.min_by(|a, b| a.flat().distance(flat).total_cmp(&b.flat().distance(flat)));
        point.at_height(round(nearest.map_or_else(|| self.plane.height_at(flat), |near| near.z) + TIE_BREAK_STEPS.z))
    }
}
