//! Small scenes that each show one rule of what an agent can do. Every method must keep them.

use waymesh::{Baker, Level, Method, Part, Partition, Point, Transform};

use crate::support::*;

fn inside_out(part: Part) -> Part {
    of_triangles(level([part]).triangles().map(|[a, b, c]| [c, b, a]))
}

fn with_each_method(check: impl Fn(&dyn Fn() -> Baker)) {
    // Tiles that are so small never go to the exact bake.
    check(&|| default_baker().with_tile_size(16.0));
    check(&default_baker);
    check(&baker);
    check(&exact_baker);
}

#[test]
fn a_closed_box_is_solid_unless_the_bake_is_hollow() {
    with_each_method(|baker| {
        let middle = [10.0, 0.0, 10.0];
        assert_near(distance_to_mesh(&baker().bake(&yard()).unwrap(), middle), 3.0, 1e-3);
        assert_near(distance_to_mesh(&baker().with_hollow(true).bake(&yard()).unwrap(), middle), 0.0, 1e-3);
    });
}

#[test]
fn a_room_in_a_building_stays_and_a_crate_in_it_is_filled() {
    with_each_method(|baker| {
        let building = [block(-1.0..21.0, -1.0..7.0, -1.0..21.0), inside_out(block(0.0..20.0, 0.0..6.0, 0.0..20.0))];
        let mesh = baker().bake(&level(building.into_iter().chain([block(6.0..14.0, -0.5..3.0, 6.0..14.0)]))).unwrap();
        assert_near(distance_to_mesh(&mesh, [2.0, 0.0, 2.0]), 0.0, 1e-3);
        assert_near(distance_to_mesh(&mesh, [10.0, 0.0, 10.0]), 3.0, 1e-3);
    });
}

#[test]
fn the_ground_under_a_shell_that_faces_inward_stays() {
    with_each_method(|baker| {
        for copies in [1, 2] {
            let lamp = welded(vec![inside_out(block(9.0..11.0, 3.0..4.0, 9.0..11.0)); copies]);
            let mesh = baker().bake(&level([block(0.0..20.0, -1.0..0.0, 0.0..20.0), lamp])).unwrap();
            assert_near(distance_to_mesh(&mesh, [10.0, 0.0, 10.0]), 0.0, 1e-3);
        }
    });
}

#[test]
fn a_crate_that_shares_edges_with_a_sealed_room_is_filled() {
    with_each_method(|baker| {
        let room =
            welded(vec![inside_out(block(0.0..20.0, 0.0..6.0, 0.0..20.0)), block(0.0..8.0, 0.0..3.0, 0.0..20.0)]);
        assert_near(distance_to_mesh(&baker().bake(&level([room])).unwrap(), [4.0, 0.0, 10.0]), 3.0, 1e-3);
    });
}

#[test]
fn a_pillar_through_the_ceiling_of_a_sealed_room_is_filled() {
    with_each_method(|baker| {
        let (room, pillar) =
            (inside_out(block(0.0..20.0, 0.0..6.0, 0.0..20.0)), block(6.0..14.0, -1.0..7.0, 6.0..14.0));
        let mesh = baker().bake(&level([room, pillar])).unwrap();
        assert!((4.45..4.8).contains(&distance_to_mesh(&mesh, [10.0, 0.0, 10.0])));
    });
}

#[test]
fn a_step_is_climbed_just_when_it_is_within_the_climb() {
    with_each_method(|baker| {
        for lift in [0.0, 0.013, -7.77] {
            for (step, expected) in [(0.4, true), (0.405, false)] {
                let level = level([floor(0.0..10.0, 0.0..4.0, lift), block(5.0..10.0, lift..lift + step, 0.0..4.0)]);
                assert_eq!(joins(&baker().bake(&level).unwrap(), [2.0, lift, 2.0], [8.0, lift + step, 2.0]), expected);
            }
        }
    });
}

#[test]
fn a_steep_bank_is_no_way_to_climb_twice_as_high() {
    with_each_method(|baker| {
        for shift in [0.0, 0.03, 0.06] {
            let bank = ramp(5.0 + shift..5.15 + shift, 0.0..4.0, [0.0, 0.7]);
            let level = level([floor(0.0..10.0, 0.0..4.0, 0.0), bank, floor(5.15 + shift..10.0, 0.0..4.0, 0.7)]);
            assert!(!joins(&baker().bake(&level).unwrap(), [2.0, 0.0, 2.0], [8.0, 0.7, 2.0]));
        }
    });
}

#[test]
fn a_lintel_blocks_just_when_it_is_lower_than_the_agent() {
    with_each_method(|baker| {
        for (room, expected) in [(2.0, true), (1.995, false)] {
            let level = level([floor(0.0..10.0, 0.0..4.0, 0.0), block(4.9..5.1, room..3.0, -1.0..5.0)]);
            assert_eq!(joins(&baker().bake(&level).unwrap(), [2.0, 0.0, 2.0], [8.0, 0.0, 2.0]), expected);
        }
    });
}

#[test]
fn a_slope_is_walked_up_to_the_limit_even_with_no_climb() {
    for method in [Method::Hybrid, Method::Voxel, Method::Exact] {
        for (rise, climb, expected) in [(5.0, 0.4, true), (5.000_1, 0.0, true), (5.1, 0.4, false)] {
            let parts = [
                floor(0.0..5.0, 0.0..4.0, 0.0),
                ramp(5.0..10.0, 0.0..4.0, [0.0, rise]),
                floor(10.0..15.0, 0.0..4.0, rise),
            ];
            let mesh = Baker::new(agent().with_climb(climb)).with_method(method).bake(&level(parts)).unwrap();
            assert_eq!(joins(&mesh, [2.0, 0.0, 2.0], [13.0, rise, 2.0]), expected, "rise {rise}");
        }
    }
}

#[test]
fn the_agent_keeps_its_radius_from_the_inner_corner_of_a_drop() {
    with_each_method(|baker| {
        for shift in [0.01, 0.05, 0.09] {
            let corner = 5.0 + shift;
            let mesh =
                baker().bake(&level([floor(0.0..10.0, 0.0..corner, 0.0), floor(0.0..corner, 0.0..10.0, 0.0)])).unwrap();
            assert!((0.45..0.8).contains(&distance_to_mesh(&mesh, [corner, 0.0, corner])));
        }
    });
}

#[test]
fn every_partition_climbs_a_spiral_in_any_tiles() {
    let (level, [bottom, top]) = spiral();
    for partition in [Partition::Layers, Partition::Watershed, Partition::Monotone] {
        for tile_size in [0.0, 2.0, 16.0] {
            let mesh = baker().with_partition(partition).with_tile_size(tile_size).bake(&level).unwrap();
            assert!((26.0..32.2).contains(&length(&mesh, bottom, top)), "{partition:?}, tiles of {tile_size}");
        }
    }
}

#[test]
fn area_ids_reach_the_polygons_and_bend_no_path() {
    with_each_method(|baker| {
        let mut level = level([floor(0.0..20.0, 0.0..20.0, 0.0), floor(6.0..14.0, 6.0..14.0, 0.0).with_name("mud")]);
        level.set_area("mud", 7).unwrap();
        let mesh = baker().bake(&level).unwrap();
        let mud: f64 = mesh.polygons().filter(|polygon| polygon.area_id() == 7).map(|polygon| polygon.area()).sum();
        assert_near(mud, 64.0, 3.5);
        assert_eq!(mesh.path([1.0, 0.0, 8.0], [19.0, 0.0, 11.0]).unwrap().corners().len(), 2);
    });
}

#[test]
fn a_part_that_blocks_is_never_stepped_on() {
    with_each_method(|baker| {
        for height in [0.0, 0.2] {
            let pond = floor(6.0..14.0, 6.0..14.0, height).blocking();
            let mesh = baker().bake(&level([floor(0.0..20.0, 0.0..20.0, 0.0), pond])).unwrap();
            assert!((4.45..4.8).contains(&distance_to_mesh(&mesh, [10.0, 0.0, 10.0])));
        }
    });
}

#[test]
fn unit_place_and_up_direction_change_no_length() {
    for method in [Method::Hybrid, Method::Voxel, Method::Exact] {
        let turned = |degrees| Transform::from_axis_degrees([1.0, 0.0, 0.3], degrees);
        let cases = [(1.0, 0.0, 0.0), (0.01, 0.0, 0.0), (100.0, 0.0, 90.0), (1.0, 5.4e6, 0.0), (1.0, -5.4e6, 37.0)];
        for (unit, offset, degrees) in cases {
            let transform =
                Transform::from_scale([unit; 3]).then(turned(degrees)).then(Transform::from_translation([offset; 3]));
            let corners: Vec<_> = yard().triangles().flatten().map(|corner| transform.apply(corner)).collect();
            let triangles: Vec<_> =
                (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
            let agent = agent().with_radius(0.5 * unit).with_height(2.0 * unit).with_climb(0.4 * unit);
            let baker = Baker::new(agent).with_method(method).with_up(turned(degrees).apply(Point::Y));
            let mesh = baker.bake(&Level::from_triangles(&corners, &triangles).unwrap()).unwrap();
            let found = length(&mesh, transform.apply([2.0, 0.0, 10.0]), transform.apply([18.0, 0.0, 10.0])) / unit;
            assert!((20.0..21.2).contains(&found), "{found} for {unit}, {offset}, {degrees}");
        }
    }
}

#[test]
fn empty_space_costs_no_tiles_and_height_has_no_cap() {
    with_each_method(|baker| {
        let parts = [
            floor(1.0..9.0, 1.0..9.0, 0.0),
            floor(1.0..9.0, 1.0..9.0, 4000.0),
            floor(-6e4..-5.999e4, 1.0..9.0, -2000.0),
        ];
        let sky = inside_out(ramp(-6e4..6e4, -6e4..6e4, [5000.0; 2]));
        let mesh = baker().bake(&level(parts.into_iter().chain([sky]))).unwrap();
        assert!(mesh.tile_count() <= 3 && mesh.island_count() == 3);
        assert_near(distance_to_mesh(&mesh, [5.0, 4000.0, 5.0]), 0.0, 1e-3);
    });
}
