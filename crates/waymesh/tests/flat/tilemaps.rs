//! Grids as 2D meshes with costs.

use fastrand::Rng;
use waymesh::grid::{Cell, Grid};
use waymesh::{ErrorKind, Filter, PathOptions, Tilemap};

use super::oracle::{assert_agrees, clearance, rectangle};
use crate::support::{assert_near, between, seeds};

pub(super) fn random_grid(random: &mut Rng, side: usize) -> Grid {
    let kinds = [1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 3.0, Grid::BLOCKED, Grid::BLOCKED];
    let mut costs = Vec::from_iter((0..side * side).map(|_| kinds[random.usize(..kinds.len())]));
    costs[0] = 1.0;
    Grid::from_costs(side, side, &costs).unwrap()
}

pub(super) fn middle(cell: Cell, cell_size: f64) -> [f64; 2] {
    cell.map(|number| (f64::from(number) + 0.5) * cell_size)
}

/// How far a point is from the cells round it that are not open, in cells.
fn room_at(grid: &Grid, at: [f64; 2]) -> f64 {
    let near = (0..9).map(|number| [at[0] as i32 + number % 3 - 1, at[1] as i32 + number / 3 - 1]);
    let squares = near.filter(|&cell| !grid.is_open(cell)).map(|cell| cell.map(f64::from));
    clearance(&Vec::from_iter(squares.map(|[x, y]| rectangle([x, y], [x + 1.0, y + 1.0]))), at)
}

#[test]
fn the_ground_has_its_cells_costs_and_keeps_the_radius_from_blocked_ones() {
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let (side, cell_size) = (random.usize(1..30), [1.0, 0.3, 48.0][random.usize(..3)]);
        let (grid, radius) = (random_grid(random, side), [0.0, 0.2, 0.5][random.usize(..3)] * cell_size);
        let Tilemap { mesh, costs, .. } = Tilemap::new(&grid, cell_size, radius).unwrap();
        mesh.validate().unwrap();
        for in_cells in (0..300).map(|_| [(); 2].map(|()| between(random, 0.0..side as f64))) {
            let at = in_cells.map(|along| along * cell_size);
            assert_agrees(&mesh, at, room_at(&grid, in_cells) * cell_size, seed);
            if let Some(location) = mesh.nearest_within(at, 0.0).unwrap() {
                let cost = costs[usize::from(mesh.polygon(location.polygon()).unwrap().area_id())];
                assert_eq!(Some(cost as f32), grid.cost(in_cells.map(|along| along as i32)), "seed {seed}");
            }
        }
    }
}

#[test]
fn an_agent_as_wide_as_a_cell_goes_wherever_the_grid_does_and_at_no_more_cost() {
    for seed in seeds(20) {
        let random = &mut Rng::with_seed(seed);
        let (grid, cell_size) = (random_grid(random, 20), [1.0, 0.3, 48.0][random.usize(..3)]);
        let Tilemap { mesh, filter, .. } = Tilemap::new(&grid, cell_size, cell_size / 2.0).unwrap();
        let options = PathOptions::default().with_filter(filter);
        let pairs = (0..30).map(|_| [(); 2].map(|()| [random.i32(0..20), random.i32(0..20)]));
        for [from, to] in pairs.filter(|pair| pair.iter().all(|&cell| grid.is_open(cell))) {
            let expected = grid.path(from, to).unwrap();
            let path = mesh.path_with(middle(from, cell_size), middle(to, cell_size), &options).unwrap();
            assert_eq!(path.is_complete(), expected.is_complete(), "seed {seed}: {from:?} to {to:?}");
            assert!(path.cost() <= 1.02 * expected.cost() * cell_size, "seed {seed}: {from:?} to {to:?}");
        }
    }
}

#[test]
fn a_corridor_shuts_for_an_agent_that_is_a_little_wider() {
    let grid = Grid::from_values(5, 3, b"..#.........#..", b'#').unwrap();
    let islands = |radius| Tilemap::new(&grid, 16.0, radius).unwrap().mesh.island_count();
    assert_eq!([islands(8.0), islands(8.01)], [1, 2]);
    assert_eq!(Tilemap::new(&grid, 16.0, 4.0).unwrap().mesh.for_radius(8.0).unwrap().island_count(), 1);
}

#[test]
fn cost_one_is_area_zero_and_the_others_follow_in_order() {
    let tilemap = Tilemap::new(&Grid::from_costs(3, 1, &[7.0, 0.5, 7.0]).unwrap(), 2.0, 0.0).unwrap();
    assert_eq!(tilemap.costs, [1.0, 0.5, 7.0]);
    assert_eq!(tilemap.filter, Filter::new().with_cost(1, 0.5).with_cost(2, 7.0));
    assert_near(tilemap.mesh.area(), 12.0, 0.0);

    let walled = Tilemap::new(&Grid::from_values(2, 1, &[1, 1], 1).unwrap(), 1.0, 0.3).unwrap();
    assert_eq!((walled.mesh.polygon_count(), walled.filter), (0, Filter::new()));
}

#[test]
fn too_many_costs_and_bad_sizes_are_refused() {
    let row = |count: u16| Grid::from_costs(count.into(), 1, &Vec::from_iter((1..=count).map(f32::from))).unwrap();
    assert_eq!(Tilemap::new(&row(256), 1.0, 0.25).unwrap().costs.len(), 256);
    let error = Tilemap::new(&row(257), 1.0, 0.25).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("257 distinct costs"), "{error}");

    let refused = |grid: &Grid, cell_size, radius| Tilemap::new(grid, cell_size, radius).unwrap_err().kind();
    assert_eq!(refused(&row(2), 0.0, 0.25), ErrorKind::Setting("cell_size"));
    assert_eq!(refused(&row(2), 1.0, 0.6), ErrorKind::Setting("radius"));
    assert_eq!(refused(&Grid::from_costs(1, 1, &[1e20]).unwrap(), 1.0, 0.25), ErrorKind::Setting("cost"));
}
