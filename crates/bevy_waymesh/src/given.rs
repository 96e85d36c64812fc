//! Puts in the meshes that are not baked here.

#[cfg(feature = "assets")]
use {
    crate::asset::NavMeshAsset,
    bevy_asset::{AssetEvent, Assets},
    bevy_ecs::prelude::*,
};

use crate::sites::Sites;
use crate::source::MeshSource;

pub(crate) fn take_mesh(mut sites: Sites) {
    for site in sites.iter().filter(|site| site.is_source_new) {
        if let MeshSource::Given(mesh) = site.source {
            site.navigation.replace_mesh(mesh.clone());
        }
    }
}

#[cfg(feature = "assets")]
pub(crate) fn take_asset(
    mut sites: Sites,
    assets: Res<Assets<NavMeshAsset>>,
    mut events: MessageReader<AssetEvent<NavMeshAsset>>,
) {
    let events = Vec::from_iter(events.read());
    for site in sites.iter() {
        let MeshSource::Asset(handle) = site.source else { continue };
        let has_news = events.iter().any(|event| event.is_added(handle) || event.is_modified(handle));
        if let Some(asset) = assets.get(handle).filter(|_| has_news || site.is_source_new) {
            site.navigation.replace_mesh(asset.0.clone());
        }
    }
}
