//! `waymesh unload`: keeps only the tiles near some points.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::{Error, ErrorKind, NavMesh, Point, Streamer};

use crate::console::{self, Console};
use crate::failure::{Failure, Outcome};
use crate::flags::values;
use crate::output_file::{self, Content};
use crate::wording::Count;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// A point to keep the tiles round. May be repeated. With none, all tiles are unloaded
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "within")]
    around: Vec<Point>,
    /// Unload the tiles that lie wholly farther than this from those points, seen from above
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, requires = "around")]
    within: Option<f64>,
    /// The mesh to write. It lacks those tiles, so it may not be the same file
    #[arg(short, long, value_name = "OUT.wm")]
    output: PathBuf,
}

pub(crate) fn run(Arguments { mesh: file, around, within, output }: &Arguments, console: &mut Console) -> Outcome {
    output_file::check(output, Content::Mesh, &[file])?;
    let mut mesh = NavMesh::open(file)?;
    if mesh.tile_size().is_none() && !around.is_empty() {
        console::warning("the mesh is one tile, which stays; bake or import it with --tile-size");
    }
    let streamer = Streamer::new(within.unwrap_or(0.0)).with_slack(0.0).with_most_loads(0);
    let streamed = streamer.update(&mut mesh, around.iter().copied(), |_| Ok::<Option<&[u8]>, Error>(None));
    streamed.map_err(|error| match error.kind() {
        ErrorKind::Setting(_) => Failure::Input(error.to_string()).with_hint("change --within"),
        _ => error.into(),
    })?;
    mesh.save(output)?;
    let (loaded, unloaded) = (mesh.loaded_tiles().count(), mesh.unloaded_tiles().len());
    console.answer(&Answer { file: output.display().to_string(), loaded, unloaded })
}

#[derive(Serialize)]
struct Answer {
    file: String,
    loaded: usize,
    unloaded: usize,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "Wrote {}, with {} loaded and {} unloaded", self.file, Count(self.loaded, "tile"), self.unloaded)
    }
}
