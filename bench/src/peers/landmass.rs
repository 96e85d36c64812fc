//! Drives the program in `landmass/`, which describes the lines that pass between the two. It times its own steps.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::program::Program;
use crate::scenes::crowds::{STEP_SECONDS, WALKER};
use crate::scenes::flat::FlatMesh;
use crate::walk::Walkers;

const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/landmass/Cargo.toml");

pub struct Crowd {
    program: Program,
    positions: Vec<[f64; 3]>,
}

impl Crowd {
    /// Cargo builds the program if it has to.
    pub fn new(floor: &FlatMesh, starts: &[[f64; 3]]) -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--release", "--locked", "--quiet", "--manifest-path", MANIFEST]);
        let mut program = Program::start("landmass", &mut cargo)?;
        let settings = json!([WALKER.radius, WALKER.speed, STEP_SECONDS]);
        program.say(&json!([floor.vertices, floor.polygons, in_plan(starts), settings]))?;
        Ok(Self { program, positions: starts.to_vec() })
    }
}

impl Walkers for Crowd {
    fn step(&mut self, goals: &[[f64; 3]]) -> Result<Duration> {
        let line = self.program.ask(&json!(in_plan(goals)))?;
        let (seconds, positions): (f64, Vec<[f64; 2]>) = serde_json::from_str(&line)?;
        self.positions = positions.into_iter().map(|[x, z]| [x, 0.0, z]).collect();
        Ok(Duration::from_secs_f64(seconds))
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        self.positions.clone()
    }
}

fn in_plan(points: &[[f64; 3]]) -> Vec<[f64; 2]> {
    points.iter().map(|&[x, _, z]| [x, z]).collect()
}
