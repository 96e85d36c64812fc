//! The links that are switched on, filed under the tiles that their ends may lie in.
//!
//! Whatever depends on the ground is worked out when a search first asks for it. A change of tiles only forgets what
//! it makes stale, so it costs nothing for each link.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::shortcuts::{self, Shortcut};
use super::{Record, Station, stations};
use crate::geom::DisjointSets;
use crate::mesh::{Layout, Mesh, PolygonRef, TileKey, mix};

/// A snapshot shares all the shards that a change does not touch.
const SHARD_BITS: u32 = 6;

/// The links of one tile.
#[derive(Clone, Debug, Default)]
struct Bucket {
    records: Arc<Vec<Arc<Record>>>,
    stations: Arc<OnceLock<Vec<Station>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    /// None until there has been a link.
    shards: Vec<Arc<BTreeMap<TileKey, Bucket>>>,
    count: usize,
    shortcuts: Arc<OnceLock<Vec<Shortcut>>>,
    /// For each island, a number that it shares with those that links join it to, in either direction.
    groups: Arc<OnceLock<Vec<u32>>>,
}

impl Network {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn insert(&mut self, layout: &Layout, record: &Arc<Record>) {
        self.shards.resize_with(1 << SHARD_BITS, Arc::default);
        self.count += 1;
        self.refile(layout, record, |records| records.push(Arc::clone(record)));
    }

    /// The record must have been inserted.
    pub(crate) fn remove(&mut self, layout: &Layout, record: &Arc<Record>) {
        self.count -= 1;
        self.refile(layout, record, |records| records.retain(|other| !Arc::ptr_eq(other, record)));
    }

    fn refile(&mut self, layout: &Layout, record: &Record, change: impl Fn(&mut Vec<Arc<Record>>)) {
        let mut keys: Vec<_> = record.crossings().flatten().flat_map(|end| record.tiles_near(layout, end)).collect();
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            let shard = Arc::make_mut(&mut self.shards[shard_of(key)]);
            let bucket = shard.entry(key).or_default();
            change(Arc::make_mut(&mut bucket.records));
            bucket.stations = Arc::default();
            if bucket.records.is_empty() {
                shard.remove(&key);
            }
        }
        (self.shortcuts, self.groups) = Default::default();
    }

    /// Must be told of every tile that is changed, loaded or unloaded.
    pub(crate) fn forget_ground(&mut self, changed: impl IntoIterator<Item = TileKey>) {
        if self.is_empty() {
            return;
        }
        self.groups = Arc::default();
        // An end that is filed under a tile may move into it from one that is two away, or out of it.
        let around = |key: TileKey| {
            let steps = (-2..=2).flat_map(|north| (-2..=2).map(move |east| (north, east)));
            steps.map(move |(north, east)| TileKey { north: key.north + north, east: key.east + east })
        };
        for key in changed.into_iter().filter(|&key| self.bucket(key).is_some()).flat_map(around).collect::<Vec<_>>() {
            if self.bucket(key).is_some() {
                let shard = Arc::make_mut(&mut self.shards[shard_of(key)]);
                shard.entry(key).and_modify(|bucket| bucket.stations = Arc::default());
            }
        }
    }

    /// The stations of a tile, by polygon and then from west to east.
    #[inline]
    pub(crate) fn stations(&self, mesh: &Mesh, slot: u32) -> &[Station] {
        let Some(bucket) = self.bucket(mesh.tile(slot).key) else { return &[] };
        bucket.stations.get_or_init(|| stations::place(mesh, slot, &bucket.records))
    }

    /// Every way over a link, in the order of their rates.
    pub(crate) fn shortcuts(&self, layout: &Layout) -> &[Shortcut] {
        self.shortcuts.get_or_init(|| {
            // A link is in several buckets, and is taken from the first that its first end has.
            let home = |record: &Record| record.tiles_near(layout, record.crossings().next()?[0]).next();
            let buckets = self.shards.iter().flat_map(|shard| shard.iter());
            let filed = buckets.flat_map(|(&key, bucket)| bucket.records.iter().map(move |record| (key, &**record)));
            shortcuts::list(layout, filed.filter(|&(key, record)| home(record) == Some(key)).map(|filed| filed.1))
        })
    }

    /// Ignores directions and filters, so it proves only that there is no path.
    pub(crate) fn may_join(&self, mesh: &Mesh, polygons: [PolygonRef; 2]) -> bool {
        let [one, other] = polygons.map(|polygon| mesh.island_of(polygon) as usize);
        if one == other || self.is_empty() {
            return one == other;
        }
        let groups = self.groups.get_or_init(|| self.group_islands(mesh));
        groups[one] == groups[other]
    }

    fn group_islands(&self, mesh: &Mesh) -> Vec<u32> {
        let mut landings = Vec::new();
        for (tile, _) in mesh.tiles() {
            landings.extend(self.stations(mesh, tile).iter().map(|station| {
                (Arc::as_ptr(&station.record), mesh.island_of(PolygonRef { tile, polygon: station.polygon }))
            }));
        }
        landings.sort_unstable();
        let mut groups = DisjointSets::new(mesh.island_count());
        for pair in landings.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            groups.join(pair[0].1, pair[1].1);
        }
        groups.into_labels().0
    }

    #[inline]
    fn bucket(&self, key: TileKey) -> Option<&Bucket> {
        self.shards.get(shard_of(key))?.get(&key)
    }
}

#[inline]
fn shard_of(key: TileKey) -> usize {
    (mix(mix(0, key.north as u64), key.east as u64) >> (u64::BITS - SHARD_BITS)) as usize
}
