//! `waymesh import`: finished polygons in, a mesh out.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use waymesh::grid::Grid;
use waymesh::{Importer, NavMesh, Point, Tilemap};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::flags::{PartFlags, values};
use crate::output_file::{self, Content};
use crate::summary::MeshSummary;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Polygons in any level format, a Detour tile set, a Polyanya .mesh or a grid .map
    file: PathBuf,
    /// The mesh to write
    #[arg(short, long, value_name = "MESH.wm")]
    output: PathBuf,
    #[arg(help = "The up direction: an axis such as z or -y, or X,Y,Z [default: y, or z for a Quake map]")]
    #[arg(long, value_name = "DIRECTION", value_parser = values::direction, allow_hyphen_values = true)]
    up: Option<Point>,
    /// Join neighbours into larger convex polygons. Paths stay the same, and are found sooner
    #[arg(long)]
    merge: bool,
    /// Join vertices and edges that are this near; 0 joins only identical edges [default: enough for f32 rounding]
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    weld: Option<f64>,
    /// Cut the mesh into tiles of this side, which makes edits of a large one cheap; 0 is one tile
    #[arg(long, value_name = "SIZE", default_value_t = 0.0, allow_negative_numbers = true)]
    tile_size: f64,
    /// Make a 2D mesh of a grid .map, with +z up, that keeps this far from the blocked cells
    #[arg(long, allow_negative_numbers = true, conflicts_with_all = ["up", "merge", "weld", "tile_size"])]
    radius: Option<f64>,
    /// With --radius, the side of a cell [default: 1]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, requires = "radius")]
    cell_size: Option<f64>,
    #[command(flatten)]
    parts: PartFlags,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    output_file::check(&arguments.output, Content::Mesh, &[&arguments.file])?;
    let mesh = match arguments.radius {
        Some(_) if !arguments.parts.is_empty() => {
            return Err(Failure::Usage("--radius is for a grid, which has no parts for --skip and its like".into()));
        }
        Some(radius) => import_tilemap(&arguments.file, arguments.cell_size.unwrap_or(1.0), radius)?,
        None => import(arguments)?,
    };
    mesh.save(&arguments.output)?;
    console.answer(&Answer { file: arguments.output.display().to_string(), mesh: MeshSummary::of(&mesh) })
}

fn import(Arguments { file, up, merge, weld, tile_size, parts, .. }: &Arguments) -> Outcome<NavMesh> {
    let importer = Importer::new().with_merging(*merge).with_tile_size(*tile_size);
    let importer = up.iter().copied().fold(importer, Importer::with_up);
    let importer = weld.iter().fold(importer, |importer, &distance| importer.with_weld(distance));
    if parts.is_empty() {
        return Ok(importer.open(file)?);
    }
    let mesh = importer.level(&parts.open(file)?).map_err(|error| Failure::about(file, error))?;
    if mesh.polygon_count() == 0 {
        return Err(Failure::in_file(file, "no polygon with any area from above is left; check --skip and --up"));
    }
    Ok(mesh)
}

fn import_tilemap(file: &Path, cell_size: f64, radius: f64) -> Outcome<NavMesh> {
    let mesh = Tilemap::new(&Grid::open(file)?, cell_size, radius)?.mesh;
    if mesh.polygon_count() == 0 {
        return Err(Failure::in_file(file, "the grid has no open cell, so there is no ground"));
    }
    Ok(mesh)
}

#[derive(Serialize)]
struct Answer {
    file: String,
    #[serde(flatten)]
    mesh: MeshSummary,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "Wrote {}\n{}", self.file, self.mesh)
    }
}
