//! RecastDemo's default settings for a given agent and cell size. Recast and rerecast both bake with these.

use crate::scenes::{Agent, Cells};

const LONGEST_EDGE: f32 = 12.0;

/// Lengths are in level units unless their name says otherwise. `shim/recast.cpp` has the same layout.
#[repr(C)]
pub struct Settings {
    pub cell: f32,
    pub cell_height: f32,
    pub slope_degrees: f32,
    /// How far a simplified contour may stray.
    pub edge_error_cells: f32,
    /// The spacing of height samples.
    pub sample_distance: f32,
    /// How far the height detail may stray.
    pub sample_error: f32,
    pub radius_cells: u16,
    pub height_cells: u16,
    pub climb_cells: u16,
    pub longest_edge_cells: u16,
    /// An island with fewer cells is dropped.
    pub smallest_region_cells: u16,
    /// A region with fewer cells joins a neighbour.
    pub merged_region_cells: u16,
    pub polygon_vertices: u16,
}

impl Settings {
    pub fn new(agent: Agent, cells: Cells) -> Self {
        let (cell, cell_height) = (cells.width as f32, cells.height as f32);
        Self {
            cell,
            cell_height,
            slope_degrees: agent.slope_degrees as f32,
            edge_error_cells: 1.3,
            sample_distance: 6.0 * cell,
            sample_error: cell_height,
            radius_cells: (agent.radius as f32 / cell).ceil() as u16,
            height_cells: (agent.height as f32 / cell_height).ceil() as u16,
            climb_cells: (agent.climb as f32 / cell_height).floor() as u16,
            longest_edge_cells: (LONGEST_EDGE / cell) as u16,
            smallest_region_cells: 8 * 8,
            merged_region_cells: 20 * 20,
            polygon_vertices: 6,
        }
    }
}
