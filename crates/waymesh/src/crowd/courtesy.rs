//! What avoidance alone cannot settle: who makes way, which side to pass on, and when a group has arrived.
//!
//! An agent that is held up insists. One of lower rank that stands in its way then backs off and aside, and borrows its
//! rank, so that those behind do the same. Nobody outranks the best of a jam, so that one always gets through.

use super::member::{Body, IMPATIENCE_WITH_ALL, Insistence, Manner, Rank, Stance};
use super::neighbours::Neighbour;
use super::vector::Vector;

/// Discs that overlap by more than this share of their radii move apart.
pub(super) const OVERLAP: f64 = 0.01;

/// Two agents touch if their centres are within this many times the sum of their radii.
pub(super) const TOUCH: f64 = 1.3;

/// An agent that stands makes way for one that would be at it within this many seconds.
const NOTICE_SECONDS: f64 = 0.3;

/// A rank is lent no further than through this many agents, so that a ring of them cannot keep it alive.
const LONGEST_CHAIN: i16 = 200;

/// Impatience follows what happens within about this many seconds.
const PATIENCE_SECONDS: f64 = 0.4;

/// An agent that makes less than this share of the progress that it wants is held up.
const GOOD_PROGRESS: f64 = 0.7;

/// How far to the right an agent bears when others cross it, as a tangent: at first, and when they hold it up.
const BEARING: [f64; 2] = [0.05, 1.5];

/// What an agent makes of those round it.
pub(super) struct Verdict {
    pub intent: Vector,
    pub rank: Rank,
    /// The goal is taken, and it has come as near as it can.
    pub has_arrived: bool,
    /// The first in its way is not going the same way.
    pub is_crossed: bool,
}

/// `own` has the intent and the rank that the agent has when it is alone.
pub(super) fn judge(own: &Body, speed: f64, impatience: f64, neighbours: &[Neighbour], bodies: &[Body]) -> Verdict {
    let mut verdict = Verdict { intent: own.intent, rank: own.rank, has_arrived: false, is_crossed: false };
    let (mut parting, mut is_blocked) = (Vector::ZERO, false);
    let is_steering = own.stance == Stance::Steering;
    for near in neighbours {
        let other = &bodies[near.index as usize];
        let room = own.radius + other.radius;
        if near.distance < (1.0 - 1.5 * OVERLAP) * room {
            parting = parting - direction_to(own, other, near) * (1.0 - near.distance / room);
        }
        let shares_goal = (other.goal - own.goal).squared() <= room * room / 4.0;
        if is_steering && near.offset.dot(own.intent) > 0.0 {
            let is_in_way = square(near.offset.cross(own.intent)) < room * room * own.intent.squared();
            if is_in_way && !std::mem::replace(&mut is_blocked, true) {
                verdict.is_crossed = is_another_way(own.intent, other.intent);
            }
            let holds_goal = match other.stance {
                Stance::Arrived if shares_goal => true,
                _ => !makes_way_for(other, own) && (other.position - own.goal).squared() < room * room,
            };
            let is_near_goal = -own.rank.lead < TOUCH * (own.goal - own.position).length() + room;
            verdict.has_arrived |=
                holds_goal && is_near_goal && near.distance < TOUCH * room && impatience > IMPATIENCE_WITH_ALL;
        }
        let is_asked = other.insistence >= if is_steering { Insistence::OnAll } else { Insistence::OnTheIdle };
        let is_settled = own.stance == Stance::Arrived
            && shares_goal
            && other.stance == Stance::Steering
            && other.rank.nearness == 0;
        if is_asked && !is_settled && other.rank.nearness > -LONGEST_CHAIN {
            let rank = Rank { nearness: other.rank.nearness - 1, ..other.rank };
            if rank > verdict.rank
                && let Some(way) = way_out(own, other, near, speed)
            {
                (verdict.intent, verdict.rank) = (way, rank);
            }
        }
    }
    if parting != Vector::ZERO {
        verdict.intent = (verdict.intent + (parting * (8.0 * speed)).at_most(speed)).at_most(speed);
        // It outranks those who just stand, who would otherwise wall it in.
        verdict.rank.lead = verdict.rank.lead.max(f64::MIN);
    }
    verdict
}

/// Of length 1, and opposite for the other agent, also when the two are on one spot.
#[inline]
pub(super) fn direction_to(own: &Body, other: &Body, near: &Neighbour) -> Vector {
    if near.distance > 1e-9 * own.radius {
        return near.offset * (1.0 / near.distance);
    }
    // The points of a sunflower's head are evenly spread, and no two are the same.
    let seed = |slot: u32| {
        let (sine, cosine) = libm::sincos(2.399_963 * f64::from(slot));
        Vector { x: cosine, y: sine }
    };
    (seed(other.slot) - seed(own.slot)).with_length(1.0)
}

#[inline]
fn square(number: f64) -> f64 {
    number * number
}

fn is_another_way(own: Vector, other: Vector) -> bool {
    let along = own.dot(other);
    along <= 0.0 || square(along) < 0.25 * own.squared() * other.squared()
}

fn makes_way_for(one: &Body, other: &Body) -> bool {
    match one.stance {
        Stance::Steering => true,
        Stance::Idle | Stance::Arrived => one.rank.priority <= other.rank.priority,
        Stance::Heedless => false,
    }
}

/// The velocity that takes an agent out of the way of another, if it is in it.
fn way_out(own: &Body, other: &Body, near: &Neighbour, speed: f64) -> Option<Vector> {
    let (pace, room) = (other.intent.length(), own.radius + other.radius);
    let notice = if own.stance == Stance::Steering || other.rank.nearness < 0 { 0.0 } else { pace * NOTICE_SECONDS };
    if near.distance > TOUCH * room + notice || near.offset.dot(other.intent) >= 0.0 {
        return None;
    }
    let (away, heading) = (-direction_to(own, other, near), other.intent * (1.0 / pace));
    let aside = heading.cross(away) * near.distance;
    // Dead ahead, it goes to the other's left, since that one bears right.
    let side = if aside > -0.05 * room { 1.0 } else { -1.0 };
    let urgency = (1.0 - aside.abs() / room).min(0.25) * 4.0;
    (urgency > 0.0).then(|| (away + heading.left() * side).with_length(urgency * pace.min(speed)))
}

impl Manner {
    /// The intent, turned to the right if others cross it. That unlocks meetings that are symmetric, and makes a
    /// crossing crowd turn as a wheel.
    pub(super) fn bearing(&self, is_crossed: bool) -> Vector {
        let tangent = if is_crossed { BEARING[0] } else { 0.0 } + BEARING[1] * self.conflict;
        (self.intent - self.intent.left() * tangent) * (1.0 / (1.0 + tangent * tangent).sqrt())
    }

    /// Takes note of the velocity that it got for its intent.
    pub(super) fn reflect(&mut self, got: Vector, is_crossed: bool, seconds: f64) {
        let wanted = GOOD_PROGRESS * self.intent.squared();
        let hindrance = if wanted > 0.0 { (1.0 - got.dot(self.intent) / wanted).clamp(0.0, 1.0) } else { 0.0 };
        let share = seconds / (seconds + PATIENCE_SECONDS);
        let follow = |level: &mut f64, toward: f64| {
            *level += (toward - *level) * share;
            // It would otherwise fade into numbers that processors are slow with.
            *level = if *level < 1e-6 { 0.0 } else { *level };
        };
        follow(&mut self.impatience, hindrance);
        follow(&mut self.conflict, if is_crossed { hindrance } else { 0.0 });
    }
}
