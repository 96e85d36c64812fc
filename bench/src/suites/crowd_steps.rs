//! The times of the `crowds` suite: a step beside the peers, with ten times the agents, on two threads, and at its worst.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use waymesh::{NavMesh, SampleRegion};

use super::bake::target;
use super::paths::IRON_HARVEST;
use crate::corpus::Corpus;
use crate::ours;
use crate::peers::tiling::Tiling;
use crate::peers::{detour, detour_crowd, landmass, polyanya, recast};
use crate::race::{Race, Standing, Timed};
use crate::report::{Figure, Report, Row};
use crate::scenes::Cells;
use crate::scenes::crowds::{self, Trips};
use crate::scenes::flat::FlatMesh;
use crate::walk::{self, Stretch, TIMED_STEPS, Walkers};

const FEW: usize = 1000;
const MANY: usize = 10_000;
const MOST: usize = 100_000;
/// How far goals are, in metres. DetourCrowd plans so little in a step that with far ones its agents would mostly wait.
const NEAR: Range<f64> = 20.0..40.0;
const FAR: Range<f64> = 20.0..f64::INFINITY;
/// How many times as slow a step may be with ten times the agents.
const SIZE_ALLOWANCE: f64 = 12.0;

const OURS: &str = "waymesh";
const DETOUR: &str = "detour-crowd";
const LANDMASS: &str = "landmass";
const ONE_THREAD: &str = "one-thread";
const SIZE_TARGET: &str = "size-target";
const DETOUR_SPIKE: &str = "detour-spike";

/// Each side's mesh of one place.
struct Ground {
    ours: NavMesh,
    /// Each with the name of its tiling.
    detour: Vec<(&'static str, detour::Mesh)>,
    /// landmass runs only where the ground is flat.
    floor: Option<FlatMesh>,
}

impl Ground {
    fn flat(floor: FlatMesh) -> Result<Self> {
        let (ours, detour) = (ours::import_flat(&floor)?, vec![("", detour::Mesh::from_flat(&floor)?)]);
        Ok(Self { ours, detour, floor: Some(floor) })
    }

    fn iron_harvest(corpus: &Corpus) -> Result<Self> {
        let triangles = polyanya::Mesh::open(&corpus.path(IRON_HARVEST))?;
        Self::flat(triangles.to_flat().rounded().merged(detour::MOST_VERTICES))
    }

    fn baked(corpus: &Corpus, level: &str) -> Result<Self> {
        let scene = corpus.scene(level)?;
        let bake = |tiling: Tiling| Ok((tiling.name(), recast::bake(&scene, Cells::DEMO, tiling)?));
        let detour = Tiling::FOR_BAKE.into_iter().map(bake).collect::<Result<_>>()?;
        Ok(Self { ours: ours::bake(&ours::baker(scene.agent, Cells::DEMO), &scene.soup)?, detour, floor: None })
    }

    /// Between seeded points of our mesh's main island. Points that a mesh of Detour's lacks are passed over.
    fn trips(&self, count: usize, reach: Range<f64>) -> Result<Trips> {
        let region = SampleRegion::default().reachable_from(ours::on_main_island(&self.ours)?);
        let points = self.ours.sampler(region, 0)?.map(|place| place.point().to_array());
        let is_shared =
            |&point: &_| self.detour.iter().all(|(_, mesh)| detour_crowd::Crowd::new(mesh, &[point]).is_ok());
        Trips::scattered(points.filter(is_shared), count, reach)
    }

    /// With no budget, all of our planning falls within the timed steps, and nobody stands waiting for it.
    fn time_ours(&self, trips: &Trips, threads: usize) -> Result<Timed<Stretch>> {
        let crowd = ours::Crowd::new(&self.ours, &trips.starts)?.without_budget()?;
        match threads {
            1 => walk::time_steps(crowd, trips),
            _ => walk::time_steps(crowd.on_threads(threads)?, trips),
        }
    }
}

/// Makes the ground for so many agents.
type Load<'a> = &'a dyn Fn(usize) -> Result<Ground>;

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let open: Load = &|count| Ground::flat(crowds::open_floor(count));
    large_place(report, "open", open)?;
    ten_times_the_agents(report, &format!("open-{MOST}"), open, MOST)?;
    if let Some(corpus) = corpus {
        let iron_harvest: Load = &|_| Ground::iron_harvest(corpus);
        large_place(report, "iron-harvest", iron_harvest)?;
        beside_peers(report, "undulating", &|_| Ground::baked(corpus, "undulating"), FEW, &[DETOUR])?;
        worst_step(report, "iron-harvest", iron_harvest)?;
    }
    Ok(())
}

fn large_place(report: &mut Report, place: &str, load: Load) -> Result<()> {
    beside_peers(report, place, load, FEW, &[DETOUR, LANDMASS])?;
    beside_peers(report, place, load, MANY, &[DETOUR])?;
    ten_times_the_agents(report, place, load, MANY)?;
    two_threads(report, place, load)
}

fn beside_peers(report: &mut Report, place: &str, load: Load, count: usize, peers: &[&str]) -> Result<()> {
    let case = &format!("{place}-{count}");
    let peers: Vec<_> = peers.iter().copied().filter(|peer| report.wants(case, peer)).collect();
    if peers.is_empty() {
        return Ok(());
    }
    let ground = &load(count)?;
    let trips = &ground.trips(count, NEAR).context(case.clone())?;
    let mut race = Race::new();
    race.enter_timed(OURS, "", || ground.time_ours(trips, 1));
    for (tiling, mesh) in ground.detour.iter().filter(|_| peers.contains(&DETOUR)) {
        race.enter_timed(DETOUR, tiling, || walk::time_steps(detour_crowd::Crowd::new(mesh, &trips.starts)?, trips));
    }
    if let Some(floor) = ground.floor.as_ref().filter(|_| peers.contains(&LANDMASS)) {
        race.enter_timed(LANDMASS, "", || walk::time_steps(landmass::Crowd::new(floor, &trips.starts)?, trips));
    }
    let standings = race.run();
    for peer in peers {
        let (ours, theirs) = (figure(standings.of(OURS)?), figure(standings.of(peer)?));
        report.add(&Row { case, peer, unit: "ms", ours, theirs })?;
    }
    Ok(())
}

fn ten_times_the_agents(report: &mut Report, place: &str, load: Load, count: usize) -> Result<()> {
    let case = &format!("{place}, ten times");
    if !report.wants(case, SIZE_TARGET) {
        return Ok(());
    }
    let mut race = Race::new();
    for (side, count) in [("many", count), ("few", count / 10)] {
        let ground = load(count)?;
        let trips = ground.trips(count, NEAR)?;
        race.enter_timed(side, "", move || ground.time_ours(&trips, 1));
    }
    let standings = race.run();
    let (many, few) = (standings.of("many")?.median.milliseconds(), standings.of("few")?.median.milliseconds());
    let ours = Figure { value: many / few, result: format!("{many:.2} ms against {few:.2} ms") };
    report.add(&Row { case, peer: SIZE_TARGET, unit: "times", ours, theirs: target(SIZE_ALLOWANCE) })
}

/// The peer is Waymesh itself on one thread, so the ratio is the gain from the second.
fn two_threads(report: &mut Report, place: &str, load: Load) -> Result<()> {
    let case = &format!("{place}-{MANY}, two threads");
    if !report.wants(case, ONE_THREAD) {
        return Ok(());
    }
    let ground = &load(MANY)?;
    let trips = &ground.trips(MANY, NEAR)?;
    let mut race = Race::new();
    race.enter_timed(OURS, "", || ground.time_ours(trips, 2));
    race.enter_timed(ONE_THREAD, "", || ground.time_ours(trips, 1));
    let standings = race.run();
    let (ours, theirs) = (figure(standings.of(OURS)?), figure(standings.of(ONE_THREAD)?));
    report.add(&Row { case, peer: ONE_THREAD, unit: "ms", ours, theirs })
}

/// Both sides have their default budgets.
fn worst_step(report: &mut Report, place: &str, load: Load) -> Result<()> {
    let case = &format!("{place}-{FEW}, worst step");
    if !report.wants(case, DETOUR_SPIKE) {
        return Ok(());
    }
    let ground = &load(FEW)?;
    let trips = &ground.trips(FEW, FAR)?;
    let mut race = Race::new();
    race.enter_timed(OURS, "", || {
        longest_step(ours::Crowd::new(&ground.ours, &trips.starts)?, trips, ours::Crowd::waiting_count)
    });
    for (tiling, mesh) in &ground.detour {
        race.enter_timed(DETOUR_SPIKE, tiling, || {
            longest_step(detour_crowd::Crowd::new(mesh, &trips.starts)?, trips, detour_crowd::Crowd::waiting_count)
        });
    }
    let standings = race.run();
    let (ours, theirs) = (figure(standings.of(OURS)?), figure(standings.of(DETOUR_SPIKE)?));
    report.add(&Row { case, peer: DETOUR_SPIKE, unit: "ms", ours, theirs })
}

/// A small budget makes short steps, so this also tells how many agents are left without their path.
fn longest_step<W: Walkers>(mut crowd: W, trips: &Trips, waiting_count: fn(&W) -> usize) -> Result<Timed<String>> {
    // Memory is first touched here, and not in a step that counts.
    crowd.step(&[])?;
    let mut time = Duration::ZERO;
    for step in 0..TIMED_STEPS {
        time = time.max(crowd.step(trips.goals_at(step))?);
    }
    Ok(Timed { time, outcome: format!("{} wait after {TIMED_STEPS} steps", waiting_count(&crowd)) })
}

fn figure(standing: &Standing<impl std::fmt::Display>) -> Figure {
    Figure { value: standing.median.milliseconds(), result: standing.describe(&standing.median.outcome) }
}
