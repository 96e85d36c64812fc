//! Nearest points and rays in the `queries` suite: beside Detour, and on the terrain beside a tenth of it.
//!
//! Times are means over points that are spread over the whole mesh, so a large mesh does not fit the nearer caches.

use std::hint::black_box;

use anyhow::{Context, Result};
use waymesh::{Location, NavMesh, Point, SampleRegion};

use crate::corpus::Corpus;
use crate::ours;
use crate::peers::detour_spatial::Probe;
use crate::peers::recast;
use crate::peers::tiling::{TILE_CELLS, Tiling};
use crate::race::{Race, Standing};
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Agent, Cells, Pair, Scene};

/// Each case's name, and its level in the corpus.
const LEVEL_CASES: [(&str, &str); 3] = [("dungeon", "dungeon"), ("nav_test", "nav-test"), ("undulating", "undulating")];
const TERRAIN: &str = "terrain";
const PAIR_COUNT: usize = 1000;
/// The longest ray, in level units. It is the same on every mesh, so that only the mesh's size differs.
const RAY_REACH: f64 = 20.0;
/// How far over the mesh the points are, in level units. A game's points are seldom just on it.
const HOVER: f64 = 0.1;
/// How many times as slow a query may be on ten times the area.
const SIZE_ALLOWANCE: f64 = 1.5;

const OURS: &str = "waymesh";
const DETOUR: &str = "detour-spatial";
const SIZE_TARGET: &str = "size-target";

#[derive(Clone, Copy)]
enum Query {
    Nearest,
    Ray,
}

impl Query {
    /// Those whose row for this mesh and peer is wanted, each with the name of its case.
    fn wanted(report: &Report, mesh: &str, peer: &str) -> Vec<(Self, String)> {
        let cases = [(Self::Nearest, format!("{mesh}-nearest")), (Self::Ray, format!("{mesh}-ray"))];
        cases.into_iter().filter(|(_, case)| report.wants(case, peer)).collect()
    }

    fn ask_ours(self, mesh: &NavMesh, agent: Agent, pair: &Pair) -> Result<bool> {
        Ok(match self {
            Self::Nearest => black_box(mesh.nearest_within(pair.from, agent.height / 2.0)?).is_some(),
            Self::Ray => black_box(mesh.ray(pair.from, pair.to)?).is_some_and(|end| end.is_clear),
        })
    }

    fn ask_detour(self, probe: &Probe, pair: &Pair) -> bool {
        match self {
            Self::Nearest => probe.finds(pair.from),
            Self::Ray => probe.is_clear(pair),
        }
    }

    fn figure(self, standing: &Standing<usize>) -> Figure {
        let success = match self {
            Self::Nearest => "found",
            Self::Ray => "clear",
        };
        Figure {
            value: 1e6 * standing.median.milliseconds() / PAIR_COUNT as f64,
            result: standing.describe(format_args!("{} of {PAIR_COUNT} {success}", standing.median.outcome)),
        }
    }
}

/// Our bake of a scene, and the pairs that every side is asked about.
struct Course {
    mesh: NavMesh,
    agent: Agent,
    pairs: Vec<Pair>,
}

impl Course {
    fn new(mesh: NavMesh, agent: Agent) -> Result<Self> {
        let hover = |location: Location| (location.point() + Point::Y * HOVER).to_array();
        let pair = |(from, seed): (Location, u64)| {
            let to = mesh.sampler(SampleRegion::default().within(from, RAY_REACH), seed)?.next();
            Ok(Pair { from: hover(from), to: hover(to.context("a point of the mesh has no ground round it")?) })
        };
        let starts = mesh.sampler(SampleRegion::default(), 0)?.take(PAIR_COUNT);
        let pairs = starts.zip(1..).map(pair).collect::<Result<_>>()?;
        Ok(Self { mesh, agent, pairs })
    }

    /// In tiles of the size that Detour's have.
    fn tiled(scene: &Scene) -> Result<Self> {
        let baker = ours::baker(scene.agent, Cells::DEMO).with_tile_size(f64::from(TILE_CELLS) * Cells::DEMO.width);
        Self::new(ours::bake(&baker, &scene.soup)?, scene.agent)
    }

    fn enter<'a>(&'a self, race: &mut Race<'a, usize>, side: &'static str, query: Query) {
        let ask = move |pair| query.ask_ours(&self.mesh, self.agent, pair).map(usize::from);
        race.enter(side, "", move || self.pairs.iter().map(ask).sum(), usize::clone);
    }
}

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    for (name, level) in LEVEL_CASES {
        if let Some(corpus) = corpus.filter(|_| !Query::wanted(report, name, DETOUR).is_empty()) {
            let scene = corpus.scene(level)?;
            let course = Course::new(ours::bake(&ours::baker(scene.agent, Cells::DEMO), &scene.soup)?, scene.agent)?;
            add_detour_rows(report, name, &course, &scene, &Tiling::FOR_BAKE).context(name)?;
        }
    }
    let [beside_detour, beside_tenth] =
        [DETOUR, SIZE_TARGET].map(|peer| !Query::wanted(report, TERRAIN, peer).is_empty());
    if beside_detour || beside_tenth {
        let scene = Terrain::WHOLE.scene();
        let course = Course::tiled(&scene)?;
        if beside_detour {
            add_detour_rows(report, TERRAIN, &course, &scene, &[Tiling::Cells64]).context(TERRAIN)?;
        }
        if beside_tenth {
            add_size_rows(report, &course).context(TERRAIN)?;
        }
    }
    Ok(())
}

/// Each side asks its own bake of the scene.
fn add_detour_rows(report: &mut Report, name: &str, course: &Course, scene: &Scene, tilings: &[Tiling]) -> Result<()> {
    let bake = |&tiling: &Tiling| recast::bake(scene, Cells::DEMO, tiling);
    let mut meshes = tilings.iter().map(bake).collect::<Result<Vec<_>>>()?;
    let probes = meshes.iter_mut().map(|mesh| Probe::new(mesh, scene.agent)).collect::<Result<Vec<_>>>()?;
    for (query, case) in Query::wanted(report, name, DETOUR) {
        let mut race = Race::new();
        course.enter(&mut race, OURS, query);
        for (tiling, probe) in tilings.iter().zip(&probes) {
            let ask_all = move || Ok(course.pairs.iter().filter(|pair| query.ask_detour(probe, pair)).count());
            race.enter(DETOUR, tiling.name(), ask_all, usize::clone);
        }
        let standings = race.run();
        let (ours, theirs) = (query.figure(standings.of(OURS)?), query.figure(standings.of(DETOUR)?));
        report.add(&Row { case: &case, peer: DETOUR, unit: "ns", ours, theirs })?;
    }
    Ok(())
}

fn add_size_rows(report: &mut Report, whole: &Course) -> Result<()> {
    let tenth = Course::tiled(&Terrain::TENTH.scene())?;
    for (query, case) in Query::wanted(report, TERRAIN, SIZE_TARGET) {
        let mut race = Race::new();
        whole.enter(&mut race, "whole", query);
        tenth.enter(&mut race, "tenth", query);
        let standings = race.run();
        let (large, small) = (query.figure(standings.of("whole")?).value, query.figure(standings.of("tenth")?).value);
        let ours = Figure { value: large / small, result: format!("{large:.0} ns, and {small:.0} ns on a tenth") };
        let theirs = Figure { value: SIZE_ALLOWANCE, result: "the target".into() };
        report.add(&Row { case: &case, peer: SIZE_TARGET, unit: "times", ours, theirs })?;
    }
    Ok(())
}
