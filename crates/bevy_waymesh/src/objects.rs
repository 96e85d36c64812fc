//! The level as the entities have it, for all meshes together.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use waymesh::{Level, Part, Transform};

use crate::ledger::Ledger;
use crate::surface::{Home, Scope};

/// An entity, and the name of the source of its parts.
pub(crate) type Key = (Entity, &'static str);

/// What an entity adds to the level.
#[derive(Clone)]
pub(crate) struct Object {
    /// In the entity's own space.
    pub parts: Arc<[Part]>,
    pub transform: Transform,
    pub area: u8,
    pub blocks: bool,
    pub home: Home,
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        let rest = |own: &Self| (own.transform, own.area, own.blocks, own.home);
        Arc::ptr_eq(&self.parts, &other.parts) && rest(self) == rest(other)
    }
}

impl Object {
    /// Its parts in world space.
    pub(crate) fn placed(&self, key: Key) -> impl Iterator<Item = Part> {
        self.parts.iter().cloned().map(move |part| {
            let part = part.with_name(name_of(key)).with_transform(self.transform).with_area(self.area);
            if self.blocks { part.blocking() } else { part }
        })
    }

    /// A level of this alone.
    pub(crate) fn level(&self, key: Key) -> waymesh::Result<Level> {
        let mut level = Level::new();
        self.placed(key).try_for_each(|part| level.add(part)).map(|()| level)
    }
}

pub(crate) fn name_of((entity, source): Key) -> String {
    format!("{entity} {source}")
}

#[derive(Resource, Default)]
pub(crate) struct Objects(pub Ledger<Key, Object>);

impl Objects {
    pub(crate) fn within(&self, scope: Scope, key: Key) -> Option<Object> {
        self.0.get(key).filter(|object| scope.takes(object.home)).cloned()
    }
}
