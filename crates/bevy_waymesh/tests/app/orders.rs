//! Every kind of destination, with a facing and with urgency.

use bevy_math::Vec3;
use bevy_waymesh::waymesh::Goal;
use bevy_waymesh::waymesh::crowd::State;
use bevy_waymesh::*;

use crate::support::*;

#[test]
fn each_kind_of_destination_leads_to_its_end() {
    let mut app = yard();
    app.block(Vec3::Y, Vec3::new(1.0, 3.0, 4.0));
    let agent = app.spawn((NavAgent::default(), at(WEST)));
    let (mesh, near, corner) = (app.settle().clone(), Vec3::new(-4.0, 0.0, 3.0), Vec3::new(-8.0, 0.0, -4.0));
    let far_side = Goal::segment([4.0, 0.0, -4.0], [4.0, 0.0, -3.9]).within(0.1);
    for (destination, end) in [
        (NavDestination::AnyOf(vec![EAST, near]), near),
        (NavDestination::Path(mesh.path(near.to_array(), EAST.to_array()).unwrap().into()), EAST),
        (NavDestination::Goals(vec![far_side]), Vec3::new(4.0, 0.0, -3.9)),
        (NavDestination::Field(mesh.field([WEST.to_array()]).unwrap().into()), WEST),
    ] {
        app.insert(agent, destination);
        app.await_arrival(agent);
        assert!(app.position(agent).distance(end) < 0.3, "{} is not at {end}", app.position(agent));
    }
    app.insert(agent, NavDestination::Through(vec![corner, near]));
    app.until(|app| app.position(agent).distance(corner) < 0.6);
    app.await_arrival(agent);
    assert!(app.position(agent).distance(near) < 0.1 && app.heard::<NavError>().is_empty());
}

#[test]
fn an_agent_ends_up_with_its_facing_for_as_long_as_it_has_one() {
    let mut app = yard();
    let agent = app.spawn((NavAgent::default(), NavDestination::Point(EAST), NavFacing(Vec3::Z)));
    app.await_arrival(agent);
    app.frames(15);
    assert!(app.state(agent).facing.distance(Vec3::Z) < 0.01);

    app.insert(agent, NavDestination::Point(Vec3::ZERO));
    app.frames(15);
    app.world_mut().entity_mut(agent).remove::<NavFacing>();
    app.await_arrival(agent);
    app.frames(15);
    assert!(app.state(agent).facing.x < -0.9);
}

#[test]
fn an_urgent_agent_is_planned_before_those_who_asked_first() {
    let mut app = yard();
    app.block(Vec3::Y, Vec3::new(1.0, 3.0, 7.0));
    let start = |row: u8| at(WEST + Vec3::Z * (f32::from(row) - 3.0));
    let agents = [0, 1, 2, 3, 4, 5].map(|row| app.spawn((NavAgent::default(), start(row))));
    app.settle();
    app.world_mut().resource_mut::<Navigation>().crowd_mut().set_budget(20).unwrap();
    agents.into_iter().for_each(|agent| app.insert(agent, NavDestination::Point(EAST)));
    app.insert(agents[3], NavUrgent);
    app.until(|app| agents.iter().any(|&agent| app.state(agent).state == State::Moving));
    assert_eq!(agents.map(|agent| app.state(agent).state == State::Moving), [false, false, false, true, false, false]);
}

#[test]
fn a_destination_that_cannot_be_used_is_reported() {
    let mut app = yard();
    let field = NavDestination::Field(app.settle().field([EAST.to_array()]).unwrap().into());
    let agents = [
        app.spawn((NavAgent::default(), NavDestination::AnyOf(Vec::new()))),
        app.spawn((NavAgent::default(), NavDestination::Field(NavField::default()))),
        app.spawn((NavAgent::default(), field, NavFacing(Vec3::X))),
        app.spawn((NavAgent::default(), NavDestination::Point(EAST), NavFacing(Vec3::Y))),
    ];
    app.frames(5);
    let count = |agent| app.heard::<NavError>().iter().filter(|error| error.entity == Some(agent)).count();
    assert_eq!(agents.map(count), [1; 4]);
}
