//! The way out for one who stands and cannot make way, as when it has been driven into a door that it does not fit.
//!
//! Backing off only wedges it in further. So after a while it walks out against the one who presses it, with a rank that
//! nobody has, until it has passed. It keeps the count itself, because the other starts afresh with each new plan.
//!
//! In a throng, many would escape at once and hold each other up for good. So there, only one who plugs a way does.

use std::f64::consts::PI;

use super::courtesy::{TOUCH_ROOMS, Verdict};
use super::manner::{Insistence, Rank, lot};
use super::member::{Body, Stance};
use super::neighbours::Neighbour;
use super::vector::Vector;

/// It escapes once it has been pressed for so many seconds on one spot. One who wants that spot has arrived by then.
const PRESSED_SECONDS: f64 = 5.0;

/// A spot reaches this many rooms far.
const SPOT_ROOMS: f64 = 1.5;

/// So many neighbours are a throng.
const THRONG: usize = 3;

/// How many seconds of being pressed it forgets in a second of peace.
const FORGETTING: f64 = 0.1;

/// An escape ends after so many seconds: while it gets on, while it does not, and once nobody who walks is ahead.
const LONGEST_SECONDS: f64 = 15.0;
const BLOCKED_SECONDS: f64 = 2.5;
const FREE_SECONDS: f64 = 1.0;

/// Below this share of its pace, it is not getting on.
const LEAST_PROGRESS: f64 = 0.05;

/// It counts as lent, so that the agent insists on it at once.
const RANK: Rank = Rank { priority: u8::MAX, lead: 0.0, nearness: -1 };

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Escape {
    /// Where it is being pressed, and for how long.
    pub spot: Vector,
    pub pressed_seconds: f64,
    pub velocity: Vector,
    /// How much of the escape is left, from 1 down to 0.
    pub share_left: f64,
}

impl Escape {
    /// Starts an escape or goes on with one, in place of what an agent that stands would otherwise do.
    /// `meets_wall` says whether a wall is in the way of a velocity.
    pub(super) fn consider<'a>(
        &mut self,
        verdict: &mut Verdict,
        own: &Body,
        [speed, seconds]: [f64; 2],
        neighbours: impl ExactSizeIterator<Item = (&'a Neighbour, &'a Body)>,
        meets_wall: impl FnMut(Vector) -> bool,
    ) {
        let has_few_near = neighbours.len() < THRONG;
        let mut walkers = neighbours.filter(|(_, other)| other.stance == Stance::Steering);
        if self.share_left > 0.0 {
            let lasting = match own.velocity.dot(self.velocity) > LEAST_PROGRESS * self.velocity.squared() {
                _ if walkers.all(|(near, _)| near.offset.dot(self.velocity) <= 0.0) => FREE_SECONDS,
                true => LONGEST_SECONDS,
                false => BLOCKED_SECONDS,
            };
            self.share_left = (self.share_left - seconds / lasting).max(0.0);
            (verdict.intent, verdict.rank) = (self.velocity.at_most(speed), RANK);
        } else if verdict.rank.nearness < 0
            && let Some((_, other)) = walkers.find(|(near, other)| presses(other, own, near))
            && (has_few_near || plugs_way(own, other, speed, meets_wall))
        {
            self.endure(own, other, speed, seconds);
        } else {
            self.pressed_seconds = (self.pressed_seconds - FORGETTING * seconds).max(0.0);
        }
    }

    fn endure(&mut self, own: &Body, other: &Body, speed: f64, seconds: f64) {
        if (own.position - self.spot).length() > SPOT_ROOMS * (own.radius + other.radius) {
            (self.spot, self.pressed_seconds) = (own.position, 0.0);
        }
        self.pressed_seconds += seconds;
        if self.pressed_seconds > PRESSED_SECONDS {
            // The way out is mostly where the other came from, but that one may have its back to a wall too.
            let chance = 2.0 * lot(own.slot, own.position.dot(other.position + other.intent).to_bits()) - 1.0;
            let velocity = -other.intent.at_most(speed).turned(PI * chance * chance * chance);
            *self = Self { velocity, share_left: 1.0, ..Self::default() };
        }
    }
}

fn presses(other: &Body, own: &Body, near: &Neighbour) -> bool {
    other.insistence > Insistence::None
        && near.distance < TOUCH_ROOMS * (own.radius + other.radius)
        && near.offset.dot(other.heading) < 0.0
}

/// Whether the other has to get past it, and walls keep it from stepping to either side.
fn plugs_way(own: &Body, other: &Body, speed: f64, meets_wall: impl FnMut(Vector) -> bool) -> bool {
    let is_passing = (other.goal - own.position).length() > SPOT_ROOMS * (own.radius + other.radius);
    let sideways = [speed, -speed].map(|pace| other.heading.left() * pace);
    other.rank.nearness == 0 && is_passing && sideways.into_iter().all(meets_wall)
}
