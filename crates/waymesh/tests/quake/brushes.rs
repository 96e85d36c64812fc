//! A brush is the closed surface of what lies behind its planes, however awkward those are.

use fastrand::Rng;
use waymesh::{Agent, Baker, ErrorKind, Importer, Level, Part, Point, Transform};

use super::maps::{Plane, brush, cube, cuboid, read, volume, world};
use crate::support::{assert_near, between, distance_to_mesh, level, seeds};

fn solid(planes: &[Plane]) -> Level {
    read(&world(&brush(planes, "rock")))
}

fn scatter(random: &mut Rng, reach: f64) -> Point {
    Point::from([(); 3].map(|()| between(random, -reach..reach)))
}

#[test]
fn whole_numbers_stay_whole() {
    let mut planes = cuboid([1000.0, -70.0, 3.0], [1096.0, -6.0, 35.0]);
    planes.push([[1099.0, -70.0, 36.0], [1003.0, -70.0, 4.0], [1003.0, 0.0, 4.0]].map(Point::from));
    let ramp = solid(&planes);
    assert_eq!((ramp.triangle_count(), volume(&ramp)), (8, 96.0 * 64.0 * 32.0 / 2.0));
    assert!(ramp.triangles().flatten().flat_map(Point::to_array).all(|coordinate| coordinate.fract() == 0.0));
}

#[test]
fn the_planes_of_a_hull_give_that_hull() {
    for seed in seeds(200) {
        let random = &mut Rng::with_seed(seed);
        let (centre, count) = (scatter(random, 30_000.0), random.usize(6..40));
        let points: Vec<_> = (0..count).map(|_| centre + scatter(random, 100.0)).collect();
        let hull = level([Part::convex_hull(&points)]);
        let mut planes: Vec<Plane> = hull.triangles().map(|[a, b, c]| [c, b, a]).collect();
        random.shuffle(&mut planes);
        let found = solid(&planes);
        let both = level([Part::convex_hull(&Vec::from_iter(found.triangles().flatten().chain(points)))]);
        [found, both].iter().for_each(|other| assert_near(volume(other) / volume(&hull), 1.0, 1e-4));
    }
}

#[test]
fn copies_and_needless_planes_change_nothing() {
    for seed in seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let noise = [0.0, 1e-12, 1e-9, 1e-7, 1e-5, 1e-3][random.usize(..6)];
        let mut planes = cuboid([0.0; 3], [30.0, 20.0, 10.0]).repeat(3);
        planes.extend(cuboid([-5.0; 3], [50.0; 3]));
        // One touches an edge, one a corner, and one is no plane at all.
        planes.extend([[Point::X - Point::Y, Point::default(), Point::Z], [Point::X; 3]]);
        planes.push([Point::Y - Point::X, Point::default(), Point::X - Point::Z]);
        let turn = Transform::from_axis_degrees(scatter(random, 1.0), between(random, 0.0..360.0));
        let place = turn.then(Transform::from_translation(scatter(random, 4000.0)));
        for point in planes[..18].as_flattened_mut() {
            *point = *point + scatter(random, 1.0) * noise;
        }
        planes.as_flattened_mut().iter_mut().for_each(|point| *point = place.apply(*point));
        random.shuffle(&mut planes);
        let found = solid(&planes);
        assert_near(volume(&found), 6000.0, 0.1 + 2e5 * noise);
        assert!(noise > 1e-7 || found.triangle_count() == 12, "seed {seed}: {found:?}");
    }
}

#[test]
fn a_brush_of_nothing_is_passed_over_and_a_flat_one_has_two_sides() {
    let empty = brush(&cuboid([5.0; 3], [1.0; 3]), "rock") + &brush(&cuboid([1.0; 3], [1.0, 1.0, 9.0]), "rock");
    assert_eq!(read(&world(&(empty + "{ }" + &cube("rock")))).triangle_count(), 12);
    let sheet = solid(&cuboid([0.0; 3], [4.0, 4.0, 0.0]));
    assert_eq!((sheet.triangle_count(), volume(&sheet)), (4, 0.0));
}

#[test]
fn an_open_or_endless_brush_is_refused_with_its_line() {
    let whole = cuboid([0.0; 3], [1.0; 3]);
    for (planes, kind) in [
        (whole[1..].to_vec(), ErrorKind::Geometry),
        (cuboid([0.0; 3], [1e9; 3]), ErrorKind::Geometry),
        (whole.repeat(2000), ErrorKind::TooLarge),
    ] {
        let error = Level::from_bytes(world(&(cube("rock") + &brush(&planes, "rock"))).as_bytes()).unwrap_err();
        assert_eq!((error.kind(), error.line()), (kind, Some(11)), "{error}");
    }
}

#[test]
fn overlapping_brushes_are_filled_and_z_is_up() {
    let boxes = [([0.0, 0.0, -16.0], [512.0, 512.0, 0.0]), ([128.0, 128.0, -8.0], [384.0, 384.0, 200.0])];
    let map = read(&world(&boxes.map(|(low, high)| brush(&cuboid(low, high), "rock")).concat()));
    let player = Agent::default().with_radius(16.0).with_height(56.0).with_climb(18.0);
    let mesh = Baker::new(player).with_up(map.up()).bake(&map).unwrap();
    assert_near(distance_to_mesh(&mesh, [64.0, 64.0, 0.0]), 0.0, 0.1);
    assert!(distance_to_mesh(&mesh, [256.0, 256.0, 0.0]) > 140.0);
    assert_eq!(Importer::new().level(&map).unwrap().up(), Point::Z);
    assert_eq!(Importer::new().with_up(Point::Y).level(&map).unwrap().up(), Point::Y);
}
