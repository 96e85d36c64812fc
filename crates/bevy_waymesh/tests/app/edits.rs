//! Obstacles, areas and links follow their entities.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_waymesh::waymesh::{Filter, PathOptions};
use bevy_waymesh::*;

use crate::support::*;

#[test]
fn an_obstacle_moves_turns_scales_and_goes() {
    let mut app = yard();
    let open = app.settle().area();
    let gate = app.spawn((NavObstacle(NavShape::Cuboid(Vec3::new(0.5, 2.0, 12.0))), at(Vec3::Y)));
    assert_eq!(app.settle().island_count(), 2);
    app.insert(gate, at(Vec3::Y).with_rotation(Quat::from_rotation_y(1.2)));
    assert_eq!(app.settle().island_count(), 1);
    let on_gate = Quat::from_rotation_y(1.2) * Vec3::Z * 5.0;
    assert!(!app.settle().contains(on_gate.to_array(), 0.3).unwrap());
    assert!(app.settle().contains((on_gate * Vec3::new(1.0, 1.0, -1.0)).to_array(), 0.01).unwrap());

    app.insert(
        gate,
        (NavObstacle(NavShape::Cylinder { radius: 1.0, height: 1.0 }), at(Vec3::Y).with_scale(Vec3::splat(2.0))),
    );
    let lost = open - app.settle().area();
    assert!((lost / (std::f64::consts::PI * 2.4 * 2.4) - 1.0).abs() < 0.05, "{lost}");
    app.world_mut().despawn(gate);
    assert_eq!(app.settle().area(), open);
}

#[test]
fn edits_outlast_a_new_baker() {
    let mut app = yard();
    app.spawn(NavArea::with_id(NavShape::Cuboid(Vec3::splat(2.0)), 7));
    for source in [MeshSource::Baked(baker()), MeshSource::Baked(baker().with_cell(0.25))] {
        app.insert_resource(source);
        let painted = app.settle().polygons().filter(|polygon| polygon.area_id() == 7).map(|polygon| polygon.area());
        assert!((painted.sum::<f64>() - 4.0).abs() < 0.01);
    }
}

#[test]
fn a_link_with_no_ground_is_reported_once_and_works_when_the_ground_comes() {
    let mut app = yard();
    let link = app.spawn((NavLink::one_way(Vec3::X * 6.0), at(EAST)));
    app.spawn((NavObstacle(NavShape::Cuboid(Vec3::ONE)), at(Vec3::ZERO)));
    assert!(!app.settle().contains([0.0; 3], 0.1).unwrap(), "one bad edit must not hold up the others");
    app.frames(3);
    assert_eq!(app.heard::<NavError>().iter().map(|error| error.entity).collect::<Vec<_>>(), [Some(link)]);

    app.block(Vec3::new(15.0, -0.5, 0.0), Vec3::new(6.0, 1.0, 6.0));
    app.settle();
    let agent = app.spawn((NavAgent::default(), at(Vec3::X * 6.0), NavDestination::Point(Vec3::X * 16.0)));
    app.until(|app| !app.heard::<Arrived>().is_empty());
    let [reached] = app.heard::<ReachedLink>() else { panic!("it must take the link once") };
    assert_eq!((reached.entity, reached.crossing.id), (agent, link.to_bits()));
}

/// A second floor lies beyond a gap of 2, from x = 12.
fn yard_with_gap() -> App {
    let mut app = yard();
    app.block(Vec3::new(15.0, -0.5, 0.0), Vec3::new(6.0, 1.0, 10.0));
    app
}

fn change<C: Component<Mutability = bevy_ecs::component::Mutable>>(app: &mut App, entity: Entity, how: fn(&mut C)) {
    how(&mut app.world_mut().get_mut(entity).unwrap());
    app.update();
}

#[test]
fn a_link_between_edges_is_jumped_where_that_is_nearest_and_only_while_it_is_on() {
    let mut app = yard_with_gap();
    let mut link = NavLink::both_ways(Vec3::X * 4.0).with_edges(Vec3::Z * 8.0, Vec3::Z * 8.0).with_arc(1.0);
    link.is_enabled = false;
    let link = app.spawn((link, at(Vec3::X * 9.0)));
    let agent = app.spawn((
        NavAgent::default(),
        at(Vec3::new(7.0, 0.0, 3.0)),
        NavDestination::Point(Vec3::new(15.0, 0.0, 3.0)),
    ));
    app.until(|app| !app.heard::<NoPath>().is_empty());

    change::<NavLink>(&mut app, link, |link| link.is_enabled = true);
    app.until(|app| app.position(agent).y > 0.9);
    app.await_arrival(agent);
    assert!((app.heard::<ReachedLink>()[0].crossing.from.z - 3.0).abs() < 0.05);
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn flags_and_switches_change_without_carving_or_placing_again() {
    let mut app = yard_with_gap();
    let link = app.spawn((NavLink::both_ways(Vec3::X * 4.0).with_flags(1), at(Vec3::X * 9.0)));
    let door = app.spawn(NavArea::with_flags(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0)), 2));
    let ids = Vec::from_iter(app.settle().polygons().map(|polygon| polygon.id()));
    let passes = |app: &App, avoided| {
        let options = PathOptions::default().with_filter(Filter::new().avoiding_flags(avoided));
        app.navigation().mesh().path_with(WEST.to_array(), [15.0, 0.0, 0.0], &options).unwrap().is_complete()
    };
    assert_eq!([1, 2, 4].map(|flags| passes(&app, flags)), [false, false, true]);
    change::<NavLink>(&mut app, link, |link| link.flags = 0);
    change::<NavArea>(&mut app, door, |door| door.flags = 4);
    assert_eq!([1, 2, 4].map(|flags| passes(&app, flags)), [true, true, false]);
    assert!(ids.iter().all(|&id| app.navigation().mesh().polygon(id).is_ok()));

    // While its end is under a crate, a link that was placed again would be refused.
    let cover = app.spawn((NavObstacle(NavShape::Cuboid(Vec3::splat(3.0))), at(Vec3::X * 13.0)));
    app.update();
    change::<NavLink>(&mut app, link, |link| link.is_enabled = false);
    app.world_mut().despawn(cover);
    app.update();
    assert!(!passes(&app, 0) && app.heard::<NavError>().is_empty());
}
