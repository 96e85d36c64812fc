//! What can happen to an agent: a word, and one detail.

use waymesh::crowd::{AgentId, Crossing, EventKind, State};

/// The word for each kind of event. C and C# number them in this order, so a new one goes at the end.
pub const EVENTS: [&str; 6] = ["became", "patrolled", "reached_link", "left_link", "blocked", "queued_at_link"];

/// An event, as the bindings tell of it.
#[derive(Clone, Copy, Debug)]
pub struct Happening {
    /// One of [`EVENTS`].
    pub name: &'static str,
    /// What more there is to say.
    pub detail: Detail,
}

/// What an event tells besides its kind.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    /// The state that the agent is now in.
    State(State),
    /// The number of a patrol's point.
    Point(usize),
    /// Who is in the way.
    By(AgentId),
    /// The link, as the agent takes it.
    Link(Crossing),
}

impl Happening {
    /// `None` for a kind that is not described here, which this crate's test rules out.
    pub fn of(kind: EventKind) -> Option<Self> {
        let [became, patrolled, reached_link, left_link, blocked, queued_at_link] = EVENTS;
        let (name, detail) = match kind {
            EventKind::Became(state) => (became, Detail::State(state)),
            EventKind::Patrolled(point) => (patrolled, Detail::Point(point)),
            EventKind::ReachedLink(link) => (reached_link, Detail::Link(link)),
            EventKind::LeftLink(link) => (left_link, Detail::Link(link)),
            EventKind::Blocked(by) => (blocked, Detail::By(by)),
            EventKind::QueuedAtLink(link) => (queued_at_link, Detail::Link(link)),
            _ => return None,
        };
        Some(Self { name, detail })
    }
}
