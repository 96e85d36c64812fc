//! Keeps the mesh up to date with the level. One task at a time owns the level, takes in the changes that have
//! gathered, and bakes the tiles that they touch. The main thread only puts finished tiles in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use waymesh::{Error, Level, NavMesh, Part, Rebaked, TiledLevel, Transform};

use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::source::MeshSource;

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
}

/// The level as the entities have it.
#[derive(Resource, Default)]
pub(crate) struct Objects {
    all: BTreeMap<Key, Object>,
    changed: BTreeSet<Key>,
}

impl Objects {
    pub(crate) fn get(&self, key: Key) -> Option<&Object> {
        self.all.get(&key)
    }

    pub(crate) fn set(&mut self, key: Key, object: Object) {
        let is_same = |old: &Object| {
            Arc::ptr_eq(&old.parts, &object.parts)
                && (old.transform, old.area, old.blocks) == (object.transform, object.area, object.blocks)
        };
        // Physics writes the transforms of things that stand still.
        if !self.all.get(&key).is_some_and(is_same) {
            self.all.insert(key, object);
            self.changed.insert(key);
        }
    }

    pub(crate) fn remove(&mut self, key: Key) {
        self.changed.extend(self.all.remove(&key).map(|_| key));
    }

    fn take_changes(&mut self) -> Vec<(Key, Option<Object>)> {
        std::mem::take(&mut self.changed).into_iter().map(|key| (key, self.all.get(&key).cloned())).collect()
    }
}

#[derive(Default)]
pub(crate) struct Oven {
    /// It is with the task while there is one.
    level: Option<TiledLevel>,
    task: Option<Task<Batch>>,
    /// What the first bake goes into. Until it has ended, the mesh of the source before stays in use.
    first: Option<NavMesh>,
}

struct Batch {
    level: TiledLevel,
    tiles: waymesh::Result<Rebaked>,
    refused: Vec<(Entity, Error)>,
}

pub(crate) fn bake(
    source: Res<MeshSource>,
    mut oven: Local<Oven>,
    mut objects: ResMut<Objects>,
    mut navigation: ResMut<Navigation>,
    mut errors: Errors,
) {
    let is_new = source.is_changed();
    if is_new {
        let MeshSource::Baked(baker) = &*source else {
            (*oven, navigation.is_baking) = (Oven::default(), false);
            return;
        };
        let level = errors.check(None, TiledLevel::new(&Level::new(), baker));
        *oven = Oven { first: level.as_ref().map(TiledLevel::unloaded_mesh), level, task: None };
        objects.changed = objects.all.keys().copied().collect();
    }
    if let Some(Batch { mut level, tiles, refused }) = oven.task.as_mut().and_then(check_ready) {
        refused.into_iter().for_each(|(entity, cause)| errors.report(entity, cause));
        let mesh = oven.first.as_mut().unwrap_or(&mut navigation.mesh);
        if errors.check(None, tiles.and_then(|tiles| level.apply(&tiles, mesh))).is_some() {
            match oven.first.take() {
                Some(mesh) => navigation.replace_mesh(mesh),
                None => navigation.note_change(),
            }
        }
        (oven.level, oven.task) = (Some(level), None);
    }
    if let Some(level) = oven.level.take_if(|_| is_new || !objects.changed.is_empty()) {
        let changes = objects.take_changes();
        let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
        oven.task = Some(pool.spawn(async move { run(level, changes) }));
    }
    if navigation.is_baking != oven.task.is_some() {
        navigation.is_baking = oven.task.is_some();
    }
}

fn run(mut level: TiledLevel, changes: Vec<(Key, Option<Object>)>) -> Batch {
    let mut refused = Vec::new();
    for ((entity, source), object) in changes {
        // It goes and comes again, for moves that build on each other would gather rounding errors.
        let name = format!("{entity} {source}");
        // The one error is that the name is not in the level yet.
        let _ = level.remove(&name);
        let added = object.map_or(Ok(()), |object| level.add_level(&placed(&object, &name)?));
        refused.extend(added.err().map(|cause| (entity, cause)));
    }
    Batch { tiles: level.rebake().run(), level, refused }
}

fn placed(object: &Object, name: &str) -> waymesh::Result<Level> {
    let mut level = Level::new();
    for part in object.parts.iter().cloned() {
        let part = part.with_name(name).with_transform(object.transform).with_area(object.area);
        level.add(if object.blocks { part.blocking() } else { part })?;
    }
    Ok(level)
}
