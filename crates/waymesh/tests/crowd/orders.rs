//! What the game can tell a crowd, and what it refuses.

use waymesh::crowd::{AgentId, Destination, State};
use waymesh::{ErrorKind, Filter, Point};

use super::scenes::{Run, TICK, at, field, floors, person};

#[test]
fn an_agent_can_be_paused_sped_up_and_stopped() {
    let mut run = Run::on(field());
    let id = run.send(at(1.0, 10.0), at(19.0, 10.0), person());
    run.go_on(1.0);
    let place = run.agent(id).position();
    run.crowd.set_paused(id, true).unwrap();
    run.go_on(1.0);
    assert_eq!((run.agent(id).position(), run.agent(id).velocity()), (place, Point::default()));
    run.crowd.set_paused(id, false).unwrap();
    run.crowd.set_settings(id, run.agent(id).settings().clone().with_speed(5.0)).unwrap();
    run.crowd.set_destination(id, at(19.0, 10.0)).unwrap();
    run.go_on(1.0);
    assert!(run.agent(id).velocity().distance(at(5.0, 0.0)) < 1e-6);
    run.crowd.clear_destination(id).unwrap();
    run.settle(1.0);
    assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::Idle]);
}

#[test]
fn the_game_can_own_a_position() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 2.0], [8.0, 10.0, 2.0, 10.0]]));
    let (mut place, goal) = (at(1.0, 1.0), at(9.0, 9.0));
    let id = run.send(place, goal, person().with_external_position(true));
    for _ in 0..400 {
        let before = run.agent(id).position();
        run.step(TICK);
        assert_eq!(run.agent(id).position(), before);
        // The game's physics has some drag, and holds the feet a little over the ground.
        place = Point { y: 0.05, ..place + run.agent(id).velocity() * (0.8 * TICK) };
        run.crowd.set_position(id, place).unwrap();
    }
    assert!(run.agent(id).state() == State::Arrived && place.distance(goal) < 0.1);
}

#[test]
fn a_teleported_agent_finds_its_way_from_there() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 4.0], [12.0, 20.0, 0.0, 4.0]]));
    let id = run.send(at(1.0, 2.0), at(19.0, 2.0), person());
    run.settle(1.0);
    run.crowd.teleport(id, [13.0, 5.0, 1.0]).unwrap();
    assert_eq!(run.agent(id).position(), at(13.0, 1.0));
    run.settle(5.0);
    assert_eq!(run.states_of(id), [State::Pending, State::NoPath, State::Pending, State::Moving, State::Arrived]);
}

#[test]
fn agents_keep_clear_of_a_body_that_stands_or_walks_at_them() {
    for pace in [0.0, 1.5] {
        let mut run = Run::on(field());
        let (id, player) =
            (run.send(at(2.0, 10.0), at(18.0, 10.0), person()), run.crowd.add_body(at(14.0, 10.0), 1.0, 2.0).unwrap());
        for tick in 1..300 {
            run.crowd.set_position(player, at(14.0 - pace * TICK * f64::from(tick), 10.0)).unwrap();
            run.step(TICK);
        }
        assert!(run.agent(id).state() == State::Arrived && run.overlap <= 0.0101, "{pace}: {}", run.overlap);
        assert!(run.agent(player).velocity().distance(at(-pace, 0.0)) < 1e-9);
    }
}

#[test]
fn an_agent_whose_goal_is_taken_arrives_beside_it() {
    let mut run = Run::on(field());
    let id = run.send(at(2.0, 10.0), at(10.0, 10.0), person());
    run.crowd.add_body(at(10.0, 10.0), 1.0, 2.0).unwrap();
    run.settle(12.0);
    assert!(run.agent(id).state() == State::Arrived && run.agent(id).position().distance(at(10.0, 10.0)) < 2.2);
}

#[test]
fn a_removed_handle_never_names_another_agent() {
    let mut crowd = Run::on(field()).crowd;
    let gone = crowd.add(at(1.0, 1.0), person()).unwrap();
    crowd.remove(gone).unwrap();
    let other = crowd.add(at(1.0, 1.0), person()).unwrap();
    let results = [
        crowd.remove(gone),
        crowd.agent(gone).map(drop),
        crowd.agent(AgentId::from_bits(u64::MAX)).map(drop),
        crowd.set_destination(gone, at(2.0, 2.0)),
        crowd.set_destination(other, Destination::follow(gone)),
        crowd.set_settings(gone, person()),
        crowd.teleport(gone, at(2.0, 2.0)),
    ];
    assert!(results.into_iter().all(|result| result.unwrap_err().kind() == ErrorKind::StaleHandle));
    assert_eq!(crowd.agents().map(|agent| agent.id()).collect::<Vec<_>>(), [AgentId::from_bits(other.to_bits())]);
}

#[test]
fn a_bad_number_is_named() {
    let Run { mesh, mut crowd, .. } = Run::on(field());
    let id = crowd.add(at(1.0, 1.0), person()).unwrap();
    for bad in [f64::NAN, -1.0, f64::INFINITY] {
        let settings = [
            ("radius", person().with_radius(bad)),
            ("height", person().with_height(bad)),
            ("speed", person().with_speed(bad)),
            ("acceleration", person().with_acceleration(bad)),
            ("turn_rate", person().with_turn_rate(bad)),
            ("stopping_distance", person().with_stopping_distance(bad)),
            ("repulsion_range", person().with_repulsion(bad, 0.5)),
            ("repulsion_blend", person().with_repulsion(1.0, bad)),
            ("cost", person().with_filter(Filter::new().with_cost(1, -bad.abs()))),
        ];
        for (name, settings) in settings {
            assert_eq!(crowd.add(at(1.0, 1.0), settings.clone()).unwrap_err().kind(), ErrorKind::Setting(name));
            assert_eq!(crowd.set_settings(id, settings).unwrap_err().kind(), ErrorKind::Setting(name));
        }
        assert_eq!(crowd.step(&mesh, bad).unwrap_err().kind(), ErrorKind::Setting("seconds"));
    }
    let nowhere = at(f64::NAN, 0.0);
    let refused =
        [nowhere.into(), Destination::patrol_loop([at(1.0, 1.0)]), Destination::patrol_loop([at(1.0, 1.0), nowhere])];
    assert!(refused.into_iter().chain([Destination::follow(id)]).all(|bad| crowd.set_destination(id, bad).is_err()));
    assert!(
        crowd.add(nowhere, person()).is_err()
            && crowd.set_position(id, nowhere).is_err()
            && crowd.set_budget(0).is_err()
    );
    assert_eq!((crowd.agents().count(), crowd.agent(id).unwrap().settings()), (1, &person()));
}

#[test]
fn extreme_settings_put_nobody_off_the_mesh() {
    let sizes = [1e-30, 1e-6, 1.0, 1e6, 1e30];
    for seconds in [1e-300, 1e-9, TICK, 3e7] {
        let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 2.0], [8.0, 10.0, 2.0, 10.0]]));
        for number in 0..125 {
            let [radius, speed, acceleration] = [1, 5, 25].map(|place| sizes[number / place % 5]);
            let settings = person().with_radius(radius).with_speed(speed).with_acceleration(acceleration);
            run.send(at(1.0 + (number % 7) as f64, 1.0), at(9.0, 9.0), settings);
        }
        (0..3).for_each(|_| run.step(seconds));
    }
}

#[test]
fn an_agent_walks_on_straight_after_a_pause() {
    let mut run = Run::on(floors(&[[0.0, 60.0, 0.0, 20.0]]));
    let ids = [10.0, 11.5].map(|z| run.send(at(1.0, z), at(59.0, z), person()));
    for is_paused in [false, true, false] {
        ids.iter().for_each(|&id| run.crowd.set_paused(id, is_paused).unwrap());
        run.step(TICK);
    }
    for _ in 0..600 {
        run.step(TICK);
        assert!((run.agent(ids[0]).position().z - 10.0).abs() < 0.01);
    }
}

#[test]
fn a_patrol_that_is_given_in_every_step_goes_on() {
    let mut run = Run::on(field());
    let id = run.crowd.add(at(2.0, 2.0), person()).unwrap();
    for _ in 0..90 {
        run.crowd.set_destination(id, Destination::patrol_loop([at(2.0, 2.0), at(18.0, 2.0)])).unwrap();
        run.step(TICK);
    }
    assert!(run.agent(id).position().x > 7.0);
}

#[test]
fn an_agent_that_the_game_puts_on_another_island_plans_again() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 4.0], [12.0, 20.0, 0.0, 4.0]]));
    let id = run.send(at(1.0, 2.0), at(19.0, 2.0), person().with_external_position(true));
    run.step(TICK);
    run.crowd.set_position(id, at(13.0, 2.0)).unwrap();
    run.step(TICK);
    assert_eq!(run.states_of(id), [State::Pending, State::NoPath, State::Moving]);
}
