//! What the plugin tells the game.

use std::collections::HashMap;
use std::fmt;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use waymesh::crowd::Crossing;

/// An agent or a group has reached its destination.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrived {
    /// The agent or the group.
    pub entity: Entity,
}

/// An agent or a group cannot reach its destination. It tries again when the mesh changes.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoPath {
    /// The agent or the group.
    pub entity: Entity,
}

/// An agent has reached a point of its patrol.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patrolled {
    /// The agent.
    pub entity: Entity,
    /// The point's place in the list.
    pub point: usize,
}

/// An agent is at the start of a link.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReachedLink {
    /// The agent.
    pub entity: Entity,
    /// The id of a [`NavLink`](crate::NavLink) is its entity's [bits](Entity::to_bits).
    pub crossing: Crossing,
}

/// An agent is at the end of a link.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeftLink {
    /// The agent.
    pub entity: Entity,
    /// As in [`ReachedLink`].
    pub crossing: Crossing,
}

/// An agent has to wait for others to take a link first.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueuedAtLink {
    /// The agent.
    pub entity: Entity,
    /// As in [`ReachedLink`].
    pub crossing: Crossing,
}

/// An agent cannot get past another, and there is no other way. It waits, and goes on when it can.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocked {
    /// The agent.
    pub entity: Entity,
    /// The agent or body in its way, unless that has gone.
    pub by: Option<Entity>,
}

/// A mesh has changed: by a bake, a new source, streaming, an obstacle, an area or a link.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshChanged {
    /// Its [`NavSurface`](crate::NavSurface), or `None` for the main mesh.
    pub surface: Option<Entity>,
}

/// A setting or a component cannot be used, and is left out. It is logged as a warning too.
#[derive(Message, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NavError {
    /// Whose component it is.
    pub entity: Option<Entity>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for NavError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entity.iter().try_for_each(|entity| write!(out, "entity {entity}: "))?;
        out.write_str(&self.cause)
    }
}

/// An error that a system meets in run after run, or on several meshes, is told once.
#[derive(SystemParam)]
pub(crate) struct Errors<'w, 's> {
    writer: MessageWriter<'w, NavError>,
    /// Each with the run that last met it.
    met: Local<'s, HashMap<NavError, Tick>>,
    /// The run in which the stale ones were last forgotten.
    swept: Local<'s, Tick>,
    ticks: SystemChangeTick,
}

impl Errors<'_, '_> {
    pub(crate) fn report(&mut self, entity: impl Into<Option<Entity>>, cause: impl fmt::Display) {
        let (error, now) = (NavError { entity: entity.into(), cause: cause.to_string() }, self.ticks.this_run());
        if std::mem::replace(&mut *self.swept, now) != now {
            self.met.retain(|_, run| *run == self.ticks.last_run());
        }
        if self.met.insert(error.clone(), now).is_none() {
            log::warn!("{error}");
            self.writer.write(error);
        }
    }

    pub(crate) fn check<Value>(
        &mut self,
        entity: impl Into<Option<Entity>>,
        result: Result<Value, impl fmt::Display>,
    ) -> Option<Value> {
        result.map_err(|cause| self.report(entity, cause)).ok()
    }
}
