use fastrand::Rng;
use waymesh::{EdgeKind, Edit, Importer, NavMesh, Point, Transform, Volume};

use super::scenes::{Prism, any_mesh, keeps, rectangle, spots, square, storeys};
use super::sequences::random_edit;
use crate::support::{assert_near, between, joins, seeds};

#[test]
fn ground_stays_just_where_the_nearest_wall_is_far_enough() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let mut mesh = any_mesh(random);
        mesh.edit_all((0..3).map(|name| Edit::obstacle(name, Prism::random(random).volume()))).unwrap();
        let added = if random.bool() { between(random, 0.01..1.5) } else { f64::from(random.u8(1..5)) / 4.0 };
        let wider = mesh.for_radius(mesh.radius() + added).unwrap();
        wider.validate().unwrap();
        let is_open = mesh.polygons().any(|polygon| polygon.edges().any(|edge| edge.kind == EdgeKind::Frontier));
        for spot in spots(&mesh, seed, 1500) {
            let room = mesh.nearest_wall(spot, f64::INFINITY).unwrap().unwrap().distance;
            match keeps(&wider, spot.point()) {
                true => assert!(room > added - 0.004 || is_open, "{seed}: {} has {room} of {added}", spot.point()),
                false => assert!(room < 1.022 * added + 0.002, "{seed}: {} has {room} of {added}", spot.point()),
            }
        }
    }
}

#[test]
fn following_a_parent_gives_what_starting_again_does() {
    for seed in seeds(10) {
        let random = &mut Rng::with_seed(seed);
        let (mut mesh, radius) = (storeys(random), between(random, 0.5..1.5));
        let mut wider = mesh.for_radius(radius).unwrap();
        for round in 0..12 {
            mesh.edit(random_edit(&mesh, random)).unwrap();
            let tiles: Vec<_> = mesh.loaded_tiles().skip(random.usize(..60)).take(1).collect();
            mesh.unload_tiles(tiles).unwrap();
            wider.follow(&mesh).unwrap();
            wider.validate().unwrap();
            assert!(wider.to_bytes() == mesh.for_radius(radius).unwrap().to_bytes(), "{seed}, {round}");
        }
    }
}

#[test]
fn a_gap_admits_only_agents_that_fit() {
    let mut mesh = square();
    let wall = |z| Volume::column(rectangle([9.0, 11.0], z, 0.0));
    mesh.edit_all([Edit::obstacle(1, wall([-1.0, 9.7])), Edit::obstacle(2, wall([10.3, 21.0]))]).unwrap();
    let fits = |radius| joins(&mesh.for_radius(radius).unwrap(), [5.0, 0.0, 10.0], [15.0, 0.0, 10.0]);
    assert_eq!([0.0, 0.299, 0.301].map(fits), [true, true, false]);
}

#[test]
fn the_side_of_a_ramp_takes_nothing_from_the_floor_under_it() {
    let (landing, under) = (rectangle([0.0, 4.0], [0.0, 12.0], 0.0), rectangle([-20.0, 20.0], [12.0, 30.0], 0.0));
    let ramp = [[4.0, 0.0, 0.0], [30.0, 9.0, 20.0], [30.0, 9.0, 26.0], [4.0, 0.0, 6.0]];
    let mesh =
        Importer::new().polygons(&[landing, under, ramp].concat(), &[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]);
    let wider = mesh.unwrap().for_radius(1.0).unwrap();
    assert!(joins(&wider, [17.0, 0.0, 13.5], [28.0, 8.3, 21.5]));
    assert!((0..16).all(|x| keeps(&wider, [f64::from(x) + 3.0, 0.0, 14.0].into())));
}

#[test]
fn the_ends_of_a_spiral_take_nothing_from_its_other_turns() {
    for (sides, core, radius) in [(12, 0.05, 2.5), (60, 0.5, 1.0), (60, 3.0, 1.0), (60, 3.0, 2.5)] {
        let at = |side: u32, far: f64| {
            let turns = f64::from(side) / f64::from(sides);
            Transform::from_axis_degrees(Point::Y, -360.0 * turns).apply([far, 3.8 * turns, 0.0])
        };
        let vertices: Vec<_> = (0..=3 * sides).flat_map(|side| [at(side, core), at(side, 9.0)]).collect();
        let pair = |first: u32| [[first, first + 1, first + 3], [first, first + 3, first + 2]];
        let triangles: Vec<_> = (0..3 * sides).flat_map(|side| pair(2 * side)).collect();
        let wider = Importer::new().polygons(&vertices, &triangles).unwrap().for_radius(radius).unwrap();
        assert_eq!(wider.island_count(), 1, "{sides}, {core}, {radius}");
        assert!((sides / 2..5 * sides / 2).all(|side| keeps(&wider, at(side, 5.8))), "{sides}, {core}, {radius}");
    }
}

#[test]
fn a_wider_mesh_grows_its_own_obstacles_and_is_saved_with_its_radius() {
    let mut wider = NavMesh::from_bytes(&square().for_radius(1.0).unwrap().to_bytes()).unwrap();
    assert_eq!((wider.radius(), wider.area()), (1.0, 324.0));
    wider.edit(Edit::obstacle(1, Volume::column(rectangle([9.0, 11.0], [-1.0, 21.0], 0.0)))).unwrap();
    assert_near(wider.area(), 14.0 * 18.0, 1e-6);
}

#[test]
fn an_agent_wider_than_the_level_gets_an_empty_mesh() {
    let baked = storeys(&mut Rng::with_seed(3));
    for (mesh, radius) in [square(), baked].iter().flat_map(|mesh| [10.5, 25.0, 1e6, 1e30].map(|radius| (mesh, radius)))
    {
        assert_eq!(mesh.for_radius(radius).unwrap().polygon_count(), 0, "{radius}");
    }
}
