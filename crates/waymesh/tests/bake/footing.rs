//! What a foot gets over, and what it does not. Every method must agree.

use fastrand::Rng;
use waymesh::{Baker, Part, Point, Transform};

use crate::support::*;

/// Whether each method finds a way from x = 2 on the ground to x = 10 at a height, at each of some angles.
#[track_caller]
fn assert_climbed(bakers: &[Baker], parts: &[Part], height: f64, expected: bool) {
    for (method, baker) in bakers.iter().enumerate() {
        for degrees in [0.0, 17.0, 45.0] {
            let turn = Transform::from_axis_degrees(Point::Y, degrees);
            let mesh = baker.bake(&level([welded(parts.iter().cloned()).with_transform(turn)])).unwrap();
            let [from, to] = [[2.0, 0.0, 2.0], [10.0, height, 2.0]].map(|end| turn.apply(end).to_array());
            assert_eq!(joins(&mesh, from, to), expected, "method {method} at {degrees} degrees, to {height}");
        }
    }
}

/// Steps of one rise and tread from x = 4 on, and the ground before them.
fn flight(count: u8, rise: f64, tread: f64) -> Vec<Part> {
    let step = |step: u8| block(4.0 + tread * f64::from(step)..12.0, 0.0..rise * f64::from(step + 1), 0.0..4.0);
    (0..count).map(step).chain([floor(0.0..12.0, 0.0..4.0, 0.0)]).collect()
}

#[test]
fn a_kerb_lower_than_the_climb_is_stepped_up_however_it_slants() {
    for run in [0.01, 0.08, 0.15, 0.25, 0.34] {
        let kerb = ramp(5.0..5.0 + run, 0.0..4.0, [0.0, 0.35]);
        let parts = [floor(0.0..5.0, 0.0..4.0, 0.0), kerb, floor(5.0 + run..12.0, 0.0..4.0, 0.35)];
        assert_climbed(&bakers(), &parts, 0.35, true);
    }
}

#[test]
fn low_leaves_that_lie_over_each_other_take_no_ground() {
    let mut random = Rng::with_seed(0);
    let leaves = (0..1500).map(|_| {
        let foot = Point::new(between(&mut random, 0.3..5.7), 0.0, between(&mut random, 0.3..5.7));
        [(); 3].map(|()| foot + Point::from([-0.2..0.2, 0.0..0.35, -0.2..0.2].map(|range| between(&mut random, range))))
    });
    let lawn = level([floor(0.0..6.0, 0.0..6.0, 0.0), of_triangles(leaves)]);
    for (method, baker) in bakers().into_iter().enumerate() {
        let area = baker.bake(&lawn).unwrap().area();
        assert!((21.0..25.5).contains(&area), "method {method}: {area}");
    }
}

#[test]
fn stairs_of_55_degrees_are_climbed_and_ledges_of_68_are_not() {
    for rise in [0.15, 0.3, 0.38] {
        assert_climbed(&bakers(), &flight(14, rise, rise / 1.428), 14.0 * rise, true);
        assert_climbed(&bakers(), &flight(14, rise, rise / 2.5), 14.0 * rise, false);
    }
}

#[test]
fn a_moulding_is_no_way_up_a_plinth() {
    assert_climbed(&bakers(), &flight(2, 0.35, 0.03), 0.7, false);
}

#[test]
fn a_ramp_of_loose_planks_with_a_lip_at_its_top_is_walked() {
    let plank = |number: u8| {
        let along = 0.4 * f64::from(number);
        ramp(4.0 + along..4.34 + along, 0.0..4.0, [0.4 * along, 0.4 * (along + 0.34)])
    };
    let ends = [floor(0.0..4.0, 0.0..4.0, 0.0), floor(8.0..12.0, 0.0..4.0, 1.8)];
    assert_climbed(&bakers(), &Vec::from_iter((0..10).map(plank).chain(ends)), 1.8, true);
}

#[test]
fn planks_that_lean_on_a_deck_are_walked_over_their_slanting_ends() {
    let lean = Transform::from_axis_degrees(Point::Z, 22.0).then(Transform::from_translation([8.05, 1.58, 0.0]));
    for crack in [0.02, 0.06] {
        let plank = |z: f64| block(-5.0..0.0, 0.0..0.2, z..z + 0.4 - crack).with_transform(lean);
        let ends = [floor(0.0..12.0, 0.0..4.0, 0.0), block(8.0..12.0, 1.2..1.6, 0.0..4.0)];
        let parts = Vec::from_iter((0..6).map(|number| plank(0.8 + 0.4 * f64::from(number))).chain(ends));
        assert_climbed(&bakers(), &parts, 1.6, true);
    }
}

#[test]
fn a_crack_that_ends_in_the_middle_of_a_floor_leaves_no_hole() {
    for seed in seeds(20) {
        let mut random = Rng::with_seed(seed);
        let (crack, degrees) = (between(&mut random, 0.01..0.07), between(&mut random, 0.0..90.0));
        let strips = [
            floor(0.0..8.0, 0.0..4.0, 0.0),
            floor(0.0..4.0, 4.0..4.0 + crack, 0.0),
            floor(0.0..8.0, 4.0 + crack..8.0, 0.0),
        ];
        let level = level([welded(strips).with_transform(Transform::from_axis_degrees(Point::Y, degrees))]);
        for (method, baker) in bakers().into_iter().enumerate() {
            let end = Transform::from_axis_degrees(Point::Y, degrees).apply([4.0, 0.0, 4.0]);
            assert!(is_on(&baker.bake(&level).unwrap(), end, 0.01), "seed {seed}, method {method}");
        }
    }
}

#[test]
fn a_gap_that_is_given_is_bridged_and_a_much_wider_one_is_not() {
    for (width, expected) in [(0.45, true), (0.9, false)] {
        let parts = [floor(0.0..5.0, 0.0..4.0, 0.0), floor(5.0 + width..12.0, 0.0..4.0, 0.2)];
        assert_climbed(&bakers().map(|baker| baker.with_gap(0.5)), &parts, 0.2, expected);
    }
}

#[test]
fn each_storey_of_a_tower_is_the_same() {
    let storey = |number: u8| {
        let y = 3.0 * f64::from(number);
        [block(0.0..8.0, y - 0.3..y, 0.0..8.0), block(3.0..4.0, y..y + 2.7, 3.0..5.0)]
    };
    for baker in bakers() {
        let area = |count: u8| {
            let mesh = baker.bake(&level((0..count).flat_map(storey))).unwrap();
            assert_eq!(mesh.island_count(), usize::from(count));
            mesh.area()
        };
        assert_near(area(60) / area(1), 60.0, 0.6);
    }
}

#[test]
fn a_rough_floor_is_walked_all_over() {
    let mut random = Rng::with_seed(0);
    let heights: Vec<_> = (0..81 * 81).map(|_| between(&mut random, 0.0..0.15)).collect();
    let cobbles = level([Part::heightmap(&heights, 81, [0.1; 2])]);
    for (method, baker) in bakers().into_iter().enumerate() {
        let mesh = baker.bake(&cobbles).unwrap();
        assert!(mesh.island_count() == 1 && (42.0..49.5).contains(&mesh.area()), "method {method}: {}", mesh.area());
    }
}
