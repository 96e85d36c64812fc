//! `waymesh index`: builds a mesh's path index, for a filter too, and stores the two together.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde::Serialize;
use waymesh::NavMesh;

use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::FilterFlags;
use crate::output_file::{self, Content};
use crate::wording::Rounded;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// The mesh to write, which may be the same file
    #[arg(short, long, value_name = "OUT.wm")]
    output: PathBuf,
    #[command(flatten)]
    filter: FilterFlags,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    output_file::check(&arguments.output, Content::Mesh, &[])?;
    let mesh = NavMesh::open(&arguments.mesh)?;
    let started = Instant::now();
    let mesh = mesh.with_index_for(&arguments.filter.filter())?;
    let seconds = started.elapsed().as_secs_f64();
    mesh.save(&arguments.output)?;
    console.answer(&Answer {
        file: arguments.output.display().to_string(),
        index_bytes: mesh.index_size().unwrap_or(0),
        seconds,
    })
}

#[derive(Serialize)]
struct Answer {
    file: String,
    index_bytes: usize,
    seconds: f64,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (megabytes, seconds) = (Rounded(self.index_bytes as f64 / 1e6), Rounded(self.seconds));
        write!(out, "Wrote {}, with an index of {megabytes} MB that took {seconds} s to build", self.file)
    }
}
