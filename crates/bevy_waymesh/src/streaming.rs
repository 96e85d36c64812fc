//! Keeps only the tiles round some entities loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, ConditionalSendFuture, Task, TaskPool};
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::{Point, Streamer, TileKey};

use crate::convert::{given, to_point};
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::sites::{PerSite, Site, Sites};
use crate::source::MeshSource;
use crate::surface::{OnSurface, home_of};

/// An entity round which the tiles stay loaded, on each mesh that [streams](NavStreaming).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
#[doc(alias = "invoker")]
pub struct NavAnchor;

/// While this resource is there, the main mesh has only the tiles that are near a [`NavAnchor`].
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource, Clone, Debug)]
pub struct NavStreaming {
    /// The tiles within so many world units are loaded, seen from above.
    pub radius: f32,
    /// See [`Streamer::with_slack`].
    pub slack: Option<f32>,
    /// The most tiles that one frame loads, which are the nearest.
    pub loads_per_frame: usize,
    #[reflect(ignore)]
    store: Option<Store>,
}

/// The [`NavStreaming`] of a [`NavSurface`](crate::NavSurface), on the same entity.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
pub struct SurfaceStreaming(pub NavStreaming);

/// A tile's bytes, or why they cannot be had.
type Fetching = Task<Result<Vec<u8>, String>>;

#[derive(Clone)]
struct Store(Arc<dyn Fn(TileKey) -> Fetching + Send + Sync>);

impl fmt::Debug for Store {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Store")
    }
}

impl NavStreaming {
    /// Loads four tiles a frame, and keeps the bytes of those that it unloads in memory.
    pub const fn new(radius: f32) -> Self {
        Self { radius, slack: None, loads_per_frame: 4, store: None }
    }

    /// Gets the [bytes](waymesh::NavMesh::tile_bytes) of tiles from the game, which may read or bake them. The future
    /// runs off the main thread. A mesh that the plugin bakes itself has no use for this.
    #[must_use]
    pub fn with_store<Fetch, Failure>(self, fetch: impl Fn(TileKey) -> Fetch + Send + Sync + 'static) -> Self
    where
        Fetch: ConditionalSendFuture<Output = Result<Vec<u8>, Failure>> + 'static,
        Failure: fmt::Display,
    {
        let begin = move |key| {
            let (pool, bytes) = (AsyncComputeTaskPool::get_or_init(TaskPool::default), fetch(key));
            pool.spawn(async move { bytes.await.map_err(|cause| cause.to_string()) })
        };
        Self { store: Some(Store(Arc::new(begin))), ..self }
    }

    /// A [store](Self::with_store) of one file for each tile, at these paths among the game's assets.
    #[cfg(feature = "assets")]
    #[must_use]
    pub fn with_files(
        self,
        assets: &bevy_asset::AssetServer,
        path_of: impl Fn(TileKey) -> String + Send + Sync + 'static,
    ) -> Self {
        let assets = assets.clone();
        self.with_store(move |key| crate::asset::read(assets.clone(), path_of(key)))
    }
}

/// What one mesh is waiting for.
#[derive(Default)]
pub(crate) struct Fetches {
    tasks: BTreeMap<TileKey, Fetching>,
    /// These are tried again when they have been out of range, or the settings change.
    failed: BTreeSet<TileKey>,
    generation: u64,
}

pub(crate) fn stream(
    mut sites: Sites,
    mut all: PerSite<Fetches>,
    (main, surfaces): (Option<Res<NavStreaming>>, Query<Ref<SurfaceStreaming>>),
    anchors: Query<(&GlobalTransform, Option<&OnSurface>), With<NavAnchor>>,
    mut errors: Errors,
) {
    sites.each_with(&mut all, |Site { scope, source, navigation, .. }, fetches| {
        let settings = match scope.home {
            None => main.as_ref().map(|own| (own.is_changed(), &**own)),
            Some(surface) => surfaces.get(surface).ok().map(|own| (own.is_changed(), &own.into_inner().0)),
        };
        let Some((is_changed, settings)) = settings else {
            *fetches = Fetches::default();
            errors.check(scope.home, navigation.load_shelved());
            return;
        };
        if fetches.generation != navigation.generation {
            *fetches = Fetches { generation: navigation.generation, ..Fetches::default() };
        }
        let store = settings.store.as_ref().filter(|_| !matches!(source, MeshSource::Baked(_)));
        let own = anchors.iter().filter(|&(_, mark)| scope.takes(home_of(mark)));
        let points = own.map(|(place, _)| to_point(place.translation()));
        let Some(wanted) = errors.check(scope.home, unload_far(navigation, settings, points, store.is_none())) else {
            return;
        };
        fetches.failed.retain(|key| !is_changed && wanted.contains(key));
        fetches.tasks.retain(|key, _| wanted.contains(key));
        let arrived = wanted.into_iter().filter_map(|key| Some((key, fetches.poll(key, navigation, store)?)));
        for (key, bytes) in Vec::from_iter(arrived.take(settings.loads_per_frame)) {
            if let Err(cause) = bytes.and_then(|bytes| load(navigation, key, &bytes)) {
                fetches.failed.insert(key);
                errors.report(scope.home, format_args!("tile {key} cannot be loaded: {cause}"));
            }
        }
    });
}

/// Returns the tiles that are near and not loaded, the nearest first. They are left to be loaded one by one, so that a bad
/// one holds up no other.
fn unload_far(
    navigation: &mut Navigation,
    settings: &NavStreaming,
    points: impl Iterator<Item = Point>,
    keeps_bytes: bool,
) -> waymesh::Result<Vec<TileKey>> {
    let streamer = given(Streamer::new(settings.radius.into()), settings.slack, Streamer::with_slack);
    let (before, mut wanted) = (navigation.mesh.clone(), Vec::new());
    let note = |key| {
        wanted.push(key);
        waymesh::Result::Ok(None::<Vec<u8>>)
    };
    for key in streamer.update(&mut navigation.mesh, points, note)?.unloaded {
        navigation.shelf.extend(keeps_bytes.then(|| before.tile_bytes(key)).flatten().map(|bytes| (key, bytes)));
        navigation.note_change();
    }
    Ok(wanted)
}

impl Fetches {
    /// `None` while the tile is on its way, and once it has failed.
    fn poll(
        &mut self,
        key: TileKey,
        navigation: &Navigation,
        store: Option<&Store>,
    ) -> Option<Result<Vec<u8>, String>> {
        if self.failed.contains(&key) {
            return None;
        }
        if let Some(bytes) = navigation.shelf.get(&key) {
            return Some(Ok(bytes.clone()));
        }
        let Some(Store(begin)) = store else {
            return Some(Err("the mesh came without it, so give NavStreaming a store".into()));
        };
        let bytes = check_ready(self.tasks.entry(key).or_insert_with(|| begin(key)))?;
        self.tasks.remove(&key);
        Some(bytes)
    }
}

fn load(navigation: &mut Navigation, key: TileKey, bytes: &[u8]) -> Result<(), String> {
    let loaded = navigation.mesh.load_tile(bytes).map_err(|cause| cause.to_string())?;
    navigation.shelf.remove(&loaded);
    navigation.note_change();
    if loaded == key { Ok(()) } else { Err(format!("the store gave tile {loaded} for it")) }
}
