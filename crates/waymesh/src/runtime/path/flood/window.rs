//! A window: the stretch of a portal that one root sees, less the ends that other windows reach more cheaply.

use super::chart::{Portal, Way};
use crate::base::geom::{Vector, Wedge, least, most};
use crate::runtime::path::any_angle::NONE;

/// A window gives way only where it is longer than another by this many steps and this fraction, so that rounding opens no
/// gap between them.
const TIE_STEPS: f64 = 1e-3;
const TIE_FRACTION: f64 = 1e-14;

/// Stretches that are this near touch, and a root that is this near to a portal's line is on it.
pub(super) const CONTACT_STEPS: f64 = 1e-6;

/// The cost along a portal from one root, as a length at the rate of the ground between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    /// How far along the portal the root is, and how far off its line.
    pub along: f64,
    pub off: f64,
    /// The length at the root.
    base: f64,
}

impl Profile {
    #[inline]
    pub(super) fn distance_at(&self, steps: f64) -> f64 {
        Vector::new(steps - self.along, self.off).length()
    }

    #[inline]
    fn excess_at(&self, other: &Self, steps: f64) -> f64 {
        self.base - other.base + self.distance_at(steps) - other.distance_at(steps)
    }

    /// How far from one place toward another the other profile stays the cheaper, if it is at the first.
    #[inline]
    fn beaten_until(&self, other: &Self, [from, to]: [f64; 2]) -> Option<f64> {
        let tie = TIE_STEPS + TIE_FRACTION * (self.base.abs() + other.base.abs());
        if self.excess_at(other, from) <= 2.0 * tie {
            return None;
        }
        // They tie on a branch of a hyperbola: where `slope * u + height` is `2 * lead` times the other's distance.
        let (lead, apart) = (other.base + tie - self.base, other.along - self.along);
        let slope = 2.0 * apart;
        let height = apart * apart + (self.off - other.off) * (self.off + other.off) - lead * lead;
        let (square, off_squared) = (slope * slope - 4.0 * lead * lead, other.off * other.off);
        let root = 2.0 * lead.abs() * (height * height + square * off_squared).sqrt();
        let sum = -(slope * height + root.copysign(slope * height));
        let mut until = to;
        for u in [sum / square, (height * height - 4.0 * lead * lead * off_squared) / sum] {
            let is_on_branch = (slope * u + height) * lead.signum() >= -1e-9 * ((slope * u).abs() + height.abs());
            if is_on_branch && (other.along + u - from) * (until - other.along - u) > 0.0 {
                until = other.along + u;
            }
        }
        // Where rounding has spoiled the equation, nothing is cut. It can hide a tie at `from`, and the next one then ends
        // the stretch where this profile is the cheaper.
        [until, from.midpoint(until)].iter().all(|&steps| self.excess_at(other, steps) > 0.0).then_some(until)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub profile: Profile,
    /// In steps along the portal, in order. It is empty once other windows have taken all of it.
    pub span: [f64; 2],
    /// From the root through those two ends.
    rays: [Vector; 2],
    pub root: u32,
    pub way: Way,
    /// The one that came to the portal before it.
    pub earlier: u32,
    /// It has not yet been carried on.
    pub is_waiting: bool,
}

impl Window {
    /// `whole` is the wedge in which the root has all of the portal, and `seen` a part of that.
    #[inline]
    pub(super) fn new(
        (portal, way): (&Portal, Way),
        (root, origin, cost): (u32, Vector, f64),
        [whole, seen]: [Wedge; 2],
    ) -> Self {
        let (place, rate) = ((origin - portal.start).along(portal.direction), portal.rates[way.side()]);
        let in_order = |Wedge { right, left }| if way.side() == 0 { [right, left] } else { [left, right] };
        let (rays, ends) = (in_order(seen), in_order(whole));
        let span = [(0, 0.0), (1, portal.length)].map(|(end, steps)| {
            if rays[end] == ends[end] {
                return steps;
            }
            let ray = rays[end].along(portal.direction);
            least(most(place.x - place.y * ray.x / ray.y, 0.0), portal.length)
        });
        // On ground that is free, every way ties.
        let profile = Profile { along: place.x, off: place.y.abs(), base: if rate > 0.0 { cost / rate } else { 0.0 } };
        Self { profile, span, rays, root, way, earlier: NONE, is_waiting: true }
    }

    #[inline]
    pub(super) fn wedge(&self) -> Wedge {
        Wedge { right: self.rays[self.way.side()], left: self.rays[1 - self.way.side()] }
    }

    /// In steps from the root to its nearest point.
    #[inline]
    pub(super) fn distance(&self) -> f64 {
        self.profile.distance_at(least(most(self.profile.along, self.span[0]), self.span[1]))
    }

    /// Takes in another from the same root that touches it. Returns whether it has.
    #[inline]
    pub(super) fn merge(&mut self, other: &Self) -> bool {
        let is_alike = self.is_waiting && self.root == other.root && self.way == other.way;
        if !is_alike || other.span[0] > self.span[1] + CONTACT_STEPS || self.span[0] > other.span[1] + CONTACT_STEPS {
            return false;
        }
        if other.span[0] < self.span[0] {
            (self.span[0], self.rays[0]) = (other.span[0], other.rays[0]);
        }
        if other.span[1] > self.span[1] {
            (self.span[1], self.rays[1]) = (other.span[1], other.rays[1]);
        }
        true
    }

    /// Gives up what the portal's windows reach for less at either end. It has already given way to those from the one with
    /// the number `known` back. Returns whether any is left.
    #[inline]
    pub(super) fn trim(&mut self, portal: &Portal, windows: &[Self], origin: Vector, mut known: u32) -> bool {
        let (rate, before) = (portal.rates[self.way.side()], self.span);
        // What one window takes may bring an end into the stretch of another that has been passed.
        let mut goes_on = rate > 0.0;
        while std::mem::take(&mut goes_on) {
            let mut next = portal.windows;
            while let Some(other) = windows.get(next as usize).filter(|_| next != known) {
                next = other.earlier;
                if other.root != self.root && portal.rates[other.way.side()] == rate && self.give_way_to(other) {
                    if self.span[0] >= self.span[1] {
                        self.span = [f64::INFINITY, f64::NEG_INFINITY];
                        return false;
                    }
                    goes_on = true;
                }
            }
            known = NONE;
        }
        for end in (0..2).filter(|&end| self.span[end] != before[end]) {
            self.rays[end] = portal.point_at(self.span[end]) - origin;
        }
        true
    }

    /// Returns whether it has lost any.
    #[inline]
    fn give_way_to(&mut self, other: &Self) -> bool {
        let (before, [low, high]) = (self.span, other.span);
        if (low..high).contains(&self.span[0]) {
            let stretch = [self.span[0], least(high, self.span[1])];
            self.span[0] = self.profile.beaten_until(&other.profile, stretch).unwrap_or(self.span[0]);
        }
        if self.span[0] < self.span[1] && low < self.span[1] && self.span[1] <= high {
            let stretch = [self.span[1], most(low, self.span[0])];
            self.span[1] = self.profile.beaten_until(&other.profile, stretch).unwrap_or(self.span[1]);
        }
        self.span != before
    }
}
