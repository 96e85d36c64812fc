//! Agents do as their components say.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_waymesh::waymesh::crowd::{AgentSettings, State};
use bevy_waymesh::*;

use crate::support::*;

#[test]
fn an_agent_that_is_spawned_with_the_level_waits_for_the_bake_and_arrives() {
    let mut app = yard();
    app.block(Vec3::Y, Vec3::new(1.0, 3.0, 6.0));
    let agent = app.spawn((NavAgent::default(), at(WEST), NavDestination::Point(EAST)));
    app.until(|app| !app.heard::<Arrived>().is_empty());
    assert_eq!((app.heard::<Arrived>()[0].entity, app.heard::<NoPath>()), (agent, &[][..]));
    assert!(app.position(agent).distance(EAST) < 0.1);
    assert!(app.world().get::<Transform>(agent).unwrap().forward().x > 0.8);
    assert_eq!(app.world().get::<NavState>(agent).unwrap().state, State::Arrived);

    app.insert(agent, NavDestination::Point(WEST));
    app.update();
    assert_eq!(app.world().get::<NavState>(agent).unwrap().state, State::Pending);
    app.world_mut().entity_mut(agent).remove::<NavDestination>();
    app.update();
    assert_eq!(app.world().get::<NavState>(agent).unwrap().state, State::Idle);
    app.world_mut().despawn(agent);
    app.update();
    assert_eq!(app.navigation().crowd().agents().count(), 0);
}

#[test]
fn an_agent_with_no_path_says_so_and_goes_on_when_the_gate_opens() {
    let mut app = yard();
    let gate = app.spawn(NavObstacle(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0))));
    let agent = app.spawn((NavAgent::default(), at(WEST), NavDestination::Point(EAST)));
    app.until(|app| !app.heard::<NoPath>().is_empty());
    assert_eq!(app.heard::<NoPath>()[0].entity, agent);
    app.world_mut().despawn(gate);
    app.until(|app| !app.heard::<Arrived>().is_empty());
}

#[test]
fn a_patrol_goes_there_and_back_and_stops_while_paused() {
    let mut app = yard();
    let points = vec![Vec3::ZERO, Vec3::X * 2.0, Vec3::X * 4.0];
    let agent = app.spawn((NavAgent::default(), at(-Vec3::X), NavDestination::PatrolBackAndForth(points)));
    app.until(|app| app.heard::<Patrolled>().len() == 5);
    assert_eq!(app.heard::<Patrolled>().iter().map(|message| message.point).collect::<Vec<_>>(), [0, 1, 2, 1, 0]);
    app.insert(agent, NavPaused);
    app.frames(2);
    let stopped = app.position(agent);
    app.frames(20);
    assert_eq!(app.position(agent), stopped);
    app.world_mut().entity_mut(agent).remove::<NavPaused>();
    app.until(|app| app.heard::<Patrolled>().len() == 6);
}

#[test]
fn a_child_of_a_turned_parent_follows_a_body_in_world_space() {
    let mut app = yard();
    let player = app.spawn((NavBody { radius: 0.4, height: 1.8 }, at(EAST)));
    let parent = app.spawn(at(WEST).with_rotation(Quat::from_rotation_y(1.0)));
    let agent = app.spawn((NavAgent::default(), NavDestination::Follow(player), ChildOf(parent)));
    for (arrivals, place) in [(1, EAST), (2, Vec3::Z * 3.0)] {
        app.insert(player, at(place));
        app.until(|app| app.heard::<Arrived>().len() == arrivals);
        let distance = app.world().get::<GlobalTransform>(agent).unwrap().translation().distance(place);
        assert!((0.7..1.3).contains(&distance), "{distance}");
    }
}

#[test]
fn the_game_may_move_an_agent_or_own_its_position() {
    let mut app = yard();
    let moved = app.spawn((NavAgent::default(), at(WEST)));
    let settings = AgentSettings::default().with_external_position(true);
    let owned = app.spawn((NavAgent(settings), at(Vec3::ZERO), NavDestination::Point(EAST)));
    app.settle();
    app.insert(moved, at(Vec3::new(3.0, 0.5, 3.0)));
    app.frames(10);
    assert!(app.position(moved).distance(Vec3::new(3.0, 0.0, 3.0)) < 0.01);
    assert!(app.position(owned) == Vec3::ZERO && app.world().get::<NavState>(owned).unwrap().velocity.x > 1.0);
}

#[test]
fn a_bad_setting_or_target_is_reported_once_and_can_be_mended() {
    let mut app = yard();
    let nobody = app.spawn(());
    let agent = app.spawn((NavAgent(AgentSettings::default().with_speed(-1.0)), NavDestination::Follow(nobody)));
    app.settle();
    app.frames(3);
    app.insert(agent, NavAgent::default());
    app.frames(3);
    let [speed, target] = app.heard::<NavError>() else { panic!("{:?}", app.heard::<NavError>()) };
    assert!(speed.cause.starts_with("speed is -1") && target.cause.contains("no NavAgent or NavBody"));
    app.insert(nobody, (NavBody { radius: 0.4, height: 1.8 }, at(EAST)));
    app.until(|app| !app.heard::<Arrived>().is_empty());
}

#[test]
fn an_agent_waits_for_its_own_ground_though_a_prop_is_baked_first() {
    let mut app = app();
    app.block(Vec3::new(0.0, 0.5, 0.0), Vec3::new(3.0, 1.0, 3.0));
    let agent = app.spawn((NavAgent::default(), at(WEST), NavDestination::Point(EAST)));
    let rider = app.spawn((NavAgent::default(), at(Vec3::Y * 5.0), NavDestination::Follow(agent)));
    app.settle();
    app.frames(5);
    assert_eq!((app.position(agent), app.navigation().agent_id(agent)), (WEST, None));
    assert!(app.position(rider).distance(Vec3::Y) < 0.1);

    app.block(Vec3::new(0.0, -0.5, 0.0), Vec3::new(20.0, 1.0, 10.0));
    app.until(|app| app.heard::<Arrived>().iter().any(|arrival| arrival.entity == agent));
    assert!(app.position(agent).distance(EAST) < 0.1 && app.heard::<NavError>().is_empty());
}

#[test]
fn what_is_disabled_neither_walks_nor_blocks_until_it_is_enabled_again() {
    let mut app = yard();
    let wall = app.block(Vec3::new(-3.0, 1.0, 0.0), Vec3::new(0.5, 3.0, 12.0));
    let gate = app.spawn((NavObstacle(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0))), at(Vec3::X * 3.0)));
    let body = app.spawn(NavBody { radius: 0.5, height: 2.0 });
    let agent = app.spawn((NavAgent::default(), at(WEST), NavDestination::Point(WEST + Vec3::Z * 4.0)));
    let counts = |app: &mut App| (app.settle().island_count(), app.navigation().crowd().agents().count());
    assert_eq!(counts(&mut app), (3, 2));

    [wall, gate, body, agent].into_iter().for_each(|entity| app.insert(entity, Disabled));
    let stood = app.position(agent);
    assert_eq!(counts(&mut app), (1, 0));
    app.frames(90);
    assert!(app.heard::<Arrived>().is_empty() && app.position(agent) == stood);

    [wall, gate, body, agent]
        .into_iter()
        .for_each(|entity| _ = app.world_mut().entity_mut(entity).remove::<Disabled>());
    assert_eq!(counts(&mut app), (3, 2));
    app.until(|app| !app.heard::<Arrived>().is_empty());
}
