//! The stages of a frame.

use bevy_ecs::prelude::*;

/// The plugin's systems, for a game to order its own by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaymeshSystems {
    /// In `PostUpdate`, after transforms are propagated: reads the level's geometry.
    Collect,
    /// Next: puts in finished tiles, makes edits, streams, and passes the agents' components on to the crowd.
    Apply,
    /// In `Update`, or the [schedule](crate::WaymeshPlugin::with_schedule) that was chosen: moves the agents.
    Walk,
}
