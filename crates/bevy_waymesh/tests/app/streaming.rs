//! Tiles come and go round the anchors.

use bevy_app::App;
use bevy_asset::AssetServer;
use bevy_math::Vec3;
use bevy_waymesh::waymesh::{Level, NavMesh, Part, TileKey};
use bevy_waymesh::*;

use crate::support::*;

const FAR: Vec3 = Vec3::new(50.0, 0.0, 0.0);

/// With a floor from x = -5 to 55.
fn road() -> App {
    let mut app = app();
    app.block(Vec3::new(25.0, -0.5, 0.0), Vec3::new(60.0, 1.0, 7.0));
    app
}

/// The same floor, whole and with every tile unloaded.
fn shipped_road() -> [NavMesh; 2] {
    let mut level = Level::new();
    level.add(Part::cuboid([-5.0, -1.0, -3.5], [55.0, 0.0, 3.5])).unwrap();
    let whole = baker().bake(&level).unwrap();
    let mut bare = whole.clone();
    bare.unload_tiles(whole.loaded_tiles()).unwrap();
    [whole, bare]
}

fn has_ground(navigation: &Navigation, point: Vec3) -> bool {
    navigation.mesh().contains(point.to_array(), 0.1).unwrap()
}

#[test]
fn an_anchor_walks_over_ground_that_comes_and_goes_and_was_changed_meanwhile() {
    let mut app = road();
    app.insert_resource(NavStreaming::new(6.0));
    let agent = app.spawn((NavAgent::default(), NavAnchor));
    app.settle();
    assert!(has_ground(app.navigation(), Vec3::ZERO) && !has_ground(app.navigation(), FAR));

    let (pillar, barrel) = (Vec3::X * 46.0, FAR + Vec3::Z * 2.0);
    let change = |app: &mut App| {
        app.block(pillar, Vec3::new(0.5, 4.0, 0.5));
        app.spawn((NavObstacle(NavShape::Cuboid(Vec3::ONE)), at(barrel)));
    };
    change(&mut app);
    app.settle();
    app.insert(agent, NavDestination::Point(FAR));
    app.await_arrival(agent);
    assert_eq!(
        [FAR, pillar, barrel, Vec3::ZERO].map(|at| has_ground(app.navigation(), at)),
        [true, false, false, false]
    );

    app.world_mut().remove_resource::<NavStreaming>();
    let mut fresh = road();
    change(&mut fresh);
    assert_eq!(app.settle().triangles(), fresh.settle().triangles());
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn tiles_come_from_files_and_a_bad_one_is_reported_once_and_holds_up_no_other() {
    let (folder, [whole, bare]) = (tempfile::tempdir().unwrap(), shipped_road());
    let name = |key: TileKey| format!("{}_{}.tile", key.east, key.north);
    let write = |key, bytes: &[u8]| std::fs::write(folder.path().join(name(key)), bytes).unwrap();
    whole.loaded_tiles().for_each(|key| write(key, &whole.tile_bytes(key).unwrap()));
    let [damaged, missing, swapped] = [18.0, 26.0, 34.0].map(|x| whole.tile_at([x, 0.0, 2.0]).unwrap());
    write(damaged, b"not a tile");
    std::fs::remove_file(folder.path().join(name(missing))).unwrap();
    write(swapped, &whole.tile_bytes(whole.tile_at([34.0, 0.0, -2.0]).unwrap()).unwrap());

    let mut app = app_with(WaymeshPlugin::default(), folder.path());
    let streaming = NavStreaming::new(3.0).with_files(app.world().resource::<AssetServer>(), name);
    app.insert_resource(MeshSource::Given(bare)).insert_resource(streaming);
    let anchor = app.spawn((NavAnchor, at(FAR)));
    app.until(|app| has_ground(app.navigation(), FAR));
    assert!(app.heard::<NavError>().is_empty() && !has_ground(app.navigation(), Vec3::X * 40.0));

    app.world_mut().resource_mut::<NavStreaming>().radius = 100.0;
    app.until(|app| app.heard::<NavError>().len() == 3 && app.navigation().mesh().unloaded_tiles().len() == 3);
    app.frames(10);
    assert_eq!(app.heard::<NavError>().len(), 3);
    app.world_mut().despawn(anchor);
    assert_eq!(app.settle().polygon_count(), 0);
}

#[test]
fn a_frame_loads_only_so_many_and_a_mesh_without_its_tiles_asks_for_a_store() {
    let (mut app, [whole, bare]) = (app(), shipped_road());
    app.insert_resource(MeshSource::Given(whole)).insert_resource(NavStreaming::new(100.0)).update();
    app.spawn(NavAnchor);
    let counts = [(); 3].map(|()| app.settle().loaded_tiles().count());
    assert_eq!(counts, [4, 8, 12]);

    app.insert_resource(NavStreaming::new(-1.0)).frames(3);
    assert!(matches!(app.heard::<NavError>(), [error] if error.cause.contains("radius")));
    app.insert_resource(MeshSource::Given(bare)).insert_resource(NavStreaming::new(1.0)).update();
    assert!(app.heard::<NavError>()[1].cause.contains("give NavStreaming a store"));
}

#[test]
fn a_group_marches_over_a_link_on_a_surface_that_streams_round_its_members() {
    let (mut app, [whole, bare]) = (yard(), shipped_road());
    let store = move |key| std::future::ready(whole.tile_bytes(key).ok_or("there is no such tile"));
    let world =
        (NavSurface::separate(MeshSource::Given(bare)), SurfaceStreaming(NavStreaming::new(8.0).with_store(store)));
    let there = OnSurface(app.spawn(world));
    app.spawn((NavObstacle(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0))), at(Vec3::X * 6.0), there));
    let ditch = NavLink::both_ways(Vec3::X * 3.0).with_edges(Vec3::Z * 4.0, Vec3::Z * 4.0);
    app.spawn((ditch, at(Vec3::X * 4.5), there));
    let group = app.spawn((NavGroup::new(NavFormation::Line), there));
    let member = |row: f32| (NavAgent::default(), NavAnchor, NavHeightOffset(1.0), at(Vec3::new(0.0, 1.0, row)));
    let members = [-1.0, 1.0].map(|row| app.spawn((member(row), InGroup(group), there)));
    app.until(|app| has_ground(app.surface(there.0), Vec3::X * 7.5) && app.navigation().is_ready());

    app.insert(group, NavDestination::Point(FAR));
    app.await_arrival(group);
    assert!(members.iter().all(|&member| app.position(member).distance(FAR + Vec3::Y) < 1.0));
    assert_eq!((app.heard::<ReachedLink>().len(), app.heard::<NavError>()), (2, &[][..]));
    assert!(!has_ground(app.surface(there.0), Vec3::ZERO) && has_ground(app.navigation(), Vec3::X * 6.0));
}
