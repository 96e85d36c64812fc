//! `waymesh demo`: the whole job on a built-in level, and what to try next.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use waymesh::crowd::{Crowd, State};
use waymesh::debug::Recording;
use waymesh::{NavMesh, Picture};

use crate::console::Console;
use crate::courtyard::{self, GOAL, START};
use crate::failure::Outcome;
use crate::output_file::{self, Content};
use crate::summary::MeshSummary;
use crate::wording::Rounded;
use crate::{output_folder, progress};

/// Ticks a second.
const RATE: u32 = 30;
const MOST_SECONDS: u32 = 60;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER", default_value = "waymesh-demo")]
    output: PathBuf,
}

pub(crate) fn run(Arguments { output: folder }: &Arguments, console: &mut Console) -> Outcome {
    output_folder::make(folder)?;
    let files =
        ["courtyard.obj", "courtyard.wm", "courtyard.png", "agents.json", "crowd.svg"].map(|name| folder.join(name));
    files.iter().try_for_each(|file| output_file::check(file, Content::Other, &[]))?;
    let [level_file, mesh_file, picture_file, agents_file, animation_file] = &files;

    let level = courtyard::level()?;
    let (mesh, _) = progress::bake(&courtyard::baker(courtyard::agent()), &level, None)?;
    let path = mesh.path(START, GOAL)?;
    level.save_obj(level_file)?;
    mesh.save(mesh_file)?;
    Picture::of_mesh(&mesh).with_level(&level).with_path(&path).save(picture_file)?;

    let agents = courtyard::crowd();
    let (crowd, recording) = walk(&mesh, &agents)?;
    waymesh::write_file(agents_file, (agents + "\n").as_bytes())?;
    Picture::of_recording(&recording).with_level(&level).save(animation_file)?;

    console.answer(&Answer {
        files: files.map(|file| file.display().to_string()),
        mesh: MeshSummary::of(&mesh),
        plan_length: path.plan_length(),
        agents: crowd.agents().count(),
        arrived: crowd.agents().filter(|agent| agent.state() == State::Arrived).count(),
        folder,
    })
}

/// Until all have arrived.
fn walk(mesh: &NavMesh, agents: &str) -> waymesh::Result<(Crowd, Recording)> {
    let mut crowd = Crowd::new(mesh);
    crowd.add_from_json(agents)?;
    let (mut recording, seconds) = (Recording::new(&crowd), 1.0 / f64::from(RATE));
    for _ in 0..MOST_SECONDS * RATE {
        crowd.step(mesh, seconds)?;
        recording.add(&crowd, seconds)?;
        if crowd.agents().all(|agent| agent.state() == State::Arrived) {
            break;
        }
    }
    Ok((crowd, recording))
}

#[derive(Serialize)]
struct Answer<'a> {
    files: [String; 5],
    #[serde(flatten)]
    mesh: MeshSummary,
    plan_length: f64,
    agents: usize,
    arrived: usize,
    #[serde(skip)]
    folder: &'a Path,
}

impl Display for Answer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [level, mesh, picture, agents, animation] = &self.files;
        writeln!(out, "Baked a courtyard of 24 by 16 m\n{}\n", self.mesh)?;
        writeln!(out, "The shortest path from the deck to the terrace is {} m long.", Rounded(self.plan_length))?;
        writeln!(out, "It goes round the wall, because the agent is too wide for the 0.8 m between the crates.")?;
        writeln!(out, "Two groups then swapped sides, and {} of the {} agents arrived.\n", self.arrived, self.agents)?;
        writeln!(out, "  the level    {level}\n  the mesh     {mesh}\n  the picture  {picture}")?;
        writeln!(out, "  the agents   {agents}\n  their walk   {animation}, which a browser plays\n")?;

        let [level, slim, picture, agents, animation] =
            ["courtyard.obj", "slim.wm", "slim.png", "agents.json", "slim.svg"]
                .map(|name| quoted(&self.folder.join(name)));
        let program = program();
        writeln!(out, "Next, try a slimmer agent, which takes the short way:")?;
        writeln!(out, "  {program} bake {level} --radius 0.3 --height 2 -o {slim}")?;
        writeln!(out, "  {program} path {slim} --from {START} --to {GOAL} --level {level} --picture {picture}")?;
        write!(out, "  {program} crowd {slim} {agents} --seconds 45 --level {level} --picture {animation}")
    }
}

/// Whoever ran the demo through Cargo may not have installed the program.
fn program() -> &'static str {
    let through_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
    match (through_cargo, cfg!(debug_assertions)) {
        (true, true) => "cargo run --",
        (true, false) => "cargo run --release --",
        (false, _) => "waymesh",
    }
}

/// Double quotes keep a name with spaces whole in every common shell.
fn quoted(file: &Path) -> String {
    let name = file.display().to_string();
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || r"/\.-_:".contains(character));
    if is_plain { name } else { format!("\"{name}\"") }
}
