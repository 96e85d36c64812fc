//! Drives the program in `landmass/`, which describes the lines that pass between the two. It times its own steps.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::scenes::crowds::{STEP_SECONDS, WALKER};
use crate::scenes::flat::FlatMesh;
use crate::walk::Walkers;

const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/landmass/Cargo.toml");

pub struct Crowd {
    program: Child,
    answers: BufReader<ChildStdout>,
    positions: Vec<[f64; 3]>,
}

impl Crowd {
    /// Cargo builds the program if it has to.
    pub fn new(floor: &FlatMesh, starts: &[[f64; 3]]) -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--release", "--locked", "--quiet", "--manifest-path", MANIFEST]);
        let mut program = cargo.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot run Cargo")?;
        let answers = BufReader::new(program.stdout.take().context("landmass has no output")?);
        let mut crowd = Self { program, answers, positions: starts.to_vec() };
        let settings = json!([WALKER.radius, WALKER.speed, STEP_SECONDS]);
        crowd.say(&json!([floor.vertices, floor.polygons, in_plan(starts), settings]))?;
        Ok(crowd)
    }

    fn say(&mut self, line: &Value) -> Result<()> {
        let input = self.program.stdin.as_mut().context("landmass has no input")?;
        input.write_all(format!("{line}\n").as_bytes()).context("landmass has stopped")
    }
}

impl Walkers for Crowd {
    fn step(&mut self, goals: &[[f64; 3]]) -> Result<Duration> {
        self.say(&json!(in_plan(goals)))?;
        let mut line = String::new();
        ensure!(self.answers.read_line(&mut line)? > 0, "landmass has stopped");
        let (seconds, positions): (f64, Vec<[f64; 2]>) = serde_json::from_str(&line)?;
        self.positions = positions.into_iter().map(|[x, z]| [x, 0.0, z]).collect();
        Ok(Duration::from_secs_f64(seconds))
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        self.positions.clone()
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it. Any failure has been reported by a step.
        self.program.wait().ok();
    }
}

fn in_plan(points: &[[f64; 3]]) -> Vec<[f64; 2]> {
    points.iter().map(|&[x, _, z]| [x, z]).collect()
}
