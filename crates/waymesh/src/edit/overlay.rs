//! All that has been laid over a mesh's base tiles, and the one place where either changes.
//!
//! A tile that has shapes keeps its base, and every change carves that base afresh. So removal is exact, and rounding
//! never adds up. A change is worked out in full before anything is written, so one that fails leaves no trace.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::sync::Arc;

use super::change::{Change, Edit};
use super::links::{Ground, LinkPlan, Links};
use super::shape::{self, Flagging, Role, Shape};
use super::{Name, Sieve};
use crate::error::{Error, ErrorKind, Result};
use crate::mesh::{Layout, LinkedTile, Mesh, Tile, TileChange, TileKey};
use crate::parallel;
use crate::shared::SharedMap;

/// A clone shares nearly all of its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    shapes: SharedMap<Name, Arc<Shape>>,
    /// For the loaded tiles that have a shape over them.
    plots: SharedMap<TileKey, Plot>,
    next_rank: u64,
    pub links: Links,
}

#[derive(Clone, Debug)]
struct Plot {
    base: Arc<Tile>,
    /// The base as the mesh had it, if it ever did, so that it can come back quickly.
    linked: Option<Arc<LinkedTile>>,
    /// In the order of their ranks.
    shapes: Vec<Arc<Shape>>,
    /// `None` until the plot has been carved.
    flagging: Option<Arc<Flagging>>,
}

/// What each name is to have after a batch.
type Outcome = BTreeMap<Name, Option<Arc<Shape>>>;

/// Edits that have been checked, and are made as one.
struct Stage {
    outcome: Outcome,
    links: LinkPlan,
    next_rank: u64,
}

impl Overlay {
    /// In the order in which they were added.
    pub(crate) fn shapes(&self) -> Vec<&Shape> {
        let mut shapes: Vec<_> = self.shapes.values().map(Arc::as_ref).collect();
        shapes.sort_unstable_by_key(|shape| shape.rank);
        shapes
    }

    pub(crate) fn has(&self, name: &Name) -> bool {
        self.shapes.get(name).is_some() || self.links.has(name)
    }

    /// The loaded tiles as they are without the shapes and with their hidden islands, in the order of their keys.
    pub(crate) fn stored_tiles<'a>(
        &'a self,
        mesh: &'a Mesh,
        sieve: Option<&'a Sieve>,
    ) -> impl Iterator<Item = &'a Tile> {
        sieve
            .map_or(mesh, |sieve| &sieve.whole)
            .tiles()
            .filter_map(move |(_, linked)| self.stored_tile(mesh, sieve, linked.key))
    }

    pub(crate) fn stored_tile<'a>(
        &'a self,
        mesh: &'a Mesh,
        sieve: Option<&'a Sieve>,
        key: TileKey,
    ) -> Option<&'a Tile> {
        let (mesh, plot) = sieve.map_or_else(|| (mesh, self.plots.get(&key)), |sieve| (&sieve.whole, None));
        plot.map(|plot| &*plot.base).or_else(|| Some(&mesh.tile(mesh.slot_of(key)?).tile))
    }

    /// Returns the keys of the tiles whose polygons, flags or links have changed.
    pub(crate) fn edit(
        &mut self,
        mesh: &mut Mesh,
        unloaded: &BTreeSet<TileKey>,
        sieve: Option<&Sieve>,
        edits: impl Iterator<Item = Edit>,
    ) -> Result<Vec<TileKey>> {
        let mut edits = edits.peekable();
        let stage = self.plan_stage(Ground { mesh, unloaded, sieve }, &mut edits)?;
        if edits.peek().is_none() {
            return self.make(mesh, stage);
        }
        // A later stage may fail, so they are all made on a snapshot.
        let (mut overlay, mut ground) = (self.clone(), mesh.clone());
        let mut changed = overlay.make(&mut ground, stage)?;
        while edits.peek().is_some() {
            let stage = overlay.plan_stage(Ground { mesh: &ground, unloaded, sieve }, &mut edits)?;
            changed.extend(overlay.make(&mut ground, stage)?);
        }
        (*self, *mesh) = (overlay, ground);
        Ok(changed)
    }

    /// Whether [`Self::follow_links`] would change nothing.
    pub(crate) fn follows_links(&self, parent: &Self) -> bool {
        self.links.follows(&parent.links)
    }

    /// Takes the links of the mesh that this one is eroded from, by so many steps. Returns the tiles whose links have changed.
    pub(crate) fn follow_links(&mut self, parent: &Self, layout: &Layout, eroded_steps: f64) -> Vec<TileKey> {
        self.links.follow(&parent.links, layout, eroded_steps, |name| self.shapes.get(name).is_some())
    }

    /// Takes edits as far as a link that must be checked against the ground that they leave.
    fn plan_stage(&self, ground: Ground<'_>, edits: &mut Peekable<impl Iterator<Item = Edit>>) -> Result<Stage> {
        let (mut outcome, mut links, mut next_rank) = (Outcome::new(), LinkPlan::new(), self.next_rank);
        while let Some(Edit(change)) =
            edits.next_if(|edit| outcome.is_empty() || !self.links.needs_ground(&edit.0, &links))
        {
            if !self.links.plan(&change, ground, &mut links)? {
                self.plan(change, &ground.mesh.layout, &mut outcome, &mut next_rank)?;
            }
        }
        Ok(Stage { outcome, links, next_rank })
    }

    fn make(&mut self, mesh: &mut Mesh, Stage { outcome, links, next_rank }: Stage) -> Result<Vec<TileKey>> {
        let mut plots = BTreeMap::new();
        for (name, new) in &outcome {
            let old = self.shapes.get(name);
            let is_in_place =
                old.zip(new.as_ref()).is_some_and(|(old, new)| Arc::ptr_eq(&old.footprint, &new.footprint));
            for (shape, is_new) in [(old, false), (new.as_ref(), true)] {
                let Some(shape) = shape else { continue };
                for key in loaded_under(mesh, shape) {
                    let plot = plots.entry(key).or_insert_with(|| self.plot_at(mesh, key));
                    plot.iter_mut().for_each(|plot| plot.put(shape, is_new, is_in_place));
                }
            }
        }
        let mut changed = self.commit(mesh, plots.into_iter().collect())?;
        for (name, shape) in outcome {
            self.shapes.set(name, shape);
        }
        self.next_rank = next_rank;
        changed.extend(self.links.apply(&mesh.layout, links));
        Ok(changed)
    }

    /// Loads, swaps and unloads base tiles. Returns the keys of the tiles whose polygons, flags or links have changed.
    pub(crate) fn replace_bases(&mut self, mesh: &mut Mesh, bases: Vec<TileChange>) -> Result<Vec<TileKey>> {
        let layout = mesh.layout;
        let plot = |base: Arc<Tile>| {
            let is_over = |shape: &&Arc<Shape>| shape.is_over(base.key, &layout);
            let mut shapes: Vec<_> = self.shapes.values().filter(is_over).cloned().collect();
            shapes.sort_unstable_by_key(|shape| shape.rank);
            // Carving trusts its base, and the mesh will see only what comes of it.
            let checked = if shapes.is_empty() { Ok(()) } else { base.validate(&layout) };
            checked.map(|()| Plot { base, linked: None, shapes, flagging: None })
        };
        let plots =
            bases.into_iter().map(|(key, base)| Ok((key, base.map(plot).transpose()?))).collect::<Result<_>>()?;
        self.commit(mesh, plots)
    }

    fn plan(&self, change: Change, layout: &Layout, outcome: &mut Outcome, next_rank: &mut u64) -> Result<()> {
        let find = |name: &Name| outcome.get(name).map_or(self.shapes.get(name), Option::as_ref);
        let get = |name: &Name| {
            let message = || format!("nothing on the mesh is named {name}; it was never added, or has been removed");
            find(name).ok_or_else(|| Error::new(ErrorKind::UnknownName, message()))
        };
        let shape = match change {
            Change::Shape(name, role, volume) => {
                *next_rank += 1;
                let rank = find(&name).map_or(*next_rank, |old| old.rank);
                Shape::new(name, rank, role, volume, layout)?
            }
            Change::Shift(name, offset) => {
                let old = get(&name)?;
                Shape::new(name, old.rank, old.role, old.volume.shifted(offset), layout)?
            }
            Change::Flags(name, flags) => match get(&name)?.as_ref() {
                old @ &Shape { role: Role::Area { id, .. }, .. } => {
                    Shape { role: Role::Area { id, flags }, ..old.clone() }
                }
                _ => return Err(Error::new(ErrorKind::UnknownName, format!("{name} is no area, so it has no flags"))),
            },
            Change::Link(name, _) => {
                outcome.extend(self.shapes.get(&name).map(|_| (name, None)));
                return Ok(());
            }
            Change::Enable(name, _) => {
                get(&name)?;
                return Err(Error::new(ErrorKind::UnknownName, format!("{name} is no link, so it cannot be switched")));
            }
            Change::Remove(name) => {
                get(&name)?;
                outcome.insert(name, None);
                return Ok(());
            }
            Change::Clear => {
                *outcome = self.shapes.values().map(|shape| (shape.name.clone(), None)).collect();
                return Ok(());
            }
        };
        outcome.insert(shape.name.clone(), Some(Arc::new(shape)));
        Ok(())
    }

    fn plot_at(&self, mesh: &Mesh, key: TileKey) -> Option<Plot> {
        let bare = |linked: &LinkedTile| Plot {
            base: Arc::clone(&linked.tile),
            linked: Some(Arc::new(linked.clone())),
            shapes: Vec::new(),
            flagging: None,
        };
        self.plots.get(&key).cloned().or_else(|| Some(bare(mesh.tile(mesh.slot_of(key)?))))
    }

    /// Carves the plots that need it, and puts all of them in place. A key with no plot is unloaded.
    fn commit(&mut self, mesh: &mut Mesh, mut plots: Vec<(TileKey, Option<Plot>)>) -> Result<Vec<TileKey>> {
        let carve = |(_, plot): &(TileKey, Option<Plot>)| {
            let waiting = plot.as_ref().filter(|plot| plot.flagging.is_none());
            waiting.map(|plot| plot.carve(&mesh.layout)).transpose()
        };
        let mut changes = Vec::with_capacity(plots.len());
        for (carved, (key, plot)) in parallel::map_if_many(&plots, carve).into_iter().zip(&mut plots) {
            match (carved?, plot) {
                (Some((tile, flagging)), Some(plot)) => {
                    plot.flagging = Some(Arc::new(flagging));
                    let is_same = mesh.slot_of(*key).is_some_and(|slot| mesh.tile(slot).tile == tile);
                    changes.extend((!is_same).then_some((*key, Some(tile))));
                }
                (_, None) => changes.push((*key, None)),
                (None, Some(_)) => {}
            }
        }
        let mut changed: Vec<_> = changes.iter().map(|change| change.0).collect();
        mesh.replace_tiles_knowing(changes, |key| self.plots.get(&key)?.linked.as_deref())?;
        changed.extend(self.links.network.forget_ground(&mesh.layout, &changed));
        for (key, plot) in plots {
            let plot = plot.filter(|plot| !plot.shapes.is_empty());
            if let Some((Plot { shapes, flagging: Some(flagging), .. }, slot)) = plot.as_ref().zip(mesh.slot_of(key)) {
                changed.extend(mesh.set_flags(slot, &flagging.flags(shapes)).then_some(key));
            }
            self.plots.set(key, plot);
        }
        Ok(changed)
    }
}

impl Plot {
    /// Adds a shape or takes it off. The plot must be carved again, unless a shape only changes its flags.
    fn put(&mut self, shape: &Arc<Shape>, is_new: bool, is_in_place: bool) {
        let place = self.shapes.partition_point(|other| other.rank < shape.rank);
        match is_new {
            true => self.shapes.insert(place, Arc::clone(shape)),
            false => _ = self.shapes.remove(place),
        }
        self.flagging.take_if(|_| !is_in_place);
    }

    fn carve(&self, layout: &Layout) -> Result<(Arc<Tile>, Flagging)> {
        Ok(match shape::apply(&self.base, layout, &self.shapes)? {
            Some((tile, flagging)) => (Arc::new(tile), flagging),
            None => (Arc::clone(&self.base), Flagging::default()),
        })
    }
}

/// Goes through the keys under the shape or through the mesh's tiles, whichever are fewer.
fn loaded_under(mesh: &Mesh, shape: &Shape) -> Vec<TileKey> {
    let [first, last] = shape.footprint.keys(&mesh.layout);
    let across = |first: i64, last: i64| last.abs_diff(first).saturating_add(1);
    if across(first.north, last.north).saturating_mul(across(first.east, last.east)) > mesh.tile_count() as u64 {
        let keys = mesh.tiles().map(|(_, linked)| linked.key);
        return keys.filter(|&key| shape.is_over(key, &mesh.layout)).collect();
    }
    let row = |north| (first.east..=last.east).map(move |east| TileKey { north, east });
    (first.north..=last.north).flat_map(row).filter(|&key| mesh.slot_of(key).is_some()).collect()
}
