//! What the default bake promises beyond the rules that all methods keep.

use std::ops::{ControlFlow, Range};

use fastrand::Rng;
use waymesh::{Agent, Baker, Level, Part, Point, Stage, Transform};

use super::crates::{Crates, rim_points};
use crate::support::*;

/// Turned about the up axis, and moved by a few cells.
fn anywhere(random: &mut Rng) -> Transform {
    let degrees = if random.u8(..4) == 0 { 45.0 * f64::from(random.u8(..8)) } else { between(random, 0.0..360.0) };
    let place = [(); 3].map(|()| between(random, -3.0..3.0));
    Transform::from_axis_degrees(Point::Y, degrees).then(Transform::from_translation(place))
}

/// Upright specks deep under the ground. They are enough to keep their tiles from going to the exact bake.
fn ballast(x: Range<f64>, z: Range<f64>, radius: f64) -> Part {
    let along = move |range: Range<f64>| {
        (0..).map(move |step| range.start + 2.0 * radius * f64::from(step)).take_while(move |&at| at < range.end)
    };
    let places = along(x).flat_map(|x| along(z.clone()).map(move |z| Point::new(x, -9.0, z)));
    of_triangles(places.map(|at| [at, at + Point::X * 0.01, at + Point::Y * 0.01]))
}

/// Whether an agent gets from one side of a scene to the other, wherever that is put.
fn is_crossed(parts: Vec<Part>, radius: f64, random: &mut Rng) -> bool {
    let place = anywhere(random);
    let baker = Baker::new(agent().with_radius(radius)).with_tile_size(between(random, 2.0..30.0));
    let mesh = baker.bake(&level(parts.into_iter().map(|part| part.with_transform(place)))).unwrap();
    let [from, to] = [-3.5, 3.5].map(|x| place.apply([x, 0.0, 2.0]).to_array());
    joins(&mesh, from, to)
}

#[test]
fn the_rim_is_at_most_a_50th_of_the_radius_too_near_and_a_10th_too_far() {
    // The others have wedges, pinches, and arcs that graze a portal.
    for seed in seeds(100).chain([139, 203, 439, 491, 689, 791, 862, 1097, 1118, 1721, 1906, 1973, 2920, 3625]) {
        let mut random = Rng::with_seed(seed);
        let (crates, radius) = (Crates::new(&mut random), between(&mut random, 0.15..0.9));
        let baker = Baker::new(agent().with_radius(radius)).with_tile_size(between(&mut random, 3.0..30.0));
        let mut level = crates.walled_level();
        let sparse = baker.bake(&level).unwrap();
        level.add(ballast(0.0..24.0, 0.0..24.0, radius)).unwrap();
        for point in rim_points(&sparse).chain(rim_points(&baker.bake(&level).unwrap())) {
            let radii = crates.room_at(point) / radius;
            let is_between_two = crates.distances(point).filter(|&distance| distance < 1.35 * radius).count() > 1;
            let bounds = if is_between_two { 0.975..=1.14 } else { 0.98..=1.1 };
            assert!(bounds.contains(&radii), "seed {seed}: {point} is {radii} radii from a wall");
        }
    }
}

#[test]
fn no_ground_is_lost_that_has_a_tenth_of_the_radius_to_spare() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let crates = Crates::new(&mut random);
        let mesh = default_baker().with_min_island_area(0.0).bake(&crates.level()).unwrap();
        let points =
            (0..500).map(|_| Point::new(between(&mut random, 0.0..24.0), 0.0, between(&mut random, 0.0..24.0)));
        for point in points.filter(|&point| crates.room_at(point) > 0.55) {
            assert!(is_on(&mesh, point, 0.002), "seed {seed}: {point} is missing");
        }
    }
}

#[test]
fn a_door_or_a_catwalk_is_open_if_a_tenth_wider_than_the_agent_and_shut_if_narrower() {
    // In the last, rounding leaves a crack that ends in a point where the catwalk begins.
    for seed in seeds(200).chain([13_838]) {
        let mut random = Rng::with_seed(seed);
        let (radius, half_length) = (between(&mut random, 0.15..0.7), between(&mut random, 0.01..1.5));
        for (widths, expected) in [(1.1, true), (0.99, false)] {
            let (width, through) = (2.0 * radius * widths, || -half_length..half_length);
            let door = vec![
                floor(-5.0..5.0, -5.0..5.0, 0.0),
                block(through(), 0.0..3.0, -6.0..0.0),
                block(through(), 0.0..3.0, width..6.0),
            ];
            assert_eq!(is_crossed(door, radius, &mut random), expected, "seed {seed}, a door");
            let catwalk = vec![
                floor(-5.0..-1.0, -5.0..5.0, 0.0),
                floor(-1.0..1.0, 0.0..width, 0.0),
                floor(1.0..5.0, -5.0..5.0, 0.0),
            ];
            assert_eq!(is_crossed(catwalk, radius, &mut random), expected, "seed {seed}, a catwalk");
        }
    }
}

#[test]
fn a_door_between_jambs_of_small_stones_is_as_wide_as_the_stones_leave_it() {
    for seed in seeds(4) {
        let mut random = Rng::with_seed(seed);
        for (width, expected) in [(1.1, true), (0.96, false)] {
            let mut parts = vec![
                floor(-5.0..5.0, -5.0..5.0, 0.0),
                block(-0.3..0.3, 0.0..3.0, -6.0..-0.2),
                block(-0.3..0.3, 0.0..3.0, width + 0.2..6.0),
            ];
            for stone in 0..2000 {
                let [x, y, sunk] = [-0.3..0.25, 0.0..2.9, 0.0..0.03].map(|range| between(&mut random, range));
                let z = if stone % 2 == 0 { -0.25..-sunk } else { width + sunk..width + 0.25 };
                parts.push(block(x..x + 0.05, y..y + 0.05, z));
            }
            assert_eq!(is_crossed(parts, 0.5, &mut random), expected, "seed {seed}");
        }
    }
}

#[test]
fn a_crack_is_closed_if_a_foot_would_not_notice_it() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        for (crack, expected) in [(between(&mut random, 0.0..0.2), true), (between(&mut random, 0.25..1.0), false)] {
            let halves = vec![floor(-5.0..0.0, -5.0..5.0, 0.0), floor(crack..5.0, -5.0..5.0, 0.0)];
            assert_eq!(is_crossed(halves, 0.5, &mut random), expected, "seed {seed}, {crack}");
        }
    }
}

#[test]
fn the_exact_bake_finds_nearly_the_same_ground() {
    let (mut missed, mut count) = ([0; 2], 0);
    for seed in seeds(20) {
        let level = pile(&mut Rng::with_seed(seed), 16.0, 20);
        let meshes = [default_baker(), exact_baker()].map(|baker| baker.bake(&level).unwrap());
        for side in [0, 1] {
            let is_missed = |at: &Point| !is_on(&meshes[1 - side], *at, 0.3);
            missed[side] += samples(&meshes[side], seed, 300).into_iter().filter(is_missed).count();
        }
        count += 300;
    }
    assert!(missed.iter().all(|missed| 100 * missed < count), "{missed:?} of {count}");
}

#[test]
fn tiles_change_no_way() {
    for seed in seeds(40).chain([1497]) {
        let mut random = Rng::with_seed(seed);
        let (level, most) = (pile(&mut random, 16.0, 30), random.usize(3..8));
        let whole = default_baker().with_tile_size(0.0).with_max_vertices(most).bake(&level).unwrap();
        let tiled = default_baker().with_tile_size(between(&mut random, 1.0..12.0)).bake(&level).unwrap();
        tiled.validate().unwrap();
        assert!(whole.polygons().all(|polygon| polygon.edges().count() <= most), "seed {seed}");
        assert_near(tiled.area() / whole.area(), 1.0, 0.03);
        for pair in samples(&whole, seed, 100).chunks(2) {
            let [one, other] = [&whole, &tiled].map(|mesh| mesh.path(pair[0], pair[1]).unwrap().is_complete());
            // A ledge with under a tenth of the radius to spare may be lost, and an end on it then snaps to other ground.
            let is_ledge_lost = || {
                let roomy = Baker::new(agent().with_radius(0.55)).with_tile_size(0.0).bake(&level).unwrap();
                pair.iter().any(|&end| !is_on(&tiled, end, 0.2) && !is_on(&roomy, end, 0.2))
            };
            assert!(one == other || is_ledge_lost(), "seed {seed}: {pair:?}");
        }
    }
}

#[test]
fn a_door_and_a_stair_stay_as_they_are_where_a_tile_of_cells_meets_an_exact_one() {
    let baker = default_baker().with_tile_size(24.0);
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let (turn, shift) = (between(&mut random, -30.0..30.0), between(&mut random, -1.0..1.0));
        let place = Transform::from_axis_degrees(Point::Y, turn).then(Transform::from_translation([shift, 0.0, 12.0]));
        let rise = if seed % 2 == 0 { 0.0 } else { between(&mut random, 0.1..0.35) };
        for (width, expected) in [(1.1, true), (0.99, false)] {
            let steps = (0..6)
                .map(|step| block(0.3 * f64::from(step) - 0.9..6.0, -1.0..rise * f64::from(step + 1), -15.0..15.0));
            let jambs = [-15.0..0.0, width..15.0].map(|z| block(-0.2..0.2, 0.0..6.0, z));
            let parts = steps.chain(jambs).map(|part| part.with_transform(place));
            let level = level(parts.chain([floor(-24.0..24.0, 0.0..24.0, 0.0), ballast(4.0..20.0, 4.0..20.0, 0.3)]));
            let (mesh, report) = baker.bake_with(&level, |_| ControlFlow::Continue(())).unwrap();
            let ran = |wanted: Stage| report.stage_times().any(|(stage, _)| stage == wanted);
            assert!(ran(Stage::Overlay) && ran(Stage::Heightfield), "seed {seed}");
            mesh.validate().unwrap();
            let [from, to] = [[-3.0, 0.0, 2.0], [3.0, 6.0 * rise, 2.0]].map(|end| place.apply(end));
            let path = mesh.path(from, to).unwrap();
            assert_eq!(path.is_complete() && path.plan_length() < 10.0, expected, "seed {seed}, {width}");
        }
    }
}

#[test]
fn a_square_floor_is_one_polygon_wherever_its_rim_lies_in_the_cells() {
    for shift in (0..500).map(|step| 0.0005 * f64::from(step)) {
        let square = level([floor(1.0 + shift..5.0, -5.0..-1.0 - shift, 0.0)]);
        assert_eq!(default_baker().bake(&square).unwrap().polygon_count(), 1, "{shift}");
    }
}

#[test]
fn a_spiral_is_climbed_in_any_tiles() {
    let (level, [bottom, top]) = spiral();
    for tile_size in [0.0, 2.0, 16.0] {
        let mesh = default_baker().with_tile_size(tile_size).bake(&level).unwrap();
        assert!((26.0..28.5).contains(&length(&mesh, bottom, top)), "tiles of {tile_size}");
    }
}

#[test]
fn an_agent_of_any_shape_keeps_its_radius() {
    let square: Level = level([floor(0.0..40.0, 0.0..40.0, 0.0)]);
    for radius in [0.0, 0.01, 0.06, 1.0, 5.0, 8.0] {
        let mesh = Baker::new(Agent::default().with_radius(radius)).bake(&square).unwrap();
        assert_near((40.0 - mesh.area().sqrt()) / 2.0, radius, 0.02 * radius + 0.002);
    }
}
