//! Motion that looks right.

use waymesh::crowd::{Destination, EventKind, State};
use waymesh::{Edit, Link, Point};

use super::scenes::{Run, TICK, at, bridge, floors, person};

#[test]
fn a_heavy_agent_brakes_for_the_points_of_its_patrol() {
    let (mut run, points) =
        (Run::on(floors(&[[0.0, 30.0, 0.0, 30.0]])), [at(18.0, 10.0), at(18.0, 18.0), at(10.0, 18.0), at(10.0, 10.0)]);
    let id = run.crowd.add(points[3], person().with_speed(5.0).with_acceleration(2.0)).unwrap();
    run.crowd.set_destination(id, Destination::patrol_loop(points)).unwrap();
    for _ in 0..1800 {
        run.step(TICK);
        let off = run.agent(id).position() - at(14.0, 14.0);
        assert!(off.x.abs().max(off.z.abs()) < 5.0, "{off}");
    }
    assert!(run.events.iter().filter(|event| matches!(event.1, EventKind::Patrolled(_))).count() >= 14);
}

#[test]
fn a_heavy_agent_brakes_for_a_turn_and_for_a_link_that_it_waits_at() {
    let mut run = Run::on(floors(&[[0.0, 40.0, 0.0, 10.0], [20.0, 40.0, 10.0, 30.0], [20.0, 40.0, 33.0, 40.0]]));
    run.mesh.edit(Edit::link("jump", Link::new(at(20.0, 29.0), at(20.0, 34.0)))).unwrap();
    let settings = person().with_speed(8.0).with_acceleration(2.0).with_waiting_at_links(true);
    let (id, mut speed) = (run.send(at(0.0, 10.0), at(20.0, 38.0), settings), 0.0);
    while run.agent(id).link().is_none() {
        speed = run.agent(id).velocity().distance(Point::default());
        run.step(TICK);
        assert!(run.agent(id).position().x < 21.0, "{:?}", run.agent(id));
    }
    assert!(speed < 1.2, "{speed}");
}

#[test]
fn a_faster_follower_catches_its_target_and_keeps_up_with_it() {
    let mut run = Run::on(floors(&[[0.0, 200.0, 0.0, 40.0]]));
    let hare = run.send(at(20.0, 20.0), at(190.0, 20.0), person().with_speed(4.0));
    let hound = run.crowd.add(at(5.0, 14.0), person().with_speed(6.0)).unwrap();
    run.crowd.set_destination(hound, Destination::follow(hare)).unwrap();
    run.go_on(12.0);
    for _ in 0..300 {
        run.step(TICK);
        assert!(run.agent(hound).position().distance(run.agent(hare).position()) < 1.5);
    }
    assert_eq!(run.states_of(hound), [State::Pending, State::Moving, State::Arrived]);
}

#[test]
fn facing_does_not_swing_in_a_queue_or_at_the_goal() {
    let mut run = Run::on(bridge());
    for number in 0..25 {
        let (x, z) = (2.0 + 1.5 * f64::from(number / 5), 2.0 + 1.5 * f64::from(number % 5));
        run.send(at(x, z), at(26.0 - x, z), person());
    }
    let mut turned = 0.0;
    for _ in 0..(40.0 / TICK) as u32 {
        let before = Vec::from_iter(run.crowd.agents().map(|agent| agent.facing()));
        run.step(TICK);
        let queueing = run.crowd.agents().zip(before).filter(|(agent, _)| agent.position().x < 10.0);
        turned += queueing.map(|(agent, facing)| agent.facing().distance(facing)).sum::<f64>();
    }
    assert!(turned / 25.0 < 8.0, "{} radians each", turned / 25.0);

    let mut run = Run::on(floors(&[[0.0, 20.0, 0.0, 20.0]]));
    let id = run.send(at(2.0, 2.0), at(10.0, 2.0), person().with_speed(6.0).with_acceleration(3.0));
    run.settle(8.0);
    assert!(run.agent(id).facing().distance(Point::X) < 1e-6);
}
