//! The exact bake of every level of the corpus, beside Recast with cells of a third of the radius.

use anyhow::{Context, Result};

use super::bake::figure;
use crate::corpus::Corpus;
use crate::ours;
use crate::peers::tiling::Tiling;
use crate::peers::{detour, recast};
use crate::race::Race;
use crate::report::{Figure, Report, Row};
use crate::scenes::{Cells, Scene};

const OURS: &str = "waymesh";
const RECAST: &str = "recast";

const MEAN_CASE: &str = "every level";
const MEAN_PEER: &str = "recast-mean";

/// Faces of just 45 degrees are common, and rounding should not decide them.
const SLOPE_DEGREES: f64 = 47.0;

/// On a larger level, one tile takes Recast many minutes, and its tiles are faster anyway.
const ONE_TILE_CELLS: f64 = 5e5;

#[expect(clippy::disallowed_methods, reason = "a mean of times need not be the same on every platform")]
pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let Some(corpus) = corpus else { return Ok(()) };
    let wants_mean = report.wants(MEAN_CASE, MEAN_PEER);
    let mut times = Vec::new();
    for case in corpus.level_names()? {
        let wants_row = report.wants(&case, RECAST);
        if wants_row || wants_mean {
            let [ours, theirs] = race(corpus.scene(&case)?).with_context(|| case.clone())?;
            times.push([ours.value, theirs.value]);
            if wants_row {
                report.add(&Row { case: &case, peer: RECAST, unit: "ms", ours, theirs })?;
            }
        }
    }
    if wants_mean {
        let [ours, theirs] = [0, 1].map(|side| Figure {
            value: (times.iter().map(|pair| pair[side].ln()).sum::<f64>() / times.len() as f64).exp(),
            result: format!("geometric mean of {} levels", times.len()),
        });
        report.add(&Row { case: MEAN_CASE, peer: MEAN_PEER, unit: "ms", ours, theirs })?;
    }
    Ok(())
}

fn race(mut scene: Scene) -> Result<[Figure; 2]> {
    scene.agent.slope_degrees = SLOPE_DEGREES;
    let (scene, radius) = (&scene, scene.agent.radius);
    let (baker, cells) = (ours::exact_baker(scene.agent), Cells { width: radius / 3.0, height: radius / 6.0 });
    let mut race = Race::new();
    race.enter(OURS, "", move || ours::bake(&baker, &scene.soup), ours::coverage);
    let fits =
        |tiling: &Tiling| tiling.cells().is_some() || plan_area(scene) < ONE_TILE_CELLS * cells.width * cells.width;
    for tiling in Tiling::FOR_BAKE.into_iter().filter(fits) {
        race.enter(RECAST, tiling.name(), move || recast::bake(scene, cells, tiling), detour::Mesh::coverage);
    }
    let standings = race.run();
    Ok([figure(standings.of(OURS)?), figure(standings.of(RECAST)?)])
}

fn plan_area(scene: &Scene) -> f64 {
    let extent = |axis: usize| {
        let values = scene.soup.vertices.iter().map(|vertex| f64::from(vertex[axis]));
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    extent(0) * extent(2)
}
