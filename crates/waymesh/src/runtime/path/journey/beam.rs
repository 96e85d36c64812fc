//! A way as far as a gate. It keeps the wedge in which it could run straight on, so over open ground it never turns, and
//! does not zigzag from gate to gate.

use crate::base::geom::{Vector, Wedge, least, most};
use crate::runtime::path::snell::cheapest_crossing;

/// A wedge holds a point that is this near to it.
const CONTACT_STEPS: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    /// Where it last turned.
    pub apex: Vector,
    /// As far as the apex, with the detours since.
    cost: f64,
    /// Of the ground from the apex on.
    rate: f64,
    wedge: Wedge,
    /// The part of the gate that the wedge holds.
    pub door: [Vector; 2],
}

/// The point of a segment through which the way from one point to another is the shortest.
pub(super) fn crossing(segment: [Vector; 2], from: Vector, to: Vector) -> Vector {
    refracted(segment, [from, to], [1.0; 2])
}

/// The same for the cheapest way, with one rate before the segment and one beyond it.
#[inline]
fn refracted([start, end]: [Vector; 2], ends: [Vector; 2], rates: [f64; 2]) -> Vector {
    let (direction, length) = ((end - start).unit(), start.distance(end));
    let [near, far] = ends.map(|point| (point - start).along(direction)).map(|Vector { x, y }| (x, y.abs()));
    start + direction * least(most(cheapest_crossing(near, far, rates), 0.0), length)
}

impl Beam {
    pub(super) fn at(point: Vector, cost: f64, rate: f64) -> Self {
        Self { apex: point, cost, rate, wedge: Wedge::ALL, door: [point; 2] }
    }

    /// The point must be in its door.
    pub(super) fn cost_to(&self, point: Vector) -> f64 {
        self.cost + self.rate * self.apex.distance(point)
    }

    /// The same way on ground of this rate beyond its door, heading for a point.
    pub(super) fn into_ground(self, rate: f64, goal: Vector) -> Self {
        if rate == self.rate {
            return self;
        }
        let point = refracted(self.door, [self.apex, goal], [self.rate, rate]);
        Self::at(point, self.cost_to(point), rate)
    }

    pub(super) fn with_detour(self, steps: f64) -> Self {
        Self { cost: self.cost + self.rate * steps, ..self }
    }

    /// The same way through the part of its door that is in a stretch of the same line, or else along that line to there.
    pub(super) fn narrowed(self, stretch: [Vector; 2]) -> Self {
        let door = self.door.map(|end| end.nearest_on(stretch));
        if door.iter().zip(self.door).all(|(new, old)| new.distance(old) <= CONTACT_STEPS) {
            return self;
        }
        self.straight_to(door).unwrap_or_else(|| self.turned_to(door[0]).turned_to_door(door[0]))
    }

    /// The way on to a gate, straight if it sees any of that, and else by a turn in its door.
    pub(super) fn on_to(self, gate: [Vector; 2], goal: Vector) -> Self {
        self.straight_to(gate).unwrap_or_else(|| {
            let point = crossing(gate, crossing(self.door, self.apex, goal), goal);
            let turned = self.turned_to(point);
            turned.straight_to(gate).unwrap_or_else(|| turned.turned_to_door(point))
        })
    }

    /// The cost of the way on to a point.
    pub(super) fn cost_on_to(self, point: Vector) -> f64 {
        self.turned_to(point).cost_to(point)
    }

    /// With its apex where the best way to a point crosses its door.
    fn turned_to(self, point: Vector) -> Self {
        let turn = crossing(self.door, self.apex, point);
        Self::at(turn, self.cost_to(turn), self.rate)
    }

    /// With a point that it sees for its apex and its door.
    fn turned_to_door(self, point: Vector) -> Self {
        Self::at(point, self.cost_to(point), self.rate)
    }

    /// `None` unless the wedge holds some of the gate, and that is no nearer than the door.
    fn straight_to(self, gate @ [start, end]: [Vector; 2]) -> Option<Self> {
        let (apex, along) = (self.apex, end - start);
        let spread = (start - apex).cross(end - apex);
        let [right, left] = if spread > 0.0 { gate } else { [end, start] }.map(|own| own - apex);
        let wedge =
            self.wedge.clip(Wedge { right, left }).filter(|_| spread.abs() > CONTACT_STEPS * along.rough_length())?;
        let door = [wedge.right, wedge.left].map(|ray| apex + ray * (spread / ray.cross(along)));
        let [old, new] = [self.door, door].map(|own| apex.nearest_on(own).distance(apex));
        (new >= old - CONTACT_STEPS).then_some(Self { wedge, door, ..self })
    }
}
