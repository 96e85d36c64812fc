//! Groups march as their components say.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_waymesh::waymesh::crowd::State;
use bevy_waymesh::*;

use crate::support::*;

/// A line of three in the west, 2 apart once it has formed.
fn company(app: &mut App) -> (Entity, [Entity; 3]) {
    let group = app.spawn(NavGroup { spacing: Some(2.0), ..NavGroup::new(NavFormation::Line) });
    (group, [-1.0, 0.0, 1.0].map(|row| app.spawn((NavAgent::default(), InGroup(group), at(WEST + Vec3::Z * row)))))
}

#[track_caller]
fn assert_stand_at(app: &App, members: &[Entity], slots: &[Vec3]) {
    let places = Vec::from_iter(members.iter().map(|&member| app.position(member)));
    assert!(slots.iter().all(|slot| places.iter().any(|place| place.distance(*slot) < 0.3)), "{places:?}");
}

#[test]
fn a_group_that_is_spawned_with_the_level_arrives_in_formation_and_takes_up_another() {
    let (mut app, goal) = (yard(), Vec3::X * 5.0);
    let (group, members) = company(&mut app);
    app.insert(group, (NavDestination::Point(goal), NavFacing(Vec3::X)));
    app.until(|app| (4.0..8.0).contains(&app.state(group).remaining_distance));
    app.await_arrival(group);
    assert_stand_at(&app, &members, &[goal - Vec3::Z * 2.0, goal, goal + Vec3::Z * 2.0]);
    assert!(app.state(group).state == State::Arrived && app.state(group).facing.x > 0.99);

    app.world_mut().get_mut::<NavGroup>(group).unwrap().formation = NavFormation::Column;
    app.await_arrival(group);
    assert_stand_at(&app, &members, &[goal - Vec3::X * 2.0, goal, goal + Vec3::X * 2.0]);
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn a_member_goes_its_own_way_comes_back_and_leaves() {
    let (mut app, goal) = (yard(), Vec3::X * 5.0);
    let (group, members @ [scout, deserter, last]) = company(&mut app);
    app.insert(group, (NavDestination::Point(goal), NavFacing(Vec3::X)));
    app.insert(scout, NavDestination::Point(WEST - Vec3::Z * 4.0));
    app.await_arrival(group);
    assert_stand_at(&app, &members, &[WEST - Vec3::Z * 4.0, goal - Vec3::Z, goal + Vec3::Z]);

    app.world_mut().entity_mut(scout).remove::<NavDestination>();
    app.await_arrival(group);
    assert_stand_at(&app, &members, &[goal - Vec3::Z * 2.0, goal, goal + Vec3::Z * 2.0]);

    app.insert(group, NavDestination::Point(WEST));
    app.world_mut().entity_mut(deserter).remove::<InGroup>();
    app.frames(30);
    assert_eq!([deserter, last].map(|member| app.state(member).state), [State::Idle, State::Moving]);
    app.world_mut().entity_mut(group).remove::<NavDestination>();
    app.frames(2);
    assert_eq!([group, last].map(|entity| app.state(entity).state), [State::Idle; 2]);
    app.world_mut().despawn(group);
    app.update();
    assert_eq!((app.navigation().crowd().groups().count(), app.navigation().crowd().agents().count()), (0, 3));
}

#[test]
fn a_group_with_no_way_says_so_and_an_empty_one_never_arrives() {
    let mut app = yard();
    let gate = app.spawn(NavObstacle(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0))));
    let empty = app.spawn((NavGroup::default(), NavDestination::Point(Vec3::X * 2.0)));
    let (group, _) = company(&mut app);
    app.insert(group, NavDestination::Point(Vec3::X * 5.0));
    app.until(|app| app.heard::<NoPath>().iter().any(|message| message.entity == group));
    app.world_mut().despawn(gate);
    app.await_arrival(group);
    assert!(app.heard::<Arrived>().iter().all(|arrival| arrival.entity != empty));
}

#[test]
fn a_group_that_cannot_be_used_is_reported_once() {
    let mut app = yard();
    let surface = app.spawn(NavSurface::shared(MeshSource::Baked(baker())));
    let (group, [stranger, ..]) = company(&mut app);
    app.insert(stranger, OnSurface(surface));
    app.insert(group, NavGroup::new(NavFormation::Files(0)));
    let leader = app.spawn((NavAgent::default(), NavGroup::default()));
    app.settle();
    app.frames(5);
    let mut named = Vec::from_iter(app.heard::<NavError>().iter().map(|error| error.entity.unwrap()));
    named.sort_by_key(|entity| entity.index());
    assert_eq!(named, [group, stranger, leader]);
}
