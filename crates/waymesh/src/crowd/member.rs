//! All that a crowd knows of one agent, and the small part of it that the others see.

use super::destination::Errand;
use super::ground::Ground;
use super::manner::{Insistence, Manner, Rank};
use super::route::Route;
use super::vector::Vector;
use super::{AgentSettings, Avoidance, State};
use crate::api::NavMesh;
use crate::geom::Point;
use crate::query::Spot;

/// How far an agent is with a link that starts at its next corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Passage {
    #[default]
    Walking,
    /// It is at the start, and the game has yet to take it across.
    Waiting,
    /// It is off the ground, on its way to the end.
    Flying,
}

/// What has happened in the part of a step that runs on many threads, for the rest to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum News {
    #[default]
    None,
    /// It can no longer see its next corner.
    Lost,
    ReachedEnd,
    ReachedLink,
    Landed,
}

/// Positions and directions are in plan space.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub settings: AgentSettings,
    /// It is only avoided: the game moves it, on or off the mesh.
    pub is_body: bool,
    pub is_paused: bool,
    pub class: usize,
    /// On the mesh of its class. `None` for a body, and while that mesh has no ground for it.
    pub spot: Option<Spot>,
    pub position: Point,
    pub velocity: Vector,
    /// Of length 1.
    pub facing: Vector,
    /// How far the game has moved a body since the last step.
    pub moved: Vector,

    pub state: State,
    pub errand: Option<Errand>,
    /// The point that its route is for, or is to be.
    pub goal: Point,
    /// How near to the route's end is near enough.
    pub reach: f64,
    pub route: Route,
    /// It is in the planner's queue.
    pub is_queued: bool,
    pub passage: Passage,
    pub news: News,
    /// The seconds until it next makes sure that it can see its corner.
    pub sight_delay: f64,
    /// It seems to be past that corner, but could not see the one after it.
    pub is_doubtful: bool,

    pub manner: Manner,
}

/// An agent as the others see it during a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub position: Vector,
    pub velocity: Vector,
    pub intent: Vector,
    /// The direction of that, or zero.
    pub heading: Vector,
    pub conflict: f64,
    /// Where it is going, or has arrived.
    pub goal: Vector,
    pub heights: [f64; 2],
    pub radius: f64,
    pub rank: Rank,
    pub slot: u32,
    pub stance: Stance,
    pub insistence: Insistence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stance {
    /// It is on its way, and does its half of avoiding.
    Steering,
    /// It stands, and makes way if it is asked to.
    #[default]
    Idle,
    /// The same, at its goal.
    Arrived,
    /// It does nothing for others.
    Heedless,
}

impl Member {
    pub(super) fn new(settings: AgentSettings, class: usize, spot: Option<Spot>, position: Point) -> Self {
        Self {
            settings,
            is_body: false,
            is_paused: false,
            class,
            spot,
            position,
            velocity: Vector::ZERO,
            facing: Vector { x: 1.0, y: 0.0 },
            moved: Vector::ZERO,
            state: State::Idle,
            errand: None,
            goal: position,
            reach: 0.0,
            route: Route::default(),
            is_queued: false,
            passage: Passage::Walking,
            news: News::None,
            sight_delay: 0.0,
            is_doubtful: false,
            manner: Manner::default(),
        }
    }

    /// Puts it on the allowed ground that is nearest to a point. If there is none, or the point's tile is not loaded, it
    /// waits at the point. One that is in the air stays there.
    pub(super) fn place(&mut self, mesh: &NavMesh, point: Point) {
        let ground = Ground::new(&mesh.mesh, &self.settings.filter);
        let is_unloaded = mesh.is_unloaded_at(mesh.mesh.layout.frame.plan_to_level(point));
        // The border of an unloaded tile may be that of a loaded one too.
        let is_there = |spot: &Spot| (ground.position_of(*spot) - point).flat().length() <= ground.step;
        self.spot = ground.nearest(point).filter(|spot| !is_unloaded || is_there(spot));
        if self.passage != Passage::Flying {
            self.position = self.spot.map_or(point, |spot| ground.position_of(spot));
        }
    }

    /// Whether the game takes it across links.
    pub(super) fn waits_at_links(&self) -> bool {
        self.settings.waits_at_links || self.settings.is_external
    }

    /// Whether it is on the ground and free to move.
    #[inline]
    pub(super) fn is_afoot(&self) -> bool {
        self.spot.is_some() && !self.is_paused && self.passage == Passage::Walking
    }

    /// Whether others avoid it. One that has lost its ground could never make way, and would shut the ground beside it.
    #[inline]
    pub(super) fn takes_room(&self) -> bool {
        self.is_body || (self.spot.is_some() && self.passage != Passage::Flying)
    }

    #[inline]
    pub(super) fn body(&self, slot: u32) -> Body {
        let Manner { intent, rank, conflict, .. } = self.manner;
        let stance = match self.state {
            _ if !self.is_afoot() || self.settings.avoidance != Avoidance::Orca => Stance::Heedless,
            State::Moving => Stance::Steering,
            State::Arrived => Stance::Arrived,
            _ => Stance::Idle,
        };
        Body {
            position: Vector::of(self.position),
            velocity: self.velocity,
            intent,
            heading: intent.with_length(1.0),
            conflict,
            goal: Vector::of(self.goal),
            heights: [self.position.z, self.position.z + self.settings.height],
            radius: self.settings.radius,
            rank,
            slot,
            stance,
            insistence: self.manner.insistence(),
        }
    }
}
