//! Keeps each baked mesh up to date with its level. One task at a time owns that level, takes in the changes that have
//! gathered, and bakes the tiles that they touch. The main thread only puts finished tiles in.

use bevy_ecs::prelude::*;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use waymesh::{Error, Level, NavMesh, Rebaked, TiledLevel};

use crate::ledger::Ledger;
use crate::messages::Errors;
use crate::objects::{Key, Object, Objects, name_of};
use crate::sites::{PerSite, Site, Sites};
use crate::source::MeshSource;

#[derive(Default)]
pub(crate) struct Oven {
    /// Those that count on this mesh.
    objects: Ledger<Key, Object>,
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

pub(crate) fn bake(mut sites: Sites, mut ovens: PerSite<Oven>, mut objects: ResMut<Objects>, mut errors: Errors) {
    let changed = objects.0.take_changed();
    sites.each_with(&mut ovens, |mut site, oven| {
        if site.is_source_new {
            *oven = Oven::new(&site, &objects, &mut errors);
        }
        if let MeshSource::Baked(_) = site.source {
            changed.iter().for_each(|&key| oven.objects.set(key, objects.within(site.scope, key)));
            oven.finish(&mut site, &mut errors);
            oven.begin(site.is_source_new);
        }
        site.navigation.is_baking = oven.task.is_some();
    });
}

impl Oven {
    fn new(site: &Site, objects: &Objects, errors: &mut Errors) -> Self {
        let MeshSource::Baked(baker) = site.source else { return Self::default() };
        let level = errors.check(site.scope.home, TiledLevel::new(&Level::new(), baker));
        let mut oven = Self { first: level.as_ref().map(TiledLevel::unloaded_mesh), level, ..Self::default() };
        objects.0.keys().for_each(|key| oven.objects.set(key, objects.within(site.scope, key)));
        oven
    }

    fn begin(&mut self, even_if_empty: bool) {
        if let Some(level) = self.level.take_if(|_| even_if_empty || self.objects.has_changes()) {
            let changed = self.objects.take_changed().into_iter();
            let changes = changed.map(|key| (key, self.objects.get(key).cloned())).collect();
            let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
            self.task = Some(pool.spawn(async move { run(level, changes) }));
        }
    }

    fn finish(&mut self, Site { scope, navigation, .. }: &mut Site, errors: &mut Errors) {
        let Some(Batch { mut level, tiles, refused }) = self.task.as_mut().and_then(check_ready) else { return };
        refused.into_iter().for_each(|(entity, cause)| errors.report(entity, cause));
        let mesh = self.first.as_mut().unwrap_or(&mut navigation.mesh);
        if let Some(tiles) = errors.check(scope.home, tiles.and_then(|tiles| level.apply(&tiles, mesh).map(|_| tiles)))
        {
            match self.first.take() {
                Some(mesh) => navigation.replace_mesh(mesh),
                None => navigation.note_rebake(&tiles),
            }
        }
        (self.level, self.task) = (Some(level), None);
    }
}

fn run(mut level: TiledLevel, changes: Vec<(Key, Option<Object>)>) -> Batch {
    let mut refused = Vec::new();
    for (key, object) in changes {
        // It goes and comes again, for moves that build on each other would gather rounding errors.
        // The one error is that the name is not in the level yet.
        let _ = level.remove(&name_of(key));
        let added = object.map_or(Ok(()), |object| level.add_level(&object.level(key)?));
        refused.extend(added.err().map(|cause| (key.0, cause)));
    }
    Batch { tiles: level.rebake().run(), level, refused }
}
