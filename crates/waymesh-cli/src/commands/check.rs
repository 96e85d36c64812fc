//! `waymesh check`: runs the validator on a mesh.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::LevelOrMesh;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::wording::Count;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
}

pub(crate) fn run(Arguments { mesh: file }: &Arguments, console: &mut Console) -> Outcome {
    let LevelOrMesh::Mesh(mesh) = LevelOrMesh::open(file)? else {
        return Err(Failure::in_file(file, "this is a level, and only meshes are checked; bake or import it first"));
    };
    mesh.validate().map_err(|error| Failure::about(file, error))?;
    console.answer(&Answer { valid: true, polygons: mesh.polygon_count() })
}

#[derive(Serialize)]
struct Answer {
    valid: bool,
    polygons: usize,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "A valid mesh of {}", Count(self.polygons, "polygon"))
    }
}
