//! A polygon's edges in doubles, seen from above. Every point and direction that comes from here has height 0.

use super::Spot;
use crate::base::geom::{Point, nearest_on_segment};
use crate::runtime::mesh::{EdgeRef, Mesh, PolygonRef};

/// An edge, with its polygon on its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub start: Point,
    pub end: Point,
}

impl Segment {
    #[inline]
    pub(super) fn of(mesh: &Mesh, edge: EdgeRef) -> Self {
        let [start, end] = mesh.ends(edge).map(|end| end.to_point());
        Self { start, end }
    }

    #[inline]
    pub(super) fn along(&self) -> Point {
        self.end - self.start
    }

    /// Points into the polygon, and has length 1.
    pub(super) fn normal(&self) -> Point {
        Point::Z.cross(self.along()) * (1.0 / self.along().length())
    }

    /// Whether a point is on the outer side of the edge's line by more than about `slack` steps.
    #[inline]
    pub(super) fn has_beyond(&self, point: Point, slack: f64) -> bool {
        let along = self.along();
        along.cross(point - self.start).z < -slack * (along.x.abs() + along.y.abs())
    }

    #[inline]
    pub(super) fn nearest(&self, point: Point) -> Point {
        nearest_on_segment(self.start, self.end, point.flat())
    }

    /// Where a line crosses the edge, from how far each end is to the left of that line.
    pub(super) fn crossing(&self, [start_side, end_side]: [f64; 2]) -> Point {
        self.start + self.along() * (start_side / (start_side - end_side))
    }
}

/// The point itself, or if rounding has put it outside the polygon, the nearest point of the outline.
#[inline]
pub(crate) fn pull_inside(mesh: &Mesh, polygon: PolygonRef, point: Point) -> Point {
    let point = point.flat();
    let edges = || mesh.edges_of(polygon).map(|edge| Segment::of(mesh, edge));
    if !edges().any(|edge| edge.has_beyond(point, 0.0)) {
        return point;
    }
    // Of two edges in one line, rounding may put a point beyond the far one alone.
    let nearest = edges().map(|edge| edge.nearest(point));
    nearest.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}

/// The spot of a polygon's surface over a point that is in it or on its outline.
#[inline]
pub(crate) fn spot_on(mesh: &Mesh, polygon: PolygonRef, point: Point) -> Spot {
    Spot { polygon, point: mesh.lift(polygon, point) }
}
