//! Where an agent or a group is to go.

use waymesh::crowd::{AgentId, Destination};

use crate::boundary::{choice, given, slice};
use crate::point::WmPoint;
use crate::search::WmSearch;
use crate::shape::WmGoal;
use crate::status::Outcome;

/// What a destination is.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmDestinationKind {
    /// Whichever of the goals is the cheapest to reach.
    Goals,
    /// Past each of the points in turn, to stop at the last.
    Through,
    /// Each of the points in turn, and then from the first again.
    PatrolLoop,
    /// Each of the points in turn, and then back the same way.
    PatrolBackAndForth,
    /// After the target, wherever it goes.
    Follow,
    /// To the start of the search's last path, and along it.
    Path,
}

/// Where an agent or a group is to go. What its kind does not use may be 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmDestination {
    /// A WmDestinationKind.
    pub kind: u32,
    /// If it is not 0, it is planned before all that are not, as for an order that the player has just given.
    pub urgent: u32,
    /// The goals.
    pub goals: *const WmGoal,
    /// The points.
    pub points: *const WmPoint,
    /// How many goals or points there are.
    pub count: usize,
    /// The number of an agent or a body.
    pub target: u64,
    /// The search.
    pub search: *const WmSearch,
    /// The direction to end up facing. Zero means any.
    pub facing: WmPoint,
}

impl WmDestination {
    pub(crate) unsafe fn read(&self) -> Outcome<Destination> {
        use WmDestinationKind::{Follow, Goals, Path, PatrolBackAndForth, PatrolLoop, Through};
        // SAFETY: The header's rules bind the caller.
        let destination = unsafe {
            let points = || slice("points", self.points, self.count).map(|points| points.iter().copied());
            match choice("kind", self.kind, &[Goals, Through, PatrolLoop, PatrolBackAndForth, Follow, Path])? {
                Goals => Destination::any_of(WmGoal::read_all(self.goals, self.count)?),
                Through => Destination::through(points()?),
                PatrolLoop => Destination::patrol_loop(points()?),
                PatrolBackAndForth => Destination::patrol_back_and_forth(points()?),
                Follow => Destination::follow(AgentId::from_bits(self.target)),
                Path => Destination::path(&given("search", self.search.as_ref())?.path),
            }
        };
        let destination = self.facing.as_direction().into_iter().fold(destination, Destination::facing);
        Ok(if self.urgent == 0 { destination } else { destination.urgent() })
    }
}
