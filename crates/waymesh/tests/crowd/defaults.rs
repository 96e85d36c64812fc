//! What a crowd does right without being told.

use waymesh::crowd::{AgentSettings, Crowd, State};
use waymesh::{Agent, Baker, Edit, NavMesh, Point, Volume};

use super::scenes::{Run, TICK, at, floors, person, wall};
use crate::support::{assert_near, block, exact_baker, floor, level};

/// Two rooms with a door of 1.4 between them.
fn rooms() -> NavMesh {
    let walls = [-1.0..4.3, 5.7..11.0].map(|z| block(9.0..9.2, 0.0..3.0, z));
    exact_baker().bake(&level([floor(0.0..20.0, 0.0..10.0, 0.0)].into_iter().chain(walls))).unwrap()
}

#[test]
fn a_wide_agent_fits_on_a_baked_mesh_unless_it_is_told_not_to() {
    let wide = person().with_radius(1.5);
    for (settings, state) in [
        (wide.clone(), State::NoPath),
        (wide.with_fit(false), State::Arrived),
        (person().with_radius(0.65), State::Arrived),
    ] {
        let mut run = Run::on(rooms());
        let id = run.send(at(3.0, 5.0), at(17.0, 5.0), settings);
        run.settle(10.0);
        assert_eq!(run.agent(id).state(), state);
    }
}

#[test]
fn sizes_that_are_nearly_alike_share_a_mesh() {
    let mut crowd = Crowd::new(&rooms());
    (0..100)
        .for_each(|more| _ = crowd.add(at(3.0, 5.0), person().with_radius(1.0 + f64::from(more) / 1000.0)).unwrap());
    let radii = std::collections::BTreeSet::from_iter(crowd.agents().map(|agent| agent.mesh().radius().to_bits()));
    assert_eq!(radii.len(), 2);
}

#[test]
fn settings_follow_the_agent_of_a_level_in_centimetres() {
    let baked = Agent::default().with_radius(35.0).with_height(180.0).with_climb(40.0);
    let mut run = Run::on(Baker::new(baked).bake(&level([floor(0.0..2000.0, 0.0..1000.0, 0.0)])).unwrap());
    let ids = [AgentSettings::default(), AgentSettings::default().with_speed(2.0)]
        .map(|own| run.crowd.add(at(100.0, 500.0), own).unwrap());
    let [usual, slow] = ids.map(|id| run.agent(id).settings());
    assert_eq!((usual.radius(), usual.height(), slow.speed()), (35.0, 180.0, 2.0));
    assert_near(usual.speed(), 200.0, 1e-9);
    assert_near(usual.acceleration(), 800.0, 1e-9);
}

#[test]
fn an_obstacle_puts_nobody_through_a_wall_or_on_a_roof() {
    let house = [
        floor(0.0..20.0, 0.0..10.0, 0.0),
        block(10.0..10.2, 0.0..2.3, -1.0..11.0),
        block(-1.0..21.0, 2.3..2.4, -1.0..11.0),
    ];
    let mut run = Run::on(exact_baker().bake(&level(house)).unwrap());
    let id = run.crowd.add(at(9.4, 5.0), person()).unwrap();
    let cover = |run: &mut Run, x: f64| {
        run.mesh.edit(Edit::obstacle("crate", Volume::cuboid([x, 0.0, -1.0], [10.0, 1.0, 11.0]))).unwrap();
        run.step(TICK);
    };
    for x in [8.3, 3.0] {
        cover(&mut run, x);
        assert!(run.agent(id).position().distance(at(x - 0.5, 5.0)) < 0.05, "{:?}", run.agent(id));
    }
    let place = run.agent(id).position();
    for x in [-1.0, -2.0] {
        cover(&mut run, x);
        assert_eq!((run.agent(id).position(), run.agent(id).location()), (place, None));
    }
    cover(&mut run, 8.0);
    assert!(run.agent(id).location().is_some() && run.agent(id).position().distance(place) < 1e-3);
}

#[test]
fn an_agent_leaves_an_obstacle_by_the_way_that_it_could_walk() {
    let mut run = Run::on(floors(&[[0.0, 20.0, 0.0, 1.0], [19.0, 20.0, 1.0, 1.2], [0.0, 20.0, 1.2, 3.0]]));
    let id = run.crowd.add(at(8.0, 0.9), person()).unwrap();
    run.mesh.edit(Edit::obstacle("cart", wall([3.0, 12.0], [-1.0, 1.1]))).unwrap();
    run.step(TICK);
    assert!(run.agent(id).position().distance(at(12.0, 0.9)) < 0.01, "{:?}", run.agent(id));
}

/// Pushing alone takes several times as long as the walk to the rim.
#[test]
fn thousands_on_one_spot_part_about_as_fast_as_they_walk() {
    let mut run = Run::on(floors(&[[-99.0, 99.0, -99.0, 99.0]]));
    (0..2000).for_each(|_| _ = run.crowd.add(Point::default(), person()).unwrap());
    (0..(30.0 / TICK) as u32).for_each(|_| run.crowd.step(&run.mesh, TICK).unwrap());
    assert!(run.overlap_now() < 0.02, "{}", run.overlap_now());
    assert!(run.crowd.agents().all(|agent| agent.position().distance(Point::default()) < 45.0));
}
