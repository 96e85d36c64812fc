//! Every search against the oracle, on random grids whose cells have been changed since they were made.

use fastrand::Rng;
use waymesh::grid::{Algorithm, Cell, Estimate, Grid, Moves, Options, Path, Search};

use super::oracle::{judge_move, least_sums, random_cell, random_grid};
use crate::support::{assert_near, seeds};

/// `weigh` gives what the search minimises for a move of some cost.
fn check(options: Options, moves: Moves, costs: &[f32], weigh: fn(f64) -> f64) {
    let options = options.with_moves(moves);
    let (mut search, mut path) = (Search::new(), Path::new());
    for seed in seeds(300) {
        let mut random = Rng::with_seed(seed);
        let grid = random_grid(&mut random, costs);
        let start = random_cell(&mut random, &grid);
        let least_sum = least_sums(&grid, moves, start, weigh);
        for goal in (0..20).map(|_| random_cell(&mut random, &grid)) {
            search.find(&grid, start, goal, &options, &mut path).unwrap();
            assert_eq!(path.is_complete(), least_sum(goal).is_finite(), "seed {seed}, {start:?} to {goal:?}");
            if path.is_complete() {
                let sum: f64 = walk(&grid, moves, &path, [start, goal]).into_iter().map(weigh).sum();
                assert!(sum <= least_sum(goal) * (1.0 + 1e-10), "seed {seed}: {path:?} is not the best");
            }
        }
    }
}

/// Checks that the path is what it says, and gives the cost of each move.
fn walk(grid: &Grid, moves: Moves, path: &Path, [start, goal]: [Cell; 2]) -> Vec<f64> {
    let cells: Vec<_> = path.cells().collect();
    assert_eq!([cells[0], cells[cells.len() - 1]], [start, goal]);
    let is_turn = |three: &&[Cell]| (0..2).any(|axis| three[0][axis] + three[2][axis] != 2 * three[1][axis]);
    let turns = cells.windows(3).filter(is_turn).map(|three| three[1]);
    let expected: Vec<_> = [start].into_iter().chain(turns).chain((start != goal).then_some(goal)).collect();
    assert_eq!(path.corners(), expected);

    let judged = cells.windows(2).map(|pair| judge_move(grid, moves, pair[0], pair[1]).unwrap());
    let (lengths, costs): (Vec<f64>, Vec<f64>) = judged.unzip();
    assert_near(path.length(), lengths.iter().sum(), 1e-9);
    assert_near(path.cost(), costs.iter().sum(), 1e-12 * path.cost());
    costs
}

#[test]
fn jump_point_search_finds_a_shortest_path() {
    check(Options::default().with_algorithm(Algorithm::JumpPoint), Moves::Eight, &[0.3], |cost| cost);
}

#[test]
fn a_star_finds_a_cheapest_path_with_every_estimate_that_it_accepts() {
    let with = |estimate| Options::default().with_algorithm(Algorithm::AStar).with_estimate(estimate);
    for estimate in [Estimate::Octile, Estimate::Euclidean] {
        check(with(estimate), Moves::Eight, &[1.0], |cost| cost);
        check(with(estimate), Moves::Eight, &[1.0, 0.1, 4.0], |cost| cost);
    }
    for estimate in [Estimate::Manhattan, Estimate::Octile, Estimate::Euclidean] {
        check(with(estimate), Moves::Four, &[1.0, 0.1, 4.0], |cost| cost);
    }
}

#[test]
fn the_default_search_suits_any_moves_and_costs() {
    for moves in [Moves::Four, Moves::Eight] {
        check(Options::default(), moves, &[2.0], |cost| cost);
        check(Options::default(), moves, &[1.0, 1.0, f32::MIN_POSITIVE, 1e9, f32::MAX], |cost| cost);
    }
}

#[test]
fn breadth_first_search_finds_the_fewest_moves() {
    for moves in [Moves::Four, Moves::Eight] {
        check(Options::default().with_algorithm(Algorithm::BreadthFirst), moves, &[1.0, 9.0], |_| 1.0);
    }
}
