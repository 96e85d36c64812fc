//! A safe owner of C++ DetourTileCache and the mesh that it keeps up to date, over `shim/tile_cache.cpp`.

use std::num::NonZeroU32;
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};

use super::detour::{Mesh, RawMesh, single};
use super::settings::Settings;
use super::tiling::{Tile, TileGrid, Tiling, Window};
use crate::quality::Coverage;
use crate::scenes::{Agent, Cells, Crate, Scene};

/// The cache looks at every slot for each tile that it builds, so it gets no more than it needs.
const MOST_OBSTACLES: i32 = 1;

#[repr(C)]
struct RawCache([u8; 0]);

unsafe extern "C" {
    safe fn tile_cache_new() -> NonNull<RawCache>;
    fn tile_cache_free(cache: NonNull<RawCache>);
    fn tile_cache_gather(
        cache: NonNull<RawCache>,
        settings: &Settings,
        window: &Window,
        vertices: *const [f32; 3],
        vertex_count: i32,
        triangles: *const [u32; 3],
        triangle_count: i32,
    ) -> i32;
    fn tile_cache_start(
        cache: NonNull<RawCache>,
        mesh: *mut RawMesh,
        settings: &Settings,
        tile_cells: i32,
        most_obstacles: i32,
    ) -> bool;
    fn tile_cache_add_box(cache: NonNull<RawCache>, low: &[f32; 3], high: &[f32; 3]) -> Option<NonZeroU32>;
    fn tile_cache_remove(cache: NonNull<RawCache>, obstacle: NonZeroU32) -> bool;
    fn tile_cache_catch_up(cache: NonNull<RawCache>, mesh: *mut RawMesh) -> bool;
}

struct Layers(NonNull<RawCache>);

impl Layers {
    /// Returns how many layers the tile has.
    fn gather(&mut self, settings: &Settings, vertices: &[[f32; 3]], tile: &Tile) -> Result<i32> {
        let Tile { window, triangles } = tile;
        let (vertex_count, triangle_count) = (vertices.len().try_into()?, triangles.len().try_into()?);
        let (vertices, triangles) = (vertices.as_ptr(), triangles.as_ptr());
        // SAFETY: The counts are those of the slices, and a soup's triangles use only its own vertices.
        let count =
            unsafe { tile_cache_gather(self.0, settings, window, vertices, vertex_count, triangles, triangle_count) };
        ensure!(count >= 0, "Recast could not find the layers of tile {},{}", window.column, window.row);
        Ok(count)
    }
}

impl Drop for Layers {
    fn drop(&mut self) {
        // SAFETY: This is the only owner.
        unsafe { tile_cache_free(self.0) }
    }
}

/// It holds one obstacle at a time.
pub struct TileCache {
    layers: Layers,
    mesh: Mesh,
    agent: Agent,
    obstacle: Option<NonZeroU32>,
}

impl TileCache {
    pub fn new(scene: &Scene, cells: Cells, tiling: Tiling) -> Result<Self> {
        let settings = Settings::new(scene.agent, cells);
        let grid = TileGrid::new(&scene.soup, &settings, tiling);
        let tile_cells = tiling.cells().context("a tile cache needs tiles")?;
        let mut layers = Layers(tile_cache_new());
        let counts = grid.tiles().map(|tile| layers.gather(&settings, &scene.soup.vertices, &tile));
        let mut mesh = Mesh::new(&grid, counts.sum::<Result<_>>()?)?;
        // SAFETY: Both are alive, and the cache keeps no pointer to the mesh.
        let started = unsafe { tile_cache_start(layers.0, mesh.raw(), &settings, tile_cells, MOST_OBSTACLES) };
        ensure!(started, "DetourTileCache could not build its tiles");
        Ok(Self { layers, mesh, agent: scene.agent, obstacle: None })
    }

    /// The cache takes out just the cells that it is given, so the box is grown to where the agent would touch it.
    pub fn add(&mut self, obstacle: Crate) -> Result<()> {
        let (Agent { radius, height, .. }, Crate { low, high }) = (self.agent, obstacle);
        let low = single([low[0] - radius, low[1] - height, low[2] - radius]);
        let high = single([high[0] + radius, high[1], high[2] + radius]);
        // SAFETY: The cache lives as long as `self`, which is borrowed exclusively.
        let added = unsafe { tile_cache_add_box(self.layers.0, &low, &high) };
        self.obstacle = Some(added.context("DetourTileCache has no room for the obstacle")?);
        self.catch_up()
    }

    pub fn remove(&mut self) -> Result<()> {
        let obstacle = self.obstacle.take().context("there is no obstacle to remove")?;
        // SAFETY: The cache lives as long as `self`, which is borrowed exclusively.
        ensure!(unsafe { tile_cache_remove(self.layers.0, obstacle) }, "DetourTileCache refused the removal");
        self.catch_up()
    }

    pub fn coverage(&self) -> Coverage {
        self.mesh.coverage()
    }

    fn catch_up(&mut self) -> Result<()> {
        // SAFETY: The cache and the mesh live as long as `self`, which is borrowed exclusively.
        let is_done = unsafe { tile_cache_catch_up(self.layers.0, self.mesh.raw()) };
        ensure!(is_done, "DetourTileCache could not rebuild a tile");
        Ok(())
    }
}
