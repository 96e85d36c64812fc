//! Puts the systems in order.

use bevy_app::{App, HierarchyPropagatePlugin, Plugin, PostUpdate, PropagateSet, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;
use waymesh::Baker;

use crate::editors::Editor;
use crate::geometry::NavGeometry;
use crate::messages::{
    Arrived, Blocked, LeftLink, MeshChanged, NavError, NoPath, Patrolled, QueuedAtLink, ReachedLink,
};
use crate::navigation::Navigation;
use crate::objects::Objects;
use crate::sets::WaymeshSystems;
use crate::source::MeshSource;
use crate::surface::OnSurface;
use crate::{baking, bodies, edits, given, group, inquiry, orders, reflection, roll, sites, streaming, walking};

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
        app.init_resource::<Navigation>().init_resource::<Objects>().init_resource::<edits::Editors>();
        app.add_message::<Arrived>().add_message::<NoPath>().add_message::<Patrolled>();
        app.add_message::<ReachedLink>()
            .add_message::<LeftLink>()
            .add_message::<QueuedAtLink>()
            .add_message::<Blocked>();
        app.add_message::<MeshChanged>().add_message::<NavError>();

        reflection::register(app);
        add_upkeep(app);
        let walk = (walking::step, walking::tell, walking::watch_groups).chain();
        app.add_systems(self.schedule, walk.in_set(WaymeshSystems::Walk));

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

fn add_upkeep(app: &mut App) {
    app.add_plugins(HierarchyPropagatePlugin::<NavGeometry>::new(PostUpdate));
    app.add_plugins(HierarchyPropagatePlugin::<OnSurface>::new(PostUpdate));
    let sets = (WaymeshSystems::Collect, WaymeshSystems::Apply).chain().after(TransformSystems::Propagate);
    let (marks, surfaces) = (PropagateSet::<NavGeometry>::default(), PropagateSet::<OnSurface>::default());
    app.configure_sets(PostUpdate, sets.after(marks).after(surfaces));
    app.add_systems(PostUpdate, sites::renew.before(WaymeshSystems::Collect));

    let editors = (
        edits::collect("obstacle", Editor::Obstacle),
        edits::collect("area", Editor::Area),
        edits::collect("link", Editor::Link),
    );
    // Edits come before streaming, so that the sketch of a tile that goes shows them.
    let meshes = (given::take_mesh, baking::bake, editors, edits::apply, streaming::stream, sites::announce).chain();
    let crowds = (roll::dismiss, roll::admit, bodies::place, group::muster, orders::give).chain();
    let all = (sites::check_marks, meshes, crowds, inquiry::answer).chain();
    app.add_systems(PostUpdate, all.in_set(WaymeshSystems::Apply));
}

#[cfg(feature = "assets")]
fn add_assets(app: &mut App) {
    use bevy_asset::{AssetApp, AssetEventSystems, AssetPlugin};

    if app.is_plugin_added::<AssetPlugin>() {
        app.init_asset::<crate::NavMeshAsset>().register_asset_loader(crate::asset::Loader);
        app.add_systems(PostUpdate, given::take_asset.after(AssetEventSystems).in_set(WaymeshSystems::Collect));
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
    app.register_type::<crate::NavGizmos>();
    app.init_resource::<crate::NavGizmos>().add_systems(PostUpdate, draw.after(WaymeshSystems::Apply));
}
