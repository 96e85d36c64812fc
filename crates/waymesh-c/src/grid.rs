//! Searches over a plain grid.

use std::mem::MaybeUninit;

use waymesh::Importer;
use waymesh::grid::{Grid, Moves, Options, Path, Search};

use crate::boundary::{fill, given, make, offer, slice};
use crate::mesh::WmMesh;
use crate::status::{WmStatus, guard};

/// A grid of cells, each with a cost.
pub struct WmGrid(Grid);

/// A cell of a grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmCell {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

/// Makes a grid from a cost for each cell, row by row. A cost is above 0, and INFINITY blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_grid_new(
    width: usize,
    height: usize,
    costs: *const f32,
    out: Option<&mut MaybeUninit<*mut WmGrid>>,
) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let costs = unsafe { slice("costs", costs, width.saturating_mul(height)) }?;
        Ok(WmGrid(Grid::from_costs(width, height, costs)?))
    })
}

/// Changes a cell's cost.
#[unsafe(no_mangle)]
pub extern "C" fn wm_grid_set_cost(grid: Option<&mut WmGrid>, cell: WmCell, cost: f32) -> WmStatus {
    guard(|| Ok(given("grid", grid)?.0.set_cost([cell.x, cell.y], cost)?))
}

/// Writes the cheapest path's start, turns and goal, or nothing if there is none. `cost` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_grid_path(
    grid: Option<&WmGrid>,
    from: WmCell,
    to: WmCell,
    has_diagonals: bool,
    cost: Option<&mut MaybeUninit<f64>>,
    buffer: *mut WmCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    thread_local!(static MEMORY: std::cell::RefCell<(Search, Path)> = Default::default());
    let options = Options::default().with_moves(if has_diagonals { Moves::Eight } else { Moves::Four });
    guard(|| {
        MEMORY.with_borrow_mut(|(search, path)| {
            search.find(&given("grid", grid)?.0, [from.x, from.y], [to.x, to.y], &options, path)?;
            offer(cost, path.cost());
            // SAFETY: The header's rules bind the caller.
            unsafe { fill((buffer, capacity), count, path.corners().iter().map(|&[x, y]| WmCell { x, y })) }
        })
    })
}

/// Makes a mesh of the open cells. Cell (x, y) becomes the square from (x, 0, y) to (x + 1, 0, y + 1), times the size.
#[unsafe(no_mangle)]
pub extern "C" fn wm_grid_to_mesh(
    grid: Option<&WmGrid>,
    cell_size: f64,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || Ok(WmMesh(Importer::new().grid(&given("grid", grid)?.0, cell_size)?)))
}

/// Frees a grid. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_grid_free(grid: Option<Box<WmGrid>>) {
    drop(grid);
}
