//! Standard output and standard error. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use serde::{Serialize, Serializer};
use waymesh::Point;

use crate::failure::{Failure, Outcome};

/// Buffered standard output, for people or as JSON.
pub(crate) struct Console {
    out: BufWriter<StdoutLock<'static>>,
    json: bool,
}

impl Console {
    pub(crate) fn new(json: bool) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Prints an answer in the form that the user asked for.
    pub(crate) fn answer(&mut self, answer: &(impl Display + Serialize)) -> Outcome {
        if !self.json {
            return self.line(answer);
        }
        serde_json::to_writer(&mut self.out, answer).map_err(|cause| cannot_print(cause.into()))?;
        self.line("")
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Outcome {
        writeln!(self.out, "{text}").map_err(cannot_print)
    }

    pub(crate) fn flush(&mut self) -> Outcome {
        self.out.flush().map_err(cannot_print)
    }
}

/// Writes points as JSON has them: three numbers each.
pub(crate) fn arrays<S: Serializer>(points: &[Point], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(points.iter().map(|point| point.to_array()))
}

pub(crate) fn warning(message: impl Display) {
    tell("warning", message);
}

pub(crate) fn error(message: impl Display) {
    tell("error", message);
}

fn tell(label: &str, message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

fn cannot_print(cause: io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Failure::Input(format!("cannot write to standard output: {cause}")),
    }
}
