//! Bakes with C++ Recast, from triangles in memory to a mesh that Detour can search.

use anyhow::{Result, ensure};
// The shim calls the libraries that this crate builds and links.
use recastnavigation_sys as _;

use super::detour::{Mesh, RawMesh};
use super::settings::Settings;
use super::tiling::{Tile, TileGrid, Tiling, Window};
use crate::scenes::{Cells, Scene};

unsafe extern "C" {
    fn recast_bake_tile(
        mesh: *mut RawMesh,
        settings: &Settings,
        window: &Window,
        vertices: *const [f32; 3],
        vertex_count: i32,
        triangles: *const [u32; 3],
        triangle_count: i32,
    ) -> bool;
}

pub fn bake(scene: &Scene, cells: Cells, tiling: Tiling) -> Result<Mesh> {
    let settings = Settings::new(scene.agent, cells);
    let grid = TileGrid::new(&scene.soup, &settings, tiling);
    let mut mesh = Mesh::new(&grid, grid.tile_count())?;
    for tile in grid.tiles() {
        add_tile(&mut mesh, &settings, &scene.soup.vertices, &tile)?;
    }
    Ok(mesh)
}

fn add_tile(mesh: &mut Mesh, settings: &Settings, vertices: &[[f32; 3]], tile: &Tile) -> Result<()> {
    let Tile { window, triangles } = tile;
    let (vertex_count, triangle_count) = (vertices.len().try_into()?, triangles.len().try_into()?);
    // SAFETY: The counts are those of the slices, and a soup's triangles use only its own vertices.
    let baked = unsafe {
        recast_bake_tile(
            mesh.raw(),
            settings,
            window,
            vertices.as_ptr(),
            vertex_count,
            triangles.as_ptr(),
            triangle_count,
        )
    };
    ensure!(baked, "Recast could not bake tile {},{}", window.column, window.row);
    Ok(())
}
