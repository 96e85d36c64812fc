//! `waymesh grid`: a path over a grid for each query of a scenario file. Both files are checked before any answer.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;
use waymesh::grid::{Algorithm, Cell, Grid, Moves, Options, Path, Search, Status};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::wording::{Count, Rounded};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A Moving AI .map file
    map: PathBuf,
    /// A Moving AI .scen file, with a query on each line
    #[arg(long, value_name = "FILE")]
    scen: PathBuf,
    /// The search [default: jps, or astar with four moves]
    #[arg(long)]
    search: Option<SearchName>,
    /// How many neighbours a path may move to
    #[arg(long, default_value = "8")]
    moves: MoveCount,
}

#[derive(Clone, Copy, ValueEnum)]
enum SearchName {
    /// Jump point search: a shortest path, with eight moves only
    Jps,
    /// A*: a shortest path
    Astar,
    /// Breadth-first search: a path of the fewest moves
    Bfs,
}

#[derive(Clone, Copy, ValueEnum)]
enum MoveCount {
    #[value(name = "8")]
    Eight,
    #[value(name = "4")]
    Four,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let options = arguments.options()?;
    let grid = Grid::open(&arguments.map)?;
    let (mut search, mut path) = (Search::new(), Path::new());
    for scenario in grid.read_scenarios(&arguments.scen)? {
        search.find(&grid, scenario.from, scenario.to, &options, &mut path)?;
        console.answer(&Answer::of(&path))?;
    }
    Ok(())
}

impl Arguments {
    fn options(&self) -> Outcome<Options> {
        let options = Options::default().with_moves(match self.moves {
            MoveCount::Eight => Moves::Eight,
            MoveCount::Four => Moves::Four,
        });
        match (self.search, self.moves) {
            (None, _) => Ok(options),
            (Some(SearchName::Jps), MoveCount::Four) => {
                Err(Failure::Usage("--search jps needs eight moves; use --search astar with --moves 4".into()))
            }
            (Some(SearchName::Jps), _) => Ok(options.with_algorithm(Algorithm::JumpPoint)),
            (Some(SearchName::Astar), _) => Ok(options.with_algorithm(Algorithm::AStar)),
            (Some(SearchName::Bfs), _) => Ok(options.with_algorithm(Algorithm::BreadthFirst)),
        }
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    length: Option<f64>,
    cells: &'a [Cell],
    #[serde(skip)]
    status: Status,
}

impl<'a> Answer<'a> {
    fn of(path: &'a Path) -> Self {
        Self { length: path.is_complete().then(|| path.length()), cells: path.corners(), status: path.status() }
    }
}

impl Display for Answer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let turns = Count(self.cells.len().saturating_sub(2), "turn");
        match (self.length, self.status) {
            (Some(length), _) => write!(out, "A path of {}, with {turns}", Rounded(length)),
            (None, Status::Blocked) => write!(out, "No path: the start or the goal is blocked"),
            (None, _) => write!(out, "No path: no moves join the start and the goal"),
        }
    }
}
