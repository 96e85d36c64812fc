//! The default bake and the exact bake of every level of the corpus, beside Recast with cells of a third of the radius.

use std::fmt;

use anyhow::{Context, Result};
use waymesh::{Baker, NavMesh};

use crate::corpus::Corpus;
use crate::ours;
use crate::peers::tiling::Tiling;
use crate::peers::{detour, recast};
use crate::quality::Coverage;
use crate::race::{Race, Standing};
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Agent, Cells, Pair, Scene, doors};

const OURS: &str = "waymesh";
const RECAST: &str = "recast";

const MEAN_CASE: &str = "every level";
const TERRAIN: &str = "terrain";

/// Faces of just 45 degrees are common, and rounding should not decide them.
const SLOPE_DEGREES: f64 = 47.0;

/// On a larger level, one tile takes Recast many minutes, and its tiles are faster anyway.
const ONE_TILE_CELLS: f64 = 5e5;

/// For an agent that is 0.8 wide.
const DOOR_WIDTHS: [f64; 5] = [0.82, 0.9, 1.0, 1.1, 1.2];

pub fn default(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let names = corpus.map(Corpus::level_names).transpose()?.unwrap_or_default();
    compare(corpus, &[names, vec![TERRAIN.into()]].concat(), "recast-default", ours::default_baker, report)?;
    DOOR_WIDTHS.into_iter().try_for_each(|width| open_doors(width, report))
}

pub fn exact(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    corpus.map_or(Ok(()), |corpus| compare(Some(corpus), &corpus.level_names()?, RECAST, ours::exact_baker, report))
}

#[expect(clippy::disallowed_methods, reason = "a mean of times need not be the same on every platform")]
fn compare(
    corpus: Option<&Corpus>,
    cases: &[String],
    peer: &str,
    baker: fn(Agent) -> Baker,
    report: &mut Report,
) -> Result<()> {
    let mean_peer = &format!("{peer}-mean");
    let (wants_mean, mut times) = (report.wants(MEAN_CASE, mean_peer), Vec::new());
    for case in cases {
        let wants_row = report.wants(case, peer);
        if wants_row || wants_mean {
            let (mut scene, pairs) = match corpus.filter(|_| case != TERRAIN) {
                Some(corpus) => (corpus.scene(case)?, corpus.joined_pairs(case)?),
                None => (Terrain::WHOLE.scene(), Vec::new()),
            };
            scene.agent.slope_degrees = SLOPE_DEGREES;
            let [ours, theirs] = race(&scene, &pairs, baker(scene.agent)).with_context(|| case.clone())?;
            times.push([ours.value, theirs.value]);
            if wants_row {
                report.add(&Row { case, peer, unit: "ms", ours, theirs })?;
            }
        }
    }
    if wants_mean {
        let [ours, theirs] = [0, 1].map(|side| Figure {
            value: (times.iter().map(|pair| pair[side].ln()).sum::<f64>() / times.len() as f64).exp(),
            result: format!("geometric mean of {} levels", times.len()),
        });
        report.add(&Row { case: MEAN_CASE, peer: mean_peer, unit: "ms", ours, theirs })?;
    }
    Ok(())
}

/// A mesh, and how many of some pairs it joins.
#[derive(Clone, Copy)]
struct Outcome {
    coverage: Coverage,
    joined: usize,
    pairs: usize,
}

impl Outcome {
    fn ours(mesh: &NavMesh, agent: Agent, pairs: &[Pair]) -> Self {
        let mut search = ours::Search::new(mesh).within_reach_of(agent);
        let joined = pairs.iter().filter(|pair| matches!(search.plan_length(pair), Ok(Some(_)))).count();
        Self { coverage: ours::coverage(mesh), joined, pairs: pairs.len() }
    }

    fn theirs(mesh: &detour::Mesh, agent: Agent, pairs: &[Pair]) -> Self {
        let count = |mut search: detour::Search<'_>| {
            pairs.iter().filter(|pair| matches!(search.plan_length(pair), Ok(Some(_)))).count()
        };
        Self {
            coverage: mesh.coverage(),
            joined: detour::Search::new(mesh, agent).map_or(0, count),
            pairs: pairs.len(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.coverage)?;
        if self.pairs > 0 {
            write!(out, ", {:.1}% joined", 100.0 * self.joined as f64 / self.pairs as f64)
        } else {
            Ok(())
        }
    }
}

fn cells(agent: Agent) -> Cells {
    Cells { width: agent.radius / 3.0, height: agent.radius / 6.0 }
}

fn race(scene: &Scene, pairs: &[Pair], baker: Baker) -> Result<[Figure; 2]> {
    let (agent, cells, mut race) = (scene.agent, cells(scene.agent), Race::new());
    race.enter(OURS, "", move || ours::bake(&baker, &scene.soup), move |mesh| Outcome::ours(mesh, agent, pairs));
    let fits =
        |tiling: &Tiling| tiling.cells().is_some() || plan_area(scene) < ONE_TILE_CELLS * cells.width * cells.width;
    for tiling in Tiling::FOR_BAKE.into_iter().filter(fits) {
        race.enter(
            RECAST,
            tiling.name(),
            move || recast::bake(scene, cells, tiling),
            move |mesh| Outcome::theirs(mesh, agent, pairs),
        );
    }
    let standings = race.run();
    let figure = |standing: &Standing<Outcome>| Figure {
        value: standing.median.milliseconds(),
        result: standing.describe(standing.median.outcome),
    };
    Ok([figure(standings.of(OURS)?), figure(standings.of(RECAST)?)])
}

fn open_doors(width: f64, report: &mut Report) -> Result<()> {
    let (case, peer) = (&format!("doors of {width}"), "recast-doors");
    if !report.wants(case, peer) {
        return Ok(());
    }
    let (scene, pairs) = doors::yards(width);
    let ours = Outcome::ours(&ours::bake(&ours::default_baker(scene.agent), &scene.soup)?, scene.agent, &pairs);
    let theirs = Outcome::theirs(&recast::bake(&scene, cells(scene.agent), Tiling::FOR_BAKE[0])?, scene.agent, &pairs);
    let [ours, theirs] =
        [ours, theirs].map(|outcome| Figure { value: outcome.joined as f64, result: format!("of {}", outcome.pairs) });
    report.add_score(&Row { case, peer, unit: "open", ours, theirs })
}

fn plan_area(scene: &Scene) -> f64 {
    let extent = |axis: usize| {
        let values = scene.soup.vertices.iter().map(|vertex| f64::from(vertex[axis]));
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    extent(0) * extent(2)
}
