//! Puts the systems in order.

use bevy_app::{App, HierarchyPropagatePlugin, Plugin, PostUpdate, PropagateSet, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;
use waymesh::Baker;

use crate::edits::{self, Edits, NavArea, NavLink, NavObstacle};
use crate::messages::{
    Arrived, Blocked, LeftLink, MeshChanged, NavError, NoPath, Patrolled, QueuedAtLink, ReachedLink,
};
use crate::navigation::Navigation;
use crate::source::{self, MeshSource};
use crate::{NavGeometry, baking, roll, walking};

/// Bakes the entities that have a [`NavGeometry`], and walks those that have a [`NavAgent`](crate::NavAgent).
///
/// It needs `TimePlugin` and `TransformPlugin`. Add it after `DefaultPlugins`, so that it finds assets and gizmos.
#[derive(Clone, Debug)]
pub struct WaymeshPlugin {
    source: MeshSource,
    schedule: InternedScheduleLabel,
    #[cfg(feature = "meshes")]
    reads_meshes: bool,
}

/// The plugin's systems, for a game to order its own by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaymeshSystems {
    /// In `PostUpdate`, after transforms are propagated: reads the level's geometry.
    Collect,
    /// Next: puts in finished tiles, makes edits, and passes the agents' components on to the crowd.
    Apply,
    /// In `Update`, or the [schedule](WaymeshPlugin::with_schedule) that was chosen: moves the agents.
    Walk,
}

impl Default for WaymeshPlugin {
    fn default() -> Self {
        Self::new(Baker::default())
    }
}

impl WaymeshPlugin {
    /// A plugin whose first [`MeshSource`] is this baker.
    pub fn new(baker: Baker) -> Self {
        Self {
            source: MeshSource::Baked(baker),
            schedule: Update.intern(),
            #[cfg(feature = "meshes")]
            reads_meshes: true,
        }
    }

    /// The schedule in which agents move, such as `FixedUpdate`. Default: `Update`.
    #[must_use]
    pub fn with_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Whether a marked entity's `Mesh3d` is level geometry. Turn it off to bake only colliders. Default: it is.
    #[cfg(feature = "meshes")]
    #[must_use]
    pub fn with_meshes(self, reads_meshes: bool) -> Self {
        Self { reads_meshes, ..self }
    }
}

impl Plugin for WaymeshPlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<MeshSource>() {
            app.insert_resource(self.source.clone());
        }
        app.init_resource::<Navigation>().init_resource::<baking::Objects>();
        app.init_resource::<Edits>().init_resource::<roll::Newcomers>();
        app.add_message::<Arrived>().add_message::<NoPath>().add_message::<Patrolled>();
        app.add_message::<ReachedLink>()
            .add_message::<LeftLink>()
            .add_message::<QueuedAtLink>()
            .add_message::<Blocked>();
        app.add_message::<MeshChanged>().add_message::<NavError>();

        app.add_plugins(HierarchyPropagatePlugin::<NavGeometry>::new(PostUpdate));
        let sets = (WaymeshSystems::Collect, WaymeshSystems::Apply).chain();
        app.configure_sets(
            PostUpdate,
            sets.after(TransformSystems::Propagate).after(PropagateSet::<NavGeometry>::default()),
        );
        let collect_edits = (edits::collect::<NavObstacle>, edits::collect::<NavArea>, edits::collect::<NavLink>);
        let mesh = (source::take_given, baking::bake, collect_edits, edits::apply, announce).chain();
        let crowd = (roll::dismiss, roll::admit, roll::give_orders).chain();
        app.add_systems(PostUpdate, (mesh, crowd).chain().in_set(WaymeshSystems::Apply));
        app.add_systems(self.schedule, (walking::step, walking::tell).chain().in_set(WaymeshSystems::Walk));

        #[cfg(feature = "assets")]
        add_assets(app);
        #[cfg(feature = "meshes")]
        if self.reads_meshes {
            add_meshes(app);
        }
        #[cfg(feature = "gizmos")]
        add_gizmos(app);
    }
}

fn announce(navigation: Res<Navigation>, mut told: Local<u64>, mut messages: MessageWriter<MeshChanged>) {
    if std::mem::replace(&mut *told, navigation.revision) != navigation.revision {
        messages.write(MeshChanged);
    }
}

#[cfg(feature = "assets")]
fn add_assets(app: &mut App) {
    use bevy_asset::{AssetApp, AssetEventSystems, AssetPlugin};

    if app.is_plugin_added::<AssetPlugin>() {
        app.init_asset::<crate::NavMeshAsset>().register_asset_loader(crate::asset::Loader);
        app.add_systems(PostUpdate, source::take_asset.after(AssetEventSystems).in_set(WaymeshSystems::Collect));
    }
}

#[cfg(feature = "meshes")]
fn add_meshes(app: &mut App) {
    use bevy_asset::{AssetEventSystems, Assets};
    use bevy_mesh::{Mesh, Mesh3d};

    use crate::{geometry, meshes};

    let systems = (geometry::forget::<Mesh3d>(meshes::SOURCE), meshes::collect).chain().after(AssetEventSystems);
    app.add_systems(PostUpdate, systems.run_if(resource_exists::<Assets<Mesh>>).in_set(WaymeshSystems::Collect));
}

#[cfg(feature = "gizmos")]
fn add_gizmos(app: &mut App) {
    let draw = crate::gizmos::draw.run_if(resource_exists::<bevy_gizmos::config::GizmoConfigStore>);
    app.init_resource::<crate::NavGizmos>().add_systems(PostUpdate, draw.after(WaymeshSystems::Apply));
}
