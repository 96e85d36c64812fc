//! Drives the script in `jupedsim/`, which describes the lines that pass between the two. It times its own steps.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::program::Program;
use crate::race::Timed;
use crate::scenes::hall::Hall;

pub struct Simulator(Program);

impl Simulator {
    pub fn new() -> Result<Self> {
        Program::in_python("jupedsim").map(Self)
    }

    /// The time of all steps, and where each ends up.
    pub fn walk(
        &mut self,
        Hall { rooms, goals, people }: &Hall,
        [radius, speed]: [f64; 2],
    ) -> Result<Timed<Vec<[f64; 2]>>> {
        let scene = json!({
            "rooms": rooms, "goals": goals, "people": people, "radius": radius, "speed": speed,
            "step_seconds": Hall::STEP_SECONDS, "step_count": Hall::STEP_COUNT,
        });
        let (seconds, outcome) = serde_json::from_str(&self.0.ask(&scene)?)?;
        Ok(Timed { time: Duration::from_secs_f64(seconds), outcome })
    }
}
