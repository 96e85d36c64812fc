//! Meshes besides the main one, and which entities count on which.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::navigation::Navigation;
use crate::source::MeshSource;

/// One more mesh with a crowd of its own, for another type of agent or another world. Its entity is its name.
///
/// Any change of this component makes the mesh anew. The entity's `Transform` plays no part.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(SurfaceNavigation)]
#[non_exhaustive]
#[doc(alias = "NavMeshSurface")]
pub struct NavSurface {
    /// Where its mesh comes from.
    #[reflect(ignore)]
    pub source: MeshSource,
    /// Whether what has no [`OnSurface`] counts here too, but for agents. Those of all meshes that share the level then
    /// avoid and can follow each other.
    pub shares_level: bool,
}

impl NavSurface {
    /// A mesh of the same level as the main one, with its obstacles, areas, links, bodies and anchors.
    pub const fn shared(source: MeshSource) -> Self {
        Self { source, shares_level: true }
    }

    /// A mesh of just the entities that are [on it](OnSurface).
    pub const fn separate(source: MeshSource) -> Self {
        Self { source, shares_level: false }
    }
}

/// Puts an entity on a [`NavSurface`] and on no other mesh. For a whole scene, put `Propagate(OnSurface(..))` on its root.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct OnSurface(#[entities] pub Entity);

/// The [`Navigation`] of a [`NavSurface`], on the same entity.
#[derive(Component, Debug, Default)]
pub struct SurfaceNavigation(Navigation);

impl Deref for SurfaceNavigation {
    type Target = Navigation;

    fn deref(&self) -> &Navigation {
        &self.0
    }
}

impl DerefMut for SurfaceNavigation {
    fn deref_mut(&mut self) -> &mut Navigation {
        &mut self.0
    }
}

/// Names a mesh: by its surface, or with `None` the main one.
pub(crate) type Home = Option<Entity>;

pub(crate) fn home_of(mark: Option<&OnSurface>) -> Home {
    mark.map(|mark| mark.0)
}

/// Which entities count on a mesh.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub home: Home,
    pub shares_level: bool,
}

impl Scope {
    pub(crate) const MAIN: Self = Self { home: None, shares_level: true };

    pub(crate) fn takes(self, home: Home) -> bool {
        home == self.home || (home.is_none() && self.shares_level)
    }
}
