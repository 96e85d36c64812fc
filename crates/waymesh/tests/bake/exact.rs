//! What the exact bake promises beyond the rules that all methods keep.

use fastrand::Rng;
use waymesh::{Agent, Baker, Level, Method, Part, Point, Transform};

use super::crates::{Crates, rim_points};
use crate::support::*;

const SAMPLE_COUNT: usize = 300;

/// The height at which each face crosses an upright line, and the upward part of its normal.
fn column(level: &Level, x: f64, z: f64) -> Vec<(f64, f64)> {
    let crossing = |[a, b, c]: [Point; 3]| {
        let turn = |from: Point, to: Point| (from.z - z) * (to.x - x) - (from.x - x) * (to.z - z);
        let weights = [turn(b, c), turn(c, a), turn(a, b)];
        let (seen, sides) = (weights.iter().sum::<f64>(), [a.distance(b), b.distance(c), c.distance(a)]);
        let half = sides.iter().sum::<f64>() / 2.0;
        let doubled_area = 2.0 * (half * sides.iter().map(|side| half - side).product::<f64>()).sqrt();
        let height = (weights[0] * a.y + weights[1] * b.y + weights[2] * c.y) / seen;
        (seen.abs() > 1e-9 && weights.iter().all(|weight| weight * seen >= 0.0))
            .then_some((height, seen / doubled_area))
    };
    level.triangles().filter_map(crossing).collect()
}

/// The heights at which an agent of no width can plainly stand in a pile.
fn stands(column: &[(f64, f64)]) -> Vec<f64> {
    let is_free = |y: f64| column.iter().all(|&(other, _)| other == y || !(y - 0.01..y + 2.01).contains(&other));
    let is_outside = |y: f64| {
        let over = column.iter().filter(|&&(other, _)| other > y && other != 0.0);
        over.map(|&(_, upward)| upward.signum()).sum::<f64>() == 0.0
    };
    column.iter().filter(|&&(y, upward)| upward > 0.71 && is_free(y) && is_outside(y)).map(|&(y, _)| y).collect()
}

#[test]
fn before_erosion_the_ground_is_where_an_upright_line_finds_room() {
    // In the last, a bridge juts out over lower ground.
    for seed in seeds(30).chain([1240]) {
        let mut random = Rng::with_seed(seed);
        let level = pile(&mut random, 16.0, 30);
        let baker = exact_baker().with_gap(0.0).with_tile_size(between(&mut random, 3.0..20.0));
        let mesh = baker.bake_uneroded(&level).unwrap();
        for _ in 0..300 {
            let [x, z] = [(); 2].map(|()| between(&mut random, 0.0..16.0));
            for point in stands(&column(&level, x, z)).into_iter().map(|y| Point::new(x, y, z)) {
                // A bridge over a groove lies above the ground in it.
                let is_covered =
                    || (1..=100).any(|step| is_on(&mesh, point + Point::Y * (0.004 * f64::from(step)), 0.005));
                assert!(is_on(&mesh, point, 0.005) || is_covered(), "seed {seed}: {point} is missing");
            }
        }
        for point in samples(&mesh, seed, SAMPLE_COUNT) {
            let is_blocked = |[x, z]: [f64; 2]| {
                let column = column(&level, point.x + x, point.z + z);
                column.iter().any(|(y, _)| (0.42..1.98).contains(&(y - point.y)))
            };
            let round = [[0.005, 0.0], [-0.005, 0.0], [0.0, 0.005], [0.0, -0.005]];
            assert!(!round.into_iter().all(is_blocked), "seed {seed}: {point} has no headroom");
        }
    }
}

#[test]
fn a_fine_voxel_bake_finds_nearly_the_same_ground() {
    let (mut missed, mut count) = ([0; 2], 0);
    for seed in seeds(10) {
        let level = pile(&mut Rng::with_seed(seed), 16.0, 20);
        let meshes = [exact_baker(), baker().with_cell(0.04)].map(|baker| baker.bake(&level).unwrap());
        for side in [0, 1] {
            missed[side] += samples(&meshes[side], seed, SAMPLE_COUNT)
                .iter()
                .filter(|&&at| !is_on(&meshes[1 - side], at, 0.2))
                .count();
        }
        count += SAMPLE_COUNT;
    }
    assert!(missed.iter().all(|missed| 100 * missed < count), "{missed:?} of {count}");
}

#[test]
fn tiles_change_no_ground_and_no_polygon_has_too_many_vertices() {
    let pinned = [
        178,  // A floor that lacks headroom is a step over another.
        619,  // A crack that is bridged has a bottom.
        749,  // A bridge begins just where a step gets too high.
        1434, // The side of a bridge rises past the climb.
        2046, // A straight edge is parallel to the chord of its outline.
        4189, // A bridge rises past the agent's height over a floor.
        5723, // The bottom of a gap is joined to the ground beside it.
    ];
    for seed in seeds(60).chain(pinned) {
        let mut random = Rng::with_seed(seed);
        let level = pile(&mut random, 16.0, 30);
        let baker = Baker::new(agent().with_radius(random.choice([0.0, 0.2, 0.5]).unwrap()));
        let baker = baker.with_method(Method::Exact).with_gap(random.choice([0.0, 0.25]).unwrap());
        let (most, tile_size) = (random.usize(3..8), between(&mut random, 1.0..12.0));
        let [whole, tiled] =
            [baker.clone().with_tile_size(0.0).with_max_vertices(most), baker.with_tile_size(tile_size)]
                .map(|baker| baker.bake(&level).unwrap_or_else(|error| panic!("seed {seed}: {error}")));
        tiled.validate().unwrap();
        assert!(whole.polygons().all(|polygon| polygon.edges().count() <= most), "seed {seed}");
        assert!(
            (tiled.area() / whole.area() - 1.0).abs() < 0.002,
            "seed {seed}: {} and {}",
            tiled.area(),
            whole.area()
        );
        let points = samples(&whole, seed, SAMPLE_COUNT);
        let is_lost = |pair: &&[Point]| {
            let [one, other] = [&whole, &tiled].map(|mesh| mesh.path(pair[0], pair[1]).unwrap().is_complete());
            one != other
        };
        assert_eq!(points.chunks(2).filter(is_lost).count(), 0, "seed {seed}");
    }
}

#[test]
fn the_rim_is_at_most_2_mm_too_near_and_12_mm_too_far() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let crates = Crates::new(&mut random);
        let mesh = exact_baker().with_tile_size(between(&mut random, 3.0..30.0)).bake(&crates.level()).unwrap();
        for point in rim_points(&mesh) {
            let excess = crates.room_at(point) - 0.5;
            assert!((-0.002..=0.012).contains(&excess), "seed {seed}: {point} is {excess} beyond the radius");
        }
    }
}

#[test]
fn a_door_of_103_cm_is_open_at_any_angle_and_one_of_99_is_shut() {
    for degrees in (0..90).map(|step| 1.013 * f64::from(step)) {
        let turn = Transform::from_axis_degrees(Point::Y, degrees);
        for (width, expected) in [(1.03, true), (0.99, false)] {
            let parts = [
                floor(-5.0..5.0, -5.0..5.0, 0.0),
                block(-0.1..0.1, 0.0..3.0, -6.0..0.0),
                block(-0.1..0.1, 0.0..3.0, width..6.0),
            ];
            let mesh = exact_baker().bake(&level(parts.map(|part| part.with_transform(turn)))).unwrap();
            let [from, to] = [-3.0, 3.0].map(|x| turn.apply([x, 0.0, 2.0]).to_array());
            assert_eq!(joins(&mesh, from, to), expected, "{width} at {degrees}");
        }
    }
}

#[test]
fn a_gap_is_bridged_up_to_the_width_that_is_given() {
    for (width, gap, rise, expected) in [
        (0.0005, 0.0, 0.0, true),
        (0.02, 0.0, 0.0, false),
        (0.3, 0.3, 0.35, true),
        (0.31, 0.3, 0.0, false),
        (0.2, 0.3, 0.45, false),
    ] {
        let level = level([floor(0.0..5.0, 0.0..4.0, 0.0), floor(5.0 + width..10.0, 0.0..4.0, rise)]);
        let mesh = exact_baker().with_gap(gap).bake(&level).unwrap();
        assert_eq!(joins(&mesh, [2.0, 0.0, 2.0], [8.0, rise, 2.0]), expected, "{width} wide and {rise} high");
    }
}

#[test]
fn no_gap_is_bridged_through_a_wall_of_no_thickness() {
    let wall = Part::from_triangles(&[[5.1, -1.0, -9.0], [5.1, -1.0, 13.0], [5.1, 9.0, 2.0]], &[[0, 1, 2]]);
    let level = level([floor(0.0..5.0, 0.0..4.0, 0.0), floor(5.2..10.0, 0.0..4.0, 0.0), wall]);
    assert!(!joins(&exact_baker().with_gap(0.3).bake(&level).unwrap(), [2.0, 0.0, 2.0], [8.0, 0.0, 2.0]));
}

#[test]
fn stairs_are_climbed_at_their_own_heights_and_a_ladder_is_not() {
    let flight = |tread: f64| {
        let steps =
            (1..8).map(|step| block(4.0 + tread * f64::from(step)..12.0, 0.0..0.35 * f64::from(step), 0.0..4.0));
        exact_baker().bake(&level(steps.chain([floor(0.0..12.0, 0.0..4.0, 0.0)]))).unwrap()
    };
    assert!(joins(&flight(0.25), [2.0, 0.0, 2.0], [10.0, 2.45, 2.0]));
    assert!(is_on(&flight(0.25), Point::new(4.8, 1.05, 2.0), 0.001));
    assert!(!joins(&flight(0.05), [2.0, 0.0, 2.0], [10.0, 2.45, 2.0]));
}

#[test]
fn overlapping_slabs_in_one_plane_make_one_polygon() {
    let slabs = (0..100).map(|cell| {
        let (x, z) = (f64::from(cell % 10), f64::from(cell / 10));
        block(x..(x + 1.7).min(10.0), -1.0..0.0, z..(z + 1.0).min(10.0))
    });
    let mesh = exact_baker().with_tile_size(0.0).bake(&level(slabs)).unwrap();
    assert_eq!(mesh.polygons().count(), 1);
    assert_near(mesh.area(), 81.0, 0.02);
}

#[test]
fn a_spiral_is_climbed_in_any_tiles() {
    let (level, [bottom, top]) = spiral();
    for tile_size in [0.0, 2.0, 16.0] {
        let mesh = exact_baker().with_tile_size(tile_size).bake(&level).unwrap();
        assert!((26.0..28.0).contains(&length(&mesh, bottom, top)), "tiles of {tile_size}");
    }
}

#[test]
fn two_floors_with_a_hairline_crack_between_them_are_not_simplified_into_each_other() {
    let far = [15.750011444091797, 3.937502861022949, 15.750011444091797];
    let corners =
        [far, [2.0, 0.0, 0.0], [1.75, 0.0, 0.0], [1.0, 0.0, 0.0], [3.75, 2.375001907348633, 12.500007629394531]];
    let level = Level::from_triangles(&corners, &[[0, 1, 2], [1, 3, 4]]).unwrap();
    let baker =
        Baker::new(Agent::default().with_radius(0.3).with_climb(0.0).with_slope(42.0)).with_method(Method::Exact);
    baker.with_tile_size(3.0).bake(&level).unwrap().validate().unwrap();
}
