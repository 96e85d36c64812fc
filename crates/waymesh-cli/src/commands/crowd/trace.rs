//! The CSV file with a row for each agent at each tick. It is written as the crowd walks, so it takes no memory.

use std::path::Path;

use waymesh::Point;
use waymesh::crowd::Crowd;

use crate::failure::{Failure, Outcome};
use crate::output_file::Stream;

/// About 6 GB.
const MOST_ROWS: u64 = 100_000_000;

pub(super) struct Trace(Stream);

impl Trace {
    pub(super) fn begin(file: &Path, agents: usize, ticks: u64) -> Outcome<Self> {
        let rows = (ticks + 1).saturating_mul(agents as u64);
        if rows > MOST_ROWS {
            let problem = format!("the trace would have {rows} rows, and the most is 100,000,000");
            return Err(Failure::in_file(file, problem).with_hint("lower --seconds or --rate, or leave out --trace"));
        }
        let mut stream = Stream::create(file)?;
        stream.line("tick,agent,x,y,z,state")?;
        Ok(Self(stream))
    }

    pub(super) fn add(&mut self, tick: u64, crowd: &Crowd) -> Outcome {
        crowd.agents().enumerate().try_for_each(|(number, agent)| {
            // Adding zero takes the sign off a negative one.
            let Point { x, y, z } = agent.position() + Point::default();
            self.0.line(format_args!("{tick},{number},{x},{y},{z},{}", agent.state().name()))
        })
    }

    pub(super) fn finish(self) -> Outcome {
        self.0.finish()
    }
}
