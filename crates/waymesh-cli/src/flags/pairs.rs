//! The ends of the paths to find: one pair, or a file of them.

use std::path::{Path, PathBuf};

use clap::Args;
use waymesh::{Error, ErrorKind, Point};

use super::values;
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct PairFlags {
    /// The start
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "pairs")]
    from: Option<Point>,
    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "pairs")]
    to: Option<Point>,
    /// A text file with a start and a goal on each line: six numbers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
}

impl PairFlags {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.pairs.as_deref()
    }

    pub(crate) fn start(&self) -> Option<Point> {
        self.from
    }

    pub(crate) fn read(&self) -> Outcome<Vec<[Point; 2]>> {
        match &self.pairs {
            Some(file) => Ok(waymesh::read_pairs(file)?),
            None => Ok(self.from.zip(self.to).map(Into::into).into_iter().collect()),
        }
    }

    /// For an error from the search for the pair at this index.
    pub(crate) fn blame(&self, index: usize, error: Error) -> Failure {
        match (&self.pairs, error.kind()) {
            (Some(file), ErrorKind::Geometry) => Failure::in_file(file, format_args!("pair {}: {error}", index + 1)),
            _ => error.into(),
        }
    }
}
