//! The command line, and which rows it asks for.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser};

use crate::suites;

/// Measures Waymesh beside other navmesh libraries. A ratio above 1 means that Waymesh is ahead.
#[derive(Parser)]
#[command(bin_name = "bench/run", args_override_self = true)]
pub struct Options {
    /// What to measure
    #[arg(value_parser = PossibleValuesParser::new(suites::names()))]
    pub suite: String,
    /// The folder of public levels, meshes and reference answers [default: ../shared/corpus beside the checkout]
    #[arg(long, value_name = "DIR")]
    pub corpus: Option<PathBuf>,
    /// Print one JSON object for each row, in place of the table
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Args)]
pub struct Filter {
    /// Run only the cases whose name contains this text; a final $ matches the end of the name
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// Run only the rows with this peer
    #[arg(long, value_name = "NAME")]
    peer: Option<String>,
}

impl Filter {
    pub fn accepts(&self, case: &str, peer: &str) -> bool {
        let matches_case = |text: &str| match text.strip_suffix('$') {
            Some(ending) => case.ends_with(ending),
            None => case.contains(text),
        };
        self.case.as_deref().is_none_or(matches_case) && self.peer.as_deref().is_none_or(|name| name == peer)
    }
}
