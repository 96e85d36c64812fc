//! What avoidance carries from one step to the next: how an agent has been getting on, and what it makes of that.

use super::AgentSettings;
use super::escape::Escape;
use super::vector::Vector;
use crate::mesh::mix;

/// Impatience follows what happens within about this many seconds.
const PATIENCE_SECONDS: f64 = 0.3;

/// An agent that makes less than this share of the progress that it wants is held up.
const GOOD_PROGRESS: f64 = 0.7;

/// The impatience at which an agent asks the idle to make way, and then everybody.
const IMPATIENCE_WITH_IDLE: f64 = 0.1;
const IMPATIENCE_WITH_ALL: f64 = 0.8;

/// Conflict is at its height well before an agent has come to a stop.
const CONFLICT_GAIN: f64 = 1.5;

/// How far to the right an agent bears, as a tangent: when others come the other way, and when they hold it up.
const BEARING: [f64; 2] = [0.05, 2.0];

/// An agent has got on when it is nearer by its radius, or by as far as it walks in so many seconds.
const PROGRESS_SECONDS: f64 = 0.25;

/// One that is stuck tries another direction this often, for this share of the time, and up to this many radians off.
const FIDGET_SECONDS: f64 = 2.0;
const FIDGET_SHARE: f64 = 0.4;
const FIDGET_RADIANS: f64 = 2.4;

/// One that has not got on for this long draws a handicap by lot, of up to so many radii, and again as often.
const HANDICAP_SECONDS: f64 = 8.0;
const HANDICAP_RADII: f64 = 1e4;

/// Who makes way for whom. The greater goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Rank {
    pub priority: u8,
    /// Minus the length that is left, so that whoever is winning goes on winning. With nowhere to go, it is infinite.
    pub lead: f64,
    /// Minus the number of agents through whom the rank has been lent.
    pub nearness: i16,
}

/// Whom an agent asks to make way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Insistence {
    #[default]
    None,
    OnTheIdle,
    OnAll,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    /// The velocity that it would have if nobody were in its way.
    pub intent: Vector,
    /// Its own, or that of the one whom it makes way for.
    pub rank: Rank,
    /// How much it has lately been held up, from 0 to 1.
    pub impatience: f64,
    /// The same, but only by those who go the other way.
    pub conflict: f64,
    /// The length that was left when it last got on.
    pub record: f64,
    /// The time since then, and how much of that it has spent beside one who holds its goal.
    pub stalled_seconds: f64,
    pub waited_seconds: f64,
    /// How far it has to look to find its nearest few.
    pub range: f64,
    pub escape: Escape,
}

impl Default for Manner {
    /// With no record yet, so that any length that is left is progress.
    fn default() -> Self {
        Self {
            intent: Vector::ZERO,
            rank: Rank::default(),
            impatience: 0.0,
            conflict: 0.0,
            record: f64::INFINITY,
            stalled_seconds: 0.0,
            waited_seconds: 0.0,
            range: 0.0,
            escape: Escape::default(),
        }
    }
}

impl Manner {
    #[inline]
    pub(super) fn insistence(&self) -> Insistence {
        match self.impatience {
            _ if self.rank.nearness < 0 => Insistence::OnAll,
            IMPATIENCE_WITH_ALL.. => Insistence::OnAll,
            IMPATIENCE_WITH_IDLE.. => Insistence::OnTheIdle,
            _ => Insistence::None,
        }
    }

    /// Begins a step with the velocity that its route asks for, and the length that is left of that.
    #[inline]
    pub(super) fn set_out(&mut self, (intent, left): (Vector, f64), settings: &AgentSettings, slot: u32, seconds: f64) {
        self.stalled_seconds += seconds;
        if left < self.record - settings.radius.min(PROGRESS_SECONDS * settings.speed) || left == f64::INFINITY {
            (self.record, self.stalled_seconds, self.waited_seconds) = (left, 0.0, 0.0);
        } else if self.rank.nearness < 0 {
            // Ground that it has given up for another counts as progress when it wins it back.
            self.record = self.record.max(left);
        }
        // The winner of a jam may have driven the loser into a dead end, and must then lose in its turn.
        let handicap = match (self.stalled_seconds / HANDICAP_SECONDS) as u64 {
            0 => 0.0,
            round => HANDICAP_RADII * settings.radius * lot(slot, !round),
        };
        (self.intent, self.rank) = (intent, Rank { priority: settings.priority, lead: -left - handicap, nearness: 0 });
    }

    /// Turns the intent aside now and then, if it has long been stuck. That shakes loose what no rule foresees, such
    /// as a ring of agents that all lean inward.
    pub(super) fn fidget(&mut self, slot: u32) {
        let round = self.stalled_seconds / FIDGET_SECONDS;
        if self.rank.nearness == 0 && round >= 1.0 && round.fract() < FIDGET_SHARE {
            self.intent = self.intent.turned(FIDGET_RADIANS * (2.0 * lot(slot, round as u64) - 1.0));
        }
    }

    /// The intent, turned to the right if others oppose it. That unlocks meetings that are symmetric, sorts two streams
    /// into lanes, and makes a crowd that crosses itself turn as a wheel.
    pub(super) fn bearing(&self, opposition: f64) -> Vector {
        let tangent = BEARING[0] * opposition + BEARING[1] * self.conflict;
        (self.intent - self.intent.left() * tangent) * (1.0 / (1.0 + tangent * tangent).sqrt())
    }

    /// Ends a step with the velocity that it got for its intent.
    #[inline]
    pub(super) fn reflect(&mut self, got: Vector, opposition: f64, seconds: f64) {
        let wanted = GOOD_PROGRESS * self.intent.squared();
        let hindrance = if wanted > 0.0 { (1.0 - got.dot(self.intent) / wanted).clamp(0.0, 1.0) } else { 0.0 };
        let share = seconds / (seconds + PATIENCE_SECONDS);
        let follow = |level: &mut f64, toward: f64| {
            *level += (toward - *level) * share;
            // It would otherwise fade into numbers that processors are slow with.
            *level = if *level < 1e-6 { 0.0 } else { *level };
        };
        follow(&mut self.impatience, hindrance);
        follow(&mut self.conflict, opposition.min(CONFLICT_GAIN * hindrance));
    }
}

/// From 0 to 1, and the same for the same agent and round.
pub(super) fn lot(slot: u32, round: u64) -> f64 {
    (mix(mix(mix(1, slot.into()), round), 0) >> 11) as f64 / (1_u64 << 53) as f64
}
