//! Drives the script in `pygeodesic/`, which describes the lines that pass between the two. It times its own searches.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::program::Program;
use crate::race::Timed;
use crate::scenes::Soup;

pub struct Solver(Program);

impl Solver {
    pub fn new(surface: &Soup) -> Result<Self> {
        let mut program = Program::in_python("pygeodesic")?;
        let vertices: Vec<_> = surface.vertices.iter().map(|vertex| vertex.map(f64::from)).collect();
        program.say(&json!([vertices, surface.triangles]))?;
        Ok(Self(program))
    }

    /// The length of the path between each two vertices.
    pub fn lengths(&mut self, pairs: &[[usize; 2]]) -> Result<Timed<Vec<f64>>> {
        let (seconds, outcome) = serde_json::from_str(&self.0.ask(&json!(pairs))?)?;
        Ok(Timed { time: Duration::from_secs_f64(seconds), outcome })
    }
}
