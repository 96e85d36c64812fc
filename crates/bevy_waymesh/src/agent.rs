//! The components of those who walk, and of those who are walked round.

use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Quat, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use waymesh::crowd::{AgentSettings, State};

use crate::settings::NavSettings;

/// An entity that walks on the mesh and keeps apart from others. Its origin is at its feet, unless it has a
/// [`NavHeightOffset`], and it faces forward, unless it has a [`NavTurning`].
///
/// Until there is ground under it or beside it, it waits where it is.
///
/// The plugin writes its `Transform`. If the game moves it, it goes on from there. If the game
/// [owns its position](AgentSettings::with_external_position), the plugin only works out [`NavState::velocity`].
///
/// Reflection does not see these settings. Those that are to be inspected or saved belong in its [`NavSettings`].
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, NavSettings, NavState)]
pub struct NavAgent(#[reflect(ignore)] pub AgentSettings);

/// An upright cylinder that agents avoid and can follow, such as the player. Its origin is at its feet, unless it has a
/// [`NavHeightOffset`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct NavBody {
    /// In world units.
    pub radius: f32,
    /// In world units.
    pub height: f32,
}

/// How far the origin of an agent or a body is over its feet, in world units: half of a capsule's height, or a sprite's z.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[doc(alias = "base_offset")]
pub struct NavHeightOffset(pub f32);

/// From the feet to the origin.
pub(crate) fn lift(offset: Option<&NavHeightOffset>, up: Vec3) -> Vec3 {
    up * offset.map_or(0.0, |offset| offset.0)
}

/// Who turns an agent's entity. Without one, that is whoever moves it, and the plugin does as [`Self::FORWARD`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "update_rotation")]
pub enum NavTurning {
    /// The plugin does, even if the game owns its position.
    Plugin {
        /// The entity's own axis that is to point where the agent faces.
        forward: Dir3,
        /// The one that is to point up.
        up: Dir3,
    },
    /// The plugin leaves its rotation alone. [`NavState::facing`] has the direction that it would have given it.
    Game,
}

impl Default for NavTurning {
    fn default() -> Self {
        Self::FORWARD
    }
}

impl NavTurning {
    /// With -z ahead, which is Bevy's forward.
    pub const FORWARD: Self = Self::Plugin { forward: Dir3::NEG_Z, up: Dir3::Y };

    /// With +z ahead, which is the front of a glTF model.
    pub const MODEL: Self = Self::Plugin { forward: Dir3::Z, up: Dir3::Y };

    /// With +x ahead, for a sprite on a 2D mesh.
    pub const SPRITE: Self = Self::Plugin { forward: Dir3::X, up: Dir3::Z };

    /// The entity's own axis that the agent faces along when it joins.
    pub(crate) fn forward(self) -> Dir3 {
        match self {
            Self::Plugin { forward, .. } => forward,
            Self::Game => Dir3::NEG_Z,
        }
    }

    /// `None` if that is up to the game.
    pub(crate) fn rotation(self, facing: Vec3, upward: Vec3) -> Option<Quat> {
        let Self::Plugin { forward, up } = self else { return None };
        let looking = |ahead: Vec3, up: Vec3| Transform::IDENTITY.looking_to(ahead, up).rotation;
        Some(looking(facing, upward) * looking(*forward, *up).inverse())
    }
}

/// Makes an agent stand still and keep its path, until it is removed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct NavPaused;

/// An agent or a [group](crate::NavGroup) as the last step left it. It is for the game to read.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavState {
    /// What it is doing.
    #[reflect(ignore)]
    pub state: State,
    /// The same as a word, for an inspector.
    #[reflect(skip_serializing)]
    pub(crate) doing: &'static str,
    /// In world units a second, seen from above. A group has none.
    pub velocity: Vec3,
    /// The level direction that it faces, in world space. It is zero until it has joined a crowd.
    pub facing: Vec3,
    /// Along its path, seen from above.
    pub remaining_distance: f32,
    /// Its local translation when the plugin last saw it, by which a move of the game's is known.
    #[reflect(ignore)]
    pub(crate) translation: Option<Vec3>,
}

impl Default for NavState {
    fn default() -> Self {
        let (state, velocity, facing) = (State::Idle, Vec3::ZERO, Vec3::ZERO);
        Self { state, doing: state.name(), velocity, facing, remaining_distance: 0.0, translation: None }
    }
}

impl NavState {
    pub(crate) fn with_state(self, state: State) -> Self {
        Self { state, doing: state.name(), ..self }
    }
}
