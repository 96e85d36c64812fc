//! How near a segment in space comes to a point or a box. The segment may be a single point.

use super::{Bounds, Point, nearest_on_segment};

#[inline]
pub(crate) fn distance_to_segment(from: Point, to: Point, point: Point) -> f64 {
    let nearest = if (to - from).dot(to - from) > 0.0 { nearest_on_segment(from, to, point) } else { from };
    nearest.distance(point)
}

/// Whether a segment meets a box that is grown by a margin. A long slanting edge's own box would meet far too many.
pub(crate) fn passes_near(from: Point, to: Point, Bounds { low, high }: Bounds, margin: f64) -> bool {
    let [along, low, high] = [to - from, low - from, high - from].map(Point::to_array);
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let (low, high) = (low[axis] - margin, high[axis] + margin);
        if along[axis] != 0.0 {
            let (one, other) = (low / along[axis], high / along[axis]);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if low > 0.0 || high < 0.0 {
            return false;
        }
    }
    enters <= leaves
}
