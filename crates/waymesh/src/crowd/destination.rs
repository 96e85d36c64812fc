//! Where an agent is to go.

use std::sync::Arc;

use super::AgentId;
use crate::geom::Point;

/// Where an agent is to go. Anything that converts into a [`Point`] is a destination, and snaps to the nearest ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination(pub(super) Errand);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Errand {
    Point(Point),
    Patrol {
        points: Arc<[Point]>,
        turns_back: bool,
        /// How many points have been reached in this round.
        reached: usize,
    },
    Follow(AgentId),
}

impl<T: Into<Point>> From<T> for Destination {
    fn from(point: T) -> Self {
        Self(Errand::Point(point.into()))
    }
}

impl Destination {
    /// Each point in turn, and then from the first again, without end.
    pub fn patrol_loop(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self(Errand::Patrol { points: points.into_iter().map(Into::into).collect(), turns_back: false, reached: 0 })
    }

    /// Each point in turn, and then back the same way, without end.
    pub fn patrol_back_and_forth(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self(Errand::Patrol { points: points.into_iter().map(Into::into).collect(), turns_back: true, reached: 0 })
    }

    /// Another agent or a body, wherever it goes. The follower arrives when it is beside it, sets off again when it
    /// moves away, and becomes idle when it is removed.
    pub fn follow(target: AgentId) -> Self {
        Self(Errand::Follow(target))
    }
}

impl Errand {
    /// However far either has got.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Patrol { points, turns_back, .. }, Self::Patrol { points: others, turns_back: other, .. }) => {
                points == others && turns_back == other
            }
            _ => self == other,
        }
    }

    /// Which point of a patrol is next.
    pub(super) fn patrol_index(&self) -> Option<usize> {
        let Self::Patrol { points, reached, .. } = self else { return None };
        Some(if *reached < points.len() { *reached } else { 2 * (points.len() - 1) - reached })
    }

    /// Where to go now, unless that is up to another agent.
    pub(super) fn point(&self) -> Option<Point> {
        match self {
            Self::Point(point) => Some(*point),
            Self::Patrol { points, .. } => Some(points[self.patrol_index()?]),
            Self::Follow(_) => None,
        }
    }

    /// Goes on to a patrol's next point. Returns the one that was reached.
    pub(super) fn pass_point(&mut self) -> Option<usize> {
        let passed = self.patrol_index();
        if let Self::Patrol { points, turns_back, reached } = self {
            *reached = (*reached + 1) % if *turns_back { 2 * (points.len() - 1) } else { points.len() };
        }
        passed
    }
}
