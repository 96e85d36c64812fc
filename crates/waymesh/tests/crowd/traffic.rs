//! If there is a way, an agent takes it.

use fastrand::Rng;
use waymesh::crowd::{AgentId, Destination, EventKind, State};
use waymesh::{Area, Edit, Filter, Link, Point};

use super::scenes::{Run, TICK, at, bridge, field, floors, person, wall, wall_with};
use crate::support::{between, block, exact_baker, floor, level, seeds};

fn blockers(run: &Run, id: AgentId) -> Vec<AgentId> {
    let own = run.events.iter().filter(|event| event.0 == id);
    own.filter_map(|event| if let EventKind::Blocked(by) = event.1 { Some(by) } else { None }).collect()
}

#[test]
fn an_agent_gets_out_of_a_cup_of_those_who_will_not_move() {
    for seed in seeds(6) {
        let (mut run, random) = (Run::on(floors(&[[-30.0, 30.0, -30.0, 30.0]])), &mut Rng::with_seed(seed));
        let (count, bend) = (random.i32(2..9), between(random, 0.0..0.2));
        for z in (-count..=count).map(|place| 1.1 * f64::from(place)) {
            let id = run.crowd.add(at(-bend * z.abs() * 4.0, z), person().with_priority(random.u8(1..3))).unwrap();
            run.crowd.set_paused(id, random.bool()).unwrap();
        }
        let id = run.send(at(-10.0, between(random, -1.0..1.0)), at(10.0, 0.0), person());
        run.await_arrival(id, 26.0);
        assert!(run.agent(id).position().distance(at(10.0, 0.0)) < 0.1 && run.overlap <= 0.0101, "{seed}");
    }
}

#[test]
fn an_agent_passes_one_who_stands_at_a_corner_on_the_outside() {
    for [from, to] in [[at(2.0, 9.0), at(11.0, 18.0)], [at(11.0, 18.0), at(2.0, 9.0)]] {
        let mut run = Run::on(floors(&[[0.0, 20.0, 0.0, 10.0], [10.0, 20.0, 10.0, 20.0]]));
        run.post(at(10.4, 9.5));
        let id = run.send(from, to, person());
        run.await_arrival(id, 13.0);
    }
}

#[test]
fn a_group_finds_the_one_gap_that_is_not_plugged() {
    let mut run = Run::on(wall_with(&[[-0.3, 0.3], [-7.3, -6.7], [14.0, 17.0]]));
    let plugs = [0.0, -7.0].map(|z| run.post(at(0.0, z)));
    for number in 0..24 {
        let (x, z) = (-6.0 - 1.4 * f64::from(number / 6), 1.4 * f64::from(number % 6) - 4.0);
        run.send(at(x, z), at(x + 22.0, z), person());
    }
    run.settle(50.0);
    assert!(run.crowd.agents().all(|agent| agent.state() == State::Arrived || plugs.contains(&agent.id())));
}

#[test]
fn an_agent_with_no_way_names_its_blocker_once_and_goes_on_when_it_can() {
    let mut run = Run::on(bridge());
    let guard = run.post(at(13.0, 5.0));
    let ids = [8.0, 6.5].map(|x| run.send(at(x, 5.0), at(x + 16.0, 5.0), person()));
    run.go_on(10.0);
    for id in ids {
        assert_eq!((blockers(&run, id), run.agent(id).blocker()), (vec![guard], Some(guard)));
        assert_eq!((run.agent(id).state(), run.agent(id).velocity()), (State::Moving, Point::default()));
    }
    run.crowd.remove(guard).unwrap();
    run.settle(12.0);
    assert!(ids.iter().all(|&id| run.agent(id).state() == State::Arrived && run.agent(id).blocker().is_none()));
}

#[test]
fn two_who_cannot_change_places_say_so() {
    let mut run = Run::on(floors(&[[0.0, 12.0, 0.0, 0.3]]));
    let ids = [[1.0, 11.0], [11.0, 1.0]].map(|[from, to]| run.send(at(from, 0.1), at(to, 0.1), person()));
    run.go_on(120.0);
    let is_over =
        |[own, other]: [AgentId; 2]| run.agent(own).state() == State::Arrived || blockers(&run, own).contains(&other);
    assert!(is_over(ids) && is_over([ids[1], ids[0]]));
}

#[test]
fn a_crowd_splits_between_a_door_and_a_gate_farther_off() {
    let mut run = Run::on(wall_with(&[[-0.2, 0.2], [-21.0, -15.0]]));
    for number in 0..90 {
        let (x, z) = (-5.0 - 1.5 * f64::from(number / 9), 1.5 * f64::from(number % 9) - 6.0);
        run.send(at(x, z), at(x + 27.0, z), person());
    }
    let mut by_door = std::collections::BTreeSet::new();
    for _ in 0..(68.0 / TICK) as u32 {
        run.step(TICK);
        by_door.extend(
            run.crowd.agents().filter(|agent| agent.position().distance(at(0.3, 0.0)) < 0.4).map(|agent| agent.id()),
        );
    }
    assert!(run.crowd.agents().all(|agent| agent.state() == State::Arrived));
    assert!((10..50).contains(&by_door.len()) && run.overlap <= 0.0101, "{}", by_door.len());
}

#[test]
fn an_agent_turns_back_for_a_gate_that_opens() {
    let mut run = Run::on(wall_with(&[[-24.0, -20.0], [20.0, 24.0]]));
    run.mesh.edit(Edit::obstacle("gate", wall([-1.0, 1.0], [-25.0, -19.0]))).unwrap();
    let id = run.send(at(-10.0, -22.0), at(10.0, -22.0), person());
    run.go_on(2.0);
    run.mesh.edit(Edit::remove("gate")).unwrap();
    run.await_arrival(id, 12.0);
}

#[test]
fn agents_of_mixed_priorities_and_sizes_all_arrive_through_a_door() {
    // In the last, the way round the jam that one side finds is no use to the other.
    for seed in seeds(3).chain([232]) {
        let (mut run, random) = (Run::on(wall_with(&[[-1.0, 1.0], [20.0, 21.0]])), &mut Rng::with_seed(seed));
        let place = |number: u32| {
            at(
                (3.0 + 1.6 * f64::from(number / 20)) * [-1.0, 1.0][number as usize % 2],
                1.6 * f64::from(number / 2 % 10) - 8.0,
            )
        };
        let mut places = Vec::from_iter((0..120).map(place));
        random.shuffle(&mut places);
        for ends in places.chunks(2) {
            run.send(ends[0], ends[1], person().with_priority(random.u8(..4)).with_radius(between(random, 0.35..0.5)));
        }
        run.settle(120.0);
        assert!(run.overlap <= 0.0101, "{seed}");
    }
}

#[test]
fn idle_agents_clear_a_catwalk_that_ends_in_a_link() {
    for count in [1, 3, 4] {
        let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 10.0], [10.0, 16.0, 4.8, 5.2], [18.0, 30.0, 0.0, 10.0]]));
        run.mesh.edit(Edit::link("jump", Link::new(at(15.5, 5.0), at(18.5, 5.0)))).unwrap();
        (0..count).for_each(|place| _ = run.crowd.add(at(11.0 + 1.3 * f64::from(place), 5.0), person()).unwrap());
        let id = run.send(at(3.0, 5.0), at(25.0, 5.0), person());
        run.await_arrival(id, 45.0);
    }
}

#[test]
fn followers_make_way_for_their_leader_whatever_their_priority() {
    for priority in [0, 2] {
        let mut run = Run::on(floors(&[[0.0, 30.0, 0.0, 0.4]]));
        let leader = run.crowd.add(at(10.0, 0.2), person()).unwrap();
        run.crowd.set_destination(leader, Destination::patrol_loop([at(24.0, 0.2), at(10.0, 0.2)])).unwrap();
        for x in [8.0, 6.8, 5.6] {
            let id = run.crowd.add(at(x, 0.2), person().with_priority(priority)).unwrap();
            run.crowd.set_destination(id, Destination::follow(leader)).unwrap();
        }
        run.go_on(60.0);
        let legs = run.events.iter().filter(|event| matches!(event.1, EventKind::Patrolled(_))).count();
        assert!(legs >= 5, "{legs} legs at priority {priority}");
    }
}

#[test]
fn nobody_heeds_an_agent_behind_a_wall() {
    let mesh = exact_baker()
        .bake(&level([floor(0.0..20.0, 0.0..10.0, 0.0), block(-1.0..21.0, 0.0..3.0, 4.95..5.05)]))
        .unwrap();
    for radius in [0.5, 0.55] {
        let mut run = Run::on(mesh.clone());
        let idler = run.crowd.add(at(10.0, 5.65), person().with_radius(radius)).unwrap();
        let id = run.send(at(10.0, 1.0), at(10.0, 4.4), person());
        for _ in 0..120 {
            run.step(TICK);
            assert!(
                (run.agent(id).position().x - 10.0).abs() < 1e-3 && run.agent(idler).velocity() == Point::default()
            );
        }
        assert_eq!(run.agent(id).state(), State::Arrived);
    }
}

#[test]
fn a_fast_agent_overtakes_one_that_is_exactly_in_line() {
    for slow in [0.3, 1.0, 2.5] {
        let mut run = Run::on(floors(&[[0.0, 90.0, 0.0, 20.0]]));
        run.send(at(6.0, 10.0), at(88.0, 10.0), person().with_speed(slow));
        let id = run.send(at(2.0, 10.0), at(62.0, 10.0), person().with_speed(4.0));
        run.await_arrival(id, 19.0);
    }
}

#[test]
fn one_that_has_arrived_lets_a_lower_priority_by_and_goes_back() {
    for priority in [0, 3] {
        let mut run = Run::on(bridge());
        let sentry = run.send(at(12.0, 5.0), at(14.0, 5.0), person().with_priority(priority));
        run.settle(3.0);
        let id = run.send(at(8.0, 5.0), at(24.0, 2.0), person());
        run.await_arrival(id, 16.0);
        run.go_on(6.0);
        assert!(run.agent(sentry).position().distance(at(14.0, 5.0)) < 0.1, "{:?}", run.agent(sentry));
        assert_eq!(run.states_of(sentry), [State::Pending, State::Moving, State::Arrived]);
    }
}

#[test]
fn one_that_has_arrived_stays_away_while_its_place_is_taken() {
    let mut run = Run::on(field());
    let id = run.send(at(9.0, 10.0), at(10.0, 10.0), person());
    run.settle(3.0);
    let body = run.crowd.add_body(at(9.9, 10.0), 1.0, 2.0).unwrap();
    run.go_on(6.0);
    assert!(run.agent(id).position().distance(at(10.0, 10.0)) > 1.2 && run.agent(id).velocity() == Point::default());
    run.crowd.remove(body).unwrap();
    run.go_on(4.0);
    assert!(run.agent(id).position().distance(at(10.0, 10.0)) < 0.1);
}

#[test]
fn a_column_leaves_a_slit_for_the_way_round_before_most_of_it_is_there() {
    let mut run = Run::on(wall_with(&[[-0.02, 0.02], [6.0, 14.0]]));
    for number in 0..100 {
        let (x, z) = (-3.0 - 1.5 * f64::from(number / 5), 1.5 * f64::from(number % 5) - 3.0);
        run.send(at(x, z), at(x + 36.0, z), person());
    }
    // The slit alone would take over a minute and a half.
    run.go_on(45.0);
    assert!(run.crowd.agents().all(|agent| agent.position().x > 0.5) && run.overlap <= 0.0101);
}

#[test]
fn nobody_leaves_a_queue_for_ground_that_is_far_too_dear() {
    let mut run = Run::on(wall_with(&[[-0.2, 0.2], [6.0, 14.0]]));
    run.mesh.edit(Edit::area("lava", Area::new(wall([-2.0, 2.0], [5.0, 15.0])).with_id(1))).unwrap();
    for number in 0..40 {
        let (x, z) = (-3.0 - 1.5 * f64::from(number / 5), 1.5 * f64::from(number % 5) - 3.0);
        run.send(at(x, z), at(x + 24.0, z), person().with_filter(Filter::new().with_cost(1, 1000.0)));
    }
    for _ in 0..(20.0 / TICK) as u32 {
        run.step(TICK);
        assert!(run.crowd.agents().all(|agent| agent.position().x.abs() > 0.5 || agent.position().z < 1.0));
    }
    assert!(run.crowd.agents().any(|agent| agent.position().x > 2.0));
}

#[test]
fn a_crowd_with_two_exits_uses_both() {
    let mut run = Run::on(wall_with(&[[-0.1, 0.1], [14.0, 20.0]]));
    for number in 0..60 {
        let start = at(-3.0 - 1.5 * f64::from(number / 6), 1.5 * f64::from(number % 6) - 6.0);
        let agent = run.crowd.add(start, person()).unwrap();
        run.crowd.set_destination(agent, Destination::any_of([at(4.0, 0.0), at(4.0, 17.0)])).unwrap();
    }
    let mut by_gate = 0;
    for _ in 0..(50.0 / TICK) as u32 {
        run.step(TICK);
        let out = Vec::from_iter(run.crowd.agents().filter(|own| own.position().x > 2.0).map(|own| own.id()));
        by_gate += out.iter().filter(|&&id| run.agent(id).position().z > 10.0).count();
        out.into_iter().for_each(|id| run.crowd.remove(id).unwrap());
    }
    assert!(run.crowd.agents().next().is_none() && (10..50).contains(&by_gate), "{by_gate}");
}

#[test]
fn a_throng_that_turns_into_a_gate_uses_its_width() {
    let mut run = Run::on(wall_with(&[[0.0, 8.0]]));
    for number in 0..80 {
        let (x, z) = (-1.5 - 1.2 * f64::from(number % 8), -5.0 - 1.2 * f64::from(number / 8));
        run.send(at(x, z), at(2.0 * x + 27.0, 1.5 * z + 2.0), person());
    }
    let mut wide = std::collections::BTreeSet::new();
    for _ in 0..(25.0 / TICK) as u32 {
        run.step(TICK);
        let is_wide = |point: Point| point.x.abs() < 0.5 && point.z > 1.5;
        wide.extend(run.crowd.agents().filter(|agent| is_wide(agent.position())).map(|agent| agent.id()));
    }
    assert!(wide.len() > 25, "{}", wide.len());
}

#[test]
fn a_throng_along_a_wall_makes_for_the_door_and_not_for_where_its_route_comes_back() {
    for seed in seeds(3) {
        let (mut run, random) = (Run::on(wall_with(&[[-1.0, 1.0]])), &mut Rng::with_seed(seed));
        for number in 0..24 {
            let (x, z) = (1.2 * f64::from(number % 3), 1.2 * f64::from(number / 3));
            run.send(at(-0.6 - x, 6.0 + z + between(random, 0.0..0.1)), at(2.0 + 1.5 * x, 12.0 + 1.2 * z), person());
        }
        run.go_on(22.0);
        assert!(run.crowd.agents().all(|agent| agent.position().x > 0.0), "{seed}");
    }
}
