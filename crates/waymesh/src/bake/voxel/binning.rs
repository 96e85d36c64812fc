//! The end of stage 1: finds the tiles that have ground, and the triangles that each of them needs.
//!
//! Only such tiles exist, so empty space costs nothing, and neither does a wall or a sky far from any ground.

use std::ops::RangeInclusive;

use hashbrown::HashSet;

use super::settings::MAX_SIDE_CELLS;
use super::{Grid, MarkedTriangles, Settings, Surface};
use crate::error::{Error, Result};
use crate::geom::{LatticeBox, PlanPoint, turn};
use crate::mesh::TileKey;
use crate::parallel;

/// The most tiles of one bake, which keeps them within a few gigabytes.
const MAX_TILES: usize = 1 << 22;
/// The most cells of one tile. Each takes about 90 bytes while it is baked.
const MAX_TILE_CELLS: usize = 1 << 27;

/// A tile's row and column, counted from the level's origin.
type Place = (i32, i32);

/// The triangles that touch one tile or its margin.
#[derive(Clone, Debug)]
pub struct TileTriangles<'a> {
    pub(super) marked: &'a MarkedTriangles<'a>,
    pub(super) grid: Grid,
    pub(super) triangles: Vec<u32>,
}

impl TileTriangles<'_> {
    /// The tile's cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The numbers of its triangles in the level.
    pub fn triangles(&self) -> &[u32] {
        &self.triangles
    }
}

impl MarkedTriangles<'_> {
    /// The tiles that have any ground, in the order of their keys. Each can be baked alone, on any thread.
    ///
    /// # Errors
    /// If there would be more cells or tiles than a bake may have.
    pub fn tiles(&self) -> Result<Vec<TileTriangles<'_>>> {
        if self.settings.tile_cells == 0 {
            return self.single_tile();
        }
        let chunks = parallel::ranges(self.surfaces.len());
        let places = self.places_with_ground(&chunks)?;
        let members = parallel::map(&chunks, |chunk| {
            let (mut members, mut found) = (Vec::with_capacity(chunk.len() * 5 / 4), (None, 0..0));
            for triangle in chunk.clone() {
                self.for_each_row(triangle, self.settings.margin_cells, |row, columns| {
                    // Triangles mostly come in runs that lie close together.
                    if found.0.as_ref() != Some(&(row, columns.clone())) {
                        let first = places.partition_point(|&place| place < (row, *columns.start()));
                        let count = places[first..].iter().take_while(|&&place| place <= (row, *columns.end())).count();
                        found = (Some((row, columns)), first..first + count);
                    }
                    members.extend(found.1.clone().map(|tile| (tile as u32, triangle as u32)));
                });
            }
            members
        });
        let mut counts = vec![0; places.len()];
        members.iter().flatten().for_each(|&(tile, _)| counts[tile as usize] += 1);
        let mut lists: Vec<Vec<u32>> = counts.into_iter().map(Vec::with_capacity).collect();
        members.into_iter().flatten().for_each(|(tile, triangle)| lists[tile as usize].push(triangle));
        let tiles: Vec<_> = places.into_iter().zip(lists).filter(|(_, list)| !list.is_empty()).collect();
        let grids = parallel::map(&tiles, |(place, triangles)| self.grid(*place, triangles));
        Ok(tiles
            .into_iter()
            .zip(grids)
            .map(|((_, triangles), grid)| TileTriangles { marked: self, grid, triangles })
            .collect())
    }

    fn single_tile(&self) -> Result<Vec<TileTriangles<'_>>> {
        if !self.surfaces.iter().any(|surface| matches!(surface, Surface::Ground(_))) {
            return Ok(Vec::new());
        }
        let triangles: Vec<_> = (0..self.surfaces.len() as u32).collect();
        let grid = self.grid((0, 0), &triangles);
        let [width, depth] = grid.size();
        let cells = width as u64 * depth as u64;
        if width.max(depth) > MAX_SIDE_CELLS as usize || cells > (MAX_TILE_CELLS as u64).min(self.settings.max_cells) {
            let problem = format!("the level is too large for one tile, at {width} by {depth} cells");
            return Err(Error::too_large(format!("{problem}; give a tile size, or a larger cell")));
        }
        Ok(vec![TileTriangles { marked: self, grid, triangles }])
    }

    fn grid(&self, (row, column): Place, triangles: &[u32]) -> Grid {
        let side = i64::from(self.settings.tile_cells * self.settings.cell_steps);
        let origin =
            [self.origin[0] + i64::from(column) * side, self.origin[1] + i64::from(row) * side, self.origin[2]];
        let key =
            TileKey { east: origin[0].checked_div(side).unwrap_or(0), north: origin[1].checked_div(side).unwrap_or(0) };
        let Settings { cell_steps, tile_cells, margin_cells, .. } = self.settings;
        let reach = LatticeBox::of(triangles.iter().flat_map(|&triangle| self.corners(triangle as usize)));
        let last_cell = if tile_cells == 0 { i32::MAX } else { tile_cells - 1 };
        // The tile's first and last cell that a triangle may touch, allowing for the rounding of its corners.
        let [first, last] = [(reach.low, -cell_steps / 2), (reach.high, cell_steps / 2)].map(|(steps, slack)| {
            let cell =
                |axis: usize, tile: i32| ((steps[axis] + slack) / cell_steps - tile * tile_cells).clamp(0, last_cell);
            PlanPoint::new(cell(0, column), cell(1, row))
        });
        let [width, depth] = [last.x - first.x, last.y - first.y].map(|cells| (cells + 1 + 2 * margin_cells) as usize);
        let corner_cell = PlanPoint::new(margin_cells, margin_cells) - first;
        Grid { settings: self.settings, key, origin, corner_cell, width, depth }
    }

    /// In order.
    fn places_with_ground(&self, chunks: &[std::ops::Range<usize>]) -> Result<Vec<Place>> {
        let tile_cells = u64::from(self.settings.tile_cells.unsigned_abs()).pow(2);
        let limit = (self.settings.max_cells / tile_cells).min(MAX_TILES as u64) as usize;
        let tile_area = tile_cells as f64 * f64::from(self.settings.cell_steps) * f64::from(self.settings.cell_steps);
        let found = parallel::map(chunks, |chunk| {
            let (mut places, mut latest) = (HashSet::new(), None);
            for triangle in chunk.clone().filter(|&triangle| matches!(self.surfaces[triangle], Surface::Ground(_))) {
                let [a, b, c] = self.corners(triangle).map(|corner| corner.plan());
                if places.len() > limit || turn(a, b, c) as f64 / 2.0 > limit as f64 * tile_area {
                    return None;
                }
                self.for_each_row(triangle, 0, |row, columns| {
                    if latest.replace((row, columns.clone())) != Some((row, columns.clone())) {
                        places.extend(columns.map(|column| (row, column)));
                    }
                });
            }
            Some(places)
        });
        let mut places: Vec<_> = found.iter().flatten().flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        if found.iter().any(Option::is_none) || places.len() > limit {
            let (cell, side) = (self.settings.cell(), self.settings.tile_cells);
            return Err(Error::too_large(format!(
                "the level is too large: its ground covers more than {limit} tiles of {side} by {side} cells of {cell:.4}; \
                 check that level and agent have the same unit, or set a larger cell, tile size or limit of cells"
            )));
        }
        Ok(places)
    }

    /// Gives each row of tiles that a triangle comes within a margin of, with the columns for which it may.
    #[inline]
    fn for_each_row(&self, triangle: usize, margin_cells: i32, mut visit: impl FnMut(i32, RangeInclusive<i32>)) {
        let [a, b, c] = self.corners(triangle).map(|corner| corner.plan());
        let (side, margin) =
            (self.settings.tile_cells * self.settings.cell_steps, margin_cells * self.settings.cell_steps);
        let tiles = |least: i32, most: i32| (least - margin).max(0) / side..=(most + margin) / side;
        let rows = tiles(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let is_small = rows.end() - rows.start() < 2;
        for row in rows {
            let [west, east] = match is_small {
                true => [a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x)],
                false => extent_in_strip([a, b, c], row * side - margin, (row + 1) * side + margin),
            };
            visit(row, tiles(west, east));
        }
    }
}

/// The least and the greatest x of the part of a triangle between two values of y, which it must reach.
fn extent_in_strip([a, b, c]: [PlanPoint; 3], south: i32, north: i32) -> [i32; 2] {
    let (mut west, mut east) = (i32::MAX, i32::MIN);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if from.y.max(to.y) < south || from.y.min(to.y) > north {
            continue;
        }
        for end in [from, to] {
            let run = i64::from(to.x - from.x) * i64::from(end.y.clamp(south, north) - end.y);
            let x = end.x + run.checked_div((to.y - from.y).into()).unwrap_or(0) as i32;
            (west, east) = (west.min(x - 1), east.max(x + 1));
        }
    }
    [west, east]
}
