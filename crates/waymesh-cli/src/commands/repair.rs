//! `waymesh repair`: a triangle soup in, a clean surface out.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::LevelOrMesh;
use waymesh::surface::{RepairOptions, Surface};

use crate::console::{self, Console};
use crate::failure::{Failure, Outcome};
use crate::flags::SkipFlag;
use crate::output_file::{self, Content};
use crate::wording::{Count, write_counts};

#[derive(Args)]
pub(crate) struct Arguments {
    /// An OBJ, glTF, GLB or Quake .map file
    level: PathBuf,
    /// The surface to write
    #[arg(short, long, value_name = "OUT.obj")]
    output: PathBuf,
    /// Join vertices and edges that are this near; smaller details may vanish [default: enough for f32 rounding]
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    weld: Option<f64>,
    /// Fill the holes that are no wider than this [default: the weld distance]
    #[arg(long, value_name = "WIDTH", allow_negative_numbers = true)]
    hole_width: Option<f64>,
    #[command(flatten)]
    skip: SkipFlag,
}

pub(crate) fn run(
    Arguments { level: file, output, weld, hole_width, skip }: &Arguments,
    console: &mut Console,
) -> Outcome {
    if !matches!(output_file::ending(output).as_str(), "obj" | "") {
        return Err(Failure::Usage(format!("{} must end in .obj", output.display())));
    }
    output_file::check(output, Content::Other, &[file])?;
    let LevelOrMesh::Level(level) = skip.open(file)? else {
        return Err(Failure::in_file(file, "this is a mesh, and only levels are repaired; export it as OBJ first"));
    };
    let options = weld.iter().copied().fold(RepairOptions::default(), RepairOptions::with_weld);
    let options = hole_width.iter().copied().fold(options, RepairOptions::with_hole_width);
    let mut surface = Surface::from_level(&level).map_err(|error| Failure::about(file, error))?;
    let report = surface.repair(&options)?;
    if surface.faces().is_empty() {
        return Err(Failure::in_file(file, "no triangle with any area is left; check --weld and --skip"));
    }
    if !report.is_settled {
        console::warning("the surface is a manifold, but some faults remain; repair it again, or lower --weld");
    }
    surface.save_obj(output)?;
    console.answer(&Answer {
        file: output.display().to_string(),
        triangles: surface.faces().len(),
        changed: report.has_changed(),
        settled: report.is_settled,
        welded_vertices: report.welded_vertices,
        degenerate_triangles: report.degenerate_faces,
        duplicate_triangles: report.duplicate_faces,
        t_junctions: report.t_junctions,
        closed_holes: report.closed_holes,
        turned_triangles: report.turned_faces,
        split_vertices: report.split_vertices,
        weld: report.weld,
    })
}

#[derive(Serialize)]
struct Answer {
    file: String,
    triangles: usize,
    changed: bool,
    settled: bool,
    welded_vertices: usize,
    degenerate_triangles: usize,
    duplicate_triangles: usize,
    t_junctions: usize,
    closed_holes: usize,
    turned_triangles: usize,
    split_vertices: usize,
    weld: f64,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let remark = if self.changed { "" } else { ", with nothing to repair" };
        write!(out, "Wrote {}\nA manifold of {}{remark}", self.file, Count(self.triangles, "triangle"))?;
        let counts = [
            ("vertices welded", self.welded_vertices),
            ("flat triangles removed", self.degenerate_triangles),
            ("duplicates removed", self.duplicate_triangles),
            ("T-junctions joined", self.t_junctions),
            ("holes closed", self.closed_holes),
            ("triangles turned", self.turned_triangles),
            ("vertices split", self.split_vertices),
        ];
        write_counts(out, counts.into_iter().filter(|&(_, count)| count > 0), self.weld)
    }
}
