//! What an agent is doing, and what has happened to it.

use waymesh::crowd::{Event, EventKind, State};

/// What an agent is doing.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmState {
    /// It has no destination.
    Idle,
    /// It waits for its path.
    Pending,
    /// It is on its way.
    Moving,
    /// It is there.
    Arrived,
    /// It cannot get there.
    NoPath,
}

/// What happened to an agent. Later versions may add values.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmEventKind {
    /// Its state changed.
    Became,
    /// It reached a point of its patrol.
    Patrolled,
    /// It is at the start of a link.
    ReachedLink,
    /// It is at the end of one.
    LeftLink,
    /// It cannot get past another, and waits.
    Blocked,
    /// It has to wait for others to take a link first.
    QueuedAtLink,
}

/// Something that happened in the last step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmEvent {
    /// To whom.
    pub agent: u64,
    /// The new WmState, the number of the patrol's point, the link's id, or the number of the one who blocks.
    pub detail: u64,
    /// What.
    pub kind: WmEventKind,
}

impl From<State> for WmState {
    fn from(state: State) -> Self {
        match state {
            State::Pending => Self::Pending,
            State::Moving => Self::Moving,
            State::Arrived => Self::Arrived,
            State::NoPath => Self::NoPath,
            _ => Self::Idle,
        }
    }
}

pub(crate) fn event(event: &Event) -> Option<WmEvent> {
    let (kind, detail) = match event.kind {
        EventKind::Became(new) => (WmEventKind::Became, WmState::from(new) as u64),
        EventKind::Patrolled(point) => (WmEventKind::Patrolled, point as u64),
        EventKind::ReachedLink(link) => (WmEventKind::ReachedLink, link.id),
        EventKind::LeftLink(link) => (WmEventKind::LeftLink, link.id),
        EventKind::Blocked(by) => (WmEventKind::Blocked, by.to_bits()),
        EventKind::QueuedAtLink(link) => (WmEventKind::QueuedAtLink, link.id),
        _ => return None,
    };
    Some(WmEvent { agent: event.agent.to_bits(), detail, kind })
}
