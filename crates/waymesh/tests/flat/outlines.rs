//! Outlines, holes and a radius.

use std::f64::consts::TAU;

use fastrand::Rng;
use waymesh::{ErrorKind, NavMesh, Point};

use super::oracle::{Ring, assert_agrees, clearance, holds, rectangle, star};
use crate::support::{assert_near, between, seeds};

#[test]
fn points_convert_from_and_to_two_numbers() {
    let point = Point::new(1.5, -2.0, 0.0);
    assert_eq!([Point::from([1.5, -2.0]), [1.5_f32, -2.0].into()], [point; 2]);
    assert_eq!(
        [Point::from(mint::Point2 { x: 1.5, y: -2.0 }), mint::Vector2 { x: 1.5_f32, y: -2.0 }.into()],
        [point; 2]
    );
    assert_eq!(<[f32; 2]>::from(point + Point::Z), [1.5, -2.0]);
    assert_eq!(mint::Point2::<f64>::from(point), mint::Point2 { x: 1.5, y: -2.0 });
}

#[test]
fn a_point_is_on_the_mesh_just_if_the_agent_fits_there() {
    for seed in seeds(40).chain([55]) {
        let random = &mut Rng::with_seed(seed);
        let unit = [1.0, 32.0, 1e-3][random.usize(..3)];
        let shift = [0.0, -20.0, 3e6][random.usize(..3)] * unit;
        let spot = |random: &mut Rng| [(); 2].map(|()| shift + between(random, 0.0..40.0) * unit);
        let stars = |random: &mut Rng, count, size: f64| -> Vec<Ring> {
            let middles = Vec::from_iter((0..count).map(|_| spot(random)));
            middles.into_iter().map(|middle| star(random, middle, size * unit)).collect()
        };
        let hole_count = random.usize(0..60);
        let (outlines, holes) = (stars(random, 8, 16.0), stars(random, hole_count, 2.5));
        let radius = if seed % 5 == 0 { 0.0 } else { between(random, 0.05..1.2) * unit };
        let mesh = NavMesh::from_outlines(&outlines, &holes, radius).unwrap();
        mesh.validate().unwrap();

        let is_ground = |at| outlines.iter().any(|ring| holds(ring, at)) && !holes.iter().any(|ring| holds(ring, at));
        let bare = NavMesh::from_outlines(&outlines, &holes, 0.0).unwrap();
        let weld = (2e-6 * (shift.abs() + 56.0 * unit)).min(2e-5 * 72.0 * unit);
        for at in (0..300).map(|_| spot(random)) {
            assert_eq!(bare.contains(at, 0.0).unwrap(), is_ground(at), "seed {seed}: {at:?}");
            let room =
                if is_ground(at) { bare.nearest_wall(at, f64::INFINITY).unwrap().unwrap().distance } else { 0.0 };
            assert!(room <= clearance(&holes, at) + weld, "seed {seed}: {at:?}");
            assert_agrees(&mesh, at, room, seed);
        }
    }
}

#[test]
fn outlines_that_touch_along_a_slanting_edge_leave_no_crack() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let (sine, cosine) = libm::sincos(between(random, 0.0..TAU));
        let turn = |[x, y]: [f64; 2]| [70.0 + x * cosine - y * sine, x * sine + y * cosine].map(|along| along as f32);
        let door = between(random, 1.0..6.0);
        let rooms = [rectangle([0.0, 0.0], [10.0, 10.0]), rectangle([10.0, door], [20.0, door + 1.0])];
        let mesh =
            NavMesh::from_outlines(rooms.map(|room| Vec::from_iter(room.into_iter().map(turn))), [], 0.5).unwrap();
        let path = mesh.path(turn([5.0, door + 0.5]), turn([19.0, door + 0.5])).unwrap();
        assert!(path.is_complete(), "seed {seed}");
        assert_near(path.length(), 14.0, 1e-3);
    }
}

#[test]
fn three_outlines_whose_edges_cross_in_one_point_leave_no_pinhole() {
    for seed in seeds(20) {
        let start = between(&mut Rng::with_seed(seed), 0.0..TAU);
        let half_square = |third: f64| {
            let (sine, cosine) = libm::sincos(start + third * TAU / 3.0);
            let turn =
                |[x, y]: [f64; 2]| [7.3 + x * cosine - y * sine, x * sine + y * cosine].map(|along| along as f32);
            Vec::from_iter(rectangle([0.0, -4.0], [5.0, 6.0]).into_iter().map(turn))
        };
        let mesh = NavMesh::from_outlines([0.0, 1.0, 2.0].map(half_square), [], 1.0).unwrap();
        assert!(mesh.contains([7.3, 0.0], 0.0).unwrap(), "seed {seed}");
    }
}

#[test]
fn open_ground_is_cut_into_tiles_but_not_without_end() {
    let tiles =
        |radius| NavMesh::from_outlines([rectangle([0.0, 0.0], [1000.0, 1000.0])], [], radius).unwrap().tile_count();
    assert_eq!([0.0, 10.0, 0.4, 1e-4].map(tiles), [1, 1, 256, 256]);
}

#[test]
fn many_squares_become_one_polygon_in_each_tile() {
    let square = |number: u32| {
        let [x, y] = [number % 20, number / 20].map(f64::from);
        rectangle([x, y], [x + 1.0, y + 1.0])
    };
    let mesh = NavMesh::from_outlines((0..400).map(square), [], 1.0).unwrap();
    assert_near(mesh.area(), 18.0 * 18.0, 0.05);
    assert_eq!(mesh.polygon_count(), mesh.tile_count());
}

#[test]
fn a_hole_wins_over_every_outline_and_a_thin_one_still_blocks() {
    let room = rectangle([0.0, 0.0], [1000.0, 10.0]);
    let wall = rectangle([500.0, -1.0], [500.0001, 11.0]);
    for radius in [0.0, 0.5] {
        let mesh = NavMesh::from_outlines([&room, &room], [&wall], radius).unwrap();
        assert_eq!(mesh.island_count(), 2);
    }
}

#[test]
fn an_outline_may_touch_itself_and_one_with_no_area_adds_nothing() {
    let outer = [[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0], [0.0, 0.0]];
    let keyhole = [outer, [[3.0, 3.0], [3.0, 6.0], [6.0, 6.0], [6.0, 3.0], [3.0, 3.0]]].concat();
    let line = vec![[10.0, 0.0], [11.0, 1.0], [12.0, 2.0]];
    assert_eq!(NavMesh::from_outlines([keyhole, line], [], 0.0).unwrap().area(), 72.0);
    assert_eq!(NavMesh::from_outlines(Vec::<Ring>::new(), [], 1.0).unwrap().polygon_count(), 0);
}

#[test]
fn a_refusal_names_the_ring_or_the_radius() {
    let room = rectangle([0.0, 0.0], [9.0, 9.0]);
    let refused = |hole: Ring| NavMesh::from_outlines([&room], [&room, &hole], 0.5).unwrap_err().to_string();
    assert!(refused(vec![[1.0, 1.0], [2.0, 2.0]]).contains("hole 1 has 2 corners"));
    assert!(refused(vec![[1.0, 1.0], [2.0, 2.0], [3.0, 3.0]]).contains("hole 1 has no area"));
    assert!(refused(vec![[1.0, 1.0], [2.0, f64::NAN], [3.0, 1.0]]).contains("hole 1 has a corner at 2,NaN"));
    assert!(refused(vec![[1.0, 1.0], [2.0, 2.0], [2.0, 1.0], [1.0, 2.0]]).contains("hole 1 crosses itself"));
    assert!(refused(rectangle([-f64::MAX; 2], [f64::MAX; 2])).contains("too large"));
    let upright = NavMesh::from_outlines([[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 0.0, 4.0]]], [], 0.5);
    assert!(upright.unwrap_err().to_string().contains("outline 0 has a corner at 0,0,4, but in 2D z must be 0"));
    for radius in [-1.0, f64::NAN, f64::INFINITY, 1e-300, 4.6, 1e29] {
        assert_eq!(NavMesh::from_outlines([&room], [], radius).unwrap_err().kind(), ErrorKind::Setting("radius"));
    }
}
