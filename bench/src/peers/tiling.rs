//! Cuts a level into tiles for Recast and rerecast, which leave that to their caller.
//!
//! This counts toward their time, so it takes one pass, and a tile gets only the triangles whose boxes reach it.

use std::borrow::Cow;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::settings::Settings;
use crate::scenes::Soup;

pub const TILE_CELLS: i32 = 64;
/// What Recast's documentation adds to the agent's radius to give a tile's border.
const BORDER_MARGIN_CELLS: i32 = 3;

#[derive(Clone, Copy)]
pub enum Tiling {
    OneTile,
    Cells32,
    Cells48,
    Cells64,
}

impl Tiling {
    pub const FOR_BAKE: [Self; 2] = [Self::OneTile, Self::Cells64];
    /// RecastDemo's tile cache has the middle one.
    pub const FOR_CACHE: [Self; 3] = [Self::Cells32, Self::Cells48, Self::Cells64];

    pub fn name(self) -> &'static str {
        match self {
            Self::OneTile => "one tile",
            Self::Cells32 => "32-cell tiles",
            Self::Cells48 => "48-cell tiles",
            Self::Cells64 => "64-cell tiles",
        }
    }

    /// The side of a tile, unless the level is one.
    pub fn cells(self) -> Option<i32> {
        match self {
            Self::OneTile => None,
            Self::Cells32 => Some(32),
            Self::Cells48 => Some(48),
            Self::Cells64 => Some(TILE_CELLS),
        }
    }
}

/// The voxels of one tile, border included. `shim/recast.cpp` has the same layout.
#[repr(C)]
pub struct Window {
    pub column: i32,
    pub row: i32,
    pub width_cells: i32,
    pub depth_cells: i32,
    pub border_cells: i32,
    pub low: [f32; 3],
    pub high: [f32; 3],
}

pub struct Tile<'a> {
    pub window: Window,
    pub triangles: Cow<'a, [[u32; 3]]>,
}

/// Equal tiles that cover a level.
pub struct TileGrid<'a> {
    soup: &'a Soup,
    low: Vec3,
    top: f32,
    cell: f32,
    tile_cells: IVec2,
    border_cells: i32,
    tile_counts: IVec2,
}

impl<'a> TileGrid<'a> {
    pub fn new(soup: &'a Soup, settings: &Settings, tiling: Tiling) -> Self {
        let (low, high) = bounds(soup.vertices.iter().copied());
        let level_cells = ((high - low).xz() / settings.cell).round().as_ivec2().max(IVec2::ONE);
        let (tile_cells, border_cells) = match tiling.cells() {
            None => (level_cells, 0),
            Some(cells) => (IVec2::splat(cells), i32::from(settings.radius_cells) + BORDER_MARGIN_CELLS),
        };
        let tile_counts = (level_cells + tile_cells - 1) / tile_cells;
        Self { soup, low, top: high.y, cell: settings.cell, tile_cells, border_cells, tile_counts }
    }

    pub fn origin(&self) -> [f32; 3] {
        self.low.into()
    }

    /// Width and depth in level units, without the border.
    pub fn tile_size(&self) -> [f32; 2] {
        (self.tile_cells.as_vec2() * self.cell).into()
    }

    pub fn tile_count(&self) -> i32 {
        self.tile_counts.element_product()
    }

    /// The tiles that have any triangles.
    pub fn tiles(&self) -> impl Iterator<Item = Tile<'a>> {
        let bins = match self.tile_count() {
            1 => vec![Cow::Borrowed(&self.soup.triangles[..])],
            _ => self.bin_triangles().into_iter().map(Cow::Owned).collect(),
        };
        let filled = (0..).zip(bins).filter(|(_, triangles)| !triangles.is_empty());
        filled.map(|(index, triangles)| Tile { window: self.window(index), triangles })
    }

    fn bin_triangles(&self) -> Vec<Vec<[u32; 3]>> {
        let mut bins = vec![Vec::new(); self.tile_count() as usize];
        let border = self.border_cells as f32 * self.cell;
        for &triangle in &self.soup.triangles {
            let (low, high) = bounds(triangle.map(|vertex| self.soup.vertices[vertex as usize]));
            let (first, last) = (self.nearest_tile(low - border), self.nearest_tile(high + border));
            for row in first.y..=last.y {
                for column in first.x..=last.x {
                    bins[(row * self.tile_counts.x + column) as usize].push(triangle);
                }
            }
        }
        bins
    }

    fn nearest_tile(&self, point: Vec3) -> IVec2 {
        let in_tiles = (point - self.low).xz() / (self.tile_cells.as_vec2() * self.cell);
        in_tiles.as_ivec2().clamp(IVec2::ZERO, self.tile_counts - 1)
    }

    fn window(&self, index: i32) -> Window {
        let tile = IVec2::new(index % self.tile_counts.x, index / self.tile_counts.x);
        let first_cell = tile * self.tile_cells - self.border_cells;
        let cells = self.tile_cells + 2 * self.border_cells;
        let [low, high] = [first_cell, first_cell + cells].map(|cell| self.low.xz() + cell.as_vec2() * self.cell);
        Window {
            column: tile.x,
            row: tile.y,
            width_cells: cells.x,
            depth_cells: cells.y,
            border_cells: self.border_cells,
            low: [low.x, self.low.y, low.y],
            high: [high.x, self.top, high.y],
        }
    }
}

fn bounds(points: impl IntoIterator<Item = [f32; 3]>) -> (Vec3, Vec3) {
    let points = points.into_iter().map(Vec3::from);
    points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
}
