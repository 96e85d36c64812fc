//! A safe owner of C++ DetourTileCache and the mesh that it keeps up to date, over `shim/tile_cache.cpp`.

use std::num::NonZeroU32;
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};

use super::detour::{Mesh, RawMesh, Search, single};
use super::settings::Settings;
use super::tiling::{Tile, TileGrid, Tiling, Window};
use crate::quality::Coverage;
use crate::scenes::worlds::{Furniture, Patch};
use crate::scenes::{Agent, Cells, Crate, Pair, Scene};

/// How far a link's end may be from the ground, in level units.
const LINK_RADIUS: f32 = 1.0;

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
        patches: *const Patch,
        patch_count: i32,
    ) -> i32;
    fn tile_cache_link(cache: NonNull<RawCache>, mesh: *mut RawMesh, ends: &[[f32; 3]; 2], radius: f32);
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
    fn gather(&mut self, settings: &Settings, vertices: &[[f32; 3]], tile: &Tile, patches: &[Patch]) -> Result<i32> {
        let Tile { window, triangles } = tile;
        let (vertex_count, triangle_count) = (vertices.len().try_into()?, triangles.len().try_into()?);
        let (vertices, triangles) = (vertices.as_ptr(), triangles.as_ptr());
        let (patch_count, patches) = (patches.len().try_into()?, patches.as_ptr());
        // SAFETY: The counts are those of the slices, and a soup's triangles use only its own vertices.
        let count = unsafe {
            tile_cache_gather(
                self.0,
                settings,
                window,
                vertices,
                vertex_count,
                triangles,
                triangle_count,
                patches,
                patch_count,
            )
        };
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

/// Beside the obstacles that it starts with, it holds one at a time.
pub struct TileCache {
    /// It comes before the mesh, so that it is dropped first.
    search: Search<'static>,
    layers: Layers,
    mesh: Mesh,
    agent: Agent,
    obstacle: Option<NonZeroU32>,
    /// Those that it started with, and any that have been put in their places or after them.
    placed: Vec<Option<NonZeroU32>>,
}

impl TileCache {
    pub fn new(scene: &Scene, cells: Cells, tiling: Tiling, furniture: &Furniture) -> Result<Self> {
        let settings = Settings::new(scene.agent, cells);
        let grid = TileGrid::new(&scene.soup, &settings, tiling);
        let tile_cells = tiling.cells().context("a tile cache needs tiles")?;
        let mut layers = Layers(tile_cache_new());
        let counts = grid.tiles().map(|tile| layers.gather(&settings, &scene.soup.vertices, &tile, &furniture.patches));
        let mut mesh = Mesh::new(&grid, counts.sum::<Result<_>>()?)?;
        for link in &furniture.links {
            // SAFETY: Both are alive, and the cache copies the ends.
            unsafe { tile_cache_link(layers.0, mesh.raw(), &[link.from, link.to].map(single), LINK_RADIUS) };
        }
        // The cache looks at every slot for each tile that it builds, so it gets no more than it needs: one
        // that moves has two for a moment, and the battle has a gate.
        let most_obstacles = (furniture.obstacles.len() + 3).try_into()?;
        // SAFETY: Both are alive, and the cache keeps no pointer to the mesh.
        let started = unsafe { tile_cache_start(layers.0, mesh.raw(), &settings, tile_cells, most_obstacles) };
        ensure!(started, "DetourTileCache could not build its tiles");
        // SAFETY: The search is dropped before the mesh, and is used only while `self` is borrowed exclusively.
        let search = unsafe { Search::new(&mesh, Agent::DEMO)?.unbound() };
        let mut cache = Self { search, layers, mesh, agent: scene.agent, obstacle: None, placed: Vec::new() };
        furniture.obstacles.iter().enumerate().try_for_each(|(place, &obstacle)| cache.put(place, Some(obstacle)))?;
        Ok(cache)
    }

    /// Puts an obstacle in a numbered place, or empties that. The one other obstacle must not be there.
    pub fn put(&mut self, place: usize, obstacle: Option<Crate>) -> Result<()> {
        self.placed.resize(self.placed.len().max(place + 1), None);
        self.obstacle = self.placed[place];
        if self.obstacle.is_some() {
            self.remove()?;
        }
        obstacle.map_or(Ok(()), |obstacle| self.add(obstacle))?;
        self.placed[place] = self.obstacle.take();
        Ok(())
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    pub fn with_costs(self, costs: &[f64]) -> Self {
        Self { search: self.search.with_costs(costs), ..self }
    }

    pub fn plan_length(&mut self, pair: &Pair) -> Result<Option<f64>> {
        self.search.plan_length(pair)
    }

    /// Takes out the one obstacle and adds it elsewhere, so that a tile under both is built once.
    pub fn replace(&mut self, obstacle: Crate) -> Result<()> {
        self.request_removal()?;
        self.add(obstacle)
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
        self.request_removal()?;
        self.catch_up()
    }

    fn request_removal(&mut self) -> Result<()> {
        let obstacle = self.obstacle.take().context("there is no obstacle to remove")?;
        // SAFETY: The cache lives as long as `self`, which is borrowed exclusively.
        ensure!(unsafe { tile_cache_remove(self.layers.0, obstacle) }, "DetourTileCache refused the removal");
        Ok(())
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
