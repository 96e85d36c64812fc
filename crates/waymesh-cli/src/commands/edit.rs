//! `waymesh edit`: applies a file of obstacles, areas and links to a mesh.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::NavMesh;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::output_file::{self, Content};
use crate::summary::MeshSummary;
use crate::wording::Count;

const EXAMPLE: &str = r#"A file of edits is a list of steps, applied in order:
  [{"obstacle": {"name": "crate", "outline": [[9,0,7], [11,0,7], [11,0,9], [9,0,9]], "height": 3}},
   {"obstacle": {"cylinder": {"base": [4,0,4], "radius": 1, "height": 2}}},
   {"area": {"name": "door", "id": 1, "box": [[0,0,0], [4,2,1]], "turn": 30}},
   {"link": {"name": "lift", "from": [5,0,3], "to": [5,4,3], "cost": 1, "one_way": true}},
   {"move": {"name": "crate", "by": [2,0,0]}},
   {"flags": {"name": "door", "to": 1}},
   {"disable": "lift"}, {"enable": "lift"}, {"remove": "crate"}, {"clear": true}]"#;

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// A JSON list of steps
    #[arg(value_name = "EDITS.json")]
    edits: PathBuf,
    /// The mesh to write, which may be the same file
    #[arg(short, long, value_name = "OUT.wm")]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    output_file::check(&arguments.output, Content::Mesh, &[&arguments.edits])?;
    let mut mesh = NavMesh::open(&arguments.mesh)?;
    // A wrong value is in the file, so there is no flag to hint at.
    let steps = mesh.edit_from_file(&arguments.edits).map_err(|error| Failure::Input(error.to_string()))?;
    mesh.save(&arguments.output)?;
    console.answer(&Answer { file: arguments.output.display().to_string(), steps, mesh: MeshSummary::of(&mesh) })
}

#[derive(Serialize)]
struct Answer {
    file: String,
    steps: usize,
    #[serde(flatten)]
    mesh: MeshSummary,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "Wrote {}, after {}\n{}", self.file, Count(self.steps, "step"), self.mesh)
    }
}
