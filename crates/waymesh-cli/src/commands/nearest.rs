//! `waymesh nearest`: snaps a point to a mesh.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::{NavMesh, Point};

use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::{AvoidFlags, values};
use crate::wording::Rounded;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// The point to look from
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    at: Point,
    #[arg(help = "How far to look, in three dimensions [default: no limit]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    max_distance: Option<f64>,
    #[command(flatten)]
    avoided: AvoidFlags,
}

pub(crate) fn run(Arguments { mesh, at, max_distance, avoided }: &Arguments, console: &mut Console) -> Outcome {
    let (mesh, filter) = (NavMesh::open(mesh)?, avoided.filter());
    let location = mesh.nearest_with(*at, max_distance.unwrap_or(f64::INFINITY), &filter)?;
    let wall = location.map(|location| mesh.nearest_wall_with(location, f64::INFINITY, &filter)).transpose()?.flatten();
    let point = location.map(|location| location.point());
    console.answer(&Answer {
        point: point.map(Point::to_array),
        distance: point.map(|point| point.distance(*at)),
        wall_distance: wall.map(|wall| wall.distance),
    })
}

#[derive(Serialize)]
struct Answer {
    point: Option<[f64; 3]>,
    distance: Option<f64>,
    wall_distance: Option<f64>,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.point.map(Point::from).zip(self.distance) {
            Some((point, distance)) => write!(out, "{}, at a distance of {}", Rounded(point), Rounded(distance))?,
            None => write!(out, "No point of the mesh is within reach")?,
        }
        self.wall_distance.map_or(Ok(()), |distance| write!(out, ", and {} from a wall", Rounded(distance)))
    }
}
