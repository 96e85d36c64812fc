//! The list of suites. To add one, write a module with a `run` function and name it here.

mod bake;
mod battle;
mod bindings;
mod churn;
mod crowd_jams;
mod crowd_steps;
mod files;
mod geodesics;
mod grids;
mod growth;
mod journeys;
mod levels;
mod obstacles;
mod paths;
mod pedestrians;
mod radii;
mod searches;
mod spatial;
mod worlds;

use anyhow::Result;

use crate::corpus::Corpus;
use crate::report::Report;

const EVERY_SUITE: &str = "all";
static SUITES: [Suite; 10] = [
    Suite { name: "bake", run: bake },
    Suite { name: "paths", run: paths::run },
    Suite { name: "queries", run: queries },
    Suite { name: "edits", run: edits },
    Suite { name: "worlds", run: worlds },
    Suite { name: "journeys", run: journeys::run },
    Suite { name: "crowds", run: crowds },
    Suite { name: "exact", run: exact },
    Suite { name: "files", run: files::run },
    Suite { name: "bindings", run: bindings::run },
];

pub struct Suite {
    pub name: &'static str,
    /// Adds the rows that the report wants. Without a corpus, it runs only the generated cases.
    pub run: fn(Option<&Corpus>, &mut Report) -> Result<()>,
}

fn bake(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    levels::default(corpus, report)?;
    bake::run(corpus, report)?;
    growth::run(report)
}

fn queries(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    [searches::run, spatial::run, grids::run].into_iter().try_for_each(|run| run(corpus, report))
}

fn exact(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    levels::exact(corpus, report)?;
    geodesics::run(report)
}

fn edits(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    [obstacles::run, radii::run, churn::run].into_iter().try_for_each(|run| run(corpus, report))
}

fn worlds(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    worlds::run(corpus, report)?;
    obstacles::crowded(report)
}

fn crowds(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    [crowd_steps::run, crowd_jams::run, battle::run, pedestrians::run]
        .into_iter()
        .try_for_each(|run| run(corpus, report))
}

/// The names that the command line accepts.
pub fn names() -> impl Iterator<Item = &'static str> {
    SUITES.iter().map(|suite| suite.name).chain([EVERY_SUITE])
}

pub fn named(name: &str) -> impl Iterator<Item = &'static Suite> {
    SUITES.iter().filter(move |suite| name == suite.name || name == EVERY_SUITE)
}
