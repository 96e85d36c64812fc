//! Cuts the margin off an eroded window, and drops the islands that are too small. What is left is the tile.

use super::Job;
use super::draft::MARGIN;
use crate::geom::{DisjointSets, PlanPoint, doubled_area};
use crate::mesh::{Assembler, Beyond, Border, Tile, is_along_border};

pub(super) fn trim(mut window: Tile, job: &Job<'_>) -> Tile {
    let side = job.settings.scope.layout.tile_side;
    let margin = if side == 0 { 0 } else { job.settings.scope.margin_steps };
    for vertex in &mut window.vertices {
        (vertex.x, vertex.y) = (vertex.x - margin, vertex.y - margin);
    }
    let mut owners = Vec::with_capacity(window.edges.len());
    window.polygons.iter().zip(0..).for_each(|(polygon, number)| owners.resize(polygon.edges.end as usize, number));
    let is_own = |polygon: u32| window.polygons[polygon as usize].mark.flags != MARGIN;
    let border = |edge: u32, ends: [PlanPoint; 2]| match window.edges[edge as usize].beyond {
        Beyond::Twin(twin) if is_own(owners[twin as usize]) => Border::between(edge, twin),
        Beyond::Twin(_) if is_along_border(ends, side) => Border::Frontier,
        _ => Border::Wall,
    };

    let [east, north, up] = job.origin;
    let origin = [east + i64::from(margin), north + i64::from(margin), up + window.origin[2]];
    let (mut assembler, mut numbers) = (Assembler::new(job.key, origin), vec![None; window.vertices.len()]);
    let is_large = on_large_islands(&window, &owners, job.settings.min_island_square_steps);
    for (polygon, number) in window.polygons.iter().zip(0..) {
        if is_own(number) && is_large[number as usize] {
            assembler.copy_polygon((&window, polygon), &mut numbers, border);
        }
    }
    assembler.finish()
}

/// For each polygon. An island that goes on into the margin may be of any size, so it counts as large.
fn on_large_islands(window: &Tile, owners: &[u32], least_square_steps: f64) -> Vec<bool> {
    let mut islands = DisjointSets::new(window.polygons.len());
    for (edge, &owner) in window.edges.iter().zip(owners) {
        if let Beyond::Twin(twin) = edge.beyond {
            islands.join(owner, owners[twin as usize]);
        }
    }
    let (labels, count) = islands.into_labels();
    let (mut areas, mut outline) = (vec![0.0; count], Vec::new());
    for (polygon, &island) in window.polygons.iter().zip(&labels) {
        outline.clear();
        outline.extend(polygon.edges.clone().map(|edge| window.start_of(edge).plan()));
        let is_margin = polygon.mark.flags == MARGIN;
        areas[island as usize] += if is_margin { f64::INFINITY } else { doubled_area(&outline) as f64 / 2.0 };
    }
    labels.iter().map(|&island| areas[island as usize] >= least_square_steps).collect()
}
