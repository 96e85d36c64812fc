//! Agents among others.

use fastrand::Rng;
use waymesh::crowd::{AgentSettings, Avoidance, State};
use waymesh::{Builder, Floor, Point, SampleRegion, Transform};

use super::scenes::{Run, TICK, assert_holds_for, at, bridge, field, floors, person};
use crate::support::{assert_near, baker, between, pile, seeds};

/// Runs until all rest, and checks that each that can has been at its goal and that none has overlapped.
#[track_caller]
fn assert_all_get_through(mut run: Run, most_seconds: f64) {
    let goals: Vec<_> = run.crowd.agents().filter_map(|agent| Some((agent.id(), agent.destination()?))).collect();
    run.settle(most_seconds);
    for (id, goal) in goals {
        // One that is wider than the mesh's agent may not fit through.
        let expected = match run.agent(id).mesh().same_island(run.agent(id).position(), goal).unwrap() {
            true => &[State::Pending, State::Moving, State::Arrived][..],
            false => &[State::Pending, State::NoPath],
        };
        assert_eq!(run.states_of(id), expected, "{:?}", run.agent(id));
    }
    assert!(run.overlap <= 0.0101, "{}", run.overlap);
}

#[test]
fn symmetric_meetings_resolve() {
    for (count, radius) in [(2, 5.0), (3, 5.0), (4, 5.0), (8, 5.0), (24, 6.0), (60, 14.0)] {
        let mut run = Run::on(floors(&[[-25.0, 25.0, -25.0, 25.0]]));
        for number in 0..count {
            let start = Transform::from_axis_degrees(Point::Y, 360.0 * f64::from(number) / f64::from(count));
            run.send(start.apply(at(radius, 0.0)), start.apply(at(-radius, 0.0)), person());
        }
        assert_all_get_through(run, 4.0 * radius);
    }
}

#[test]
fn opposing_groups_take_turns_on_a_bridge() {
    for seed in seeds(4) {
        let (mut run, random) = (Run::on(bridge()), &mut Rng::with_seed(seed));
        for z in (0..5).map(|row| 2.0 + 1.5 * f64::from(row)) {
            run.send(at(between(random, 2.0..8.0), z), at(23.0, z), person());
            run.send(at(between(random, 18.0..24.0), z), at(3.0, z), person());
        }
        assert_all_get_through(run, 90.0);
    }
}

#[test]
fn the_winner_of_a_dead_end_backs_out_of_it_in_the_end() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 10.0], [10.0, 18.0, 4.8, 5.2]]));
    run.send(at(17.0, 5.0), at(1.0, 1.0), person());
    run.send(at(9.0, 5.0), at(17.9, 5.0), person());
    assert_all_get_through(run, 120.0);
}

#[test]
fn agents_of_many_sizes_and_speeds_get_about_on_random_ground() {
    // In the last, two meet in a funnel and dance to and fro.
    for seed in seeds(6).chain([9, 116, 558]) {
        let random = &mut Rng::with_seed(seed);
        let mesh = baker().with_tile_size(8.0).bake(&pile(random, 24.0, 10)).unwrap();
        let home = mesh.polygons().max_by(|a, b| a.area().total_cmp(&b.area())).unwrap().center();
        let mut places: Vec<Point> = Vec::new();
        for spot in mesh.sampler(SampleRegion::default().reachable_from(home), seed).unwrap().take(60) {
            places.extend(places.iter().all(|place| place.distance(spot.point()) > 1.8).then_some(spot.point()));
        }
        let mut run = Run::on(mesh);
        for (&from, &to) in places.iter().zip(places.iter().rev()) {
            let settings = person().with_radius(between(random, 0.2..0.7)).with_speed(between(random, 1.0..4.0));
            let id = run.send(from, to, settings.with_height(2.0));
            // One that is too wide for its place is put beside it, where another may stand.
            if run.overlap_now() > 0.0 {
                run.crowd.remove(id).unwrap();
            }
        }
        assert_all_get_through(run, 150.0);
    }
}

#[test]
fn a_packed_crowd_changes_places_in_the_open_and_in_a_tight_room() {
    for (spacing, margin) in [(1.1, 30.0), (1.4, 0.1)] {
        let place = |number: u32| at(spacing * f64::from(number / 11), spacing * f64::from(number % 11));
        let far_wall = 10.0 * spacing + margin;
        for seed in seeds(2) {
            let mut goals: Vec<_> = (0..121).map(place).collect();
            Rng::with_seed(seed).shuffle(&mut goals);
            let mut run = Run::on(floors(&[[-margin, far_wall, -margin, far_wall]]));
            for (number, goal) in (0..).zip(goals) {
                run.send(place(number), goal, person());
            }
            // In the tight room, the median of 200 shuffles takes 100 s and the slowest 190.
            assert_all_get_through(run, 300.0);
        }
    }
}

/// Sends twenty to one spot, and checks that they soon stand still round it.
fn gather(seed: u64, most_seconds: f64, farthest: f64, mut settings: impl FnMut(&mut Rng) -> AgentSettings) {
    let (mut run, random) = (Run::on(field()), &mut Rng::with_seed(seed));
    for number in 0..20 {
        let start =
            at(1.0 + 1.5 * f64::from(number % 4) + between(random, 0.0..0.2), 1.0 + 1.5 * f64::from(number / 4));
        run.send(start, at(14.0, 14.0), settings(random));
    }
    run.settle(most_seconds);
    let resting: Vec<_> = run.crowd.agents().map(|agent| agent.position()).collect();
    run.go_on(2.0);
    assert!(run.crowd.agents().map(|agent| agent.position()).eq(resting.iter().copied()));
    assert!(run.crowd.agents().all(|agent| agent.state() == State::Arrived));
    assert!(resting.iter().all(|place| place.distance(at(14.0, 14.0)) < farthest));
}

#[test]
fn a_group_comes_to_rest_round_its_spot() {
    assert_holds_for(seeds(4).chain([1255, 5443]), |seed| gather(seed, 23.0, 5.5, |_| person()));
}

#[test]
fn so_does_a_group_of_mixed_priorities_and_sizes() {
    let any = |random: &mut Rng| person().with_radius([0.2, 0.4, 0.6][random.usize(..3)]).with_priority(random.u8(..3));
    assert_holds_for(seeds(4).chain([833, 6553]), |seed| gather(seed, 50.0, 8.5, any));
}

#[test]
fn agents_on_one_spot_part() {
    let mut run = Run::on(field());
    (0..30).for_each(|_| _ = run.crowd.add(at(10.0, 10.0), person()).unwrap());
    run.settle(8.0);
    assert!(run.overlap_now() < 0.02);
}

#[test]
fn the_idle_make_way_unless_they_are_paused_or_more_important() {
    for (priority, is_paused, gets_by) in [(0, false, true), (1, false, false), (0, true, false)] {
        let mut run = Run::on(bridge());
        let walker = run.send(at(8.0, 5.0), at(24.0, 5.0), person());
        let idlers = [12.0, 13.1].map(|x| run.crowd.add(at(x, 5.0), person().with_priority(priority)).unwrap());
        run.crowd.set_paused(idlers[0], is_paused).unwrap();
        run.go_on(20.0);
        assert_eq!(run.agent(walker).state() == State::Arrived, gets_by);
        assert_eq!(run.agent(idlers[0]).position() == at(12.0, 5.0), !gets_by);
        assert!(run.overlap <= 0.0101);
    }
}

#[test]
fn the_higher_priority_goes_first_on_a_bridge() {
    for first in [0, 1] {
        let mut run = Run::on(bridge());
        let ids = [(11.0, 17.0), (15.0, 9.0)].map(|(from, to)| run.send(at(from, 5.0), at(to, 5.0), person()));
        run.crowd.set_settings(ids[first], person().with_priority(1)).unwrap();
        run.settle(25.0);
        assert_eq!(run.events[run.events.len() - 2].0, ids[first]);
    }
}

#[test]
fn agents_on_other_storeys_are_not_in_the_way() {
    let mut builder = Builder::new();
    for y in [0.0, 3.0] {
        builder.add(Floor::new([[0.0, y, 0.0], [10.0, y, 0.0], [10.0, y, 4.0], [0.0, y, 4.0]])).unwrap();
    }
    let mut run = Run::on(builder.build().unwrap());
    run.send(at(1.0, 2.0), at(9.0, 2.0), person());
    run.send(Point::new(9.0, 3.0, 2.0), Point::new(1.0, 3.0, 2.0), person());
    for _ in 0..150 {
        run.step(TICK);
        run.crowd.agents().for_each(|agent| assert_near(agent.position().z, 2.0, 1e-6));
    }
}

#[test]
fn repulsion_keeps_some_room_and_none_keeps_none() {
    let overlap = |avoidance, range_radii, blend| {
        let (mut run, settings) =
            (Run::on(field()), person().with_avoidance(avoidance).with_repulsion(range_radii, blend));
        run.send(at(5.0, 10.0), at(15.0, 10.0), settings.clone());
        run.send(at(15.0, 10.3), at(5.0, 10.3), settings);
        run.settle(8.0);
        run.overlap
    };
    let none = overlap(Avoidance::None, 2.5, 0.25);
    assert_near(none, 0.7, 0.02);
    assert_near(overlap(Avoidance::Repulsion, 2.5, 0.0), none, 1e-9);
    assert!(overlap(Avoidance::Repulsion, 2.5, 0.25) < none - 0.1 && overlap(Avoidance::Repulsion, 5.0, 0.45) == 0.0);
}

#[test]
fn an_agent_arrives_beside_one_who_is_cornered_where_its_goal_snaps_to() {
    let mut run = Run::on(field());
    run.crowd.add(at(20.0, 20.0), person()).unwrap();
    let id = run.send(at(15.0, 15.0), at(25.0, 25.0), person());
    run.settle(15.0);
    assert!(run.agent(id).state() == State::Arrived && run.agent(id).position().distance(at(20.0, 20.0)) < 2.0);
}

#[test]
fn an_agent_that_plugs_a_door_too_small_for_it_comes_out_again() {
    for (radius, priority, lane_length) in [(0.2, 0, 1.0), (0.2, 1, 4.0), (0.01, 0, 4.0)] {
        let door = 10.0 + lane_length;
        let (lane, slit) = ([10.0, door, 4.35, 5.65], [door, door + 2.0, 4.9, 5.1]);
        let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 10.0], lane, slit, [door + 2.0, 20.0, 0.0, 10.0]]));
        let ogre = run.crowd.add(at(10.3, 5.0), person().with_radius(0.6).with_fit(true)).unwrap();
        let goblin = run.send(at(5.0, 5.0), at(19.0, 5.0), person().with_radius(radius).with_priority(priority));
        run.settle(60.0);
        assert!(run.agent(goblin).position().distance(at(19.0, 5.0)) < 0.1 && run.overlap < 0.011);
        assert!(run.agent(ogre).state() == State::Idle && run.states_of(ogre).is_empty());
    }
}

#[test]
fn agents_do_not_overlap_round_a_corner_from_which_triangles_fan_out() {
    let rim = [[0.0, -9.0], [9.0, -9.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0], [-9.0, 9.0], [-9.0, 0.0]];
    let steps = |pair: &[[f64; 2]]| {
        [0.0, 0.25, 0.5, 0.75]
            .map(|fraction| at(pair[0][0], pair[0][1]) * (1.0 - fraction) + at(pair[1][0], pair[1][1]) * fraction)
    };
    let vertices =
        Vec::from_iter([at(0.0, 0.0)].into_iter().chain(rim.windows(2).flat_map(steps)).chain([at(-9.0, 0.0)]));
    let fan = Vec::from_iter((1..vertices.len() as u32 - 1).map(|first| [0, first + 1, first]));
    let mut run = Run::on(waymesh::Importer::new().with_merging(false).polygons(&vertices, &fan).unwrap());
    for far in [2.0, 3.5, 5.0, 6.5] {
        run.send(at(0.1, -far), at(far - 9.0, 0.1), person());
        run.send(at(-far, 0.1), at(0.1, far - 9.0), person());
    }
    assert_all_get_through(run, 40.0);
}
