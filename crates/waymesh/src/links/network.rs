//! The links that are switched on, filed under the tiles that their ends may lie in.
//!
//! Whatever depends on the ground is worked out when a search first asks for it. A change of tiles only forgets what
//! it makes stale, so it costs nothing for each link.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use super::shortcuts::{self, Shortcut};
use super::{Record, Station, Terminal, stations};
use crate::geom::{DisjointSets, Point};
use crate::mesh::{Layout, Mesh, PolygonRef, TileKey};
use crate::shared::SharedMap;

/// Looking through so many stations takes no longer than finding the ground under a point.
const FEW_STATIONS: usize = 128;

/// The links of one tile.
#[derive(Clone, Debug, Default)]
struct Bucket {
    key: TileKey,
    records: Arc<[Arc<Record>]>,
    stations: Arc<OnceLock<Vec<Station>>>,
}

/// A clone shares nearly all of its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    buckets: SharedMap<TileKey, Bucket>,
    count: usize,
    one_way_count: usize,
    shortcuts: Arc<OnceLock<Vec<Shortcut>>>,
    /// For each island, a number that it shares with those that links join it to, in either direction.
    groups: Arc<OnceLock<Vec<u32>>>,
}

impl Network {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn are_two_way(&self) -> bool {
        self.one_way_count == 0
    }

    /// Takes out some of the records that it has, and adds others. Returns the tiles whose stations may have changed.
    pub(crate) fn replace(&mut self, layout: &Layout, going: &[Arc<Record>], coming: &[Arc<Record>]) -> Vec<TileKey> {
        if going.is_empty() && coming.is_empty() {
            return Vec::new();
        }
        let mut arrivals: BTreeMap<_, _> =
            going.iter().flat_map(|record| record.tiles(layout)).map(|key| (key, Vec::new())).collect();
        for record in coming {
            record.tiles(layout).into_iter().for_each(|key| arrivals.entry(key).or_default().push(Arc::clone(record)));
        }
        let gone: HashSet<_> = going.iter().map(Arc::as_ptr).collect();
        let keys = arrivals.keys().copied().collect();
        for (key, arriving) in arrivals {
            let old = self.buckets.get(&key).map_or(&[][..], |bucket| &bucket.records).iter();
            let records: Arc<[_]> =
                old.filter(|record| !gone.contains(&Arc::as_ptr(record))).cloned().chain(arriving).collect();
            self.buckets.set(key, (!records.is_empty()).then(|| Bucket { key, records, stations: Arc::default() }));
        }
        self.count = self.count + coming.len() - going.len();
        let [one_way_coming, one_way_going] =
            [coming, going].map(|list| list.iter().filter(|own| own.link.one_way).count());
        self.one_way_count = self.one_way_count + one_way_coming - one_way_going;
        (self.shortcuts, self.groups) = Default::default();
        keys
    }

    /// Must be told of every tile that is changed, loaded or unloaded. Returns the tiles whose stations may have changed.
    pub(crate) fn forget_ground(&mut self, layout: &Layout, changed: &[TileKey]) -> BTreeSet<TileKey> {
        let mut stale = BTreeSet::new();
        if self.is_empty() || changed.is_empty() {
            return stale;
        }
        self.groups = Arc::default();
        // An end that could lie in a tile may move into it from any other that it could lie in, or out of it.
        for bucket in changed.iter().filter_map(|key| self.buckets.get(key)) {
            for record in bucket.records.iter() {
                let near = |end| record.tiles_near(layout, end);
                stale.extend(
                    record.crossings().flatten().filter(|&end| near(end).any(|key| key == bucket.key)).flat_map(near),
                );
            }
        }
        for &key in &stale {
            let fresh = self.buckets.get(&key).map(|bucket| Bucket { stations: Arc::default(), ..bucket.clone() });
            self.buckets.set(key, fresh);
        }
        stale
    }

    /// The stations of a tile, by polygon and then from west to east.
    #[inline]
    pub(crate) fn stations(&self, mesh: &Mesh, slot: u32) -> &[Station] {
        let bucket = if self.is_empty() { None } else { self.buckets.get(&mesh.tile(slot).key) };
        let Some(bucket) = bucket else { return &[] };
        bucket.stations.get_or_init(|| stations::place(mesh, slot, &bucket.records))
    }

    /// The station at the other end of a crossing with its tile's slot, if it is quickly found.
    pub(crate) fn far_station(&self, mesh: &Mesh, near: &Terminal) -> Option<(u32, &Station)> {
        let slot = mesh.slot_of(mesh.layout.tile_under(mesh.layout.frame.to_steps(near.ends[1])))?;
        let stations = Some(self.stations(mesh, slot)).filter(|stations| stations.len() <= FEW_STATIONS)?;
        let is_far = |Station { terminal: far, .. }: &&Station| {
            Arc::ptr_eq(&far.record, &near.record)
                && (far.crossing, far.is_reversed) == (near.crossing, !near.is_reversed)
        };
        stations.iter().find(is_far).map(|station| (slot, station))
    }

    /// Every way over a link, in the order of their rates.
    pub(crate) fn shortcuts(&self, layout: &Layout) -> &[Shortcut] {
        self.shortcuts.get_or_init(|| {
            // A link is in several buckets, and is taken from the first that its first end has.
            let home = |record: &Record| record.tiles_near(layout, record.crossings().next()?[0]).next();
            let filed = self.buckets.values().flat_map(|bucket| {
                bucket.records.iter().map(Arc::as_ref).filter(|record| home(record) == Some(bucket.key))
            });
            shortcuts::list(layout, filed)
        })
    }

    /// Whether two islands are one, or links join them. It ignores directions and filters, so it proves only that there
    /// is no path.
    #[inline]
    pub(crate) fn may_join(&self, mesh: &Mesh, [one, other]: [u32; 2]) -> bool {
        if one == other || self.is_empty() {
            return one == other;
        }
        let groups = self.groups.get_or_init(|| self.group_islands(mesh));
        groups[one as usize] == groups[other as usize]
    }

    /// Whether a link leads from the islands that are joined to this one to a point of the level that `is_wanted` accepts.
    pub(crate) fn leads_to(&self, mesh: &Mesh, island: u32, is_wanted: impl Fn(Point) -> bool) -> bool {
        let is_joined = |polygon| self.may_join(mesh, [island, mesh.island_of(polygon)]);
        self.all_stations(mesh).any(|(polygon, station)| is_joined(polygon) && is_wanted(station.terminal.ends[1]))
    }

    /// In no particular order.
    fn all_stations<'a>(&'a self, mesh: &'a Mesh) -> impl Iterator<Item = (PolygonRef, &'a Station)> {
        self.buckets.values().filter_map(|bucket| mesh.slot_of(bucket.key)).flat_map(|tile| {
            self.stations(mesh, tile)
                .iter()
                .map(move |station| (PolygonRef { tile, polygon: station.polygon }, station))
        })
    }

    fn group_islands(&self, mesh: &Mesh) -> Vec<u32> {
        let landing = |(polygon, station): (PolygonRef, &Station)| {
            (Arc::as_ptr(&station.terminal.record), mesh.island_of(polygon))
        };
        let mut landings: Vec<_> = self.all_stations(mesh).map(landing).collect();
        landings.sort_unstable();
        let mut groups = DisjointSets::new(mesh.island_count());
        for pair in landings.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            groups.join(pair[0].1, pair[1].1);
        }
        groups.into_labels().0
    }
}
