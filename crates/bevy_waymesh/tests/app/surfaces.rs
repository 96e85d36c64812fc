//! Several meshes in one app.

use bevy_app::{App, Propagate};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_waymesh::waymesh::{Agent, Baker};
use bevy_waymesh::*;

use crate::support::*;

const GATE: NavObstacle = NavObstacle(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0)));

fn for_dogs(app: &mut App) -> Entity {
    let dog = Agent::default().with_radius(0.3).with_height(0.6).with_climb(0.2);
    app.spawn(NavSurface::shared(MeshSource::Baked(Baker::new(dog).with_tile_size(4.0))))
}

#[test]
fn a_type_of_agent_has_its_own_bake_of_the_level_and_of_its_obstacles() {
    let mut app = yard();
    let (dogs, beam) = (for_dogs(&mut app), app.block(Vec3::Y * 1.2, Vec3::new(0.2, 0.4, 12.0)));
    app.settle();
    let person =
        app.spawn((NavAgent::default(), at(WEST + Vec3::Z * 3.0), NavDestination::Point(EAST + Vec3::Z * 3.0)));
    let dog = app.spawn((NavAgent::default(), OnSurface(dogs), at(WEST), NavDestination::Point(EAST)));
    app.await_arrival(dog);
    assert_eq!(Vec::from_iter(app.heard::<NoPath>().iter().map(|message| message.entity)), [person]);

    app.world_mut().despawn(beam);
    app.await_arrival(person);
    let gate = app.spawn(GATE);
    let islands = |app: &mut App| [app.settle().island_count(), app.surface(dogs).mesh().island_count()];
    assert_eq!(islands(&mut app), [2, 2]);
    app.insert(gate, OnSurface(dogs));
    assert_eq!(islands(&mut app), [1, 2]);
    app.world_mut().entity_mut(gate).remove::<OnSurface>();
    assert_eq!(islands(&mut app), [2, 2]);
    assert_eq!(app.heard::<MeshChanged>().last().unwrap().surface, None);
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn agents_of_meshes_that_share_the_level_pass_and_follow_each_other() {
    let mut app = yard();
    let dogs = for_dogs(&mut app);
    app.settle();
    let person = app.spawn((NavAgent::default(), at(WEST), NavDestination::Point(EAST)));
    let dog = app.spawn((NavAgent::default(), OnSurface(dogs), at(EAST), NavDestination::Point(WEST)));
    app.until(|app| {
        assert!(app.position(person).distance(app.position(dog)) > 0.65);
        app.heard::<Arrived>().len() == 2
    });
    app.insert(dog, NavDestination::Follow(person));
    app.await_arrival(dog);
    assert!(app.position(dog).distance(app.position(person)) < 1.5 && app.position(dog).x > 6.0);

    app.world_mut().despawn(dogs);
    app.frames(2);
    assert_eq!(app.navigation().crowd().agents().count(), 1);
}

#[test]
fn separate_worlds_in_one_place_do_not_meet_and_an_agent_moves_between_them() {
    let mut app = yard();
    app.spawn(GATE);
    let dream = app.spawn(NavSurface::separate(MeshSource::Baked(baker())));
    let (root, floor) =
        (app.spawn((at(Vec3::ZERO), Propagate(OnSurface(dream)))), app.cuboid(Vec3::new(30.0, 1.0, 4.0)));
    app.spawn((floor, NavGeometry::default(), at(Vec3::Y * -0.5), ChildOf(root)));
    let agent = app.spawn((NavAgent::default(), at(WEST), NavDestination::Point(EAST)));
    app.until(|app| !app.heard::<NoPath>().is_empty());
    let sizes = [app.settle().bounds(), app.surface(dream).mesh().bounds()].map(|bounds| bounds.unwrap().size());
    assert!(sizes[0].x < 20.0 && sizes[1].x > 28.0 && sizes[1].z < 4.0);
    assert_eq!(app.surface(dream).crowd().agents().count(), 0);

    app.insert(agent, OnSurface(dream));
    app.await_arrival(agent);
    assert!(app.navigation().agent_id(agent).is_none() && app.surface(dream).agent_id(agent).is_some());
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn a_surface_catches_up_after_it_was_disabled_and_takes_its_mesh_with_it() {
    let mut app = yard();
    let (dogs, gate) = (for_dogs(&mut app), app.spawn(GATE));
    app.settle();
    app.insert(dogs, Disabled);
    app.world_mut().despawn(gate);
    app.block(Vec3::X * 40.0, Vec3::new(5.0, 0.1, 5.0));
    app.settle();
    app.world_mut().entity_mut(dogs).remove::<Disabled>();
    app.settle();
    let mesh = app.surface(dogs).mesh();
    assert!(mesh.names().count() == 0 && mesh.bounds().unwrap().high.x > 40.0);

    app.world_mut().entity_mut(dogs).remove::<NavSurface>();
    let stray = app.spawn((NavAgent::default(), OnSurface(dogs)));
    app.frames(3);
    assert!(app.world().get::<SurfaceNavigation>(dogs).is_none());
    assert!(matches!(app.heard::<NavError>(), [error] if error.entity == Some(stray)));
}
