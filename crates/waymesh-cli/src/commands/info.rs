//! `waymesh info`: what a level or a mesh holds.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::{Serialize, Serializer};
use waymesh::{LevelOrMesh, Name, NavMesh};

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
        LevelOrMesh::Mesh(mesh) => console.answer(&Answer::of(&mesh)),
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    mesh: MeshSummary,
    indexed: bool,
    edits: Vec<NamedEdit<'a>>,
}

#[derive(Serialize)]
struct NamedEdit<'a> {
    #[serde(serialize_with = "text_or_number")]
    name: &'a Name,
    kind: &'static str,
}

fn text_or_number<S: Serializer>(name: &Name, out: S) -> Result<S::Ok, S::Error> {
    if let Some(text) = name.text() { text.serialize(out) } else { name.number().serialize(out) }
}

impl<'a> Answer<'a> {
    fn of(mesh: &'a NavMesh) -> Self {
        let edits = mesh.edits().map(|(name, kind)| NamedEdit { name, kind: kind.name() }).collect();
        Self { mesh: MeshSummary::of(mesh), indexed: mesh.index_size().is_some(), edits }
    }
}

impl Display for Answer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.mesh, if self.indexed { "\n  index   built" } else { "" })?;
        for (number, NamedEdit { name, kind }) in self.edits.iter().enumerate() {
            write!(out, "\n  {:8}{kind} {name}", if number == 0 { "edits" } else { "" })?;
        }
        Ok(())
    }
}
