//! Follows a way back from the goal, and finds the point where it crosses each side.

use super::labels::{Labels, Origin, Run, Step};
use super::sheet::{Flat, Sheet};
use crate::base::geom::{Point, nearest_on_segment};
use crate::making::surface::edges::{HalfEdge, next, previous};

/// Where a straight run crosses a side.
#[derive(Clone, Copy, Debug)]
struct Crossing {
    side: HalfEdge,
    point: Point,
    /// From the run's source.
    distance: f64,
}

#[derive(Debug, Default)]
pub(super) struct Tracer {
    /// Of one run, from its end to its source.
    crossings: Vec<Crossing>,
}

impl Tracer {
    /// Calls `visit` with each point between the goal and the start, and whether it is a vertex on the boundary.
    pub(super) fn trace(&mut self, sheet: &Sheet, labels: &Labels, mut run: Run, mut visit: impl FnMut(Point, bool)) {
        loop {
            let origin = self.follow(sheet, labels, run);
            self.keep_going_forward(sheet);
            self.crossings.drain(..).for_each(|crossing| visit(crossing.point, false));
            let Origin::Vertex(vertex) = origin else { return };
            visit(sheet.surface.position(vertex), sheet.fans[vertex as usize].is_open);
            run = labels.arrivals[vertex as usize].run;
        }
    }

    /// Lists the crossings of a run, and returns the start or the vertex that it comes from.
    fn follow(&mut self, sheet: &Sheet, labels: &Labels, mut run: Run) -> Origin {
        while let Origin::Step(number) = run.origin {
            let Step { side, origin } = labels.steps[number as usize];
            let (point, distance) = (sheet.point_on(side, run.crossing), run.source.distance_to(run.crossing));
            self.crossings.push(Crossing { side, point, distance });
            let Origin::Step(before) = origin else { return origin };
            let (source, crossing) = step_back(sheet, run, side, labels.steps[before as usize].side);
            run = Run { origin, source, crossing };
        }
        run.origin
    }

    /// Rounding decides where a run crosses a side that it grazes. That may be nearer to the source than the side before it
    /// reaches, and the path would double back.
    fn keep_going_forward(&mut self, sheet: &Sheet) {
        for place in (1..self.crossings.len()).rev() {
            let (before, Crossing { side, distance, .. }) = (self.crossings[place], self.crossings[place - 1]);
            if distance < before.distance {
                let [from, to] = sheet.ends(side).map(|end| sheet.surface.position(end));
                self.crossings[place - 1] =
                    Crossing { side, point: nearest_on_segment(from, to, before.point), ..before };
            }
        }
    }
}

/// The source and the crossing of a run at `side`, as they are at the side that it crosses before.
fn step_back(sheet: &Sheet, run: Run, side: HalfEdge, before: HalfEdge) -> (Flat, f64) {
    let entry = sheet.side(before);
    // The side starts at a corner of the face before, and points at another.
    let (start, axis) = if sheet.side(side).twin == previous(before) {
        (Flat::default(), entry.apex)
    } else {
        debug_assert_eq!(sheet.side(side).twin, next(before));
        (entry.apex, Flat { y: -entry.apex.y, ..sheet.mirrored_apex(before) })
    };
    let unfold = |point: Flat| {
        let turned = point.seen_along(Flat { y: -axis.y, ..axis }, sheet.side(side).length);
        Flat { x: start.x + turned.x, y: start.y + turned.y }
    };
    let (point, source) = (unfold(Flat { x: run.crossing, y: 0.0 }), unfold(Flat { y: -run.source.y, ..run.source }));
    let source = Flat { y: (-source.y).max(0.0), ..source };
    let fraction = if point.y > 0.0 { point.y / (point.y + source.y) } else { 0.0 };
    (source, (point.x + (source.x - point.x) * fraction).max(0.0).min(entry.length))
}
