//! `.wm` files as assets.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use waymesh::NavMesh;

/// A `.wm` file. Hand it to [`MeshSource::Asset`](crate::MeshSource::Asset) to walk on it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavMeshAsset(pub NavMesh);

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = NavMeshAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<NavMeshAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(NavMeshAsset(NavMesh::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["wm"]
    }
}
