//! `waymesh info`: what a level or a mesh holds.

use std::path::PathBuf;

use clap::Args;
use waymesh::LevelOrMesh;

use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::SkipFlag;
use crate::summary::{LevelSummary, MeshSummary};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A level or a mesh
    file: PathBuf,
    #[command(flatten)]
    skip: SkipFlag,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    match arguments.skip.open(&arguments.file)? {
        LevelOrMesh::Level(level) => console.answer(&LevelSummary::of(&level)),
        LevelOrMesh::Mesh(mesh) => console.answer(&MeshSummary::of(&mesh)),
    }
}
