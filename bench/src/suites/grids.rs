//! The grid rows of the `queries` suite: jump point search beside A* from the `pathfinding` crate.
//!
//! Times are means over a seeded sample of each grid's scenarios. A wrong length from either side stops the run.

use anyhow::{Context, Result, ensure};
use waymesh::grid::{Algorithm, Grid, Options, Path, Scenario, Search};

use crate::corpus::Corpus;
use crate::peers::pathfinding;
use crate::race::Race;
use crate::report::{Figure, Report, Row};

const GRIDS: [&str; 8] =
    ["8room_000", "AR0011SR", "Aurora", "Berlin_0_256", "arena", "brc202d", "maze512-1-0", "random512-10-0"];
const SAMPLE_SIZE: usize = 100;
const SEED: u64 = 1;
/// Some files round their lengths to two decimals.
const TOLERANCE: f64 = 0.006;

const OURS: &str = "waymesh";
const PEER: &str = "pathfinding";

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let Some(corpus) = corpus else { return Ok(()) };
    for name in GRIDS {
        let case = format!("grid-{name}");
        if report.wants(&case, PEER) {
            report.add(&row(corpus, &case, name).context(name)?)?;
        }
    }
    Ok(())
}

fn row<'a>(corpus: &Corpus, case: &'a str, name: &str) -> Result<Row<'a>> {
    let grid = Grid::open(corpus.path(&format!("grids/{name}.map")))?;
    let scenarios = grid.read_scenarios(corpus.path(&format!("grids/{name}.map.scen")))?;
    let sample = fastrand::Rng::with_seed(SEED).choose_multiple(scenarios, SAMPLE_SIZE);
    let their_grid = pathfinding::Grid::copy_of(&grid);
    let options = Options::default().with_algorithm(Algorithm::JumpPoint);
    let (mut search, mut path) = (Search::new(), Path::new());

    let mut race = Race::new();
    enter(&mut race, OURS, &sample, |scenario| {
        search.find(&grid, scenario.from, scenario.to, &options, &mut path)?;
        Ok(path.is_complete().then(|| path.length()))
    });
    enter(&mut race, PEER, &sample, |scenario| Ok(their_grid.length(scenario.from, scenario.to)));
    let standings = race.run();
    let figure = |side| {
        let value = standings.of(side)?.median.milliseconds() * 1e3 / sample.len() as f64;
        anyhow::Ok(Figure { value, result: format!("{} published lengths", sample.len()) })
    };
    Ok(Row { case, peer: PEER, unit: "us", ours: figure(OURS)?, theirs: figure(PEER)? })
}

fn enter<'a>(
    race: &mut Race<'a, ()>,
    side: &'static str,
    sample: &'a [Scenario],
    mut find_length: impl FnMut(&Scenario) -> Result<Option<f64>> + 'a,
) {
    let mut check = move |scenario: &Scenario| {
        let length = find_length(scenario)?.with_context(|| format!("no path for {scenario:?}"))?;
        ensure!((length - scenario.length).abs() <= TOLERANCE, "a length of {length} for {scenario:?}");
        Ok(())
    };
    race.enter(side, "", move || sample.iter().try_for_each(&mut check), |()| ());
}
