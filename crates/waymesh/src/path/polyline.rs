//! Changes to a finished line of points, in place.

use crate::geom::{Point, nearest_on_segment};

/// Seen from above, for points in working coordinates.
pub(super) fn plan_length(points: &[Point]) -> f64 {
    points.windows(2).fold(0.0, |sum, leg| sum + (leg[1] - leg[0]).flat().length())
}

/// Where a line first comes within a distance of a point: how many of its points come before, and the place.
pub(super) fn first_within(points: &[Point], target: Point, range: f64) -> Option<(usize, Point)> {
    points.windows(2).enumerate().find_map(|(index, leg)| {
        let (along, offset) = (leg[1] - leg[0], leg[0] - target);
        let (squared, ahead, excess) = (along.dot(along), -offset.dot(along), offset.dot(offset) - range * range);
        let share = if excess <= 0.0 { 0.0 } else { (ahead - (ahead * ahead - squared * excess).sqrt()) / squared };
        (0.0..=1.0).contains(&share).then(|| (index + 1, leg[0] + along * share))
    })
}

/// Takes out the points that a straight line between their neighbours passes within the tolerance of, with all the points
/// that were taken out between them before. Each of `legs` is the number of a point that stays with the one after it, and
/// is brought up to date. They must be in order.
pub(super) fn remove_collinear<'a>(points: &mut Vec<Point>, tolerance: f64, legs: impl Iterator<Item = &'a mut usize>) {
    let (mut kept, mut last_kept, mut legs) = (1, 0, legs.peekable());
    for index in 1..points.len() {
        let ends_leg = legs.next_if(|leg| **leg == index - 1).map(|leg| *leg = kept - 1).is_some();
        let is_fixed = ends_leg || legs.peek().is_some_and(|leg| **leg == index);
        let is_needed = is_fixed
            || points.get(index + 1).is_none_or(|&next| {
                let from = points[kept - 1];
                let miss = |point: Point| {
                    point.distance(if from == next { from } else { nearest_on_segment(from, next, point) })
                };
                points[last_kept + 1..=index].iter().any(|&point| miss(point) > tolerance)
            });
        if is_needed {
            points[kept] = points[index];
            (kept, last_kept) = (kept + 1, index);
        }
    }
    points.truncate(kept);
}
