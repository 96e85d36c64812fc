//! A* from the `pathfinding` crate, over a flat array with a blocked rim, with the octile estimate.
//!
//! It needs costs that are totally ordered, so lengths are whole numbers of a small unit.

use pathfinding::prelude::astar;
use waymesh::grid::Cell;

/// Their ratio is within 2e-9 of the square root of 2.
const STRAIGHT: u64 = 13_860;
const DIAGONAL: u64 = 19_601;
const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub struct Grid {
    open: Vec<bool>,
    columns: i32,
}

impl Grid {
    pub fn copy_of(grid: &waymesh::grid::Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let open = (-1..=height).flat_map(|y| (-1..=width).map(move |x| grid.is_open([x, y]))).collect();
        Self { open, columns: width + 2 }
    }

    pub fn length(&self, [from_x, from_y]: Cell, [to_x, to_y]: Cell) -> Option<f64> {
        let estimate = |&(x, y): &(i32, i32)| {
            let (columns, rows) = (u64::from(x.abs_diff(to_x)), u64::from(y.abs_diff(to_y)));
            columns.min(rows) * DIAGONAL + columns.abs_diff(rows) * STRAIGHT
        };
        let (_, cost) = astar(&(from_x, from_y), |&cell| self.moves(cell), estimate, |&cell| cell == (to_x, to_y))?;
        Some(cost as f64 / STRAIGHT as f64)
    }

    fn moves(&self, (x, y): (i32, i32)) -> impl Iterator<Item = ((i32, i32), u64)> {
        STEPS.iter().filter_map(move |&[right, down]| {
            let (next_x, next_y, is_straight) = (x + right, y + down, right == 0 || down == 0);
            let is_free =
                self.is_open(next_x, next_y) && (is_straight || self.is_open(next_x, y) && self.is_open(x, next_y));
            is_free.then_some(((next_x, next_y), if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        self.open[((y + 1) * self.columns + x + 1) as usize]
    }
}
