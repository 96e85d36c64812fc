//! `.wm` files and tiles as assets.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, AssetServer, LoadContext};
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

/// The bytes of a file among the assets.
pub(crate) async fn read(
    assets: AssetServer,
    path: String,
) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
    let (path, mut bytes) = (AssetPath::try_parse(&path)?, Vec::new());
    assets.get_source(path.source())?.reader().read(path.path()).await?.read_to_end(&mut bytes).await?;
    Ok(bytes)
}
