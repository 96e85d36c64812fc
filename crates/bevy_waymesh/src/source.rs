//! Where the mesh comes from.

#[cfg(feature = "assets")]
use bevy_asset::{AssetEvent, Assets, Handle};
use bevy_ecs::prelude::*;
use waymesh::{Baker, NavMesh};

#[cfg(feature = "assets")]
use crate::asset::NavMeshAsset;
use crate::navigation::Navigation;

/// Where the mesh comes from. Change this resource at any time: agents, obstacles, areas and links carry over.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "an app has one")]
pub enum MeshSource {
    /// Baked from every [`NavGeometry`](crate::NavGeometry). The tiles that a change touches are baked again.
    Baked(Baker),
    /// A mesh that was drawn, imported, made from a grid or baked before.
    Given(NavMesh),
    /// A `.wm` file. The mesh follows it when it is loaded again.
    #[cfg(feature = "assets")]
    Asset(Handle<NavMeshAsset>),
}

impl Default for MeshSource {
    fn default() -> Self {
        Self::Baked(Baker::default())
    }
}

pub(crate) fn take_given(source: Res<MeshSource>, mut navigation: ResMut<Navigation>) {
    if let (true, MeshSource::Given(mesh)) = (source.is_changed(), &*source) {
        navigation.replace_mesh(mesh.clone());
    }
}

#[cfg(feature = "assets")]
pub(crate) fn take_asset(
    source: Res<MeshSource>,
    assets: Res<Assets<NavMeshAsset>>,
    mut events: MessageReader<AssetEvent<NavMeshAsset>>,
    mut navigation: ResMut<Navigation>,
) {
    let MeshSource::Asset(handle) = &*source else { return events.clear() };
    let news = events.read().filter(|event| event.is_added(handle) || event.is_modified(handle)).count();
    if let Some(asset) = assets.get(handle).filter(|_| news > 0 || source.is_changed()) {
        navigation.replace_mesh(asset.0.clone());
    }
}
