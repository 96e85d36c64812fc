//! `waymesh check`: runs the validator on a mesh, or counts the faults of a level's surface.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use waymesh::surface::{RepairOptions, Surface};
use waymesh::{Level, LevelOrMesh};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::flags::SkipFlag;
use crate::wording::{Count, write_counts};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A level or a mesh
    file: PathBuf,
    /// In a level, count vertices and edges that are this near as meeting [default: enough for f32 rounding]
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    weld: Option<f64>,
    #[command(flatten)]
    skip: SkipFlag,
}

pub(crate) fn run(Arguments { file, weld, skip }: &Arguments, console: &mut Console) -> Outcome {
    let explain = |error| Failure::about(file, error);
    match skip.open(file)? {
        LevelOrMesh::Level(level) => console.answer(&LevelAnswer::of(&level, *weld).map_err(explain)?),
        LevelOrMesh::Mesh(_) if weld.is_some() => Err(Failure::in_file(file, "a mesh is not welded; leave out --weld")),
        LevelOrMesh::Mesh(mesh) => {
            mesh.validate().map_err(explain)?;
            console.answer(&MeshAnswer { valid: true, polygons: mesh.polygon_count() })
        }
    }
}

#[derive(Serialize)]
struct MeshAnswer {
    valid: bool,
    polygons: usize,
}

impl Display for MeshAnswer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "A valid mesh of {}", Count(self.polygons, "polygon"))
    }
}

#[derive(Serialize)]
struct LevelAnswer {
    triangles: usize,
    manifold: bool,
    fault: Option<String>,
    pieces: usize,
    boundary_edges: usize,
    t_junctions: usize,
    duplicate_vertices: usize,
    degenerate_triangles: usize,
    duplicate_triangles: usize,
    weld: f64,
}

impl LevelAnswer {
    fn of(level: &Level, weld: Option<f64>) -> waymesh::Result<Self> {
        let surface = Surface::from_level(level)?;
        let found = surface.inspect(&weld.into_iter().fold(RepairOptions::default(), RepairOptions::with_weld))?;
        let fault = surface.check_manifold().err().map(|error| error.to_string());
        Ok(Self {
            triangles: level.triangle_count(),
            manifold: fault.is_none(),
            fault,
            pieces: found.pieces,
            boundary_edges: found.boundary_edges,
            t_junctions: found.t_junctions,
            duplicate_vertices: found.duplicate_vertices,
            degenerate_triangles: found.degenerate_faces,
            duplicate_triangles: found.duplicate_faces,
            weld: found.weld,
        })
    }
}

impl Display for LevelAnswer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let kind = if self.manifold { "manifold" } else { "surface" };
        write!(out, "A {kind} of {} in {}", Count(self.triangles, "triangle"), Count(self.pieces, "piece"))?;
        let counts = [
            ("boundary edges", self.boundary_edges),
            ("T-junctions", self.t_junctions),
            ("duplicate vertices", self.duplicate_vertices),
            ("degenerate triangles", self.degenerate_triangles),
            ("duplicate triangles", self.duplicate_triangles),
        ];
        write_counts(out, counts, self.weld)?;
        self.fault.iter().try_for_each(|fault| write!(out, "\nBut {fault}"))
    }
}
