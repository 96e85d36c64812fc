//! The `bake` suite: from triangles in memory to a finished mesh, beside Recast and rerecast, and as it scales.

use anyhow::{Context, Result};
use waymesh::{Baker, Partition};

use crate::corpus::Corpus;
use crate::peers::tiling::Tiling;
use crate::peers::{detour, recast, rerecast};
use crate::quality::Coverage;
use crate::race::{Race, Standing};
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Cells, Scene, Soup};
use crate::{memory, ours};

/// Each case's name, its level in the corpus, and its cells.
pub(super) const CORPUS_CASES: [(&str, &str, Cells); 7] = [
    ("dungeon", "dungeon", Cells::DEMO),
    ("nav_test", "nav-test", Cells::DEMO),
    ("undulating", "undulating", Cells::DEMO),
    ("dungeon, cell 0.1", "dungeon", Cells::FINE),
    ("nav_test, cell 0.1", "nav-test", Cells::FINE),
    ("undulating, cell 0.1", "undulating", Cells::FINE),
    ("zdm2, cell 0.1", "zdm2", Cells::FINE),
];
const MEMORY_TARGET_MEGABYTES: f64 = 150.0;
/// How many times longer ten times the area may take.
const AREA_TARGET_FACTOR: f64 = 12.0;

const OURS: &str = "waymesh";
const OURS_BY_WATERSHED: &str = "waymesh by watershed";
const OURS_IN_ONE_TILE: &str = "waymesh in one tile";
const RECAST: &str = "recast";
const RERECAST: &str = "rerecast";

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    if let Some(corpus) = corpus {
        for (case, level, cells) in CORPUS_CASES {
            against_peers(report, case, cells, || corpus.scene(level)).context(case)?;
        }
    }
    against_peers(report, "terrain", Cells::DEMO, || Ok(Terrain::WHOLE.scene())).context("terrain")?;
    two_threads(report)?;
    peak_memory(report, "terrain", 1)?;
    peak_memory(report, "terrain, two threads", 2)?;
    ten_times_the_area(report)
}

/// A case's rows come from one race, so that Recast's runs serve several of them.
fn against_peers(report: &mut Report, case: &str, cells: Cells, load: impl Fn() -> Result<Scene>) -> Result<()> {
    let [watershed_case, one_tile_case] = ["watershed", "one tile"].map(|variant| format!("{case}, {variant}"));
    let mut rows = vec![
        (case, OURS, RECAST),
        (&watershed_case, OURS_BY_WATERSHED, RECAST),
        (&one_tile_case, OURS_IN_ONE_TILE, RECAST),
        (case, OURS, RERECAST),
    ];
    rows.retain(|(case, _, peer)| report.wants(case, peer));
    if rows.is_empty() {
        return Ok(());
    }
    let scene = load()?;
    let is_needed = |side: &str| rows.iter().any(|&(_, ours, peer)| side == ours || side == peer);
    let standings = race_with_peers(&scene, cells, is_needed).run();
    for (case, side, peer) in rows {
        let (ours, theirs) = (figure(standings.of(side)?), figure(standings.of(peer)?));
        report.add(&Row { case, peer, unit: "ms", ours, theirs })?;
    }
    Ok(())
}

fn race_with_peers(scene: &Scene, cells: Cells, is_needed: impl Fn(&str) -> bool) -> Race<'_, Coverage> {
    let mut race = Race::new();
    let baker = || ours::baker(scene.agent, cells);
    if is_needed(OURS) {
        enter_ours(&mut race, OURS, baker(), &scene.soup);
    }
    if is_needed(OURS_BY_WATERSHED) {
        enter_ours(&mut race, OURS_BY_WATERSHED, baker().with_partition(Partition::Watershed), &scene.soup);
    }
    if is_needed(OURS_IN_ONE_TILE) {
        enter_ours(&mut race, OURS_IN_ONE_TILE, baker().with_tile_size(0.0), &scene.soup);
    }
    for tiling in Tiling::FOR_BAKE {
        if is_needed(RECAST) {
            race.enter(RECAST, tiling.name(), move || recast::bake(scene, cells, tiling), detour::Mesh::coverage);
        }
        if is_needed(RERECAST) {
            race.enter(RERECAST, tiling.name(), move || rerecast::bake(scene, cells, tiling), rerecast::Mesh::coverage);
        }
    }
    race
}

/// The peer is Waymesh itself on one thread, so the ratio is the gain from the second.
fn two_threads(report: &mut Report) -> Result<()> {
    let (case, peer) = ("terrain, two threads", "one-thread");
    if !report.wants(case, peer) {
        return Ok(());
    }
    let Scene { soup, agent } = Terrain::WHOLE.scene();
    let mut race = Race::new();
    enter_ours(&mut race, OURS, ours::baker(agent, Cells::DEMO).with_threads(2), &soup);
    enter_ours(&mut race, peer, ours::baker(agent, Cells::DEMO), &soup);
    let standings = race.run();
    report.add(&Row { case, peer, unit: "ms", ours: figure(standings.of(OURS)?), theirs: figure(standings.of(peer)?) })
}

fn peak_memory(report: &mut Report, case: &str, threads: usize) -> Result<()> {
    let peer = "memory-target";
    if !report.wants(case, peer) {
        return Ok(());
    }
    if !memory::IS_MEASURABLE {
        eprintln!("Skipping {peer} for {case}: peak memory is measured only on Linux.");
        return Ok(());
    }
    let ours = Figure { value: memory::terrain_peak_megabytes(threads)?, result: "peak of the whole process".into() };
    report.add(&Row { case, peer, unit: "MB", ours, theirs: target(MEMORY_TARGET_MEGABYTES) })
}

fn ten_times_the_area(report: &mut Report) -> Result<()> {
    let (case, peer) = ("terrain, ten times the area", "area-target");
    if !report.wants(case, peer) {
        return Ok(());
    }
    let scenes = [("whole", Terrain::WHOLE.scene()), ("tenth", Terrain::TENTH.scene())];
    let mut race = Race::new();
    for (side, scene) in &scenes {
        enter_ours(&mut race, side, ours::baker(scene.agent, Cells::DEMO), &scene.soup);
    }
    let standings = race.run();
    let (whole, tenth) = (standings.of("whole")?.median.milliseconds(), standings.of("tenth")?.median.milliseconds());
    let ours = Figure { value: whole / tenth, result: format!("{whole:.0} ms against {tenth:.0} ms") };
    report.add(&Row { case, peer, unit: "times", ours, theirs: target(AREA_TARGET_FACTOR) })
}

fn enter_ours<'a>(race: &mut Race<'a, Coverage>, side: &'static str, baker: Baker, soup: &'a Soup) {
    race.enter(side, "", move || ours::bake(&baker, soup), ours::coverage);
}

pub(super) fn figure(standing: &Standing<Coverage>) -> Figure {
    Figure { value: standing.median.milliseconds(), result: standing.describe(standing.median.outcome) }
}

pub(super) fn target(value: f64) -> Figure {
    Figure { value, result: "the most allowed".into() }
}
