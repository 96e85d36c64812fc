//! Where the mesh comes from.

#[cfg(feature = "assets")]
use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use waymesh::{Baker, NavMesh};

#[cfg(feature = "assets")]
use crate::asset::NavMeshAsset;

/// Where the main mesh comes from. Change this resource at any time: agents, obstacles, areas and links carry over.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "each mesh has one")]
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
