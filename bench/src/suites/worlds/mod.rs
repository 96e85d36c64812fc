//! The `worlds` suite: paths on levels that have what a game has, beside Detour. Times are means over the pairs.

mod costs;
mod fields;
mod links;
mod margins;
mod pieces;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use waymesh::{Importer, NavMesh, Point, SampleRegion};

use super::obstacles::scatter;
use super::paths::IRON_HARVEST;
use crate::corpus::Corpus;
use crate::ours;
use crate::peers::polyanya;
use crate::peers::tiling::TILE_CELLS;
use crate::report::Report;
use crate::scenes::terrain::Terrain;
use crate::scenes::worlds::{self, Furniture};
use crate::scenes::{Agent, Cells, Pair, Scene};

const TILE_SIDE: f64 = TILE_CELLS as f64 * Cells::DEMO.width;
const PAIR_COUNT: usize = 300;
const LINK_COUNT: usize = 1000;
const LONGEST_LINK: f64 = 8.0;
const OBSTACLE_COUNT: usize = 500;

struct World {
    name: &'static str,
    scene: Scene,
    /// With none of the furniture.
    bare: NavMesh,
    side: f64,
    furniture: Furniture,
    /// A walk joins each of them, with all the obstacles in place.
    pairs: Vec<Pair>,
}

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let wants = |report: &Report, case| {
        let peers = [&costs::PEERS[..], &links::PEERS, &fields::PEERS, &[pieces::PEER, margins::PEER]].concat();
        peers.iter().any(|peer| report.wants(case, peer))
    };
    let name = "iron-harvest";
    if let Some(corpus) = corpus.filter(|_| wants(report, name)) {
        iron_harvest(name, corpus).and_then(|world| world.add_rows(report)).context(name)?;
    }
    let name = "terrain";
    if wants(report, name) {
        terrain(name).and_then(|world| world.add_rows(report)).context(name)?;
    }
    Ok(())
}

fn iron_harvest(name: &'static str, corpus: &Corpus) -> Result<World> {
    let flat = polyanya::Mesh::open(&corpus.path(IRON_HARVEST))?.to_flat().rounded();
    // The ground is already that of the agent's centre.
    let scene = Scene { soup: flat.to_soup(), agent: Agent { radius: 0.0, ..Agent::DEMO } };
    let importer = Importer::new().with_tile_size(TILE_SIDE).with_merging(true);
    World::new(name, scene, ours::import_flat_with(importer, &flat)?)
}

fn terrain(name: &'static str) -> Result<World> {
    let scene = Terrain::WHOLE.scene();
    let bare = ours::bake(&ours::default_baker(scene.agent).with_tile_size(TILE_SIDE), &scene.soup)?;
    World::new(name, scene, bare)
}

impl World {
    fn new(name: &'static str, scene: Scene, bare: NavMesh) -> Result<Self> {
        let bounds = bare.bounds().context("the mesh is empty")?;
        let side = bounds.size().x.max(bounds.size().z);
        let mut furniture = Furniture { obstacles: scatter(&bare, 1, OBSTACLE_COUNT)?, ..Furniture::default() };
        let free = ours::furnished(&bare, &furniture)?;
        let home = ours::on_main_island(&free)?;
        let is_home = |point: &Point| free.same_island(home, *point).unwrap_or(false);
        let mut points = free.sampler(SampleRegion::default(), 2)?.map(|place| place.point()).filter(is_home);
        let pair = |from: Point, to: Point| Pair { from: from.to_array(), to: to.to_array() };
        let pairs = std::iter::from_fn(|| Some(pair(points.next()?, points.next()?))).take(PAIR_COUNT).collect();
        let mut random = Rng::with_seed(4);
        let links = points.filter_map(|from| {
            let [x, z] = [(); 2].map(|()| LONGEST_LINK * (2.0 * random.f64() - 1.0));
            let to = free.nearest(from + Point::new(x, 0.0, z)).ok()??.point();
            (from.distance(to) <= LONGEST_LINK).then(|| pair(from, to))
        });
        furniture.links = links.take(LINK_COUNT).collect();
        furniture.patches = worlds::patches(bounds.low.to_array(), side);
        Ok(Self { name, scene, bare, side, furniture, pairs })
    }

    fn add_rows(&self, report: &mut Report) -> Result<()> {
        costs::run(self, report)?;
        links::run(self, report)?;
        pieces::run(self, report)?;
        fields::run(self, report)?;
        margins::run(self, report)
    }

    /// With the roads and the mud alone.
    fn painted(&self) -> Result<NavMesh> {
        ours::furnished(&self.bare, &Furniture { patches: self.furniture.patches.clone(), ..Furniture::default() })
    }

    /// Those of the pairs that a peer joins too. Its mesh lacks some narrow ways, and a search that fails is slow.
    fn pairs_joined_by(&self, mut joins: impl FnMut(&Pair) -> bool) -> Result<Vec<Pair>> {
        let pairs: Vec<_> = self.pairs.iter().copied().filter(|pair| joins(pair)).collect();
        ensure!(2 * pairs.len() > self.pairs.len(), "Detour joins only {} of the pairs", pairs.len());
        Ok(pairs)
    }
}
