//! Changes to a finished line of points, in place.

use crate::geom::{Point, nearest_on_segment};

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
/// that were taken out between them before.
pub(super) fn remove_collinear(points: &mut Vec<Point>, tolerance: f64) {
    let (mut kept, mut last_kept) = (1, 0);
    for index in 1..points.len() {
        let is_needed = points.get(index + 1).is_none_or(|&next| {
            let from = points[kept - 1];
            let miss =
                |point: Point| point.distance(if from == next { from } else { nearest_on_segment(from, next, point) });
            points[last_kept + 1..=index].iter().any(|&point| miss(point) > tolerance)
        });
        if is_needed {
            points[kept] = points[index];
            (kept, last_kept) = (kept + 1, index);
        }
    }
    points.truncate(kept);
}
