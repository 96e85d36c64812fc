//! The CSV file with a row for each agent at each tick.
//!
//! The rows go into a file with no name as the crowd walks. So they take no memory, and a run that is stopped leaves
//! nothing behind.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use waymesh::Point;
use waymesh::crowd::Crowd;

use crate::failure::{Failure, Outcome};
use crate::output_file;

/// About 6 GB.
const MOST_ROWS: u64 = 100_000_000;

pub(super) struct Trace<'a> {
    output: &'a Path,
    rows: BufWriter<File>,
    /// The output is a device or a pipe, which gets the rows as they come.
    is_direct: bool,
}

impl<'a> Trace<'a> {
    pub(super) fn begin(output: &'a Path, agents: usize, ticks: u64) -> Outcome<Self> {
        let rows = (ticks + 1).saturating_mul(agents as u64);
        if rows > MOST_ROWS {
            let problem = format!("the trace would have {rows} rows, and the most is 100,000,000");
            return Err(Failure::in_file(output, problem).with_hint("lower --seconds or --rate, or leave out --trace"));
        }
        let is_direct = output.exists() && !output.is_file();
        let file = if is_direct {
            File::create(output).map_err(cannot_write(output))
        } else {
            output_file::scratch_beside(output)
        };
        let mut rows = BufWriter::with_capacity(1 << 16, file?);
        writeln!(rows, "tick,agent,x,y,z,state").map_err(cannot_write(output))?;
        Ok(Self { output, rows, is_direct })
    }

    pub(super) fn add(&mut self, tick: u64, crowd: &Crowd) -> Outcome {
        let written = crowd.agents().enumerate().try_for_each(|(number, agent)| {
            // Adding zero takes the sign off a negative one.
            let Point { x, y, z } = agent.position() + Point::default();
            writeln!(self.rows, "{tick},{number},{x},{y},{z},{}", agent.state().name())
        });
        written.map_err(cannot_write(self.output))
    }

    pub(super) fn finish(mut self) -> Outcome {
        self.rows.flush().map_err(cannot_write(self.output))?;
        if self.is_direct {
            return Ok(());
        }
        self.rows.rewind().map_err(cannot_write(self.output))?;
        Ok(waymesh::write_file(self.output, self.rows.get_ref())?)
    }
}

fn cannot_write(output: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Failure::in_file(output, format_args!("cannot write the file: {cause}")),
    }
}
