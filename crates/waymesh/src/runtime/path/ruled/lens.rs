//! The cheapest way from a point to another through a stretch of a portal, with one cost before it and one beyond.
//! Everything is seen from above, in doubles.

use crate::base::geom::Point;
use crate::runtime::mesh::{EdgeRef, Mesh};
use crate::runtime::path::snell::{CONTACT_STEPS, Offset, cheapest_crossing};
use crate::runtime::path::transfers::Source;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    source: Source,
    /// What a step costs before the portal, and beyond it.
    rates: [f64; 2],
    origin: Point,
    /// Of length 1.
    along: Point,
    /// The stretch that may be crossed.
    span: [f64; 2],
    source_offset: Offset,
}

/// A way through a lens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub cost: f64,
    /// Where it turns on the portal, unless it goes straight through.
    pub bend: Option<Source>,
}

impl Lens {
    /// `span` is two points of the portal, in any order.
    #[inline]
    pub(super) fn new(mesh: &Mesh, portal: EdgeRef, span: [Point; 2], source: Source, rates: [f64; 2]) -> Self {
        let [start, end] = mesh.ends(portal);
        let (origin, along) = (start.to_point(), (end - start).to_point() * (1.0 / (end - start).length()));
        let [one, other] = span.map(|point| (point - origin).dot(along));
        let lens =
            Self { source, rates, origin, along, span: [one.min(other), one.max(other)], source_offset: (0.0, 0.0) };
        Self { source_offset: lens.offset_of(source.point), ..lens }
    }

    /// The target may be on either side of the portal.
    #[inline]
    pub(super) fn way_to(&self, target: Point) -> Way {
        let (near, far, [before, beyond]) = (self.source_offset, self.offset_of(target), self.rates);
        let free = cheapest_crossing(near, far, self.rates);
        if before == beyond && self.span[0] < free && free < self.span[1] && near.1.min(far.1) > CONTACT_STEPS {
            return Way { cost: self.source.cost + before * distance((near.0, near.1 + far.1), far.0), bend: None };
        }
        let at = free.max(self.span[0]).min(self.span[1]);
        let bend =
            Source { point: self.origin + self.along * at, cost: self.source.cost + before * distance(near, at) };
        Way { cost: bend.cost + beyond * distance(far, at), bend: Some(bend) }
    }

    /// The part of an edge of the polygon beyond that the source sees through the stretch. `seen` is a point of that part.
    pub(super) fn clip(&self, [start, end]: [Point; 2], seen: Point) -> [Point; 2] {
        let [left, right] = self.span.map(|at| self.origin + self.along * at - self.source.point);
        let side = |ray: Point, point: Point| ray.cross(point - self.source.point).z;
        let cut = |outer: Point, outside: f64, inside: f64| match outside > 0.0 {
            true => outer + (seen - outer) * (outside / (outside - inside.min(0.0))),
            false => outer,
        };
        [cut(start, -side(right, start), -side(right, seen)), cut(end, side(left, end), side(left, seen))]
    }

    #[inline]
    fn offset_of(&self, point: Point) -> Offset {
        let (x, y) = (point.x - self.origin.x, point.y - self.origin.y);
        (self.along.x * x + self.along.y * y, (self.along.x * y - self.along.y * x).abs())
    }
}

#[inline]
fn distance((along, off): Offset, at: f64) -> f64 {
    ((along - at) * (along - at) + off * off).sqrt()
}
