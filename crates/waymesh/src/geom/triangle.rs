//! Measurements of one triangle in doubles, with z up.

use super::Point;

/// A triangle that is counter-clockwise from above, and has area when seen from there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle(pub [Point; 3]);

impl Triangle {
    /// Points upward, and is as long as twice the triangle's area.
    pub(crate) fn normal(&self) -> Point {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    /// The height of the triangle's plane over a point, kept within the triangle's own heights.
    pub(crate) fn height_at(&self, point: Point) -> f64 {
        let [a, b, c] = self.0;
        let normal = self.normal();
        let height = a.z - (normal.x * (point.x - a.x) + normal.y * (point.y - a.y)) / normal.z;
        height.max(a.z.min(b.z).min(c.z)).min(a.z.max(b.z).max(c.z))
    }

    /// How far a point is inside each edge, seen from above, times that edge's length.
    #[inline]
    pub(crate) fn insides(&self, point: Point) -> [f64; 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).cross(point - from).z)
    }

    /// A quick test that is true at least where the point is within this distance when seen from above.
    #[inline]
    pub(crate) fn may_be_near_in_plan(&self, point: Point, distance: f64) -> bool {
        let [a, b, c] = self.0;
        let allowances = [b - a, c - b, a - c].map(|edge| distance * (edge.x.abs() + edge.y.abs()));
        self.insides(point).into_iter().zip(allowances).fold(true, |near, (inside, most)| near & (inside >= -most))
    }

    /// The triangle's point that is nearest to `point` when seen from above.
    #[inline]
    pub(crate) fn nearest_in_plan(&self, point: Point) -> Point {
        let [a, b, c] = self.0.map(Point::flat);
        let edges = [(a, b), (b, c), (c, a)].into_iter().zip(self.insides(point));
        let near = nearest_on_edges(edges, point.flat()).unwrap_or(point);
        Point { z: self.height_at(near), ..near }
    }

    /// The triangle's nearest point to `point`, unless its whole plane is beyond the squared distance.
    #[inline]
    pub(crate) fn nearest(&self, point: Point, limit_squared: f64) -> Option<Point> {
        let [a, b, c] = self.0;
        let normal = self.normal();
        let rise = (point - a).dot(normal);
        let share = rise / normal.dot(normal);
        if rise * share > limit_squared * (1.0 + 1e-9) {
            return None;
        }
        let foot = point - normal * share;
        let insides = self.insides(foot);
        if insides.iter().all(|&inside| inside >= 0.0) {
            return Some(Point { z: self.height_at(foot), ..foot });
        }
        nearest_on_edges([(a, b), (b, c), (c, a)].into_iter().zip(insides), point)
    }
}

/// The nearest point of those edges whose measure of insideness is negative.
#[inline]
fn nearest_on_edges(edges: impl Iterator<Item = ((Point, Point), f64)>, point: Point) -> Option<Point> {
    let squared = |other: &Point| (*other - point).dot(*other - point);
    (edges.filter(|&(_, inside)| inside < 0.0))
        .map(|((from, to), _)| nearest_on_segment(from, to, point))
        .min_by(|a, b| squared(a).total_cmp(&squared(b)))
}

/// The segment must have a length.
pub(crate) fn nearest_on_segment(from: Point, to: Point, point: Point) -> Point {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.dot(along)).clamp(0.0, 1.0)
}
