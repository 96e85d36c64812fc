//! `waymesh export`: a level or a mesh as triangles or as a picture.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::LevelOrMesh;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::flags::SkipFlag;
use crate::output_file;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A level or a mesh
    file: PathBuf,
    /// The file to write. Its ending picks the format: .obj, .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    skip: SkipFlag,
}

pub(crate) fn run(Arguments { file, output, skip }: &Arguments, console: &mut Console) -> Outcome {
    if output_file::ending(output) != "obj" {
        return Err(Failure::Usage("the output must end in .obj".into()));
    }
    output_file::check(output, &[file])?;
    match skip.open(file)? {
        LevelOrMesh::Level(level) => level.save_obj(output)?,
        LevelOrMesh::Mesh(mesh) => mesh.save_obj(output)?,
    }
    console.answer(&Answer { file: output.display().to_string() })
}

#[derive(Serialize)]
struct Answer {
    file: String,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "Wrote {}", self.file)
    }
}
