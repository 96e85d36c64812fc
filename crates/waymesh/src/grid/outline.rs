//! The walls between a grid's open cells and all others. Cell (x, y) is the square from (x, y) to (x + 1, y + 1).
//!
//! Each wall is as long as it can be and has open ground on its left, so walls meet only at their ends.

use super::cell::{Cell, STEPS, Step, advance};
use super::map::Grid;
use crate::geom::PlanPoint;

/// The start and the end of every wall.
pub(crate) fn outline(grid: &Grid) -> Vec<[PlanPoint; 2]> {
    let cells = (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| [x, y]));
    let open_cells = cells.filter(|&cell| grid.admits(cell));
    open_cells.flat_map(|cell| STEPS[..4].iter().filter_map(move |&step| wall_from(grid, cell, step))).collect()
}

/// The wall to the right of a run of cells in this direction, if it starts at this cell.
fn wall_from(grid: &Grid, first: Cell, step: Step) -> Option<[PlanPoint; 2]> {
    let right = [step[1], -step[0]];
    let has_wall = |count: i32| {
        let cell = advance(first, step, count);
        grid.admits(cell) && !grid.admits(advance(cell, right, 1))
    };
    if !has_wall(0) || has_wall(-1) {
        return None;
    }
    let length = (1..).find(|&count| !has_wall(count))?;
    let rear_right_corner = [0, 1].map(|axis| first[axis] + i32::from(right[axis] > step[axis]));
    Some([0, length].map(|count| advance(rear_right_corner, step, count)).map(|[x, y]| PlanPoint::new(x, y)))
}
