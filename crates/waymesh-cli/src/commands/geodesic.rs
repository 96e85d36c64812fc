//! `waymesh geodesic`: the shortest path over any surface, between two points or for each pair in a file.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::{Serialize, Serializer};
use waymesh::surface::{Geodesic, GeodesicSearch, GeodesicStatus, Geodesics, Surface};
use waymesh::{Level, LevelOrMesh, Point};

use crate::console::{Console, arrays};
use crate::failure::{Failure, Outcome};
use crate::flags::PairFlags;
use crate::wording::{Count, Rounded};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wm file, or a level whose triangles make a surface
    surface: PathBuf,
    #[command(flatten)]
    ends: PairFlags,
    #[arg(help = "How far an end may be from the surface [default: no limit]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    max_distance: Option<f64>,
    /// Join a level's faces only as its file indexes them, not wherever their vertices are equal
    #[arg(long)]
    no_weld: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let (content, pairs) = (LevelOrMesh::open(&arguments.surface)?, arguments.ends.read()?);
    let geodesics = match content {
        LevelOrMesh::Level(level) => arguments.prepare(&level)?,
        LevelOrMesh::Mesh(mesh) => mesh.geodesics().map_err(|error| Failure::about(&arguments.surface, error))?,
    };
    let geodesics = geodesics.with_max_distance(arguments.max_distance.unwrap_or(f64::INFINITY))?;
    let (mut search, mut path) = (GeodesicSearch::new(), Geodesic::new());
    for (index, &[from, to]) in pairs.iter().enumerate() {
        search.find(&geodesics, from, to, &mut path).map_err(|error| arguments.ends.blame(index, error))?;
        let lists_points = arguments.ends.file().is_none();
        console.answer(&Answer {
            status: path.status(),
            points: path.points(),
            length: path.length(),
            lists_points,
        })?;
    }
    Ok(())
}

impl Arguments {
    fn prepare(&self, level: &Level) -> Outcome<Geodesics> {
        let mut surface = Surface::from_level(level).map_err(|error| Failure::about(&self.surface, error))?;
        if !self.no_weld {
            surface.weld_equal();
        }
        Geodesics::new(&surface).map_err(|error| {
            Failure::about(&self.surface, error).with_hint("run `waymesh repair`, and give its result with --no-weld")
        })
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(serialize_with = "status_name")]
    status: GeodesicStatus,
    #[serde(serialize_with = "arrays")]
    points: &'a [Point],
    length: f64,
    #[serde(skip)]
    lists_points: bool,
}

/// The same names as `waymesh path` has.
fn status_name<S: Serializer>(status: &GeodesicStatus, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(match status {
        GeodesicStatus::Complete => "complete",
        GeodesicStatus::OffSurface => "off_mesh",
        _ => "unreachable",
    })
}

impl Display for Answer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.status {
            GeodesicStatus::Complete => {}
            GeodesicStatus::OffSurface => return write!(out, "No path: an end is too far from the surface"),
            _ => return write!(out, "No path: no edge joins the start's piece of the surface to the goal's"),
        }
        write!(out, "A path of {}, with {}", Rounded(self.length), Count(self.points.len() - 2, "bend"))?;
        self.points.iter().filter(|_| self.lists_points).try_for_each(|&point| write!(out, "\n  {}", Rounded(point)))
    }
}
