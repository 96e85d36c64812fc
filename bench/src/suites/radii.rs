//! Larger agents in the `edits` suite: a mesh derived from a smaller agent's, beside our own bake for that agent.

use anyhow::{Context, Result};

use super::bake::{CORPUS_CASES, figure};
use crate::corpus::Corpus;
use crate::ours;
use crate::race::Race;
use crate::report::{Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Agent, Cells, Scene};

/// How many times as wide the larger agent is.
const WIDENING: f64 = 2.0;

const OURS: &str = "waymesh";
const REBAKE: &str = "rebake";

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    if let Some(corpus) = corpus {
        for (case, level, cells) in CORPUS_CASES {
            beside_a_bake(report, case, cells, || corpus.scene(level)).context(case)?;
        }
    }
    beside_a_bake(report, "terrain", Cells::DEMO, || Ok(Terrain::WHOLE.scene())).context("terrain")
}

fn beside_a_bake(report: &mut Report, case: &str, cells: Cells, load: impl Fn() -> Result<Scene>) -> Result<()> {
    if !report.wants(case, REBAKE) {
        return Ok(());
    }
    let Scene { soup, agent } = load()?;
    let mesh = ours::bake(&ours::baker(agent, cells), &soup)?;
    let radius = WIDENING * agent.radius;
    let baker = ours::baker(Agent { radius, ..agent }, cells);
    let mut race = Race::new();
    race.enter(OURS, "", || ours::widen(&mesh, radius), ours::coverage);
    race.enter(REBAKE, "", || ours::bake(&baker, &soup), ours::coverage);
    let standings = race.run();
    let (ours, theirs) = (figure(standings.of(OURS)?), figure(standings.of(REBAKE)?));
    report.add(&Row { case, peer: REBAKE, unit: "ms", ours, theirs })
}
