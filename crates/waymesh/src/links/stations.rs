//! The ends of links as they lie on one tile's polygons, so that a search finds them where it goes.

use std::sync::Arc;

use super::Record;
use crate::geom::{PlanPoint, Point};
use crate::mesh::{Mesh, TileKey};
use crate::query::{Anchor, Everywhere};

/// One end of one crossing, in one of the polygons that touch it.
///
/// It names no slot and no working position, so it stays good for as long as the tiles round it do.
#[derive(Debug)]
pub(crate) struct Station {
    pub polygon: u32,
    /// Its anchor, from the tile's origin.
    pub point: PlanPoint,
    pub record: Arc<Record>,
    /// This end and the other, as they were given.
    pub ends: [Point; 2],
    /// It is at the link's end, not at its start.
    pub is_reversed: bool,
}

impl Station {
    /// Whether the link can be taken from here.
    pub(crate) fn departs(&self) -> bool {
        !(self.is_reversed && self.record.link.one_way)
    }

    /// Whether the link can be taken to here.
    pub(crate) fn arrives(&self) -> bool {
        self.is_reversed || !self.record.link.one_way
    }

    /// Depends on nothing but the link itself, so the order in which links were added changes no path.
    fn rank(&self) -> impl Ord + use<> {
        let (link, [near, far]) = (&self.record.link, self.ends.map(|end| end.to_array().map(f64::to_bits)));
        (self.polygon, self.point, far, near, link.id, link.kind, link.cost.map(f64::to_bits), self.is_reversed)
    }
}

/// The stations that these links have in a tile, by polygon and then from west to east.
pub(super) fn place(mesh: &Mesh, slot: u32, records: &[Arc<Record>]) -> Vec<Station> {
    let (linked, mut anchor, mut stations) = (mesh.tile(slot), Anchor::default(), Vec::new());
    let is_this = |key: TileKey| key == linked.key;
    for record in records {
        for (ends, is_reversed) in record.crossings().flat_map(|[from, to]| [([from, to], false), ([to, from], true)]) {
            let is_near = record.tiles_near(&mesh.layout, ends[0]).any(is_this);
            let Some(spot) = is_near.then(|| record.land(mesh, ends[0])).flatten() else { continue };
            anchor.place(mesh, Everywhere, spot);
            stations.extend(anchor.polygons.iter().filter(|polygon| polygon.tile == slot).map(|polygon| Station {
                polygon: polygon.polygon,
                point: anchor.point - linked.offset.plan(),
                record: Arc::clone(record),
                ends,
                is_reversed,
            }));
        }
    }
    stations.sort_by_key(Station::rank);
    stations
}
