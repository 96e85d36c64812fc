//! The triangles near one tile, unrounded, and what a line straight up meets among them.

use crate::bake::marks::Surface;
use crate::bake::solids;
use crate::geom::{Bounds, BoxTree, LatticeBox, PlanPoint, Point, TIE_BREAK_STEPS, Triangle, round};

#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub corners: [Point; 3],
    pub surface: Surface,
    /// It bounds a solid that is to be filled.
    pub fills: bool,
}

impl Face {
    /// Twice its area from above, which is negative if it faces down.
    #[inline]
    pub(super) fn doubled_area(&self) -> f64 {
        Triangle(self.corners).normal().z
    }

    /// Ground that faces down is the back of a double-sided face.
    #[inline]
    pub(super) fn turned_up(self) -> Self {
        let [a, b, c] = self.corners;
        if self.surface.area().is_some() && self.doubled_area() < 0.0 {
            Self { corners: [a, c, b], ..self }
        } else {
            self
        }
    }
}

pub(super) struct Faces {
    pub all: Vec<Face>,
    pub window: Bounds,
    tree: BoxTree,
}

/// The lattice point that every stage takes for a point.
#[inline]
pub(super) fn snapped(point: Point) -> PlanPoint {
    PlanPoint::nearest_to(point + TIE_BREAK_STEPS)
}

/// A lattice box round some points.
#[inline]
pub(super) fn box_round(points: impl IntoIterator<Item = Point>) -> LatticeBox {
    let Bounds { low, high } = points.into_iter().fold(Bounds::EMPTY, Bounds::with);
    LatticeBox { low: low.to_array().map(round), high: high.to_array().map(round) }.grown(1)
}

impl Faces {
    pub(super) fn new(all: Vec<Face>, [width, depth]: [i32; 2]) -> Self {
        let tree = BoxTree::new(all.iter().map(|face| box_round(face.corners)));
        Self { all, window: Bounds { low: Point::default(), high: PlanPoint::new(width, depth).to_point() }, tree }
    }

    /// Gives the number of each face whose box meets this one.
    #[inline]
    pub(super) fn visit_meeting(&self, bounds: Bounds, visit: impl FnMut(u32)) {
        self.tree.visit_meeting(bounds, visit);
    }

    /// Gives each face that the line from a point up to a height passes through, and the height at which it does.
    pub(super) fn visit_over(&self, point: Point, top: f64, mut visit: impl FnMut(&Face, f64)) {
        // Round numbers are where edges are.
        let point = point + TIE_BREAK_STEPS;
        self.visit_meeting(Bounds { low: point, high: Point { z: top, ..point } }, |number| {
            let face @ Face { corners: [a, b, c], .. } = self.all[number as usize];
            let area = face.doubled_area();
            let triangle = Triangle(if area > 0.0 { [a, b, c] } else { [a, c, b] });
            if area != 0.0 && triangle.covers(point) && (point.z..=top).contains(&triangle.height_at(point)) {
                visit(&face, triangle.height_at(point));
            }
        });
    }

    /// Whether, going up from a point through closed faces, exits ever outnumber entries.
    pub(super) fn is_in_solid(&self, point: Point) -> bool {
        let mut passages = Vec::new();
        self.visit_over(point, i32::MAX.into(), |face, height| {
            passages.extend(face.fills.then(|| (height, face.doubled_area() > 0.0)));
        });
        solids::is_in_solid(passages)
    }
}
