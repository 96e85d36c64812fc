//! `waymesh sample`: draws random points of a mesh.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::{ErrorKind, NavMesh, Point, SampleRegion};

use crate::console::{self, Console};
use crate::failure::{Failure, Outcome};
use crate::flags::values;
use crate::wording::Rounded;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// How many points to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same points
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The centre of a sphere to draw from
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "within")]
    at: Option<Point>,
    /// The radius of that sphere
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, requires = "at")]
    within: Option<f64>,
    /// Draw only from ground that can be reached from here
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    reachable_from: Option<Point>,
    /// Draw only from ground within this walking distance of --reachable-from
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, requires = "reachable_from")]
    walk: Option<f64>,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let sampler = NavMesh::open(&arguments.mesh)?.sampler(arguments.region(), arguments.seed);
    let sampler = sampler.map_err(|error| match error.kind() {
        ErrorKind::Setting("distance") => Failure::Input(error.to_string()).with_hint("change --walk"),
        ErrorKind::Setting(_) => Failure::Input(error.to_string()).with_hint("change --within"),
        _ => error.into(),
    })?;
    if sampler.is_empty() {
        console::warning("there is no ground to draw points from");
    }
    sampler.take(arguments.count).try_for_each(|location| console.answer(&Answer(location.point().to_array())))
}

impl Arguments {
    fn region(&self) -> SampleRegion {
        let whole = SampleRegion::default();
        let region = self.at.zip(self.within).map_or(whole, |(center, radius)| whole.within(center, radius));
        match (self.reachable_from, self.walk) {
            (Some(start), Some(distance)) => region.within_walk(start, distance),
            (Some(start), None) => region.reachable_from(start),
            (None, _) => region,
        }
    }
}

#[derive(Serialize)]
struct Answer([f64; 3]);

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Rounded(Point::from(self.0)).fmt(out)
    }
}
