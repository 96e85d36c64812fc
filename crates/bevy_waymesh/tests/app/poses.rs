//! Where an agent's origin is, and who turns it.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use bevy_waymesh::waymesh::NavMesh;
use bevy_waymesh::*;

use crate::support::*;

#[test]
fn an_offset_lifts_the_origin_and_leaves_the_feet_on_their_storey() {
    let mut app = yard();
    app.block(Vec3::Y * 2.4, Vec3::new(20.0, 0.2, 10.0));
    let player = app.spawn((NavBody { radius: 0.4, height: 1.8 }, NavHeightOffset(2.6), at(EAST + Vec3::Y * 2.6)));
    let drone = app.spawn((NavAgent::default(), NavHeightOffset(2.6), at(WEST + Vec3::Y * 2.6)));
    app.insert(drone, NavDestination::Follow(player));
    app.await_arrival(drone);
    assert!((app.position(drone).y - 2.6).abs() < 0.01 && app.position(drone).x > 6.5);

    app.insert(drone, at(Vec3::Y * 2.6));
    app.frames(2);
    app.insert(drone, NavHeightOffset(1.0));
    app.frames(2);
    assert!(app.position(drone).distance(Vec3::Y) < 0.5, "{}", app.position(drone));
}

#[test]
fn the_plugin_turns_an_entity_by_the_chosen_axes_or_leaves_that_to_the_game() {
    let mut app = yard();
    let tilted = Quat::from_rotation_x(0.3);
    let mut walker = |turning, row: f32, is_external| {
        let settings = NavSettings { external_position: Some(is_external), ..Default::default() };
        let place = at(Vec3::Z * row).with_rotation(tilted);
        app.spawn((NavAgent::default(), settings, turning, place, NavDestination::Point(EAST + Vec3::Z * row)))
    };
    let [model, left, owned] = [
        walker(NavTurning::MODEL, -3.0, false),
        walker(NavTurning::Game, 0.0, false),
        walker(NavTurning::FORWARD, 3.0, true),
    ];
    app.await_arrival(left);
    let rotation = |entity| app.world().get::<Transform>(entity).unwrap().rotation;
    assert!((rotation(model) * Vec3::Z).x > 0.99 && (rotation(model) * Vec3::Y).y > 0.99);
    assert!(rotation(left) == tilted && app.state(left).facing.x > 0.99);
    assert!((rotation(owned) * Vec3::NEG_Z).x > 0.99 && app.position(owned) == Vec3::Z * 3.0);
}

#[test]
fn a_sprite_keeps_its_layer_and_turns_in_the_plane_of_a_flat_mesh() {
    let mut app = app();
    let room = [[0.0, 0.0], [400.0, 0.0], [400.0, 300.0], [0.0, 300.0]];
    app.insert_resource(MeshSource::Given(NavMesh::from_outlines([room], [], 10.0).unwrap()));
    app.spawn((NavObstacle(NavShape::Cuboid(Vec3::new(200.0, 20.0, 0.0))), at(Vec3::new(100.0, 100.0, 0.0))));
    let sprite = (NavAgent::default(), NavTurning::SPRITE, NavHeightOffset(5.0), at(Vec3::new(50.0, 50.0, 5.0)));
    let sprite: Entity = app.spawn((sprite, NavDestination::Point(Vec3::new(210.0, 280.0, 0.0))));
    app.until(|app| app.position(sprite).x > 205.0 && app.position(sprite).y < 100.0);
    app.await_arrival(sprite);
    let transform = app.world().get::<Transform>(sprite).unwrap();
    assert!(transform.translation.distance(Vec3::new(210.0, 280.0, 5.0)) < 1.0);
    assert!(transform.right().y > 0.99 && transform.back().z > 0.99);
}
