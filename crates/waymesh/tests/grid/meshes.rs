//! A grid's mesh covers just its open cells, and joins just those that four moves join.

use fastrand::Rng;
use waymesh::Importer;
use waymesh::grid::{Cell, Grid, Moves};

use super::oracle::{cells, least_sums, random_grid};
use crate::support::{assert_near, distance_to_mesh, length, seeds};

fn centre([x, y]: Cell, cell_size: f64) -> [f64; 3] {
    [(f64::from(x) + 0.5) * cell_size, 0.0, (f64::from(y) + 0.5) * cell_size]
}

#[test]
fn the_mesh_has_the_ground_and_the_ways_of_the_grid() {
    for seed in seeds(200) {
        let mut random = Rng::with_seed(seed);
        let (grid, size) = (random_grid(&mut random, &[1.0]), [1.0, 0.3, 1e-30, 1e30][random.usize(..4)]);
        let mesh = Importer::new().grid(&grid, size).unwrap();
        mesh.validate().unwrap();
        let open: Vec<_> = cells(&grid).into_iter().filter(|&cell| grid.is_open(cell)).collect();
        assert_near(mesh.area() / (size * size), open.len() as f64, 1e-3);
        let Some(&start) = random.choice(&open) else { continue };
        let grid_length = least_sums(&grid, Moves::Eight, start, |cost| cost);
        for goal in (0..20).map(|_| open[random.usize(..open.len())]) {
            assert!(distance_to_mesh(&mesh, centre(goal, size)) < 1e-3 * size, "seed {seed}");
            let path = mesh.path(centre(start, size), centre(goal, size)).unwrap();
            assert_eq!(path.is_complete(), grid_length(goal).is_finite(), "seed {seed}");
            assert!(path.plan_length() / size <= grid_length(goal) + 1e-3, "seed {seed}");
        }
    }
}

#[test]
fn a_path_goes_round_footprints_that_touch_at_a_corner() {
    let grid = Grid::from_values(4, 4, b".....#....#.....", b'#').unwrap();
    let mesh = Importer::new().grid(&grid, 1.0).unwrap();
    assert_near(length(&mesh, centre([2, 1], 1.0), centre([1, 2], 1.0)), 2.0 + 2_f64.sqrt(), 1e-9);
}

#[test]
fn the_polygons_depend_on_the_footprints_and_not_on_the_cells() {
    let count = |is_blocked: fn(usize, usize) -> bool| {
        let values: Vec<_> = (0..10_000).map(|index| is_blocked(index % 100, index / 100)).collect();
        Importer::new().grid(&Grid::from_values(100, 100, &values, true).unwrap(), 2.0).unwrap().polygon_count()
    };
    assert_eq!([count(|_, _| true), count(|_, _| false)], [0, 1]);
    assert_eq!(count(|x, y| (40..60).contains(&x) && (30..70).contains(&y)), 4);
}
