//! What a grid answers at the edges of its rules, and what it refuses.

use std::fmt::Debug;

use waymesh::grid::{Algorithm, Estimate, Grid, Moves, Options, Path, Search, Status};
use waymesh::{Importer, Result};

fn find(grid: &Grid, options: Options) -> Result<()> {
    Search::new().find(grid, [0, 0], [1, 0], &options, &mut Path::new())
}

#[track_caller]
fn assert_refused(outcome: Result<impl Debug>, named: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(named), "{message}");
}

#[test]
fn a_path_that_is_not_found_says_why_and_is_empty() {
    let grid = Grid::from_values(2, 2, b".##.", b'#').unwrap();
    assert_eq!(grid.path([0, 0], [1, 0]).unwrap().status(), Status::Blocked);
    let path = grid.path([0, 0], [1, 1]).unwrap();
    assert_eq!((path.status(), path.cells().count(), path.length()), (Status::Unreachable, 0, 0.0));
}

#[test]
fn the_longest_sides_can_be_crossed() {
    let (values, last) = (vec![true; Grid::MAX_SIDE], Grid::MAX_SIDE as i32 - 1);
    for (width, height, goal) in [(Grid::MAX_SIDE, 1, [last, 0]), (1, Grid::MAX_SIDE, [0, last])] {
        let grid = Grid::from_values(width, height, &values, false).unwrap();
        assert_eq!(grid.path(goal, [0, 0]).unwrap().corners(), [goal, [0, 0]]);
    }
}

#[test]
fn jump_point_search_is_refused_for_just_as_long_as_costs_differ() {
    let options = Options::default().with_algorithm(Algorithm::JumpPoint);
    let mut grid = Grid::from_costs(3, 1, &[1.0, 1.0, 0.5]).unwrap();
    assert_refused(find(&grid, options.clone()), "from 0.5 to 1");
    grid.set_cost([2, 0], Grid::BLOCKED).unwrap();
    find(&grid, options.clone()).unwrap();
    assert_refused(find(&grid, options.with_moves(Moves::Four)), "moves is 4");
}

#[test]
fn wrong_input_is_named() {
    assert_refused(Grid::from_costs(2, 2, &[1.0; 3]), "needs 4 values, not 3");
    assert_refused(Grid::from_costs(0, 2, &[]), "0 wide");
    assert_refused(Grid::from_costs(usize::MAX, usize::MAX, &[1.0]), "at most 32768");
    for cost in [0.0, -1.0, f32::NAN] {
        assert_refused(Grid::from_costs(2, 1, &[1.0, cost]), "the cell (1, 0)");
    }
    let mut grid = Grid::from_costs(2, 1, &[1.0; 2]).unwrap();
    assert_refused(grid.path([-1, 0], [0, 0]), "the start (-1, 0) is outside");
    assert_refused(grid.path([0, 0], [0, i32::MAX]), "the goal (0, 2147483647) is outside");
    assert_refused(grid.set_cost([2, 0], 1.0), "the cell (2, 0) is outside");
    assert_refused(find(&grid, Options::default().with_estimate(Estimate::Manhattan)), "overestimate");
    assert_refused(Importer::new().grid(&grid, f64::NAN), "cell_size is NaN");
    assert_refused(Importer::new().with_up([0.0, 0.0, 1.0]).grid(&grid, 1.0), "+y for a grid");
}
