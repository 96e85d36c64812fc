//! DetourCrowd on a tile cache, for the battle. It has one mesh, so its giants walk where its soldiers do.

use anyhow::{Result, ensure};

use super::detour::single;
use super::detour_crowd::Crowd;
use super::tile_cache::TileCache;
use super::tiling::Tiling;
use crate::fight::Army;
use crate::scenes::Cells;
use crate::scenes::battle::{Battle, Change, Order};
use crate::scenes::worlds::{COSTS, Furniture};
use crate::walk::Walkers;

/// It cannot follow, so a chaser is sent to where its prey is, once in so many steps.
const CHASING_STEPS: usize = 30;

pub struct DetourArmy {
    /// It comes before the cache, so that it is dropped first.
    crowd: Crowd<'static>,
    cache: TileCache,
}

impl DetourArmy {
    pub fn new(battle: &Battle) -> Result<Self> {
        let furniture = Furniture { obstacles: battle.buildings.clone(), ..battle.paint.clone() };
        let cache = TileCache::new(&battle.scene, Cells::DEMO, Tiling::Cells48, &furniture)?;
        let (starts, walkers): (Vec<_>, Vec<_>) = battle.units.iter().map(|unit| (unit.start, unit.walker)).unzip();
        // SAFETY: The crowd is dropped before the cache, and both are used only while `self` is borrowed.
        let mut crowd = unsafe { Crowd::unbound(cache.mesh(), &starts, &walkers) }?;
        crowd.price(&COSTS);
        crowd.step(&[])?;
        Ok(Self { crowd, cache })
    }

    /// How many units are in the queue for a path.
    pub fn waiting_count(&self) -> usize {
        self.crowd.waiting_count()
    }
}

impl Army for DetourArmy {
    fn give_orders(&mut self, battle: &Battle) -> Result<()> {
        for (number, unit) in battle.units.iter().enumerate() {
            if let Order::Go(goal) = unit.order {
                ensure!(self.crowd.send(number, &[single(goal)]), "DetourCrowd cannot place a goal");
            }
        }
        Ok(())
    }

    fn change(&mut self, (place, obstacle): Change) -> Result<()> {
        self.cache.put(place, obstacle)
    }

    fn step(&mut self, battle: &Battle, step: u32) -> Result<()> {
        for (number, unit) in battle.units.iter().enumerate().skip(step as usize % CHASING_STEPS).step_by(CHASING_STEPS)
        {
            if let Order::Chase(prey) = unit.order {
                // Prey that a building has landed on has no polygon, and the chaser keeps its last goal.
                self.crowd.send(number, &[self.crowd.position(prey)]);
            }
        }
        self.crowd.step(&[]).map(drop)
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        self.crowd.positions()
    }
}
