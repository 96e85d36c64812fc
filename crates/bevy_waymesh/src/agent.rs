//! The components of those who walk, and of those who are walked round.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use waymesh::crowd::{AgentSettings, State};

/// An entity that walks on the mesh and keeps apart from others. Its origin is at its feet, and it faces forward.
///
/// Until there is ground under it or beside it, it waits where it is.
///
/// The plugin writes its `Transform`. If the game moves it, it goes on from there. If the game
/// [owns its position](AgentSettings::with_external_position), the plugin only works out [`NavState::velocity`].
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, NavState)]
pub struct NavAgent(pub AgentSettings);

/// An upright cylinder that agents avoid and can follow, such as the player. Its origin is at its feet.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct NavBody {
    /// In world units.
    pub radius: f32,
    /// In world units.
    pub height: f32,
}

/// Where an agent goes, in world space. Without one, it is idle.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NavDestination {
    /// To the ground that is nearest to a point.
    Point(Vec3),
    /// To each point in turn, and then from the first again.
    PatrolLoop(Vec<Vec3>),
    /// To each point in turn, and then back the same way.
    PatrolBackAndForth(Vec<Vec3>),
    /// After another [`NavAgent`] or a [`NavBody`], wherever it goes.
    Follow(Entity),
}

/// Makes an agent stand still and keep its path, until it is removed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NavPaused;

/// An agent as the last step left it. It is for the game to read.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavState {
    /// What it is doing.
    pub state: State,
    /// In world units a second, seen from above.
    pub velocity: Vec3,
    /// Along its path, seen from above.
    pub remaining_distance: f32,
    /// Its local translation when the plugin last saw it, by which a move of the game's is known.
    pub(crate) translation: Vec3,
}

impl Default for NavState {
    fn default() -> Self {
        Self { state: State::Idle, velocity: Vec3::ZERO, remaining_distance: 0.0, translation: Vec3::NAN }
    }
}
