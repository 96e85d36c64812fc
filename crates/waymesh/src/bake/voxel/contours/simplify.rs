//! Replaces a line of points by few straight edges, each as long as it can be (after Zhao and Saalfeld, "Linear-time
//! sleeve-fitting polyline simplification algorithms", 1997).
//!
//! From an edge's start, each point that is passed narrows the window of directions in which the edge may go.

use std::ops::Range;

use crate::geom::PlanPoint;

/// In cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    /// How far an edge may pass to the left of a point, which is into its region.
    pub leftward: f64,
    pub rightward: f64,
    pub longest_edge: f64,
}

/// Adds to `kept` the places in `points` that end each edge from the range's start to its end, both of which are points.
pub(super) fn extend(points: &[PlanPoint], range: Range<usize>, limits: &Limits, kept: &mut Vec<usize>) {
    let mut start = range.start;
    while start < range.end {
        start += farthest_reach(&points[start..=range.end], limits);
        kept.push(start);
    }
}

#[derive(Clone, Copy)]
struct Direction(f64, f64);

impl Direction {
    /// Whether `other` is to the left of this one, or along it.
    fn precedes(self, other: Self) -> bool {
        self.0 * other.1 >= self.1 * other.0
    }

    /// Turned so far to the left that it passes its own end by this much, but by no more than a right angle.
    fn passing_by(self, distance: f64, squared_length: f64) -> Self {
        let ahead = (squared_length - distance * distance).max(0.0).sqrt();
        Self(self.0 * ahead - self.1 * distance, self.1 * ahead + self.0 * distance)
    }
}

fn farthest_reach(points: &[PlanPoint], limits: &Limits) -> usize {
    let (mut reach, mut farthest) = (1, 0.0);
    let mut window: Option<[Direction; 2]> = None;
    let slack = limits.leftward.min(limits.rightward);
    for (index, &point) in points.iter().enumerate().skip(1) {
        let offset = point - points[0];
        let (direction, squared) = (Direction(offset.x.into(), offset.y.into()), offset.dot(offset) as f64);
        if squared > limits.longest_edge * limits.longest_edge {
            break;
        }
        // An edge that ends short of a point that it passed would cut off a spur or a slit.
        if squared >= farthest
            && window.is_none_or(|[right, left]| right.precedes(direction) && direction.precedes(left))
        {
            reach = index;
        }
        farthest = squared.max(farthest);
        if squared <= slack * slack {
            continue;
        }
        let own = [direction.passing_by(-limits.rightward, squared), direction.passing_by(limits.leftward, squared)];
        let [right, left] = window.unwrap_or(own);
        let narrowed =
            [if right.precedes(own[0]) { own[0] } else { right }, if own[1].precedes(left) { own[1] } else { left }];
        if !(right.precedes(own[1]) || own[0].precedes(left)) || !narrowed[0].precedes(narrowed[1]) {
            break;
        }
        window = Some(narrowed);
    }
    reach
}
