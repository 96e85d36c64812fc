//! `waymesh demo`: the whole job on a built-in level, and what to try next.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use waymesh::Picture;

use crate::console::Console;
use crate::courtyard::{self, GOAL, START};
use crate::failure::{Failure, Outcome};
use crate::summary::MeshSummary;
use crate::wording::Rounded;
use crate::{output_file, progress};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER", default_value = "waymesh-demo")]
    output: PathBuf,
}

pub(crate) fn run(Arguments { output: folder }: &Arguments, console: &mut Console) -> Outcome {
    fs::create_dir_all(folder)
        .map_err(|cause| Failure::in_file(folder, format_args!("cannot make the folder: {cause}; name another")))?;
    let files = ["courtyard.obj", "courtyard.wm", "courtyard.png"].map(|name| folder.join(name));
    files.iter().try_for_each(|file| output_file::check(file, &[]))?;
    let [level_file, mesh_file, picture_file] = &files;

    let level = courtyard::level()?;
    let (mesh, _) = progress::bake(&courtyard::baker(courtyard::agent()), &level, None)?;
    let path = mesh.path(START, GOAL)?;
    level.save_obj(level_file)?;
    mesh.save(mesh_file)?;
    Picture::of_mesh(&mesh).with_level(&level).with_path(&path).save(picture_file)?;

    console.answer(&Answer {
        files: files.map(|file| file.display().to_string()),
        mesh: MeshSummary::of(&mesh),
        plan_length: path.plan_length(),
        folder,
    })
}

#[derive(Serialize)]
struct Answer<'a> {
    files: [String; 3],
    #[serde(flatten)]
    mesh: MeshSummary,
    plan_length: f64,
    #[serde(skip)]
    folder: &'a Path,
}

impl Display for Answer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [level, mesh, picture] = &self.files;
        writeln!(out, "Baked a courtyard of 24 by 16 m\n{}\n", self.mesh)?;
        writeln!(out, "The shortest path from the deck to the terrace is {} m long.", Rounded(self.plan_length))?;
        writeln!(out, "It goes round the wall, because the agent is too wide for the 0.8 m between the crates.\n")?;
        writeln!(out, "  the level    {level}\n  the mesh     {mesh}\n  the picture  {picture}\n")?;

        let [level, slim, picture] =
            ["courtyard.obj", "slim.wm", "slim.png"].map(|name| quoted(&self.folder.join(name)));
        let program = program();
        writeln!(out, "Next, try a slimmer agent, which takes the short way:")?;
        writeln!(out, "  {program} bake {level} --radius 0.3 --height 2 -o {slim}")?;
        write!(out, "  {program} path {slim} --from {START} --to {GOAL} --level {level} --picture {picture}")
    }
}

/// Whoever ran the demo through Cargo may not have installed the program.
fn program() -> &'static str {
    let through_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
    if through_cargo { "cargo run --release --" } else { "waymesh" }
}

/// Double quotes keep a name with spaces whole in every common shell.
fn quoted(file: &Path) -> String {
    let name = file.display().to_string();
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || r"/\.-_:".contains(character));
    if is_plain { name } else { format!("\"{name}\"") }
}
