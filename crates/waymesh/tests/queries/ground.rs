//! The nearest point, floors, picking and boxes, against scans of every triangle.

use waymesh::{Bounds, NavMesh, Point};

use super::scenes::*;
use crate::support::*;

fn triangles(mesh: &NavMesh) -> impl Iterator<Item = [Point; 3]> {
    mesh.polygons().flat_map(|polygon| polygon.triangles())
}

/// How many times the direction it is from the origin to the triangle, forward or back.
fn crossing([a, b, c]: [Point; 3], origin: Point, direction: Point) -> Option<f64> {
    let normal = cross(b - a, c - a);
    let times = dot(a - origin, normal) / dot(direction, normal);
    let point = origin + direction * times;
    [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(from, to)| dot(cross(to - from, point - from), normal) >= 0.0)
        .then_some(times)
}

fn distance_to_triangle([a, b, c]: [Point; 3], point: Point) -> f64 {
    let normal = cross(b - a, c - a);
    let to_plane = crossing([a, b, c], point, normal).map(|times| times.abs() * dot(normal, normal).sqrt());
    let to_edges = [(a, b), (b, c), (c, a)].map(|(from, to)| distance_to_segment(from, to, point));
    to_edges.into_iter().chain(to_plane).fold(f64::INFINITY, f64::min)
}

fn first_hit(mesh: &NavMesh, origin: Point, direction: Point) -> Option<Point> {
    let ahead = triangles(mesh).filter_map(|triangle| crossing(triangle, origin, direction)).filter(|&t| t >= 0.0);
    ahead.min_by(f64::total_cmp).map(|times| origin + direction * times)
}

#[track_caller]
fn assert_same(found: Option<Point>, expected: Option<Point>, tolerance: f64) {
    let are_near = found.zip(expected).is_some_and(|(found, expected)| found.distance(expected) <= tolerance);
    assert!(are_near || found == expected, "{found:?} is not {expected:?}");
}

#[test]
fn the_nearest_point_is_that_of_a_scan() {
    on_every_scene(40, |scene| {
        let reach = scene.random.choice([0.01, 1.0, 30.0, 1e5]).unwrap();
        let (point, mesh) = (scene.location().point() + scene.offset(reach), &scene.mesh);
        let expected = triangles(mesh).map(|triangle| distance_to_triangle(triangle, point)).fold(f64::MAX, f64::min);
        assert_near(distance_to_mesh(mesh, point), expected, 1e-6);
        assert!(mesh.contains(point, expected + 1e-6).unwrap());
        assert!(expected < 0.01 || !mesh.contains(point, expected - 0.01).unwrap());
    });
}

#[test]
fn floors_and_picks_are_those_of_a_scan() {
    on_every_scene(40, |scene| {
        let (origin, direction) = (scene.location().point() + scene.offset(3.0), scene.offset(9.0));
        let mesh = &scene.mesh;
        if distance_to_mesh(mesh, origin) > 0.01 {
            let picked = mesh.pick(origin, direction, f64::INFINITY).unwrap().map(|hit| hit.point());
            // A ray that misses an edge by no more than rounding meets it too.
            let miss = |hit: Point| distance_to_segment(origin, origin + direction * 1e3, hit);
            if !picked.is_some_and(|hit| (1e-6..=2.0 * mesh.resolution()).contains(&miss(hit))) {
                assert_same(picked, first_hit(mesh, origin, direction), 1e-5);
            }
            let floor = mesh.floor_under(origin, f64::INFINITY).unwrap().map(|floor| floor.point());
            // A rim counts as under a point that misses it by no more than rounding.
            let is_on_rim = |floor: Point| scene.plan_distance(floor, origin) > 1e-8;
            if !floor.is_some_and(is_on_rim) {
                assert_same(floor, first_hit(mesh, origin, -mesh.up()), 1e-5);
            }
        }
    });
}

#[test]
fn no_pick_slips_between_two_triangles() {
    let mut random = fastrand::Rng::with_seed(1);
    let mesh = rectangles(&[([0.0, 1.0], [0.0, 2.0], 0.0), ([1.0, 2.0], [0.0, 2.0], 0.0)]);
    for _ in 0..2000 {
        let origin = Point::from([(); 3].map(|()| between(&mut random, 1.0..50.0)));
        let target = Point::new(1.0, 0.0, between(&mut random, 0.1..1.9));
        assert_same(mesh.pick(origin, target - origin, 100.0).unwrap().map(|hit| hit.point()), Some(target), 1e-9);
    }
}

#[test]
fn the_floor_is_the_first_storey_below_and_within_the_drop() {
    let mesh = rectangles(&[([0.0, 9.0], [0.0, 9.0], 1.0), ([0.0, 9.0], [0.0, 9.0], 4.0)]);
    let height = |y: f64, drop| mesh.floor_under([2.0, y, 3.0], drop).unwrap().map(|floor| mesh.height_of(floor));
    assert_eq!([9.0, 4.0, 3.9, 0.9].map(|y| height(y, f64::INFINITY)), [Some(4.0), Some(4.0), Some(1.0), None]);
    assert_eq!([2.0, 1.9].map(|drop| height(3.0, drop)), [Some(1.0), None]);
    assert_eq!(mesh.pick([2.0, 9.0, 3.0], [0.0, -1e-300, 0.0], 4.9).unwrap(), None);
}

#[test]
fn a_box_holds_the_polygons_that_reach_into_it() {
    on_every_scene(20, |scene| {
        let (center, half) = (scene.location().point() + scene.offset(0.5), between(&mut scene.random, 0.0..2.0));
        let corner = Point::new(half, half, half);
        let found = scene.mesh.polygons_in(Bounds { low: center - corner, high: center + corner }).unwrap();
        let found: Vec<_> = found.iter().map(|polygon| polygon.id()).collect();
        assert!(found.is_sorted_by(|a, b| a < b));
        for polygon in scene.mesh.polygons() {
            let distance = polygon.triangles().map(|t| distance_to_triangle(t, center)).fold(f64::MAX, f64::min);
            let is_found = found.contains(&polygon.id());
            assert!(if is_found { distance < half * 3.0_f64.sqrt() + 0.01 } else { distance > half });
        }
    });
}

#[test]
fn an_endless_box_holds_every_polygon() {
    on_every_scene(1, |scene| {
        let high = Point::from([f64::INFINITY; 3]);
        assert_eq!(scene.mesh.polygons_in(Bounds { low: -high, high }).unwrap().len(), scene.mesh.polygon_count());
    });
}

#[test]
fn every_point_that_comes_out_can_go_back_in() {
    on_every_scene(15, |scene| {
        let (start, goal) = (scene.location(), scene.location());
        let (target, mesh) = (start.point() + scene.offset(5.0), &scene.mesh);
        let locations = [
            mesh.nearest(target).unwrap(),
            mesh.ray(start, target).unwrap().map(|end| end.location),
            mesh.slide(start, target).unwrap(),
            mesh.nearest_wall(start, f64::INFINITY).unwrap().map(|wall| wall.location),
            mesh.floor_under(target, f64::INFINITY).unwrap(),
            mesh.pick(target, start.point() - target, f64::INFINITY).unwrap(),
        ];
        let path = mesh.path(start, goal).unwrap();
        for point in locations.iter().flatten().map(|location| location.point()).chain(path.points().iter().copied()) {
            assert!(mesh.contains(point, 0.0).unwrap() && mesh.floor_under(point, 0.0).unwrap().is_some());
            assert!(!mesh.polygons_in(Bounds { low: point, high: point }).unwrap().is_empty());
        }
        for location in locations.into_iter().flatten() {
            assert!(mesh.ray(location, location).unwrap().unwrap().is_clear);
            assert!(mesh.ray(location.point(), location.point()).unwrap().unwrap().is_clear);
            assert!(mesh.slide(location, location).unwrap().unwrap().point().distance(location.point()) < 1e-6);
        }
    });
}
