//! The calls that turn a level, or tiles that were baked stage by stage, into a mesh.

use std::ops::ControlFlow;

use super::NavMesh;
use crate::bake::voxel::BakedTile;
use crate::bake::{self, Baker, Progress, Report};
use crate::error::Result;
use crate::level::Level;

impl Baker {
    /// Bakes a level. The same level and settings give the same mesh, on any platform and any number of threads.
    ///
    /// # Errors
    /// If a setting is out of range, the level is too large, or nothing in it is walkable. The error says why.
    pub fn bake(&self, level: &Level) -> Result<NavMesh> {
        self.bake_with(level, |_| ControlFlow::Continue(())).map(|(mesh, _)| mesh)
    }

    /// Like [`Self::bake`], and also tells how it goes and how it went.
    ///
    /// The observer is called a few times for each tile, from the thread that bakes it. It cancels the bake by
    /// returning [`ControlFlow::Break`].
    ///
    /// # Errors
    /// As for [`Self::bake`], or [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn bake_with(
        &self,
        level: &Level,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<(NavMesh, Report)> {
        bake::bake(self, level, &observer).map(|(mesh, report)| (NavMesh::new(mesh), report))
    }

    /// Makes a mesh of tiles from the [stages](crate::voxel), which may come in any order and need not be all.
    ///
    /// # Errors
    /// If a tile is there twice, or was made with other settings.
    pub fn assemble(&self, tiles: impl IntoIterator<Item = BakedTile>) -> Result<NavMesh> {
        bake::assemble(self, tiles.into_iter().collect(), &mut Report::default()).map(NavMesh::new)
    }
}
