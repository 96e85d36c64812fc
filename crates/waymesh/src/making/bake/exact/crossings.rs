//! The lines where two floors pass through each other, or one ceases to hide another. With them, the stack of floors is
//! the same all over a face of the overlay.

use super::Settings;
use super::faces::{box_round, snapped};
use super::floors::{BRIDGE_CLEARANCE_STEPS, COPLANAR_STEPS, Floor};
use crate::base::geom::{Bounds, BoxTree, Plane, Point, Span};

/// A line goes on this far beyond the box that two floors share, so that it surely crosses their outlines.
const OVERSHOOT_STEPS: f64 = 4.0;

/// The lines where the bridges from `first` on rise so far over the floors under them that they cease to hide those.
pub(super) fn under_bridges(floors: &[Floor], first: usize, settings: &Settings) -> Vec<([u32; 2], Span)> {
    let lowered = |Floor { plane, area, kind, outline, .. }: &Floor| {
        let through = plane.through - Point::Z * (kind.hiding_steps(settings) + BRIDGE_CLEARANCE_STEPS);
        Floor::new(Plane { through, ..*plane }, *area, outline.clone())
    };
    let bridges = Vec::from_iter(floors[first..].iter().map(lowered));
    let tree = BoxTree::new(bridges.iter().map(|bridge| box_round([bridge.bounds.low, bridge.bounds.high])));
    let mut lines = Vec::new();
    for (floor, number) in floors[..first].iter().zip(0..).filter(|(floor, _)| !floor.is_bridge()) {
        tree.visit_meeting(floor.bounds, |bridge| {
            lines
                .extend(crossing(floor, &bridges[bridge as usize]).map(|span| ([number, first as u32 + bridge], span)));
        });
    }
    lines
}

pub(super) fn crossing(one: &Floor, other: &Floor) -> Option<Span> {
    let [small, large] = if one.outline.len() <= other.outline.len() { [one, other] } else { [other, one] };
    let across = one.plane.slope - other.plane.slope;
    let along = Point::Z.cross(across).normalized()?;
    let [from, to] = stretch_through(small, &large.plane, along)?;
    let [other_from, other_to] = stretch_through(large, &small.plane, along)?;
    if along.dot(to).min(along.dot(other_to)) - along.dot(from).max(along.dot(other_from)) < OVERSHOOT_STEPS {
        return None;
    }
    let (mut first, mut last) = (f64::NEG_INFINITY, f64::INFINITY);
    for Bounds { low, high } in [one.bounds, other.bounds] {
        for (near, far, pace) in
            [(low.x - from.x, high.x - from.x, along.x), (low.y - from.y, high.y - from.y, along.y)]
        {
            let [a, b] = [(near - OVERSHOOT_STEPS) / pace, (far + OVERSHOOT_STEPS) / pace];
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
    }
    let [start, end] = (first < last).then_some([first, last])?.map(|distance| snapped(from + along * distance));
    (start != end).then_some([start.min(end), start.max(end)])
}

/// The first and the last point in a direction at which a floor's outline meets a plane, if it is on both sides of it.
fn stretch_through(floor: &Floor, plane: &Plane, along: Point) -> Option<[Point; 2]> {
    let has_side = |sign: f64| floor.corners().any(|corner| sign * plane.rise_to(corner) > COPLANAR_STEPS);
    if !(has_side(1.0) && has_side(-1.0)) {
        return None;
    }
    let meetings = floor.outline.iter().filter_map(|stroke| {
        let [start, end] = stroke.span.map(|end| floor.plane.over(end.to_point()));
        let [before, after] = [start, end].map(|end| plane.rise_to(end));
        ((before > 0.0) != (after > 0.0)).then(|| [start + (end - start) * (before / (before - after)); 2])
    });
    meetings.reduce(|[first, last], [point, _]| {
        [
            if along.dot(point - first) < 0.0 { point } else { first },
            if along.dot(point - last) > 0.0 { point } else { last },
        ]
    })
}
