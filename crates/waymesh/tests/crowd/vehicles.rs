//! Agents that move only along their facing, and agents with a margin.

use std::f64::consts::TAU;

use fastrand::Rng;
use waymesh::crowd::{AgentId, AgentSettings, Destination, EventKind, State};
use waymesh::{Edit, ErrorKind, Link, NavMesh, PathOptions, Point};

use super::scenes::*;
use crate::support::{between, seeds};

const EAST: Point = Point::new(1.0, 0.0, 0.0);

fn car(turn_radius: f64) -> AgentSettings {
    AgentSettings::default().with_radius(1.0).with_speed(5.0).with_acceleration(3.0).with_turn_radius(turn_radius)
}

fn plain() -> NavMesh {
    floors(&[[-60.0, 60.0, -60.0, 60.0]])
}

fn ahead(run: &Run, id: AgentId) -> f64 {
    let (velocity, facing) = (run.agent(id).velocity(), run.agent(id).facing());
    velocity.x * facing.x + velocity.z * facing.z
}

/// Steps until it has arrived, and returns its speed along its facing in each step.
#[track_caller]
fn speeds_until_there(run: &mut Run, id: AgentId, most_seconds: f64) -> Vec<f64> {
    let mut speeds = Vec::new();
    while run.agent(id).state() != State::Arrived {
        assert!(speeds.len() < (most_seconds / TICK) as usize, "{:?}", run.agent(id));
        run.step(TICK);
        speeds.push(ahead(run, id));
    }
    speeds
}

#[test]
fn a_car_arrives_in_the_facing_that_it_is_given_and_within_its_acceleration() {
    for (goal, angle, can_reverse) in
        [(at(-20.0, 0.0), 0.0, false), (at(0.0, 3.0), 0.0, true), (at(30.0, 20.0), 4.0, true)]
    {
        let mut run = Run::on(plain());
        let id = run.crowd.add(at(0.0, 0.0), car(5.0).with_reverse(can_reverse)).unwrap();
        run.crowd.set_destination(id, Destination::from(goal).facing(heading(angle))).unwrap();
        let speeds = speeds_until_there(&mut run, id, 25.0);
        assert!(
            run.agent(id).position().distance(goal) < 0.1 && run.agent(id).facing().distance(heading(angle)) < 0.05
        );
        assert!(speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 3.01 * TICK));
        assert!(speeds.iter().all(|&speed| speed >= if can_reverse { -2.5001 } else { 0.0 }));
        assert!(run.slip < 1e-3, "{}", run.slip);
    }
}

#[test]
fn a_car_slows_down_for_a_bend() {
    let mut run = Run::on(floors(&[[0.0, 100.0, 0.0, 6.0], [94.0, 100.0, 6.0, 100.0]]));
    let id = run.send(at(1.0, 3.0), at(97.0, 99.0), car(4.0).with_speed(12.0));
    let speeds = speeds_until_there(&mut run, id, 30.0);
    let in_the_bend = speeds[150..speeds.len() - 150].iter().copied().fold(f64::MAX, f64::min);
    assert!(
        speeds.iter().any(|&speed| speed > 11.9) && (2.5..(3.0_f64 * 4.5).sqrt()).contains(&in_the_bend),
        "{in_the_bend}"
    );
}

#[test]
fn a_car_backs_out_of_a_dead_end_and_one_that_may_not_has_no_path() {
    let mesh = floors(&[[-40.0, 0.0, -20.0, 20.0], [0.0, 30.0, -0.7, 0.7]]);
    let mut run = Run::on(mesh.clone());
    let id = run.send(at(25.0, 0.0), at(-30.0, 10.0), car(5.0));
    assert!(speeds_until_there(&mut run, id, 40.0)[30] < 0.0);

    let mut run = Run::on(mesh);
    let id = run.send(at(25.0, 0.0), at(-30.0, 10.0), car(5.0).with_reverse(false));
    run.settle(2.0);
    assert_eq!((run.states_of(id), run.agent(id).position()), (vec![State::Pending, State::NoPath], at(25.0, 0.0)));
}

#[test]
fn a_tank_turns_on_the_spot_before_it_drives_and_after() {
    let mut run = Run::on(plain());
    let id = run.crowd.add(at(0.0, 0.0), car(0.0).with_turn_rate(45.0)).unwrap();
    run.crowd.set_destination(id, Destination::from(at(-20.0, 0.0)).facing(at(0.0, 1.0))).unwrap();
    run.go_on(3.0);
    assert!(run.agent(id).position() == at(0.0, 0.0) && run.agent(id).facing().x < -0.65);
    run.await_arrival(id, 10.0);
    run.go_on(2.5);
    assert!(run.agent(id).facing().distance(at(0.0, 1.0)) < 1e-9 && run.slip < 1e-3);
}

#[test]
fn a_car_goes_round_a_building_that_rises_on_its_way_and_one_who_will_not_move() {
    let mut run = Run::on(plain());
    let id = run.send(at(-55.0, 0.0), at(55.0, 0.0), car(5.0).with_reverse(false));
    run.post(at(-35.0, 0.0));
    run.go_on(7.0);
    run.mesh.edit(Edit::obstacle("barn", wall([5.0, 15.0], [-8.0, 9.0]))).unwrap();
    run.await_arrival(id, 30.0);
    assert!(run.overlap <= 0.0 && run.slip < 1e-3);
}

#[test]
fn a_car_takes_links_patrols_follows_and_drives_the_paths_that_it_is_given() {
    let mut mesh = floors(&[[-60.0, 0.0, -30.0, 30.0], [4.0, 60.0, -30.0, 30.0]]);
    mesh.edit(Edit::link("ferry", Link::new(at(-2.0, 10.0), at(6.0, 10.0)))).unwrap();
    let mut run = Run::on(mesh);
    let id = run.send(at(-30.0, -10.0), at(30.0, -10.0), car(3.0));
    run.await_arrival(id, 25.0);

    let stops = [at(40.0, 15.0), at(20.0, 15.0), at(20.0, -15.0)];
    run.crowd.set_destination(id, Destination::through(stops)).unwrap();
    let mut nearest = [f64::MAX; 3];
    while run.agent(id).state() != State::Arrived {
        run.step(TICK);
        nearest = [0, 1, 2].map(|stop| nearest[stop].min(run.agent(id).position().distance(stops[stop])));
    }
    assert!(nearest.iter().all(|&distance| distance < 0.3), "{nearest:?}");

    let (from, facing) = (run.agent(id).position(), run.agent(id).facing());
    let options = PathOptions::default().with_turn_radius(4.0).with_facing(facing).with_goal_facing(EAST);
    let path = run.mesh.path_with(from, at(22.0, -14.0), &options).unwrap();
    run.crowd.set_destination(id, Destination::path(&path)).unwrap();
    let driven = TICK * speeds_until_there(&mut run, id, 25.0).iter().map(|speed| speed.abs()).sum::<f64>();
    assert!((driven - path.plan_length()).abs() < 0.3 && run.agent(id).facing().distance(EAST) < 0.05);

    run.crowd.set_destination(id, Destination::patrol_loop(stops)).unwrap();
    let chaser = run.crowd.add(at(50.0, -20.0), car(3.0)).unwrap();
    run.crowd.set_destination(chaser, Destination::follow(id)).unwrap();
    run.go_on(60.0);
    assert!(run.events.iter().filter(|event| matches!(event.1, EventKind::Patrolled(_))).count() >= 6);
    run.crowd.clear_destination(id).unwrap();
    run.settle(30.0);
    assert!(run.agent(chaser).position().distance(run.agent(id).position()) < 6.0);
}

#[test]
fn of_two_cars_that_meet_in_a_lane_one_backs_out() {
    let mut run = Run::on(floors(&[[-40.0, -10.0, -20.0, 20.0], [-10.0, 10.0, -0.7, 0.7], [10.0, 40.0, -20.0, 20.0]]));
    let ids = [run.send(at(-20.0, 0.0), at(30.0, 9.0), car(3.0)), run.send(at(22.0, 0.0), at(-30.0, 9.0), car(3.0))];
    run.crowd.set_facing(ids[1], -EAST).unwrap();
    run.settle(120.0);
    assert!(ids.iter().all(|&id| run.agent(id).state() == State::Arrived) && run.overlap < 0.011);
}

#[test]
fn cars_merge_like_a_zip_before_a_gate() {
    let mut run = Run::on(wall_with(&[[-0.5, 0.5]]));
    for number in 0..16 {
        let place = at(-14.0 - 5.0 * f64::from(number / 4), 5.0 * f64::from(number % 4));
        run.send(place, at(place.x + 46.0, place.z - 8.0), car(3.0));
    }
    run.go_on(25.0);
    assert!(run.crowd.agents().all(|agent| agent.position().x > 1.0) && run.overlap <= 0.0);
}

#[test]
fn cars_tanks_and_walkers_among_blocks_all_arrive() {
    assert_holds_for(seeds(6).chain([875]), |seed| {
        let mut random = Rng::with_seed(seed);
        let (mut run, mut taken) = (Run::on(cluttered(&mut random)), Vec::<Point>::new());
        while taken.len() < 48 {
            let point = at(80.0 * random.f64(), 80.0 * random.f64());
            let is_clear = run.mesh.nearest_wall(point, 1.5).unwrap().is_none()
                && taken.iter().all(|own| own.distance(point) > 4.0);
            taken.extend(
                (is_clear && run.mesh.same_island(point, *taken.first().unwrap_or(&point)).unwrap()).then_some(point),
            );
        }
        for (trip, number) in taken.chunks(2).zip(0..) {
            let settings = [car(between(&mut random, 2.0..6.0)), car(0.0).with_turn_rate(90.0), person()];
            let id = run.send(trip[0], trip[1], settings[number % 3].clone());
            run.crowd.set_facing(id, heading(TAU * random.f64())).unwrap();
        }
        run.settle(200.0);
        assert!(run.crowd.agents().all(|agent| agent.state() == State::Arrived) && run.overlap < 0.011);
    });
}

#[test]
fn a_walker_with_a_margin_rounds_corners_wide_and_smoothly_also_in_company() {
    let mut run = Run::on(floors(&[[0.0, 60.0, 0.0, 15.0], [45.0, 60.0, 15.0, 60.0]]));
    let [hugger, id] = [(5.0, 0.0), (1.0, 2.0)]
        .map(|(x, margin)| run.send(at(x, 10.0), at(47.0 + x, 55.0), person().with_margin(margin)));
    let (mut nearest, mut slowest) = ([f64::MAX; 2], f64::MAX);
    run.go_on(1.0);
    for _ in 0..1000 {
        run.step(TICK);
        nearest = [0, 1].map(|own| nearest[own].min(run.agent([hugger, id][own]).position().distance(at(45.0, 15.0))));
        slowest = slowest.min(run.agent(id).velocity().distance(Point::default()));
    }
    assert!(nearest[0] < 0.5 && nearest[1] > 1.9 && slowest > 1.9, "{nearest:?} {slowest}");
}

#[test]
fn impossible_settings_are_named() {
    let mut run = Run::on(field());
    let wrong = [
        (car(-1.0), "turn_radius"),
        (car(f64::INFINITY), "turn_radius"),
        (car(0.0).with_turn_rate(0.0), "turn_rate"),
        (person().with_margin(f64::NAN), "margin"),
        (person().with_time_gap(-1.0), "time_gap"),
        (AgentSettings::pedestrian().with_avoidance(waymesh::crowd::Avoidance::None), "time_gap"),
    ];
    for (settings, name) in wrong {
        assert_eq!(run.crowd.add(at(1.0, 1.0), settings).unwrap_err().kind(), ErrorKind::Setting(name));
    }
    let id = run.crowd.add(at(1.0, 1.0), car(2.0)).unwrap();
    let upward = Destination::from(at(9.0, 9.0)).facing(Point::Y);
    assert_eq!(run.crowd.set_destination(id, upward).unwrap_err().kind(), ErrorKind::Setting("goal_facing"));
}
