//! Handles to polygons. One names content, not a slot, so it can never come to mean another polygon.

use super::{Mesh, PolygonRef, TileKey};
use crate::error::{Error, ErrorKind, Result};

/// Names a polygon. It stays good in a clone of its mesh and after saving and opening it, and is refused by a mesh
/// whose tile differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PolygonId {
    tile: TileKey,
    fingerprint: u64,
    index: u32,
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

    pub(crate) fn resolve(&self, id: PolygonId) -> Result<PolygonRef> {
        let holds = |&slot: &u32| {
            let linked = self.tile(slot);
            linked.fingerprint == id.fingerprint && (id.index as usize) < linked.polygons.len()
        };
        match self.slot_of(id.tile).filter(holds) {
            Some(slot) => Ok(PolygonRef { tile: slot, polygon: id.index }),
            None => Err(Error::new(
                ErrorKind::StaleHandle,
                format!("polygon {} of tile {} belongs to another mesh; locate the point again", id.index, id.tile),
            )),
        }
    }
}
