//! The searches of the `queries` suite: exact paths with the index, and A* with the funnel, each beside Detour.

use anyhow::{Context, Result};
use waymesh::{Algorithm, NavMesh};

use super::bake::target;
use super::paths::{self, IRON_HARVEST};
use crate::corpus::Corpus;
use crate::peers::{detour, polyanya};
use crate::quality::Lengths;
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Agent, Pair};
use crate::{memory, ours};

/// Each case's name, its triangles in the corpus, and its pairs.
const FLAT_CASES: [(&str, &str, &str); 2] =
    [("iron-harvest-merged", IRON_HARVEST, "iron-harvest"), ("aurora-merged", "mesh2d/v2/aurora.mesh", "aurora")];
const TERRAIN_CASE: &str = "terrain";

const DETOUR_INDEX: &str = "detour-index";
const DETOUR_ASTAR: &str = "detour-astar";
const INDEX_TARGET: &str = "index-target";
const MOST_SECONDS: f64 = 10.0;
const MOST_MEGABYTES: f64 = 50.0;

struct Case<'a> {
    name: &'a str,
    ours: NavMesh,
    theirs: detour::Mesh,
    pairs: Vec<Pair>,
    /// Known only where both sides have the same ground.
    shortest: Option<Lengths>,
}

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let wants =
        |report: &Report, case| [DETOUR_INDEX, DETOUR_ASTAR, INDEX_TARGET].iter().any(|peer| report.wants(case, peer));
    for (name, file, pairs) in FLAT_CASES {
        if let Some(corpus) = corpus.filter(|_| wants(report, name)) {
            flat_case(corpus, name, file, pairs).and_then(|case| case.add_rows(report)).context(name)?;
        }
    }
    if wants(report, TERRAIN_CASE) {
        terrain_case().and_then(|case| case.add_rows(report)).context(TERRAIN_CASE)?;
    }
    Ok(())
}

/// The same triangles for both, each merged as far as that side allows.
fn flat_case<'a>(corpus: &Corpus, name: &'a str, file: &str, pairs: &str) -> Result<Case<'a>> {
    let triangles = polyanya::Mesh::open(&corpus.path(file))?;
    let merged = |most_vertices| triangles.to_flat().rounded().merged(most_vertices);
    let (ours, theirs) =
        (ours::import_flat(&merged(usize::MAX))?, detour::Mesh::from_flat(&merged(detour::MOST_VERTICES))?);
    let reference = corpus.pairs_with_lengths(pairs)?;
    paths::check_lengths(&ours.clone().with_index(), &reference)?;
    let (pairs, shortest) = reference.into_iter().map(|(pair, length)| (pair, Some(length))).unzip();
    Ok(Case { name, ours, theirs, pairs, shortest: Some(shortest) })
}

fn terrain_case() -> Result<Case<'static>> {
    let (ours, theirs) = paths::terrain_meshes(&Terrain::WHOLE.scene())?;
    let mut our_search = ours::Search::new(&ours).within_reach_of(Agent::DEMO);
    let pairs = paths::terrain_pairs(&mut our_search, &mut detour::Search::new(&theirs, Agent::DEMO)?)?;
    Ok(Case { name: TERRAIN_CASE, ours, theirs, pairs, shortest: None })
}

impl Case<'_> {
    fn add_rows(&self, report: &mut Report) -> Result<()> {
        if report.wants(self.name, DETOUR_INDEX) {
            report.add(&self.race(DETOUR_INDEX, &self.ours.clone().with_index(), Algorithm::Exact)?)?;
        }
        if report.wants(self.name, DETOUR_ASTAR) {
            report.add(&self.race(DETOUR_ASTAR, &self.ours, Algorithm::AStar)?)?;
        }
        if report.wants(self.name, INDEX_TARGET) && memory::IS_MEASURABLE {
            let [seconds, megabytes] = memory::index_cost(&self.ours)?;
            let kept = self.ours.clone().with_index().index_size().unwrap_or(0) as f64 / 1e6;
            let rows = [
                ("s", seconds, "one thread".into(), MOST_SECONDS),
                ("MB", megabytes, format!("{kept:.1} MB are kept"), MOST_MEGABYTES),
            ];
            for (unit, value, result, most) in rows {
                report.add(&Row {
                    case: self.name,
                    peer: INDEX_TARGET,
                    unit,
                    ours: Figure { value, result },
                    theirs: target(most),
                })?;
            }
        }
        Ok(())
    }

    fn race(&self, peer: &'static str, mesh: &NavMesh, algorithm: Algorithm) -> Result<Row<'_>> {
        let mut theirs = detour::Search::new(&self.theirs, Agent::DEMO)?;
        let mut race =
            paths::race_with_ours(ours::Search::new(mesh).within_reach_of(Agent::DEMO).by(algorithm), &self.pairs);
        paths::enter(&mut race, peer, "", &self.pairs, move |pair| theirs.plan_length(pair));
        paths::row(self.name, peer, &race.run(), self.shortest.clone())
    }
}
