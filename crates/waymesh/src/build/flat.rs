//! Makes a mesh of flat ground, at height 0 with +z up, in tiles whose size suits how dense its corners are.

use hashbrown::HashMap;

use super::import::into_mesh;
use super::outline::Edge;
use super::placing::{Placing, Settings};
use super::rings::{Ring, outlines_less_holes};
use super::surface::{Source, Surface};
use crate::error::{Error, Result};
use crate::geom::{Bounds, PlanPoint, Point};
use crate::mesh::Mesh;

/// About how many corners share a tile. More make an edit dearer, and fewer a path.
const CORNERS_PER_TILE: usize = 128;

/// Corners that lie in a few tight clusters must not cut all the open ground between them as finely.
const MOST_TILES_PER_CORNER: f64 = 1.0;

/// A wall that is thinner than this many radii may be welded away.
const MOST_WELD_RADII: f64 = 1.0 / 16.0;

/// The ground within any of the outlines and none of the holes. The corners must be finite.
pub(crate) fn mesh_within(outlines: &[Ring], holes: &[Ring], radius: f64) -> Result<Mesh> {
    let corners = Vec::from_iter(outlines.iter().chain(holes).flat_map(|ring| &ring.corners).copied());
    let (mut placing, settings) = place(&corners, None)?;
    if radius > 0.0 {
        placing.limit_weld(MOST_WELD_RADII * radius);
    }
    let walls = outlines_less_holes(outlines, holes, &placing)?;
    fill([(0, walls)], &placing, &settings)
}

/// The ground of each area id, from the edges round it, whose ends count cells. Two areas are joined where they have
/// an edge between the same two points.
pub(crate) fn mesh_of_cells(areas: &[Vec<[PlanPoint; 2]>], cell_size: f64) -> Result<Mesh> {
    let position = |corner: PlanPoint| corner.to_point() * cell_size;
    let corners = Vec::from_iter(areas.iter().flatten().map(|&[start, _]| position(start)));
    let (placing, settings) = place(&corners, Some(0.0))?;
    let snap = |ends: &[PlanPoint; 2]| ends.map(|end| placing.snap(position(end)).plan());
    fill((0..=u8::MAX).zip(areas.iter().map(|edges| edges.iter().map(snap).collect())), &placing, &settings)
}

fn place(corners: &[Point], weld: Option<f64>) -> Result<(Placing, Settings)> {
    let settings = Settings { up: Point::Z, weld, tile_size: tile_size(corners), merging: true };
    Ok((Placing::new(corners.iter().copied(), &settings)?, settings))
}

fn fill(
    areas: impl IntoIterator<Item = (u8, Vec<[PlanPoint; 2]>)>,
    placing: &Placing,
    settings: &Settings,
) -> Result<Mesh> {
    let mut surface = Surface::default();
    for (area, outline) in areas {
        let edges = outline.iter().map(|ends| ends.map(|end| end.at_height(0)));
        let edges = Vec::from_iter(edges.map(|[from, to]| Edge { from, to, is_open: true }));
        if !surface.add(&edges, Source { polygon: area.into(), area }) {
            return Err(Error::geometry("the outline of the ground cannot be filled"));
        }
    }
    into_mesh(surface, placing, settings)
}

/// A power of two, so that it is a whole number of lattice steps, or 0 if one tile will do.
fn tile_size(corners: &[Point]) -> f64 {
    let extent = Bounds::of(corners.iter().copied()).map_or(Point::default(), |bounds| bounds.size());
    let longest = extent.x.max(extent.y);
    if corners.len() <= CORNERS_PER_TILE || !longest.is_normal() {
        return 0.0;
    }
    let tile_count = |side: f64| (extent.x / side + 1.0) * (extent.y / side + 1.0);
    let mut side = libm::ldexp(1.0, libm::ilogb(longest));
    while crowding(corners, side) > CORNERS_PER_TILE
        && tile_count(side / 2.0) <= MOST_TILES_PER_CORNER * corners.len() as f64
    {
        side /= 2.0;
    }
    side
}

/// How many corners are in a corner's tile, on average.
fn crowding(corners: &[Point], side: f64) -> usize {
    let mut counts = HashMap::<_, u64>::new();
    for corner in corners {
        *counts.entry([corner.x, corner.y].map(|along| (along / side).floor() as i64)).or_default() += 1;
    }
    (counts.values().map(|count| count * count).sum::<u64>() / corners.len() as u64) as usize
}
