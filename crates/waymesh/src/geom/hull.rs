//! The convex hull of a few points, by gift wrapping.

use super::Point;

/// The points must be at height 0. The hull is clockwise.
pub(crate) fn hull(points: &[Point]) -> Vec<Point> {
    let first = points.iter().copied().fold(points[0], |a, b| if (b.x, b.y) < (a.x, a.y) { b } else { a });
    let next = |&from: &Point| {
        let outermost = |best: Point, other: Point| {
            let (a, b) = (best - from, other - from);
            if (a.cross(b).z, b.dot(b)) > (0.0, a.dot(a)) { other } else { best }
        };
        Some(points.iter().copied().fold(from, outermost)).filter(|&next| next != first)
    };
    std::iter::successors(Some(first), next).take(points.len()).collect()
}
