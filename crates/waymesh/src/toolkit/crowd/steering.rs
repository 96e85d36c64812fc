//! What the stages remember of an agent from one step to the next. All of it can be forgotten at little cost.

use super::AgentSettings;
use crate::base::geom::Vector;

/// Impatience follows what happens within about this many seconds.
const PATIENCE_SECONDS: f64 = 0.35;

/// An agent that makes less than this fraction of the progress that it wants is held up.
const GOOD_PROGRESS: f64 = 0.92;

/// The impatience at which an agent asks those who stand to make way, and then those who come the other way too.
const IMPATIENCE_WITH_STANDING: f64 = 0.1;
const IMPATIENCE_WITH_ONCOMING: f64 = 0.9;

/// One that dances to and fro before another is never that impatient, so it also asks once it has got nowhere for so long.
const DANCING_SECONDS: f64 = 6.0;

/// Conflict is at its height well before an agent has come to a stop.
const CONFLICT_GAIN: f64 = 5.5;

/// An agent has got on when it is nearer by its radius, or by as far as it walks in so many seconds.
const PROGRESS_SECONDS: f64 = 0.25;

/// A way round has led past the trouble once it has got on so many times beyond where it was.
const DETOUR_STRIDES: f64 = 2.0;
const SECONDS_PER_DETOUR: f64 = 3.0;

/// Who makes way for whom. The greater goes first. No two agents' own ranks are equal, so every meeting has a winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Rank {
    /// Above 0 for one who was cornered, and is on its way out.
    pub level: u8,
    pub priority: u16,
    pub activity: Activity,
    /// Minus the length that is left, so that whoever is winning goes on winning.
    pub lead: f64,
    /// The slot of the agent whose own rank it is.
    pub source: u32,
    /// Minus the number of agents through whom the rank has been lent.
    pub nearness: i16,
    /// Its source has not got on for a while.
    pub is_stuck: bool,
    /// Its source has no other way.
    pub is_last_resort: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    #[default]
    None,
    /// It overlaps another, and those who just stand must not wall it in.
    Parting,
    /// It follows another, or is behind others in the queue for a link.
    Following,
    Walking,
}

/// Whom an agent asks to make way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Insistence {
    #[default]
    None,
    OnTheStanding,
    OnAll,
}

/// The right of way of one who was cornered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub level: u8,
    /// The way out for one who has no route, of length 1.
    pub direction: Vector,
    /// How much of it is left, from 1 down to 0.
    pub fraction_left: f64,
}

/// A vehicle stands until the one in this slot has gone round it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deference {
    pub slot: u32,
    pub seconds_left: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub point: Vector,
    /// The corner that ends the leg which it is beside.
    pub corner: usize,
}

/// What an agent whom nobody troubles has made of those round it. It holds until the agent next looks at them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    /// From the velocity that it wishes for to the one that it aims for.
    pub swerve: Vector,
    pub opposition: f64,
}

/// An agent's place in the queue for a link.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ticket {
    pub turn: Turn,
    /// How near to the link's start it goes, so that those before it have room and keep their order.
    pub distance: f64,
    /// For how long the other side has had the link.
    pub waited_seconds: f64,
    /// The game knows that it has to wait.
    pub is_told: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Turn {
    /// It may take the link as soon as it gets there.
    #[default]
    Now,
    /// Its side has the link, and the last to take it is still too near.
    Soon,
    /// Its side has the link, and the last from the other side are still on it.
    AfterOncoming,
    /// The other side has the link.
    Later,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steering {
    /// The seconds until it next makes sure that it can see its corner.
    pub sight_delay: f64,
    /// It seems to be past that corner, but could not see the one after it.
    pub is_doubtful: bool,
    /// What it heads for in place of that corner.
    pub aim: Option<Aim>,
    /// How closely others who go its way press round it, from 0 to 1.
    pub throng: f64,
    /// By how much more they do from the right than from the left, from -1 to 1.
    pub leaning: f64,
    /// For how long it has been without a route, or nobody has made it move.
    pub calm_seconds: f64,
    /// How often it has tried to get back to where it had arrived.
    pub return_count: u8,
    /// The speed that its time gap leaves it, if that is below its own.
    pub following_speed: Option<f64>,
    /// The tangent of the angle by which it turns to the left of its way, toward where there is more room.
    pub veering: f64,
    /// For how long a wall has been in a vehicle's way.
    pub stopped_seconds: f64,
    /// How much farther it crawls along its very route, without swerving.
    pub careful_length: f64,
    /// How often it has missed the stop that it is going to, or has needed a new stretch near there.
    pub parking_tries: u8,
    /// For a follower that has arrived, how far from its target.
    pub spacing: f64,

    /// The velocity that it would have if nobody were in its way.
    pub intent: Vector,
    /// Its own, or that of the one whom it makes way for.
    pub rank: Rank,
    pub pass: Option<Pass>,
    /// For how long it has tried in vain to make way.
    pub pinned_seconds: f64,
    pub deference: Option<Deference>,
    pub ticket: Option<Ticket>,
    pub progress: Progress,

    /// 1 beside one who will not move, and less for each agent of the queue behind that.
    pub obstruction: f64,
    /// The seconds until its route may be reviewed again.
    pub review_delay: f64,
    /// The seconds until it may ask for another way round others.
    pub detour_delay: f64,
    /// It is blocked, and stands for so many seconds before it looks for a way again.
    pub halt_seconds: Option<f64>,
    /// How long it would have to wait in the queue that it has asked for a way round.
    pub queue_seconds: f64,

    pub course: Option<Course>,
    /// For how long it has held that.
    pub held_seconds: f64,
    /// How far it is from one regular look at the others to the next, from 0 to 1.
    pub beat: f64,
    /// How far it has to look to find its nearest few.
    pub range: f64,
    /// No wall is this near.
    pub clearance: f64,
    /// The velocity with which it is leaving a heap of agents, and how many heaps it has left.
    pub scatter: Option<Vector>,
    pub scatter_count: u32,
}

/// How an agent has been getting on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    /// How much it has lately been held up, from 0 to 1.
    pub impatience: f64,
    /// The same, but only by those who go the other way.
    pub conflict: f64,
    /// The length that was left when it last got on, if only over ground that it had given up.
    pub record: f64,
    /// The time since then.
    pub stalled_seconds: f64,
    /// The least length that has been left, and how long it has since been beside one who holds its goal.
    pub best: f64,
    pub waited_seconds: f64,
    /// The time since it or anybody in its jam improved on that.
    pub futile_seconds: f64,
    /// The least length that had been left when it first took a way round others, and how many such ways it has taken since.
    pub before_detours: f64,
    pub detour_count: u8,
}

impl Default for Progress {
    /// With no record yet, so that any length that is left is progress.
    fn default() -> Self {
        Self {
            impatience: 0.0,
            conflict: 0.0,
            record: f64::INFINITY,
            stalled_seconds: 0.0,
            waited_seconds: 0.0,
            best: f64::INFINITY,
            futile_seconds: 0.0,
            before_detours: 0.0,
            detour_count: 0,
        }
    }
}

impl Steering {
    #[inline]
    pub(super) fn insistence(&self) -> Insistence {
        match self.progress.impatience {
            _ if self.rank.nearness < 0 || self.rank.level > 0 => Insistence::OnAll,
            _ if self.rank.is_stuck && self.progress.futile_seconds > DANCING_SECONDS => Insistence::OnAll,
            IMPATIENCE_WITH_ONCOMING.. => Insistence::OnAll,
            IMPATIENCE_WITH_STANDING.. => Insistence::OnTheStanding,
            _ => Insistence::None,
        }
    }

    /// Whether others are before it in the queue for a link.
    #[inline]
    pub(super) fn is_queueing(&self) -> bool {
        self.ticket.is_some_and(|ticket| ticket.distance > 0.0)
    }

    /// Whether it stands back from a link for those who come the other way.
    #[inline]
    pub(super) fn stands_back(&self) -> bool {
        self.ticket.is_some_and(|ticket| matches!(ticket.turn, Turn::AfterOncoming | Turn::Later))
    }
}

impl Progress {
    /// Begins a step with the length that is left, which is infinite with nowhere to go. Returns whether that beats its best.
    #[inline]
    pub(super) fn set_out(&mut self, left: f64, is_making_way: bool, settings: &AgentSettings, seconds: f64) -> bool {
        let stride = settings.radius.min(PROGRESS_SECONDS * settings.speed);
        self.stalled_seconds += seconds;
        self.futile_seconds += seconds;
        if left < self.record - stride || left == f64::INFINITY {
            (self.record, self.stalled_seconds) = (left, 0.0);
        } else if is_making_way {
            self.record = self.record.max(left);
        }
        let (is_best, had_best) = (left < self.best - stride, self.best < f64::INFINITY);
        if is_best || left == f64::INFINITY {
            (self.best, self.futile_seconds, self.waited_seconds) = (left, 0.0, 0.0);
        }
        if left < self.before_detours - DETOUR_STRIDES * stride || left == f64::INFINITY {
            self.detour_count = 0;
        }
        is_best && had_best
    }

    /// For how many seconds it has got nowhere. Each way round that has not led past the trouble counts as some.
    #[inline]
    pub(super) fn futility(&self) -> f64 {
        self.futile_seconds.max(SECONDS_PER_DETOUR * f64::from(self.detour_count))
    }

    /// Keeps its records when its route has become so much longer.
    pub(super) fn lengthen(&mut self, by: f64) {
        (self.record, self.best) = (self.record + by, self.best + by);
    }

    /// Ends a step with the velocity that it got for its intent.
    #[inline]
    pub(super) fn reflect(&mut self, intent: Vector, got: Vector, opposition: f64, seconds: f64) {
        let wanted = GOOD_PROGRESS * intent.squared();
        let hindrance = if wanted > 0.0 { (1.0 - got.dot(intent) / wanted).clamp(0.0, 1.0) } else { 0.0 };
        let fraction = seconds / (seconds + PATIENCE_SECONDS);
        let follow = |level: &mut f64, toward: f64| {
            *level += (toward - *level) * fraction;
            // It would otherwise fade into numbers that processors are slow with.
            *level = if *level < 1e-6 { 0.0 } else { *level };
        };
        follow(&mut self.impatience, hindrance);
        follow(&mut self.conflict, opposition.min(CONFLICT_GAIN * hindrance));
    }
}
