//! Following a route: which corner to head for, and how fast.
//!
//! An agent passes a corner as soon as it is on the outer side of the leg after it, so a crowd rounds a corner in
//! breadth and not through one point. Rays confirm what it can see only when it has been pushed off its line.

use super::ground::Ground;
use super::member::{Member, News};
use super::route::Corner;
use super::vector::Vector;
use crate::geom::Point;
use crate::query::{RayCaster, Spot};

/// How often an agent that is off its line makes sure that it can see its corner, in seconds.
const SIGHT_SECONDS: f64 = 0.4;

/// Within this many radii an agent is at a point, or on a line.
const EXACT_RADII: f64 = 0.02;

/// One that is held up makes do with up to this many radii more.
const ROUGH_RADII: f64 = 0.6;

/// It is at a link or a point of its patrol within this many radii, and does not slow down for either.
const PASSING_RADII: f64 = 0.5;

/// The share of its top speed at which an agent takes the sharpest corner.
const CORNER_SPEED: f64 = 0.4;

/// The share of its acceleration that an agent plans to brake with. The rest is for steering.
const BRAKING: f64 = 0.9;

/// The velocity that a route asks for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    pub velocity: Vector,
    /// The length of the rest of the route.
    pub left: f64,
}

impl Member {
    /// `None` if there is nothing to follow any more. The news then says why.
    pub(super) fn steer(&mut self, sight: &mut Sight<'_>, seconds: f64) -> Option<Wish> {
        self.sight_delay -= seconds;
        self.pass_corners(sight);
        self.check_sight(sight);
        let (next, radius) = (*self.route.ahead().first()?, self.settings.radius);
        let toward = Vector::of(next.point - self.position);
        let (distance, top_speed) = (toward.length(), self.settings.speed);
        let left = distance + next.left;
        let has_link = || self.route.has_link();
        let passing = (PASSING_RADII * radius).max(top_speed * seconds);
        let is_patrol =
            self.route.is_complete && self.errand.as_ref().is_some_and(|errand| errand.patrol_index().is_some());
        let slack = if is_patrol { passing } else { radius * (EXACT_RADII + ROUGH_RADII * self.manner.impatience) };
        if left <= self.reach + slack && !has_link() {
            self.news = News::ReachedEnd;
            return is_patrol.then_some(Wish { velocity: self.velocity, left });
        }
        if next.link.is_some() && distance <= passing {
            self.news = News::ReachedLink;
            return None;
        }
        let mut speed = top_speed.min((distance + EXACT_RADII * radius) / seconds);
        if !is_patrol && left - self.reach < self.braking_distance(seconds) && !has_link() {
            speed = speed.min(self.speed_to_stop_in(left - self.reach, seconds));
        }
        if let [_, after, ..] = self.route.ahead()
            && distance < self.braking_distance(seconds)
        {
            let cosine = Vector::of(after.point - next.point).with_length(1.0).dot(toward.with_length(1.0));
            let at_corner = top_speed * (0.5 + 0.5 * cosine).max(CORNER_SPEED);
            speed = speed.min((at_corner * at_corner + 2.0 * self.settings.acceleration * distance).sqrt());
        }
        Some(Wish { velocity: if distance > 0.0 { toward * (speed / distance) } else { Vector::ZERO }, left })
    }

    #[inline]
    fn braking_distance(&self, seconds: f64) -> f64 {
        let speed = self.settings.speed;
        speed * (seconds + speed / (2.0 * BRAKING * self.settings.acceleration))
    }

    /// Allows for the speed falling in steps, so that the last one ends on the spot.
    fn speed_to_stop_in(&self, distance: f64, seconds: f64) -> f64 {
        let braking = BRAKING * self.settings.acceleration;
        let half_drop = 0.5 * braking * seconds;
        (2.0 * braking * distance / ((2.0 * braking * distance + half_drop * half_drop).sqrt() + half_drop))
            .min(distance / seconds)
    }

    fn pass_corners(&mut self, sight: &mut Sight<'_>) {
        while let Some([before, corner @ Corner { link: None, .. }, after]) = self.route.round(self.route.next) {
            let is_there = Vector::of(self.position - corner.point).length() <= EXACT_RADII * self.settings.radius;
            match standing(self.position, [before, corner, after]) {
                _ if is_there => {}
                Standing::Before => return,
                Standing::Outside if self.is_doubtful && self.sight_delay > 0.0 => return,
                Standing::Outside if !sight.reaches(after) => return self.is_doubtful = true,
                Standing::Outside => {}
                // Turning back for the corner would look foolish, so if something hides the next, it plans again.
                Standing::Beyond => self.sight_delay = 0.0,
            }
            (self.route.next, self.is_doubtful) = (self.route.next + 1, false);
        }
    }

    /// One that has been pushed back round a corner takes that corner up again. Any other that is lost plans anew.
    fn check_sight(&mut self, sight: &mut Sight<'_>) {
        let [before, next, ..] = self.route.corners[self.route.next.max(1) - 1..] else { return };
        if self.sight_delay > 0.0 {
            return;
        }
        self.sight_delay = SIGHT_SECONDS;
        let (leg, own) = (Vector::of(next.point - before.point), Vector::of(self.position - before.point));
        let exact = EXACT_RADII * self.settings.radius;
        let is_on_leg = leg.cross(own).abs() <= exact * leg.length() && leg.dot(own) >= 0.0;
        if (is_on_leg && self.manner.stalled_seconds < 2.0 * SIGHT_SECONDS) || sight.reaches(next) {
            return;
        }
        let is_behind = |last: [Corner; 3]| last[1].link.is_none() && standing(self.position, last) == Standing::Before;
        match self.route.round(self.route.next - 1).is_some_and(is_behind) && sight.reaches(before) {
            true => self.route.next -= 1,
            false => self.news = News::Lost,
        }
    }
}

/// Where an agent is, for a corner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Before,
    /// On the outer side of the leg after it, so the corner is no longer in the way.
    Outside,
    /// Farther along the leg before it than the corner is.
    Beyond,
}

#[inline]
fn standing(position: Point, [before, corner, after]: [Corner; 3]) -> Standing {
    let [own, came, goes] =
        [position - corner.point, corner.point - before.point, after.point - corner.point].map(Vector::of);
    if came.dot(own) > 0.0 && (goes.dot(own) > 0.0 || goes.cross(own) * goes.cross(came) >= 0.0) {
        Standing::Beyond
    } else if goes.cross(own) * goes.cross(came) >= 0.0 {
        Standing::Outside
    } else {
        Standing::Before
    }
}

/// What an agent can walk straight to.
pub(super) struct Sight<'a> {
    pub ground: Ground<'a>,
    pub from: Spot,
    pub caster: &'a mut RayCaster,
}

impl Sight<'_> {
    fn reaches(&mut self, corner: Corner) -> bool {
        self.ground.sees(self.caster, self.from, corner.point)
    }
}
