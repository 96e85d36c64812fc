//! What avoidance alone cannot settle: who makes way, who queues, and when a group has arrived.
//!
//! An agent that is held up insists. One of lower rank that stands in its way then backs off and aside, and borrows its
//! rank, so that those behind do the same. Nobody outranks the best of a jam, so that one gets through.
//!
//! A *room* is the sum of two agents' radii.

use super::manner::{Insistence, Rank};
use super::member::{Body, Member, Stance};
use super::neighbours::Neighbour;
use super::vector::Vector;

/// The most by which two agents come nearer than their room, as a share of it. At half as much again, they part.
pub(super) const OVERLAP: f64 = 0.01;

/// Two agents touch within this many rooms.
pub(super) const TOUCH_ROOMS: f64 = 1.3;

/// Another is in an agent's way within this many rooms of its line, and clears the way out to that many.
const LANE_ROOMS: f64 = 0.85;
const CLEARED_ROOMS: f64 = 1.4;

/// An agent that stands makes way for one that would be at it within this many seconds.
const NOTICE_SECONDS: f64 = 0.3;

/// One that is on its way backs off only if it is heading for the other, within the angle of this cosine.
const HEAD_ON_COSINE: f64 = 0.4;

/// A rank is lent no further than through this many agents, so that a ring of them cannot keep it alive.
const LONGEST_CHAIN: i16 = 200;

/// How much of its conflict an agent passes to the one behind, and how much one that stands causes.
const CONFLICT_PASSED: f64 = 0.88;
const CONFLICT_OF_STANDING: f64 = 0.15;

/// One that has arrived moves up for another with the same goal who is this many rooms farther from it.
const MOVING_UP_ROOMS: f64 = 0.9;

/// One that has not made way within this many seconds is taken to be cornered.
const CORNERED_SECONDS: f64 = 3.0;

/// What an agent makes of those round it.
pub(super) struct Verdict {
    pub intent: Vector,
    pub rank: Rank,
    /// It touches one who holds its goal, or who has arrived beside that one.
    pub is_shut_out: bool,
    /// It is close behind one who goes the same way.
    pub is_queueing: bool,
    /// How far those in its way, or those in theirs, are going the other way: from 0 to 1.
    pub opposition: f64,
}

/// `own` has the intent and the rank that the agent has when it is alone. `left` is about the length of its route.
pub(super) fn judge(own: &Body, speed: f64, left: f64, neighbours: &[Neighbour], bodies: &[Body]) -> Verdict {
    let mut verdict =
        Verdict { intent: own.intent, rank: own.rank, is_shut_out: false, is_queueing: false, opposition: 0.0 };
    let (mut parting, is_steering) = (Vector::ZERO, own.stance == Stance::Steering);
    let least_insistence = if is_steering { Insistence::OnAll } else { Insistence::OnTheIdle };
    for near in neighbours {
        let other = &bodies[near.index as usize];
        let room = own.radius + other.radius;
        if near.distance < (1.0 - 1.5 * OVERLAP) * room {
            parting = parting - direction_to(own, other, near) * (1.0 - near.distance / room);
        }
        let ahead = near.offset.dot(own.heading);
        if is_steering && ahead > 0.0 {
            if near.offset.cross(own.heading).abs() < LANE_ROOMS * room {
                verdict.opposition = verdict.opposition.max(opposition(own, other));
            }
            let goes_along = other.stance == Stance::Steering && own.heading.dot(other.heading) > 0.3;
            verdict.is_queueing |= goes_along && ahead > 0.5 * near.distance && near.distance < 2.0 * room;
            verdict.is_shut_out |= near.distance < TOUCH_ROOMS * room && holds_goal(other, own, left);
        }
        if other.insistence >= least_insistence && other.rank.nearness > -LONGEST_CHAIN {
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

/// Whether one who stands on the end of an agent's route has failed to make way. A goal that is off the ground often
/// snaps to a corner, from which there is no way out.
#[inline]
pub(super) fn is_end_taken(member: &Member, neighbours: &[Neighbour], bodies: &[Body]) -> bool {
    let Member { route, settings, manner, .. } = member;
    let Some(end) = route.corners.last().filter(|_| manner.stalled_seconds > CORNERED_SECONDS) else { return false };
    let is_snapped = Vector::of(end.point - member.goal).length() > settings.radius;
    let takes_it = |near: &Neighbour| {
        let other = &bodies[near.index as usize];
        let room = settings.radius + other.radius;
        (other.stance == Stance::Idle || (is_snapped && other.stance != Stance::Steering))
            && (other.position - Vector::of(end.point)).length() < room
            && route.left_from(member.position) < 2.0 * room
    };
    neighbours.iter().any(takes_it) && !route.has_link()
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

fn opposition(own: &Body, other: &Body) -> f64 {
    // Two streams that merge at a door also meet head on, but they are bound for the same side.
    let is_bound_elsewhere = (own.goal - own.position).dot(other.goal - other.position) < 0.0;
    match other.stance {
        Stance::Steering if own.heading.dot(other.heading) < 0.0 && is_bound_elsewhere => 1.0,
        Stance::Steering => CONFLICT_PASSED * other.conflict,
        _ if own.heading.cross(other.position - own.position) > -0.1 * own.radius => CONFLICT_OF_STANDING,
        // It stands to the right, so the way round is on the left.
        _ => 0.0,
    }
}

fn share_goal(one: &Body, other: &Body) -> bool {
    (other.goal - one.goal).length() <= (one.radius + other.radius) / 2.0
}

/// Whether one agent keeps another from its goal for good. It does not if a wall makes the other's way much longer.
fn holds_goal(one: &Body, other: &Body, left: f64) -> bool {
    let room = one.radius + other.radius;
    let is_on_goal = || (one.position - other.goal).length() < room;
    let holds = match one.stance {
        Stance::Steering => false,
        Stance::Arrived if share_goal(one, other) => true,
        Stance::Idle | Stance::Arrived => one.rank.priority > other.rank.priority && is_on_goal(),
        Stance::Heedless => is_on_goal(),
    };
    holds && left < TOUCH_ROOMS * (other.goal - other.position).length() + room
}

/// The velocity that takes an agent out of the way of another, if it is in it and ought to move.
fn way_out(own: &Body, other: &Body, near: &Neighbour, speed: f64) -> Option<Vector> {
    let (pace, room) = (other.intent.length(), own.radius + other.radius);
    let notice = if own.stance == Stance::Steering || other.rank.nearness < 0 { 0.0 } else { pace * NOTICE_SECONDS };
    if near.distance > TOUCH_ROOMS * room + notice || near.offset.dot(other.intent) >= 0.0 {
        return None;
    }
    let away = -direction_to(own, other, near);
    let may_stay = match own.stance {
        Stance::Steering => own.heading.dot(away) > -HEAD_ON_COSINE && other.rank.priority == own.rank.priority,
        Stance::Arrived if share_goal(own, other) => {
            (own.goal - own.position).length() + MOVING_UP_ROOMS * room > -other.rank.lead
        }
        _ => false,
    };
    let aside = other.heading.cross(away) * near.distance;
    // Dead ahead, it goes to the other's left, since that one bears right.
    let side = if aside > -0.05 * room { 1.0 } else { -1.0 };
    let urgency = (4.0 * (CLEARED_ROOMS - aside.abs() / room)).min(1.0);
    (!may_stay && urgency > 0.0).then(|| (away + other.heading.left() * side).with_length(urgency * pace.min(speed)))
}
