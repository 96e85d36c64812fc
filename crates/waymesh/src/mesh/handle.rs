//! Handles to polygons. One names content, not a slot, so it can never come to mean another polygon.

use super::{Mesh, PolygonRef, TileKey};
use crate::error::{Error, ErrorKind, Result};

/// Names a polygon. It stays good in a clone of its mesh and after saving and opening it, and is refused by a mesh
/// whose tile differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PolygonId {
    pub(crate) tile: TileKey,
    pub(crate) fingerprint: u64,
    pub(crate) index: u32,
}

impl PolygonId {
    /// The tile that holds the polygon.
    pub fn tile(&self) -> TileKey {
        self.tile
    }
}

impl Mesh {
    pub(crate) fn id_of(&self, polygon: PolygonRef) -> PolygonId {
        let linked = self.tile(polygon.tile);
        PolygonId { tile: linked.key, fingerprint: linked.fingerprint, index: polygon.polygon }
    }

    pub(crate) fn find(&self, id: PolygonId) -> Option<PolygonRef> {
        let holds = |&slot: &u32| {
            let linked = self.tile(slot);
            linked.fingerprint == id.fingerprint && (id.index as usize) < linked.polygons.len()
        };
        self.slot_of(id.tile).filter(holds).map(|slot| PolygonRef { tile: slot, polygon: id.index })
    }

    pub(crate) fn resolve(&self, id: PolygonId) -> Result<PolygonRef> {
        self.find(id).ok_or_else(|| {
            let (index, tile) = (id.index, id.tile);
            let message = format!(
                "polygon {index} of tile {tile} is from another mesh, or from before an edit; locate the point again"
            );
            Error::new(ErrorKind::StaleHandle, message)
        })
    }
}
