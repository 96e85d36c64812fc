//! Obstacles in the `edits` and `worlds` suites: adding and removing one, beside DetourTileCache, and as the world grows.
//!
//! Each change is timed from the call until the mesh is ready for queries. One obstacle comes and goes at a time.

use std::cell::RefCell;
use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use waymesh::{NavMesh, SampleRegion};

use super::bake::target;
use crate::corpus::Corpus;
use crate::ours;
use crate::peers::tile_cache::TileCache;
use crate::peers::tiling::Tiling;
use crate::quality::Coverage;
use crate::race::{Race, Standing, Timed};
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::worlds::Furniture;
use crate::scenes::{Cells, Crate, Scene};

/// Each case's name, and its level in the corpus.
const LEVEL_CASES: [(&str, &str); 3] = [("dungeon", "dungeon"), ("nav_test", "nav-test"), ("undulating", "undulating")];
const TERRAIN: &str = "terrain";
const CRATE_COUNT: usize = 200;
/// In level units.
const CRATE_SIDE: f64 = 2.0;
const CROWDED_CASES: [Crowding; 4] = [
    Crowding { name: "empty", count: 0, radius: None, is_one_tile: false },
    Crowding { name: "among-500", count: 500, radius: None, is_one_tile: false },
    Crowding { name: "one-tile-500", count: 500, radius: None, is_one_tile: true },
    Crowding { name: "heap-3000", count: 3000, radius: Some(5.0), is_one_tile: false },
];
/// How many times as slow a change may be on a hundred times the area.
const SIZE_ALLOWANCE: f64 = 1.5;

const OURS: &str = "waymesh";
const DEFAULT_TILES: &str = "waymesh in default tiles";
const TILE_CACHE: &str = "tile-cache";
const TILE_CACHE_CROWDED: &str = "tile-cache-crowded";
const SIZE_TARGET: &str = "size-target";

/// The obstacles that are there before the one that is timed.
struct Crowding {
    name: &'static str,
    count: usize,
    /// They, and the timed ones, stand this near to one point. `None` for anywhere.
    radius: Option<f64>,
    /// Waymesh's mesh is one tile.
    is_one_tile: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Add,
    Remove,
}

impl Change {
    /// Those whose row for this mesh and peer is wanted, each with the name of its case.
    fn wanted(report: &Report, mesh: &str, peer: &str) -> Vec<(Self, String)> {
        let cases = [(Self::Add, format!("{mesh}-add")), (Self::Remove, format!("{mesh}-remove"))];
        cases.into_iter().filter(|(_, case)| report.wants(case, peer)).collect()
    }
}

/// A mesh that takes an obstacle.
trait Yard {
    fn change(&mut self, change: Change, obstacle: Crate) -> Result<()>;
    fn coverage(&self) -> Coverage;
}

impl Yard for NavMesh {
    fn change(&mut self, change: Change, obstacle: Crate) -> Result<()> {
        match change {
            Change::Add => ours::add_obstacle(self, obstacle),
            Change::Remove => ours::remove_obstacle(self),
        }
    }

    fn coverage(&self) -> Coverage {
        ours::coverage(self)
    }
}

impl Yard for TileCache {
    fn change(&mut self, change: Change, obstacle: Crate) -> Result<()> {
        match change {
            Change::Add => self.add(obstacle),
            Change::Remove => self.remove(),
        }
    }

    fn coverage(&self) -> Coverage {
        TileCache::coverage(self)
    }
}

/// What an obstacle does to a mesh, on average.
#[derive(Clone, Copy)]
struct Hole {
    area: f64,
    added_polygons: f64,
}

impl Hole {
    /// Fails unless each removal gives the ground back.
    fn measure(yard: &mut dyn Yard, crates: &[Crate]) -> Result<Self> {
        let before = yard.coverage();
        let mut hole = Self { area: 0.0, added_polygons: 0.0 };
        for &obstacle in crates {
            yard.change(Change::Add, obstacle)?;
            let after = yard.coverage();
            hole.area += (before.area - after.area) / crates.len() as f64;
            hole.added_polygons += (after.polygons as f64 - before.polygons as f64) / crates.len() as f64;
            yard.change(Change::Remove, obstacle)?;
        }
        ensure!((yard.coverage().area - before.area).abs() < 1e-3, "removing the obstacles left a hole");
        Ok(hole)
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "hole {:.2}, {:+.1} polygons", self.area, self.added_polygons)
    }
}

/// One side's mesh, and the obstacles that it gets in turn.
struct Entry {
    side: &'static str,
    variant: &'static str,
    yard: Box<RefCell<dyn Yard>>,
    crates: Vec<Crate>,
    hole: Hole,
}

impl Entry {
    fn new(side: &'static str, variant: &'static str, mut yard: impl Yard + 'static, crates: &[Crate]) -> Result<Self> {
        let hole = Hole::measure(&mut yard, crates).context(side)?;
        Ok(Self { side, variant, yard: Box::new(RefCell::new(yard)), crates: crates.to_vec(), hole })
    }

    /// Our bake in its default tiles, with obstacles that stand at seeded points of it.
    fn ours(side: &'static str, scene: &Scene) -> Result<Self> {
        let mesh = ours::bake(&ours::baker(scene.agent, Cells::DEMO), &scene.soup)?;
        let crates = scatter(&mesh, 0, CRATE_COUNT)?;
        Self::new(side, "", mesh, &crates)
    }

    /// Adds and removes each obstacle, and counts the time of just one of the two.
    fn time(&self, timed: Change) -> Result<Timed<Hole>> {
        let mut yard = self.yard.borrow_mut();
        let mut time = Duration::ZERO;
        for (&obstacle, change) in self.crates.iter().flat_map(|one| [(one, Change::Add), (one, Change::Remove)]) {
            let start = Instant::now();
            yard.change(change, obstacle)?;
            if change == timed {
                time += start.elapsed();
            }
        }
        Ok(Timed { time, outcome: self.hole })
    }
}

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    if let Some(corpus) = corpus {
        for (name, level) in LEVEL_CASES {
            beside_tile_cache(report, name, || corpus.scene(level)).context(name)?;
        }
    }
    beside_tile_cache(report, TERRAIN, || Ok(Terrain::WHOLE.scene())).context(TERRAIN)?;
    beside_a_hundredth(report).context(TERRAIN)
}

fn beside_tile_cache(report: &mut Report, name: &str, load: impl Fn() -> Result<Scene>) -> Result<()> {
    let cases = Change::wanted(report, name, TILE_CACHE);
    if cases.is_empty() {
        return Ok(());
    }
    let scene = load()?;
    let mut entries = vec![Entry::ours(DEFAULT_TILES, &scene)?];
    for tiling in Tiling::FOR_CACHE {
        let side = Cells::DEMO.width * f64::from(tiling.cells().context("a cache needs tiles")?);
        let mesh = ours::bake(&ours::baker(scene.agent, Cells::DEMO).with_tile_size(side), &scene.soup)?;
        entries.push(Entry::new(OURS, tiling.name(), mesh, &entries[0].crates)?);
        let cache = TileCache::new(&scene, Cells::DEMO, tiling, &Furniture::default())?;
        entries.push(Entry::new(TILE_CACHE, tiling.name(), cache, &entries[0].crates)?);
    }
    for (change, case) in cases {
        let [mut ours, by_default, theirs] = race(&entries, change, [OURS, DEFAULT_TILES, TILE_CACHE])?;
        ours.result += &format!("; {:.0} µs in default tiles", by_default.value);
        report.add(&Row { case: &case, peer: TILE_CACHE, unit: "µs", ours, theirs })?;
    }
    Ok(())
}

/// The rows of the `worlds` suite for 100 m of the terrain. Waymesh has the default bake.
pub fn crowded(report: &mut Report) -> Result<()> {
    for Crowding { name, count, radius, is_one_tile } in CROWDED_CASES {
        let cases = Change::wanted(report, name, TILE_CACHE_CROWDED);
        if cases.is_empty() {
            continue;
        }
        let scene = Terrain::HUNDREDTH.scene();
        let baker = ours::default_baker(scene.agent);
        let mesh = ours::bake(&if is_one_tile { baker.with_tile_size(0.0) } else { baker }, &scene.soup)?;
        let (all, bounds) = (SampleRegion::default(), mesh.bounds().context("the mesh is empty")?);
        let middle = mesh.nearest((bounds.low + bounds.high) * 0.5)?.context("the mesh is empty")?;
        let region = radius.map_or(all, |radius| all.within(middle, radius));
        let furniture = Furniture { obstacles: scatter_in(&mesh, region, 1, count)?, ..Furniture::default() };
        let crates = scatter_in(&mesh, region, 0, CRATE_COUNT)?;
        let mut entries = vec![Entry::new(OURS, "", ours::furnished(&mesh, &furniture)?, &crates)?];
        for tiling in Tiling::FOR_CACHE {
            let cache = TileCache::new(&scene, Cells::DEMO, tiling, &furniture)?;
            entries.push(Entry::new(TILE_CACHE, tiling.name(), cache, &crates)?);
        }
        for (change, case) in cases {
            let [ours, theirs] = race(&entries, change, [OURS, TILE_CACHE])?;
            report.add(&Row { case: &case, peer: TILE_CACHE_CROWDED, unit: "µs", ours, theirs })?;
        }
    }
    Ok(())
}

/// Obstacles that stand at seeded points of a mesh.
pub(super) fn scatter(mesh: &NavMesh, seed: u64, count: usize) -> Result<Vec<Crate>> {
    scatter_in(mesh, SampleRegion::default(), seed, count)
}

fn scatter_in(mesh: &NavMesh, region: SampleRegion, seed: u64, count: usize) -> Result<Vec<Crate>> {
    let places = mesh.sampler(region, seed)?.take(count);
    Ok(places.map(|place| Crate::cube(place.point().to_array(), CRATE_SIDE)).collect())
}

fn beside_a_hundredth(report: &mut Report) -> Result<()> {
    let cases = Change::wanted(report, TERRAIN, SIZE_TARGET);
    if cases.is_empty() {
        return Ok(());
    }
    let entries = [Entry::ours("whole", &Terrain::WHOLE.scene())?, Entry::ours("part", &Terrain::HUNDREDTH.scene())?];
    for (change, case) in cases {
        let [large, small] = race(&entries, change, ["whole", "part"])?.map(|figure| figure.value);
        let ours = Figure { value: large / small, result: format!("{large:.0} µs, and {small:.0} µs on 100 m") };
        report.add(&Row { case: &case, peer: SIZE_TARGET, unit: "times", ours, theirs: target(SIZE_ALLOWANCE) })?;
    }
    Ok(())
}

/// The microseconds that a change takes on each of some sides.
fn race<const N: usize>(entries: &[Entry], change: Change, sides: [&str; N]) -> Result<[Figure; N]> {
    let mut race = Race::new();
    for entry in entries {
        race.enter_timed(entry.side, entry.variant, move || entry.time(change));
    }
    let standings = race.run();
    let figure = |standing: &Standing<Hole>| Figure {
        value: 1e3 * standing.median.milliseconds() / CRATE_COUNT as f64,
        result: standing.describe(standing.median.outcome),
    };
    let figures = sides.iter().map(|side| standings.of(side).map(figure)).collect::<Result<Vec<_>>>()?;
    figures.try_into().ok().context("a side has no figure")
}
