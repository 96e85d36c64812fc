//! `waymesh explain`: why a spot is not walkable, or why two are not joined.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::analysis::Analysis;
use waymesh::{NavMesh, Point};

use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::{LevelFlags, values};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The spot, on the ground or up to the agent's height over it
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    at: Point,
    /// Another spot, to ask why the agent cannot walk there
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    to: Option<Point>,
    /// A .wm file of this level, to answer with its obstacles and links
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    #[command(flatten)]
    source: LevelFlags,
}

pub(crate) fn run(&Arguments { at, to, ref mesh, ref source }: &Arguments, console: &mut Console) -> Outcome {
    let (level, baker) = source.open()?;
    let mesh = mesh.as_ref().map(NavMesh::open).transpose()?;
    let analysis = Analysis::new(&level, &baker).map_err(|error| source.blame(error))?;
    let analysis = mesh.iter().fold(analysis, Analysis::with_mesh);
    let at_an_end = analysis.explain(at)?.or(to.map(|to| analysis.explain(to)).transpose()?.flatten());
    let walkable = at_an_end.is_none();
    let finding = match to {
        Some(to) if walkable => analysis.explain_between(at, to)?,
        _ => at_an_end,
    };
    console.answer(&Answer {
        walkable,
        joined: to.map(|_| finding.is_none()),
        cause: finding.map(|found| Cause {
            reason: found.reason().name(),
            point: found.point().to_array(),
            message: found.to_string(),
        }),
    })
}

#[derive(Serialize)]
struct Answer {
    walkable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    joined: Option<bool>,
    #[serde(flatten)]
    cause: Option<Cause>,
}

#[derive(Serialize)]
struct Cause {
    reason: &'static str,
    point: [f64; 3],
    message: String,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match (self.walkable, self.joined) {
            (false, _) => "Not walkable",
            (true, None) => "Walkable",
            (true, Some(true)) => "Walkable, and joined",
            (true, Some(false)) => "Not joined",
        })?;
        self.cause.iter().try_for_each(|cause| write!(out, ": {}", cause.message))
    }
}
