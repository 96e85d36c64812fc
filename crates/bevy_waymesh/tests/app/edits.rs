//! Obstacles, areas and links follow their entities.

use bevy_math::{Quat, Vec3};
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
