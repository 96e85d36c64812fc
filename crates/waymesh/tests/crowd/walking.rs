//! One agent and its path.

use fastrand::Rng;
use waymesh::crowd::{Destination, EventKind, State};
use waymesh::{Point, SampleRegion};

use super::scenes::{Run, TICK, at, field, floors, person};
use crate::support::{assert_near, baker, between, pile, seeds, spiral};

#[test]
fn an_agent_walks_its_path_over_any_ground_in_about_the_least_time() {
    for seed in seeds(12) {
        let random = &mut Rng::with_seed(seed);
        let mesh = baker().with_tile_size(6.0).bake(&pile(random, 20.0, 14)).unwrap();
        let spots: Vec<_> = mesh.sampler(SampleRegion::default(), seed).unwrap().take(24).collect();
        for ends in spots.chunks(2) {
            let (path, speed) = (mesh.path(ends[0], ends[1]).unwrap(), between(random, 0.3..6.0));
            let mut run = Run::on(mesh.clone());
            let id =
                run.send(ends[0].point(), ends[1].point(), person().with_speed(speed).with_acceleration(4.0 * speed));
            run.settle(1.25 * path.plan_length() / speed + 2.0);
            if path.is_complete() {
                assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::Arrived], "{seed}");
                assert!(run.agent(id).position().distance(ends[1].point()) < 0.1, "{seed}: {:?}", run.agent(id));
            } else {
                assert_eq!(run.states_of(id), [State::Pending, State::NoPath], "{seed}");
            }
        }
    }
}

#[test]
fn an_agent_climbs_a_spiral_with_steps_of_any_length() {
    let (level, [bottom, top]) = spiral();
    let mesh = baker().bake(&level).unwrap();
    for seconds in [0.004, 0.1, 0.7, 5.0, 300.0] {
        let mut run = Run::on(mesh.clone());
        let id = run.send(bottom, top, person());
        run.step(0.0);
        assert_eq!((run.agent(id).state(), run.agent(id).velocity()), (State::Moving, Point::default()));
        (0..(30.0 / seconds) as usize + 1).for_each(|_| run.step(seconds));
        assert!(run.agent(id).state() == State::Arrived && run.agent(id).position().distance(top) < 0.2, "{seconds}");
    }
}

#[test]
fn an_agent_tells_its_corners_and_what_is_left() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 2.0], [8.0, 10.0, 2.0, 10.0]]));
    let id = run.send(at(1.0, 2.0), at(8.0, 9.0), person().with_stopping_distance(3.0));
    run.step(0.0);
    assert_eq!(run.agent(id).corners().collect::<Vec<_>>(), [at(8.0, 2.0), at(8.0, 9.0)]);
    assert_eq!((run.agent(id).remaining_distance(), run.agent(id).destination()), (14.0, Some(at(8.0, 9.0))));
    run.settle(8.0);
    assert_near(run.agent(id).position().distance(at(8.0, 9.0)), 3.0, 0.05);
    assert_eq!((run.agent(id).corners().len(), run.agent(id).remaining_distance()), (0, 0.0));
    assert!(run.mesh.polygon(run.agent(id).location().unwrap().polygon()).is_ok());
}

#[test]
fn speed_and_facing_change_no_faster_than_their_rates() {
    let mut run = Run::on(field());
    let id = run.send(at(18.0, 10.0), at(2.0, 10.0), person().with_acceleration(1.0).with_turn_rate(90.0));
    run.crowd.set_facing(id, [0.0, 5.0, 2.0]).unwrap();
    let mut last = (Point::default(), Point::Z);
    for _ in 0..330 {
        run.step(TICK);
        let now = (run.agent(id).velocity(), run.agent(id).facing());
        assert!(now.0.distance(last.0) <= TICK + 1e-6 && now.1.distance(last.1) <= 3_f64.to_radians());
        last = now;
    }
    assert!(last.1.distance(-Point::X) < 1e-6 && run.agent(id).position().distance(at(2.0, 10.0)) < 0.05);
}

#[test]
fn patrols_go_round_or_back_and_forth() {
    let points = [at(2.0, 2.0), at(8.0, 2.0), at(8.0, 8.0)];
    let patrols = [
        (Destination::patrol_loop(points), [0, 1, 2, 0, 1, 2]),
        (Destination::patrol_back_and_forth(points), [0, 1, 2, 1, 0, 1]),
    ];
    for (patrol, expected) in patrols {
        let mut run = Run::on(field());
        let id = run.crowd.add(at(1.0, 1.0), person()).unwrap();
        run.crowd.set_destination(id, patrol).unwrap();
        run.go_on(21.0);
        let passed =
            run.events.iter().filter_map(|event| if let EventKind::Patrolled(at) = event.1 { Some(at) } else { None });
        assert_eq!(passed.take(6).collect::<Vec<_>>(), expected);
        assert_eq!(run.states_of(id), [State::Pending, State::Moving]);
    }
}

#[test]
fn a_follower_keeps_up_and_is_idle_once_its_target_has_gone() {
    let mut run = Run::on(field());
    let (leader, dog) =
        (run.send(at(5.0, 5.0), at(15.0, 5.0), person()), run.crowd.add(at(1.0, 15.0), person()).unwrap());
    run.crowd.set_destination(dog, Destination::follow(leader)).unwrap();
    for next in [at(15.0, 18.0), at(2.0, 2.0), at(9.0, 9.0)] {
        run.settle(20.0);
        let gap = run.agent(dog).position().distance(run.agent(leader).position());
        assert!(run.agent(dog).state() == State::Arrived && (1.0..2.0).contains(&gap), "{gap}");
        run.crowd.set_destination(leader, next).unwrap();
    }
    run.crowd.remove(leader).unwrap();
    run.step(TICK);
    assert_eq!((run.agent(dog).state(), run.agent(dog).destination()), (State::Idle, None));
}

#[test]
fn a_partial_path_ends_at_the_nearest_ground_with_no_path() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 4.0], [12.0, 20.0, 0.0, 4.0]]));
    let id = run.send(at(1.0, 2.0), at(15.0, 2.0), person().with_partial(true));
    run.settle(7.0);
    assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::NoPath]);
    assert!(run.agent(id).position().distance(at(10.0, 2.0)) < 0.05);
}
