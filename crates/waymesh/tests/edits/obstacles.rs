use fastrand::Rng;
use waymesh::{Edit, ErrorKind, Importer, PathStatus, Point, SampleRegion, Transform, Volume};

use super::scenes::{Prism, any_mesh, hills, keeps, rectangle, spots, square};
use crate::support::{assert_near, baker, floor, joins, length, level, seeds, spiral};

#[test]
fn a_hole_is_just_where_the_agent_would_touch_the_shape() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let (first, prisms) = (any_mesh(random), [(); 6].map(|()| Prism::random(random)));
        let mut mesh = first.clone();
        mesh.edit_all((0..).zip(&prisms).map(|(name, prism)| Edit::obstacle(name, prism.volume()))).unwrap();
        mesh.validate().unwrap();
        let (radius, height) = (mesh.radius(), mesh.agent().map_or(0.0, |agent| agent.height()));
        for point in spots(&first, seed, 1500).iter().map(|spot| spot.point()) {
            let touches = |prism: &Prism, reach: f64, margin: f64| {
                let [bottom, top] = prism.heights;
                prism.distance(point) < reach && (bottom - height - margin..top + margin).contains(&point.y)
            };
            match keeps(&mesh, point) {
                true => assert!(!prisms.iter().any(|prism| touches(prism, radius - 0.004, -0.03)), "{seed}: {point}"),
                false => {
                    assert!(prisms.iter().any(|prism| touches(prism, 1.022 * radius + 0.001, 0.03)), "{seed}: {point}");
                }
            }
        }
        assert!(spots(&mesh, seed, 300).iter().all(|spot| keeps(&first, spot.point())), "{seed}: ground has moved");
    }
}

#[test]
fn paths_round_holes_lie_on_the_first_surface() {
    // The last two have a leg that runs along a portal, past several bends of the ground.
    for seed in seeds(10).chain([125, 256]) {
        let random = &mut Rng::with_seed(seed);
        let first = hills(random);
        let mut mesh = first.clone();
        mesh.edit_all((0..8).map(|name| Edit::obstacle(name, Prism::random(random).volume()))).unwrap();
        for ends in spots(&mesh, seed, 60).chunks(2) {
            for leg in mesh.path(ends[0], ends[1]).unwrap().points().windows(2) {
                assert!(keeps(&first, (leg[0] + leg[1]) * 0.5), "{seed}: {leg:?}");
            }
        }
    }
}

#[test]
fn boxes_and_cylinders_take_their_own_area() {
    let mut mesh = square();
    mesh.edit(Edit::obstacle("box", Volume::cuboid([2.0, -1.0, 2.0], [8.0, 1.0, 3.0]).turned(30.0))).unwrap();
    assert_near(mesh.area(), 394.0, 1e-5);
    // Counter-clockwise from above, +x turns toward -z.
    assert!(!keeps(&mesh, Point::new(7.0, 0.0, 1.4)) && keeps(&mesh, Point::new(7.0, 0.0, 3.6)));
    mesh.edit(Edit::obstacle("box", Volume::cylinder([10.0, 0.0, 10.0], 2.0, 1.0))).unwrap();
    assert_near(400.0 - mesh.area(), 4.0 * std::f64::consts::PI * 1.002, 0.025);
}

#[test]
fn a_moved_obstacle_is_as_if_it_had_been_added_there() {
    let (mut moved, mut placed) = (square(), square());
    moved.edit(Edit::obstacle(1, Volume::cylinder([4.0, 0.0, 4.0], 1.0, 1.0))).unwrap();
    moved.edit(Edit::shift(1, [3.0, 0.0, 0.5])).unwrap();
    placed.edit(Edit::obstacle(1, Volume::cylinder([7.0, 0.0, 4.5], 1.0, 1.0))).unwrap();
    assert_eq!((moved.to_bytes(), moved.triangles()), (placed.to_bytes(), placed.triangles()));
}

#[test]
fn an_obstacle_blocks_its_own_storey_and_a_column_blocks_all() {
    let floors = level([floor(0.0..20.0, 0.0..6.0, 0.0), floor(0.0..20.0, 0.0..6.0, 4.0)]);
    let mut mesh = baker().bake(&floors).unwrap();
    let is_open = |mesh: &_| [0.0, 4.0].map(|y| joins(mesh, [2.0, y, 3.0], [18.0, y, 3.0]));
    let wall = |y| rectangle([9.0, 11.0], [-1.0, 7.0], y);
    let cases = [
        (Volume::prism(wall(4.0), 1.0), [true, false]),
        (Volume::prism(wall(0.0), 4.0), [false, true]),
        (Volume::prism(wall(1.9), 0.5), [false, true]),
        (Volume::prism(wall(2.1), 0.5), [true, true]),
        (Volume::column(wall(50.0)), [false, false]),
    ];
    for (volume, expected) in cases {
        mesh.edit(Edit::obstacle("wall", volume.clone())).unwrap();
        assert_eq!(is_open(&mesh), expected, "{volume:?}");
    }
}

#[test]
fn an_obstacle_on_a_spiral_leaves_the_other_turns_alone() {
    let (spiral, [bottom, top]) = spiral();
    let mut mesh = baker().with_tile_size(0.0).bake(&spiral).unwrap();
    let at = |degrees: f64| Transform::from_axis_degrees(Point::Y, degrees).apply([2.0, degrees / 120.0, 0.0]);
    mesh.edit(Edit::obstacle("crate", Volume::cylinder(at(540.0), 0.6, 0.5))).unwrap();
    assert_eq!(mesh.path(bottom, top).unwrap().status(), PathStatus::Unreachable);
    assert!(mesh.path(bottom, at(400.0)).unwrap().is_complete() && mesh.path(at(680.0), top).unwrap().is_complete());
}

#[test]
fn a_wholly_carved_mesh_is_valid_and_comes_back() {
    let first = baker().with_tile_size(4.0).bake(&level([floor(-10.0..10.0, -10.0..10.0, 0.0)])).unwrap();
    for size in [11.0, 1e9, 1e17] {
        let mut mesh = first.clone();
        mesh.edit(Edit::obstacle("all", Volume::cuboid([-size; 3], [size; 3]).turned(1.0))).unwrap();
        mesh.validate().unwrap();
        assert_eq!((mesh.polygon_count(), mesh.island_count(), mesh.tile_count(), mesh.bounds()), (0, 0, 0, None));
        assert_eq!(mesh.path([0.0; 3], [1.0; 3]).unwrap().status(), PathStatus::OffMesh);
        assert!(mesh.sampler(SampleRegion::default(), 0).unwrap().is_empty());
        let mut opened = waymesh::NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        opened.edit(Edit::clear()).unwrap();
        assert_eq!((opened.to_bytes(), opened.triangles()), (first.to_bytes(), first.triangles()));
    }
}

#[test]
fn an_edit_ends_handles_but_keeps_the_index_and_leaves_snapshots_alone() {
    let snapshot = square().with_index();
    let (mut mesh, spot) = (snapshot.clone(), snapshot.nearest([1.0, 0.0, 10.0]).unwrap().unwrap());
    mesh.edit(Edit::obstacle("wall", Volume::column(rectangle([6.0, 14.0], [6.0, 14.0], 0.0)))).unwrap();
    assert!(mesh.index_size() > snapshot.index_size());
    assert_eq!(mesh.path(spot, spot).unwrap_err().kind(), ErrorKind::StaleHandle);
    let across = |mesh: &_| length(mesh, [2.0, 0.0, 10.0], [18.0, 0.0, 10.0]);
    assert_near(across(&snapshot), 16.0, 1e-6);
    let opened = waymesh::NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
    [&mesh, &opened].into_iter().for_each(|mesh| assert_near(across(mesh), 8.0 + 8.0 * 2_f64.sqrt(), 1e-6));
    mesh.edit(Edit::remove("wall")).unwrap();
    assert!(mesh.path(spot, spot).unwrap().is_complete());
}

#[test]
fn obstacles_work_with_any_up_and_far_from_the_origin() {
    let far = Point::new(5e6, -3e6, 100.0);
    let corners = [[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, 20.0, 0.0], [0.0, 20.0, 0.0]].map(|at| far + at.into());
    let mut mesh = Importer::new().with_up(Point::Z).polygons(&corners, &[[0, 1, 2, 3]]).unwrap();
    mesh.edit(Edit::obstacle(1, Volume::cuboid(far + [6.0, 6.0, 0.0].into(), far + [14.0, 14.0, 1.0].into()))).unwrap();
    assert_near(mesh.area(), 400.0 - 64.0, 1e-5);
}
