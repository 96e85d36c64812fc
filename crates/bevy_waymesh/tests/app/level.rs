//! The mesh follows the marked entities.

use std::path::Path;

use bevy_app::Propagate;
use bevy_asset::{Assets, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_math::primitives::Cuboid;
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};
use bevy_waymesh::waymesh::{Level, Part, Transform};
use bevy_waymesh::*;

use crate::support::*;

const WALL: Vec3 = Vec3::new(0.5, 3.0, 12.0);

#[test]
fn a_moved_wall_gives_the_bytes_of_a_fresh_bake_and_a_despawned_one_leaves_no_trace() {
    let mut app = yard();
    let open = app.settle().to_bytes();
    let wall = app.block(Vec3::Y, WALL);
    assert_eq!(app.settle().island_count(), 2);
    for step in 1..=8_u8 {
        app.insert(wall, at(Vec3::new(0.0, 1.0, f32::from(step))));
        app.update();
    }
    let mut fresh = yard();
    fresh.block(Vec3::new(0.0, 1.0, 8.0), WALL);
    assert_eq!(app.settle().to_bytes(), fresh.settle().to_bytes());
    assert_eq!(app.settle().island_count(), 1);
    app.world_mut().despawn(wall);
    assert_eq!(app.settle().to_bytes(), open);
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn a_transform_that_is_written_but_not_changed_bakes_nothing() {
    let mut app = yard();
    let wall = app.block(Vec3::Y, WALL);
    app.settle();
    let changes = app.heard::<MeshChanged>().len();
    app.insert(wall, at(Vec3::Y));
    app.settle();
    assert!(changes > 0 && app.heard::<MeshChanged>().len() == changes);
}

#[test]
fn a_mark_on_a_root_reaches_its_children_with_their_transforms() {
    let mut app = app();
    let (root, floor) =
        (app.spawn((at(Vec3::Y * 5.0), Propagate(NavGeometry::with_area(3)))), app.cuboid(Vec3::splat(4.0)));
    app.spawn((floor, at(Vec3::X * 30.0), ChildOf(root)));
    app.until(|app| app.navigation().is_ready());
    let mesh = app.navigation().mesh();
    let top = mesh.floor_under([30.0, 9.0, 0.0], 9.0).unwrap().unwrap();
    assert!((top.point().y - 7.0).abs() < 0.01 && mesh.polygon(top.polygon()).unwrap().area_id() == 3);
}

#[test]
fn a_mesh_that_comes_late_or_changes_is_baked() {
    let mut app = app();
    let handle = app.world().resource::<Assets<Mesh>>().reserve_handle();
    app.spawn((Mesh3d(handle.clone()), NavGeometry::default()));
    assert_eq!(app.settle().polygon_count(), 0);
    for side in [4.0, 8.0] {
        app.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, Cuboid::new(side, 1.0, side).into()).unwrap();
        let width = app.settle().area().sqrt() as f32;
        assert!((side - 2.0..side - 0.7).contains(&width), "{width}");
    }
}

#[test]
fn strips_are_ground_and_lines_are_an_error_that_names_the_entity() {
    let mut app = app();
    let mut spawn = |topology| {
        let corners = vec![[0.0_f32, 0.0, 0.0], [0.0, 0.0, 6.0], [6.0, 0.0, 0.0], [6.0, 0.0, 6.0]];
        let mesh =
            Mesh::new(topology, RenderAssetUsages::all()).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners);
        let handle = app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh);
        app.spawn((Mesh3d(handle), NavGeometry::default()))
    };
    let [_, lines] = [PrimitiveTopology::TriangleStrip, PrimitiveTopology::LineList].map(&mut spawn);
    assert!(app.settle().area() > 18.0);
    let [error] = app.heard::<NavError>() else { panic!("{:?}", app.heard::<NavError>()) };
    assert!(error.entity == Some(lines) && error.cause.contains("no faces"));
}

#[derive(Component)]
struct Slab(f64);

struct Slabs;

impl GeometrySource for Slabs {
    type Shape = Slab;

    fn parts(&Slab(side): &Slab) -> Vec<Part> {
        vec![Part::cuboid([0.0; 3], [1.0; 3]).with_transform(Transform::from_scale([side, 1.0, side]))]
    }
}

#[test]
fn a_source_of_the_games_own_gives_the_librarys_bytes_and_a_bad_shape_is_left_out() {
    let mut app = app_with(WaymeshPlugin::new(baker()).with_meshes(false), Path::new("assets"));
    app.add_plugins(GeometryPlugin::<Slabs>::default());
    app.block(Vec3::ZERO, Vec3::splat(9.0));
    app.spawn((Slab(6.0), NavGeometry::default(), at(Vec3::X)));
    let bad = app.spawn((Slab(f64::NAN), NavGeometry::default()));
    let mut level = Level::new();
    level.add(Part::cuboid([1.0, 0.0, 0.0], [7.0, 1.0, 6.0])).unwrap();
    assert_eq!(app.settle().to_bytes(), baker().bake(&level).unwrap().to_bytes());
    assert_eq!(app.heard::<NavError>().iter().map(|error| error.entity).collect::<Vec<_>>(), [Some(bad)]);
}
