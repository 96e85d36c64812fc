//! Two vehicles that have stopped nose to nose. Neither can step aside, so the higher in rank edges on, and the other backs
//! off as a walker would. If that leads nowhere, the lower stands still, and the higher plans a way round it.
//!
//! A *room* is the sum of two agents' radii.

use super::courtesy::Verdict;
use crate::base::geom::Vector;
use crate::toolkit::crowd::avoid::{Neighbor, Surroundings};
use crate::toolkit::crowd::member::{Body, Member, News, Stance};
use crate::toolkit::crowd::steering::Deference;

/// It has stopped when it has not got on for so many seconds, and so has one that is below this fraction of its speed.
const STOPPED_SECONDS: f64 = 0.7;
const STOPPED_SPEED: f64 = 0.15;

/// Another is in its way within so many turning radii and two rooms, and is past it beyond that many.
const MEETING_RADII: f64 = 1.0;
const PARTED_RADII: f64 = 2.0;

/// That one must also be within so many rooms of its line.
const LANE_ROOMS: f64 = 1.3;

/// The higher edges on by so many of its radii at a time.
const EDGING_RADII: f64 = 0.5;

/// The lower stands once nobody in their jam has got on for so many seconds, or at once if it cannot back up.
const HOPELESS_SECONDS: f64 = 6.0;

/// It is blocked when it has stood for so many seconds, and stands for that many after the other has gone.
const LONGEST_SECONDS: f64 = 12.0;
const LINGERING_SECONDS: f64 = 0.3;

impl Member {
    pub(super) fn meet_vehicles(&mut self, verdict: &mut Verdict, own: &Body, round: Surroundings<'_>, seconds: f64) {
        self.go_on_deferring(round, seconds);
        if own.stance != Stance::Steering || self.steering.progress.stalled_seconds < STOPPED_SECONDS {
            return;
        }
        // It leaves the looking for a way round to the first of a queue.
        verdict.obstruction = verdict.obstruction.floor();
        let is_in_the_way = |(near, other): &(&Neighbor, &Body)| {
            let Vector { x: ahead, y: aside } = near.offset.along(own.heading);
            let is_in_lane = ahead > 0.0 && aside.abs() < LANE_ROOMS * (own.radius + other.radius);
            (other.is_vehicle || other.holds_off(own)) && is_in_lane && self.is_within(MEETING_RADII, other)
        };
        let Some((near, other)) = round.iter().find(is_in_the_way) else { return };
        if other.holds_off(own) {
            (verdict.obstruction, verdict.meets_standing) = (1.0, true);
            verdict.opponent = verdict.opponent.or(Some(other.slot));
            return;
        }
        if other.stance != Stance::Steering {
            return;
        }
        verdict.futile_seconds = verdict.futile_seconds.min(other.futile_seconds.into());
        let has_stopped = other.velocity.length() < STOPPED_SPEED * f64::from(other.speed);
        if has_stopped && near.offset.dot(other.heading) < 0.0 {
            self.face_off(own, other);
        }
    }

    fn face_off(&mut self, own: &Body, other: &Body) {
        let steering = &mut self.steering;
        let is_hopeless = self.settings.is_forward_only || steering.progress.futile_seconds > HOPELESS_SECONDS;
        if own.rank > other.rank && !is_hopeless {
            steering.careful_length = steering.careful_length.max(EDGING_RADII * own.radius);
        } else if own.rank < other.rank && is_hopeless && other.rank.source != own.slot {
            steering.deference = Some(Deference { slot: other.slot, seconds_left: LONGEST_SECONDS });
            steering.halt_seconds = Some(LINGERING_SECONDS);
        }
    }

    fn go_on_deferring(&mut self, round: Surroundings<'_>, seconds: f64) {
        let Some(Deference { slot, seconds_left }) = self.steering.deference.take() else { return };
        let is_passing = |other: &Body| other.stance == Stance::Steering && self.is_within(PARTED_RADII, other);
        if self.steering.halt_seconds.is_none() || !round.body_of(slot).is_some_and(is_passing) {
            return;
        }
        if seconds_left > 0.0 {
            self.steering.deference = Some(Deference { slot, seconds_left: seconds_left - seconds });
            self.steering.halt_seconds = Some(LINGERING_SECONDS);
        } else if self.news == News::None {
            self.news = News::Deadlocked(slot);
        }
    }

    fn is_within(&self, turn_radii: f64, other: &Body) -> bool {
        other.position.distance(self.position.into())
            < turn_radii * self.turn_radius() + 2.0 * (self.settings.radius + other.radius)
    }
}
