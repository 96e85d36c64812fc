//! Partial paths, ranges, budgets, many goals, many queries, and the ground within a distance.

use fastrand::Rng;
use waymesh::{Algorithm, ErrorKind, Importer, NavMesh, Path, PathOptions, PathStatus, Point, Search};

use crate::support::*;

/// A long floor, and a small one 10 beyond its end.
fn shore() -> NavMesh {
    Importer::new().level(&level([floor(0.0..50.0, 0.0..20.0, 0.0), floor(60.0..70.0, 5.0..15.0, 0.0)])).unwrap()
}

fn cluttered() -> NavMesh {
    baker().with_cell(0.2).with_tile_size(8.0).bake(&pile(&mut Rng::with_seed(5), 40.0, 25)).unwrap()
}

fn points(count: usize) -> Vec<Point> {
    let mut random = Rng::with_seed(9);
    (0..count).map(|_| Point::new(between(&mut random, 0.0..40.0), 0.0, between(&mut random, 0.0..40.0))).collect()
}

#[test]
fn a_partial_path_ends_at_the_reachable_point_nearest_the_goal() {
    let find = |options| shore().path_with([10.0, 0.0, 10.0], [65.0, 0.0, 10.0], &options).unwrap();
    let options = PathOptions::default();
    assert_eq!(find(options.clone()).status(), PathStatus::Unreachable);
    for algorithm in [Algorithm::Exact, Algorithm::AStar] {
        let path = find(options.clone().with_partial(true).with_algorithm(algorithm));
        assert_eq!((path.status(), path.points().last()), (PathStatus::Partial, Some(&Point::new(50.0, 0.0, 10.0))));
    }
}

#[test]
fn a_range_ends_the_path_early_and_reaches_across_a_gap() {
    let find = |goal: f64, options| {
        let path = shore().path_with([10.0, 0.0, 10.0], [goal, 0.0, 10.0], &options).unwrap();
        (path.status(), path.plan_length(), path.length())
    };
    let within = |range| PathOptions::default().with_range(range);
    assert_eq!(find(40.0, within(5.0)), (PathStatus::Complete, 25.0, 25.0));
    assert_eq!(find(12.0, within(5.0)), (PathStatus::Complete, 0.0, 0.0));
    assert_eq!(find(65.0, within(20.0).with_draping(false)), (PathStatus::Complete, 35.0, 35.0));
    assert_eq!(find(65.0, within(14.0)), (PathStatus::Unreachable, 0.0, 0.0));
    assert_eq!(find(65.0, within(14.0).with_partial(true)), (PathStatus::Partial, 40.0, 40.0));
    assert_eq!(
        shore().path_with([0.0; 3], [0.0; 3], &within(f64::NAN)).unwrap_err().kind(),
        ErrorKind::Setting("range")
    );
}

#[test]
fn a_path_with_a_range_ends_on_it_and_is_no_longer_than_the_whole_one_as_far_as_there() {
    let mesh = cluttered();
    for pair in points(100).chunks(2) {
        let goal = mesh.nearest(pair[1]).unwrap().unwrap().point();
        let [whole, cut] =
            [0.0, 6.0].map(|range| mesh.path_with(pair[0], goal, &PathOptions::default().with_range(range)).unwrap());
        if whole.is_complete() && whole.points()[0].distance(goal) > 6.0 {
            let stop = cut.corners().last().unwrap();
            assert!(cut.plan_length() <= whole.plan_length() - 5.99 && cut.points().last() == Some(stop));
            assert_near(stop.distance(goal), 6.0, 1e-9);
            assert!(cut.points().iter().all(|point| point.distance(goal) > 5.999_999));
        }
    }
}

#[test]
fn ends_can_keep_their_own_heights_and_move_only_sideways() {
    let mesh = Importer::new().level(&level([ramp(0.0..10.0, 0.0..4.0, [0.0, 5.0])])).unwrap();
    let path =
        mesh.path_with([2.0, 2.5, 1.0], [7.0, 5.0, 6.0], &PathOptions::default().with_own_heights(true)).unwrap();
    for line in [path.corners(), path.points()] {
        assert_near(line[0].distance(Point::new(2.0, 2.5, 1.0)), 0.0, 1e-6);
        assert_near(line[line.len() - 1].distance(Point::new(7.0, 5.0, 4.0)), 0.0, 1e-6);
    }
}

#[test]
fn a_search_in_pieces_gives_the_path_of_one_in_one_go() {
    let (plain, mut search, mut most_calls) = (cluttered(), Search::new(), [0; 3]);
    let indexed = plain.clone().with_index();
    let ways = [(&plain, Algorithm::Exact), (&indexed, Algorithm::Exact), (&plain, Algorithm::AStar)];
    for (pair, way) in points(180).chunks(2).zip((0..3).cycle()) {
        let (mesh, options) = (ways[way].0, PathOptions::default().with_algorithm(ways[way].1));
        let (mut path, mut calls) = (Path::new(), 1);
        search.begin(mesh, pair[0], pair[1], &options).unwrap();
        while !search.advance(2, &mut path) {
            assert_eq!(path, Path::new());
            calls += 1;
        }
        most_calls[way] = calls.max(most_calls[way]);
        assert!(search.advance(0, &mut path));
        assert_eq!(path, mesh.path_with(pair[0], pair[1], &options).unwrap());
    }
    assert!(most_calls.iter().all(|&calls| calls > 5), "{most_calls:?}");
}

#[test]
fn the_nearest_of_many_goals_is_the_one_with_the_shortest_path() {
    let (mesh, all) = (cluttered(), points(200));
    let (mut search, mut path, options) = (Search::new(), Path::new(), PathOptions::default());
    for group in all.chunks(10) {
        let paths = group[1..].iter().map(|&goal| mesh.path(group[0], goal).unwrap()).enumerate();
        let expected =
            paths.filter(|(_, path)| path.is_complete()).min_by(|a, b| a.1.plan_length().total_cmp(&b.1.plan_length()));
        let found = search.find_nearest(&mesh, group[0], &group[1..], &options, &mut path).unwrap();
        assert_eq!(found.map(|goal| (goal, path.clone())), expected);
    }
    assert_eq!(search.find_nearest(&shore(), [0.0; 3], &[[65.0, 0.0, 9.0]], &options, &mut path).unwrap(), None);
    assert_eq!(path.status(), PathStatus::Unreachable);
}

#[test]
fn a_batch_gives_each_pairs_own_path_and_islands_tell_which_have_one() {
    let (mesh, options) = (cluttered(), PathOptions::default());
    let pairs: Vec<_> = points(200).chunks(2).map(|pair| [pair[0], pair[1] + Point::Y * 2.0]).collect();
    let paths = mesh.paths(&pairs, &options).unwrap();
    for (&[from, to], path) in pairs.iter().zip(&paths) {
        assert_eq!((path, path.is_complete()), (&mesh.path(from, to).unwrap(), mesh.same_island(from, to).unwrap()));
    }
    assert!(paths.iter().any(Path::is_complete) && !paths.iter().all(Path::is_complete));
    assert!(mesh.paths(&[[[0.0; 3], [f64::NAN; 3]]], &options).is_err());
}

#[test]
fn the_ground_within_a_distance_is_just_what_a_path_that_short_reaches() {
    let (mesh, start) = (cluttered(), Point::new(20.0, 0.0, 2.0));
    let reach = mesh.reach(start, 15.0).unwrap();
    let walk = |to: Point| {
        mesh.path(start, to).map(|path| if path.is_complete() { path.plan_length() } else { f64::INFINITY }).unwrap()
    };
    for point in points(300) {
        match reach.distance_to(point).unwrap() {
            Some(distance) => assert_near(distance, walk(point), 0.002),
            None => assert!(walk(point) > 14.998),
        }
    }
    for polygon in mesh.polygons() {
        let rim = polygon
            .edges()
            .flat_map(|edge| (0..20).map(move |step| edge.start + (edge.end - edge.start) * (f64::from(step) / 20.0)));
        let nearest = rim.map(walk).fold(f64::INFINITY, f64::min);
        match reach.polygons().find(|(other, _)| other.id() == polygon.id()) {
            Some((_, distance)) => {
                assert!(distance == 0.0 || (nearest - 0.3..=nearest + 0.02).contains(&distance) && distance <= 15.0);
            }
            None => assert!(nearest > 14.98),
        }
    }
    assert_eq!(mesh.reach(start, -1.0).unwrap_err().kind(), ErrorKind::Setting("distance"));
}
