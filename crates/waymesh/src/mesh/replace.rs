//! Makes a mesh from stored tiles, and replaces some of them. Both are the same work, whose cost follows the number of
//! tiles that change: those are linked afresh, and so are the edges of a neighbour whose seams have moved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::directory::{Directory, Extent, working_origin};
use super::seams::{Seams, Side};
use super::tile::Tile;
use super::validate::invalid;
use super::{EdgeRef, Layout, LinkedTile, Mesh, TileKey};
use crate::error::Result;
use crate::geom::{LatticeBox, Point};
use crate::parallel;

/// What is to be at a key: a tile, or nothing.
pub(crate) type TileChange = (TileKey, Option<Arc<Tile>>);

/// The same, with each tile's surface linked.
type Surfaces = BTreeMap<TileKey, Option<LinkedTile>>;

impl Mesh {
    /// Tiles may come in any order. Empty ones are left out.
    pub(crate) fn new(layout: Layout, tiles: Vec<Tile>) -> Result<Self> {
        let filled = tiles.into_iter().filter(|tile| !tile.polygons.is_empty());
        let mut mesh = Self::empty(layout);
        mesh.replace_tiles(filled.map(|tile| (tile.key, Some(Arc::new(tile)))).collect())?;
        Ok(mesh)
    }

    pub(crate) fn empty(layout: Layout) -> Self {
        Self {
            layout,
            tiles: Default::default(),
            directory: Arc::default(),
            corners: Default::default(),
            spare_corners: Vec::new(),
            islands: Default::default(),
            census: Default::default(),
            polygon_count: 0,
            number_count: 0,
            origin: Point::default(),
        }
    }

    /// Loads, swaps and unloads tiles: all of them, or none if there is an error. An empty tile counts as loaded.
    pub(crate) fn replace_tiles(&mut self, changes: Vec<TileChange>) -> Result<()> {
        self.replace_tiles_knowing(changes, |_| None)
    }

    /// The same, but a tile that has been in this mesh before is not checked and measured again, if the caller has
    /// kept what the mesh had at its key.
    pub(crate) fn replace_tiles_knowing<'a>(
        &mut self,
        mut changes: Vec<TileChange>,
        kept: impl Fn(TileKey) -> Option<&'a LinkedTile> + Sync,
    ) -> Result<()> {
        let origin = self.origin_steps();
        let known = |tile: &Arc<Tile>| kept(tile.key).filter(|kept| kept.is_surface_of(tile, origin));
        changes.sort_by_key(|change| change.0);
        if let Some(pair) = changes.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(invalid(pair[0].0, "it is there twice"));
        }
        changes.retain(|(key, tile)| tile.is_some() || self.slot_of(*key).is_some());
        let check = |(_, tile): &TileChange| {
            tile.iter().filter(|tile| known(tile).is_none()).try_for_each(|tile| tile.validate(&self.layout))
        };
        parallel::map_if_many(&changes, check).into_iter().collect::<Result<()>>()?;

        let has_room = |tile: &Arc<Tile>| self.directory.has_room_for(tile, origin);
        if changes.iter().all(|(_, tile)| tile.as_ref().is_some_and(has_room)) {
            self.link(&changes, known, false);
            return Ok(());
        }
        let is_staying = |linked: &&LinkedTile| changes.binary_search_by_key(&linked.key, |change| change.0).is_err();
        let staying = || self.tiles().map(|(_, linked)| linked).filter(is_staying);
        let extent = |linked: &LinkedTile| {
            Extent::of(&linked.tile, || [0, 1, 2].map(|axis| linked.bounds.high[axis] - linked.offset.to_array()[axis]))
        };
        let measured = |tile: &Arc<Tile>| Extent::of(tile, || LatticeBox::of(tile.vertices.iter().copied()).high);
        let coming = changes.iter().filter_map(|(_, tile)| tile.as_ref());
        let new_origin = working_origin(staying().map(extent).chain(coming.clone().map(measured)), &self.layout)?;
        if new_origin == origin {
            self.link(&changes, known, true);
        } else {
            *self = Self::linked_from(self.layout, new_origin, staying().map(|linked| &linked.tile).chain(coming));
        }
        Ok(())
    }

    /// The same mesh with the slots and numbers that it has when all its tiles come at once.
    pub(super) fn relinked(&self) -> Self {
        Self::linked_from(self.layout, self.origin_steps(), self.tiles().map(|(_, linked)| &linked.tile))
    }

    fn linked_from<'a>(layout: Layout, origin: [i64; 3], tiles: impl Iterator<Item = &'a Arc<Tile>>) -> Self {
        let mut mesh = Self { origin: origin.map(|steps| steps as f64).into(), ..Self::empty(layout) };
        mesh.link(&tiles.map(|tile| (tile.key, Some(Arc::clone(tile)))).collect::<Vec<_>>(), |_| None, true);
        mesh
    }

    /// The working origin, in steps from the world's zero.
    pub(crate) fn origin_steps(&self) -> [i64; 3] {
        self.origin.to_array().map(|steps| steps as i64)
    }

    /// Gives a tile's polygons flags, which changes nothing that is derived. Returns whether any had others.
    pub(crate) fn set_flags(&mut self, slot: u32, flags: &[u16]) -> bool {
        let differ =
            self.tile(slot).tile.polygons.iter().zip(flags).any(|(polygon, &flags)| polygon.mark.flags != flags);
        if differ {
            let tile = Arc::make_mut(&mut self.tiles[slot as usize].tile);
            self.census.remove(tile);
            tile.polygons.iter_mut().zip(flags).for_each(|(polygon, &flags)| polygon.mark.flags = flags);
            self.census.add(tile);
        }
        differ
    }

    fn link<'a>(
        &mut self,
        changes: &[TileChange],
        known: impl Fn(&Arc<Tile>) -> Option<&'a LinkedTile> + Sync,
        needs_directory: bool,
    ) {
        let origin = self.origin_steps();
        let measure = |tile: &Arc<Tile>| known(tile).cloned().unwrap_or_else(|| LinkedTile::surface_of(tile, origin));
        let surface = |(key, tile): &TileChange| (*key, tile.as_ref().map(measure));
        let surfaces: Surfaces = parallel::map_if_many(changes, surface).into_iter().collect();
        let gone: Vec<_> = changes.iter().filter(|change| change.1.is_none()).flat_map(|c| self.slot_of(c.0)).collect();
        let mut spare = if needs_directory { self.directory.spare.clone() } else { Vec::new() };
        let linked = self.link_edges(&surfaces, &mut spare);

        let mut old_slots: Vec<_> = linked.iter().flat_map(|(_, tile)| self.slot_of(tile.key)).collect();
        old_slots.extend(&gone);
        let joins = self.joins_of(&old_slots);
        old_slots.sort_unstable();
        self.forget_corners(&old_slots);

        let slots: Vec<_> = linked.iter().map(|(slot, _)| *slot).collect();
        let emptied = gone.iter().map(|&slot| (slot, LinkedTile::default()));
        linked.into_iter().chain(emptied).for_each(|(slot, tile)| self.put(slot, tile));
        if needs_directory {
            spare.extend(gone);
            self.list_tiles(spare);
        }
        slots.iter().for_each(|&slot| self.join_seams(slot));
        slots.iter().for_each(|&slot| self.find_corners(slot));
        self.label_islands(&slots, joins);
        self.pack_numbers();
    }

    /// Each tile that needs new edges, with them and its slot, in the order of their keys.
    fn link_edges(&mut self, surfaces: &Surfaces, spare_slots: &mut Vec<u32>) -> Vec<(u32, LinkedTile)> {
        let mut keys = Vec::with_capacity(5 * surfaces.len());
        for (&key, new) in surfaces {
            let both = new.as_ref().zip(self.slot_of(key).map(|slot| self.tile(slot)));
            let has_changed = |&side: &Side| !both.is_some_and(|(new, old)| new.profiles.is_like(&old.profiles, side));
            keys.extend(Side::ALL.into_iter().filter(has_changed).map(|side| side.beyond(key)).chain([key]));
        }
        keys.sort_unstable();
        keys.dedup();
        let mut jobs = Vec::with_capacity(keys.len());
        for key in keys {
            let is_coming = surfaces.get(&key).is_some_and(Option::is_some);
            let mut new_slot = || spare_slots.pop().unwrap_or_else(|| self.tiles.push(LinkedTile::default()) as u32);
            jobs.extend(self.directory.slot_of(key).or_else(|| is_coming.then(&mut new_slot)).map(|slot| (key, slot)));
        }
        let link = |&(key, slot): &(TileKey, u32)| {
            let (surface, is_new) = self.surface_at(key, surfaces)?;
            let seams = self.seams_of(surface, is_new, surfaces);
            let has_moved = seams.has_neighbour != surface.seams.has_neighbour || seams.cuts != surface.seams.cuts;
            (is_new || has_moved).then(|| (slot, surface.with_seams(slot, seams)))
        };
        parallel::map_if_many(&jobs, link).into_iter().flatten().collect()
    }

    /// The tile that is to be at a key, and whether it is a new one.
    fn surface_at<'a>(&'a self, key: TileKey, surfaces: &'a Surfaces) -> Option<(&'a LinkedTile, bool)> {
        match surfaces.get(&key) {
            Some(surface) => surface.as_ref().map(|surface| (surface, true)),
            None => self.slot_of(key).map(|slot| (self.tile(slot), false)),
        }
    }

    fn seams_of(&self, surface: &LinkedTile, is_new: bool, surfaces: &Surfaces) -> Seams {
        let old = self.slot_of(surface.key).map(|slot| self.tile(slot));
        let mut seams =
            Seams { cuts: Vec::with_capacity(old.map_or(0, |old| old.seams.cuts.len()) + 8), ..Seams::default() };
        for side in Side::ALL {
            let key = side.beyond(surface.key);
            let is_like = |old: &&LinkedTile| !is_new || surface.profiles.is_like(&old.profiles, side);
            if let Some(old) = old.filter(|_| !surfaces.contains_key(&key)).filter(is_like) {
                seams.has_neighbour[side as usize] = old.seams.has_neighbour[side as usize];
                let cuts = old.seams.cuts[old.seams.on(side)].iter();
                seams.cuts.extend(cuts.map(|cut| surface.profiles.carry_over(cut, &old.profiles)));
            } else if let Some((neighbour, _)) = self.surface_at(key, surfaces) {
                seams.has_neighbour[side as usize] = true;
                surface.profiles.cut(side, &neighbour.profiles, self.layout.seam_reach.into(), &mut seams.cuts);
            }
        }
        seams
    }

    /// The tile takes over the polygon numbers of the one before it, if they are enough.
    fn put(&mut self, slot: u32, mut tile: LinkedTile) {
        let (old, count) = (&mut self.tiles[slot as usize], tile.polygons.len());
        tile.numbers = old.numbers.clone();
        if tile.numbers.len() < count {
            tile.numbers = self.number_count..self.number_count + count as u32;
            self.number_count = tile.numbers.end;
        }
        self.polygon_count = self.polygon_count + count - old.polygons.len();
        self.census.remove(&old.tile);
        self.census.add(&tile.tile);
        *old = tile;
    }

    /// Numbers the polygons again once most numbers are out of use, which is seldom enough to cost an edit little.
    fn pack_numbers(&mut self) {
        if self.number_count() > 2 * self.polygon_count + 1024 {
            self.number_count = 0;
            for slot in 0..self.tiles.len() {
                let linked = &mut self.tiles[slot];
                linked.numbers = self.number_count..self.number_count + linked.polygons.len() as u32;
                self.number_count = linked.numbers.end;
            }
        }
    }

    fn list_tiles(&mut self, mut spare: Vec<u32>) {
        spare.sort_unstable_by(|a, b| b.cmp(a));
        let is_used = |&(slot, _): &(u32, _)| spare.binary_search_by(|other| slot.cmp(other)).is_err();
        let mut tiles: Vec<_> = (0..).zip(self.tiles.iter()).filter(is_used).collect();
        tiles.sort_by_key(|(_, linked)| linked.key);
        self.directory = Arc::new(Directory::new(&tiles, spare, &self.layout, self.origin_steps()));
    }

    fn join_seams(&mut self, slot: u32) {
        let (key, own) = (self.tile(slot).key, Arc::clone(&self.tile(slot).seams));
        for side in Side::ALL {
            let Some(other_slot) = self.slot_of(side.beyond(key)) else { continue };
            let other = Arc::clone(&self.tile(other_slot).seams);
            for (&edge, &twin) in own.edges[own.on(side)].iter().zip(&other.edges[other.on(side.opposite())]) {
                let pair = [EdgeRef { tile: slot, edge }, EdgeRef { tile: other_slot, edge: twin }];
                for [edge, twin] in [pair, [pair[1], pair[0]]] {
                    if self.edge(edge).twin != twin {
                        self.edge_mut(edge).twin = twin;
                    }
                }
            }
        }
    }
}
