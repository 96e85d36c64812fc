//! `waymesh ray`: goes straight along the surface, and stops at a wall or slides along it.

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
    /// The start, which snaps to the nearest surface
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    from: Point,
    /// The target
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    to: Point,
    /// Move on along walls
    #[arg(long)]
    slide: bool,
    #[command(flatten)]
    avoided: AvoidFlags,
}

pub(crate) fn run(&Arguments { ref mesh, from, to, slide, ref avoided }: &Arguments, console: &mut Console) -> Outcome {
    let (mesh, filter) = (NavMesh::open(mesh)?, avoided.filter());
    let end = mesh.ray_with(from, to, &filter)?;
    let clear = end.is_some_and(|end| end.is_clear);
    let location = if slide && !clear { mesh.slide_with(from, to, &filter)? } else { end.map(|end| end.location) };
    console.answer(&Answer {
        clear,
        point: location.map(|location| location.point().to_array()),
        normal: end.and_then(|end| end.wall_normal).map(Point::to_array),
    })
}

#[derive(Serialize)]
struct Answer {
    clear: bool,
    point: Option<[f64; 3]>,
    normal: Option<[f64; 3]>,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match [self.point, self.normal].map(|point| point.map(Point::from).map(Rounded)) {
            [None, _] => write!(out, "The mesh is empty"),
            [Some(point), _] if self.clear => write!(out, "Clear to {point}"),
            [Some(point), Some(normal)] => write!(out, "Ends at {point}, after a wall with the normal {normal}"),
            [Some(point), None] => write!(out, "Ends at {point}, which is not on the target's ground"),
        }
    }
}
