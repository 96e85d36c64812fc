//! Ground that a filter avoids is a hole: every query answers as on a mesh that was made without it.

use fastrand::Rng;
use waymesh::{Algorithm, Filter, NavMesh, Path, PathStatus, Point, Search};

use super::maps::{
    ALGORITHMS, assert_same_cost, at, board, cost_of, cost_on_ground, import, inner_point, patchwork, strips, under,
};
use crate::support::{assert_near, between, seeds};

/// A mesh, and the same without area 1.
pub(crate) fn whole_and_holed(random: &mut Rng) -> [NavMesh; 2] {
    let (faces, merging) = (if random.u8(..3) == 0 { patchwork(random) } else { board(random) }, random.bool());
    [import(faces.clone(), merging), import(faces.into_iter().filter(|face| face.1 != 1), merging)]
}

#[test]
fn every_search_goes_round_avoided_ground() {
    let filter = [0, 2, 3].into_iter().fold(Filter::new().avoiding_area(1), |filter, area| filter.with_cost(area, 2.0));
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let [whole, holed] = whole_and_holed(&mut random);
        let (whole, start) = (
            if seed % 2 == 0 { whole.with_index() } else { whole.with_index_for(&filter).unwrap() },
            inner_point(&holed, &mut random),
        );
        let reach = whole.reach_with(start, 14.0, &filter).unwrap();
        for _ in 0..30 {
            let goal = inner_point(&holed, &mut random);
            let least = 2.0 * cost_of(&holed.path(start, goal).unwrap());
            for algorithm in ALGORITHMS {
                let options = under(&filter).with_algorithm(algorithm);
                let path = whole.path_with(start, goal, &options).unwrap();
                assert_eq!(path.is_complete(), least.is_finite(), "seed {seed}");
                assert_near(cost_on_ground(&holed, &path, &[2.0; 4]), path.cost(), 1e-4);
                if algorithm == Algorithm::Exact {
                    assert_same_cost(cost_of(&path), least, seed);
                }
                let corridor = whole.corridor(start, goal, &options).unwrap();
                assert_eq!(corridor.status(), path.status());
                let taut = whole.funnel(corridor.polygons().map(|polygon| polygon.id()), start, goal, &options);
                assert_eq!(taut.is_ok_and(|taut| taut.cost() > least - 1e-4), path.is_complete(), "seed {seed}");
            }
            let within = if least <= 14.0 { least } else { f64::INFINITY };
            assert_same_cost(reach.distance_to(goal).unwrap().unwrap_or(f64::INFINITY), within, seed);
        }
    }
}

#[test]
fn a_partial_path_ends_as_near_as_avoided_ground_lets_it() {
    let options = under(&Filter::new().avoiding_area(1)).with_partial(true);
    let (mut search, mut in_pieces, mut partial_count) = (Search::new(), Path::new(), 0);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let [whole, holed] = whole_and_holed(&mut random);
        for _ in 0..10 {
            let [start, goal] = [(); 2].map(|()| inner_point(&holed, &mut random));
            let [path, expected] = [&whole, &holed].map(|mesh| mesh.path_with(start, goal, &options).unwrap());
            let miss = |path: &Path| path.corners().last().unwrap().distance(goal);
            assert_eq!(path.status(), expected.status(), "seed {seed}");
            assert_near(miss(&path), miss(&expected), 1e-5);
            partial_count += usize::from(path.status() == PathStatus::Partial);

            search.begin(&whole, start, goal, &options).unwrap();
            while !search.advance(3, &mut in_pieces) {}
            assert_eq!(in_pieces, path);
        }
    }
    assert!(partial_count > 20);
}

#[test]
fn spatial_queries_take_avoided_ground_for_a_hole() {
    let filter = Filter::new().avoiding_area(1);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let [whole, holed] = whole_and_holed(&mut random);
        let assert_same = |found: Point, expected: Point| assert!(found.distance(expected) < 1e-3, "seed {seed}");
        for _ in 0..30 {
            let start = inner_point(&holed, &mut random);
            let to = start + at(between(&mut random, -3.0..3.0), between(&mut random, -3.0..3.0));
            let [found, expected] =
                [whole.ray_with(start, to, &filter), holed.ray(start, to)].map(|end| end.unwrap().unwrap());
            assert_eq!(found.is_clear, expected.is_clear, "seed {seed}");
            assert_same(found.location.point(), expected.location.point());
            let [found, expected] =
                [whole.slide_with(start, to, &filter), holed.slide(start, to)].map(|end| end.unwrap().unwrap());
            assert_same(found.point(), expected.point());
            let [found, expected] =
                [whole.nearest_with(to, f64::INFINITY, &filter), holed.nearest(to)].map(|end| end.unwrap().unwrap());
            assert_near(found.point().distance(to), expected.point().distance(to), 1e-5);
            let walls =
                [whole.nearest_wall_with(start, f64::INFINITY, &filter), holed.nearest_wall(start, f64::INFINITY)];
            let [found, expected] = walls.map(|wall| wall.unwrap().unwrap().distance);
            assert_near(found, expected, 1e-5);
        }
    }
}

#[test]
fn an_end_on_avoided_ground_snaps_off_it() {
    let (mesh, filter) = (strips(2.0, &[(10.0, 0), (10.0, 1)]), Filter::new().avoiding_area(1));
    let stranded = mesh.nearest(at(13.0, 1.0)).unwrap().unwrap();
    assert_eq!(
        mesh.path_with(stranded, at(1.0, 1.0), &under(&filter)).unwrap().corners(),
        [at(10.0, 1.0), at(1.0, 1.0)]
    );
    let status = |options| mesh.path_with(at(1.0, 1.0), at(13.0, 1.0), &options).unwrap().status();
    assert_eq!(status(under(&filter).with_max_distance(2.0)), PathStatus::OffMesh);
    assert_eq!(status(under(&filter.avoiding_area(0))), PathStatus::OffMesh);
}
