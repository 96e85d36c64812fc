//! Groups that move in formation.

use std::f64::consts::TAU;

use fastrand::Rng;
use waymesh::crowd::{AgentId, AgentSettings, Destination, EventKind, Formation, GroupId, State};
use waymesh::{Edit, ErrorKind, Link, NavMesh, Point, Volume};

use super::scenes::*;
use crate::support::{between, seeds};

fn plain() -> NavMesh {
    floors(&[[-60.0, 60.0, -60.0, 60.0]])
}

/// So many in ranks of four, 2 apart, from a corner.
fn muster(run: &mut Run, formation: Formation, corner: Point, settings: &[AgentSettings]) -> (GroupId, Vec<AgentId>) {
    let group = run.crowd.add_group(formation).unwrap();
    let add = |(settings, number): (&AgentSettings, u32)| {
        let place = corner + at(f64::from(number / 4), f64::from(number % 4)) * 2.0;
        let id = run.crowd.add(place, settings.clone()).unwrap();
        run.crowd.join_group(id, group).unwrap();
        id
    };
    (group, settings.iter().zip(0..).map(add).collect())
}

fn places(run: &Run, ids: &[AgentId]) -> Vec<Point> {
    ids.iter().map(|&id| run.agent(id).position()).collect()
}

/// Between each two, in order, so it is the same whoever stands where and however they are turned.
fn distances(places: &[Point]) -> Vec<f64> {
    let mut all = Vec::from_iter(
        (0..places.len()).flat_map(|one| places[..one].iter().map(move |own| own.distance(places[one]))),
    );
    all.sort_by(f64::total_cmp);
    all
}

fn misshapen(one: &[Point], other: &[Point]) -> f64 {
    distances(one).iter().zip(distances(other)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// One that has been nudged by less than 0.6 radii stays where it is.
#[track_caller]
fn assert_stand_on(run: &Run, ids: &[AgentId], slots: impl IntoIterator<Item = Point>) {
    let (places, slots) = (places(run, ids), Vec::from_iter(slots));
    assert!(
        slots.len() == ids.len() && slots.iter().all(|slot| places.iter().any(|own| own.distance(*slot) < 0.31)),
        "{places:?}"
    );
}

#[test]
fn each_shape_stands_round_the_goal_with_its_facing() {
    let deep = 3.0_f64.sqrt();
    let shapes = [
        (Formation::line(), vec![at(-2.0, 0.0), at(0.0, 0.0), at(2.0, 0.0)]),
        (Formation::column(), vec![at(0.0, -2.0), at(0.0, 0.0), at(0.0, 2.0)]),
        (Formation::square(), vec![at(-1.0, -1.0), at(1.0, -1.0), at(-1.0, 1.0), at(1.0, 1.0)]),
        (Formation::wedge(), vec![at(0.0, 2.0 * deep / 3.0), at(-1.0, -deep / 3.0), at(1.0, -deep / 3.0)]),
        (Formation::slots([[0.0, 4.0], [3.0, 0.0]]), vec![at(0.0, 4.0), at(-3.0, 0.0), at(0.0, -2.0)]),
    ];
    for (formation, slots) in shapes {
        let (mut run, goal) = (Run::on(plain()), at(20.0, 5.0));
        let (group, ids) = muster(&mut run, formation.with_spacing(2.0), at(0.0, 0.0), &vec![person(); slots.len()]);
        run.crowd.set_group_destination(group, Destination::from(goal).facing(at(0.0, 1.0))).unwrap();
        run.settle(25.0);
        run.go_on(1.0);
        assert_stand_on(&run, &ids, slots.into_iter().map(|slot| goal + slot));
        assert!(run.crowd.agents().all(|agent| agent.facing().distance(at(0.0, 1.0)) < 1e-6));
        assert!(ids.iter().all(|&id| run.states_of(id) == [State::Pending, State::Moving, State::Arrived]));
        let view = run.crowd.group(group).unwrap();
        assert!(view.state() == State::Arrived && view.facing().distance(at(0.0, 1.0)) < 1e-6);
        assert!(run.events.iter().all(|event| ids.contains(&event.0)) && run.crowd.agents().count() == ids.len());
    }
}

#[test]
fn it_keeps_its_shape_at_the_pace_of_its_slowest_and_turns_as_one() {
    let mut run = Run::on(floors(&[[-10.0, 80.0, -20.0, 20.0], [40.0, 80.0, 20.0, 90.0]]));
    let settings = Vec::from_iter((0..12).map(|number| person().with_speed([1.5, 3.0, 6.0][number % 3])));
    let (group, ids) = muster(&mut run, Formation::as_they_stand(), at(0.0, 0.0), &settings);
    let start = places(&run, &ids);
    run.crowd.set_group_destination(group, at(55.0, 70.0)).unwrap();
    for _ in 0..80 {
        run.go_on(1.0);
        assert!(misshapen(&start, &places(&run, &ids)) < 1.2);
        assert!(run.crowd.agents().all(|agent| agent.velocity().distance(Point::default()) < 2.2));
    }
    assert_eq!(run.crowd.group(group).unwrap().state(), State::Arrived);
    let rank = run.agent(ids[3]).position() - run.agent(ids[0]).position();
    assert!(misshapen(&start, &places(&run, &ids)) < 0.15 && rank.x < -3.0, "{rank}");
}

#[test]
fn it_narrows_through_a_door_and_over_a_link_and_forms_again() {
    let mut moat = wall_with(&[]);
    moat.edit(Edit::link("plank", Link::new(at(-1.0, 5.0), at(1.0, 5.0)))).unwrap();
    for mesh in [wall_with(&[[4.6, 5.4]]), moat] {
        let mut run = Run::on(mesh);
        let (group, ids) = muster(&mut run, Formation::line().with_spacing(2.0), at(-25.0, 0.0), &vec![person(); 12]);
        run.crowd.set_group_destination(group, Destination::from(at(25.0, 0.0)).facing(at(1.0, 0.0))).unwrap();
        run.settle(70.0);
        assert_stand_on(&run, &ids, (0..12).map(|file| at(25.0, f64::from(2 * file - 11))));
    }
}

#[test]
fn members_do_not_cross_on_an_about_turn_unless_their_slots_are_fixed() {
    for swaps in [true, false] {
        let mut run = Run::on(plain());
        let formation = Formation::line().with_spacing(2.0).with_swapping(swaps);
        let (group, ids) = muster(&mut run, formation, at(0.0, 0.0), &vec![person(); 4]);
        for (goal, order) in [(at(20.0, 3.0), 1.0), (at(-10.0, 3.0), if swaps { 1.0 } else { -1.0 })] {
            run.crowd.set_group_destination(group, goal).unwrap();
            run.settle(30.0);
            assert!(places(&run, &ids).windows(2).all(|pair| (pair[1].z - pair[0].z) * order > 1.8));
        }
    }
}

#[test]
fn members_join_leave_and_die_on_the_way_and_the_ranks_close() {
    let mut run = Run::on(plain());
    let (group, mut ids) = muster(&mut run, Formation::line().with_spacing(2.0), at(-50.0, -3.0), &vec![person(); 6]);
    let goal = Destination::from(at(40.0, 0.0)).facing(at(1.0, 0.0));
    run.crowd.set_group_destination(group, goal.clone()).unwrap();
    run.go_on(8.0);
    run.crowd.remove(ids.remove(2)).unwrap();
    let deserter = ids.remove(0);
    run.crowd.set_destination(deserter, at(0.0, 30.0)).unwrap();
    ids.push(run.crowd.add(at(-50.0, 30.0), person()).unwrap());
    run.crowd.join_group(ids[4], group).unwrap();
    assert!(run.crowd.group(group).unwrap().members().eq(ids.clone()) && run.agent(deserter).group().is_none());
    for _ in 0..2400 {
        run.crowd.set_group_destination(group, goal.clone()).unwrap();
        run.step(TICK);
    }
    assert_stand_on(&run, &ids, (0..5).map(|file| at(40.0, f64::from(2 * file - 4))));
    run.crowd.remove(ids.remove(1)).unwrap();
    run.crowd.set_formation(group, Formation::column().with_spacing(2.0)).unwrap();
    run.go_on(10.0);
    assert_stand_on(&run, &ids, (0..4).map(|rank| at(f64::from(37 + 2 * rank), 0.0)));

    run.crowd.remove_group(group).unwrap();
    assert!(ids.iter().all(|&id| run.agent(id).state() == State::Idle && run.agent(id).group().is_none()));
    assert_eq!(run.crowd.join_group(ids[0], group).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn a_death_in_the_ranks_does_not_make_the_others_stumble() {
    let mut run = Run::on(plain());
    let (group, ids) = muster(&mut run, Formation::as_they_stand(), at(-50.0, 0.0), &vec![person(); 8]);
    run.crowd.set_group_destination(group, at(50.0, 3.0)).unwrap();
    run.go_on(5.0);
    run.crowd.remove(ids[0]).unwrap();
    for _ in 0..30 {
        run.step(TICK);
        assert!(run.crowd.agents().all(|agent| agent.velocity().distance(at(1.84, 0.0)) < 0.02));
    }
}

#[test]
fn one_search_serves_it() {
    let mut mesh = plain();
    let post = |name: u32| {
        Edit::obstacle(
            u64::from(name),
            Volume::cylinder(at(f64::from(name / 12), f64::from(name % 12) - 6.0) * 5.0 - Point::Y, 1.0, 3.0),
        )
    };
    mesh.edit_all((0..120).map(post)).unwrap();
    let ticks_to_set_off = |count: usize| {
        let mut run = Run::on(mesh.clone());
        run.crowd.set_budget(20).unwrap();
        let (group, _) = muster(&mut run, Formation::square(), at(-40.0, 1.0), &vec![person(); count]);
        run.crowd.set_group_destination(group, at(55.0, 17.0)).unwrap();
        let set_off = |_: &u32| {
            run.step(TICK);
            run.crowd.agents().all(|agent| agent.state() == State::Moving)
        };
        (0..1000).find(set_off).unwrap()
    };
    assert!(ticks_to_set_off(1) > 2 && ticks_to_set_off(16) < 2 * ticks_to_set_off(1));
}

#[test]
fn a_slot_off_the_mesh_moves_to_the_nearest_ground_on_this_side_of_the_wall() {
    let mut run = Run::on(wall_with(&[[23.0, 25.0]]));
    let (group, ids) = muster(&mut run, Formation::column().with_spacing(2.0), at(-25.0, -3.0), &vec![person(); 4]);
    run.crowd.set_group_destination(group, Destination::from(at(-2.0, 0.0)).facing(at(1.0, 0.0))).unwrap();
    run.settle(30.0);
    assert!(ids.iter().all(|&id| run.agent(id).state() == State::Arrived));
    assert!(places(&run, &ids).iter().all(|place| (-5.2..-0.49).contains(&place.x) && place.z.abs() < 1.5));
}

#[test]
fn with_no_way_it_stands_until_a_door_opens() {
    let mut mesh = wall_with(&[[-2.0, 2.0]]);
    mesh.edit(Edit::obstacle("door", wall([-1.0, 1.0], [-3.0, 3.0]))).unwrap();
    let mut run = Run::on(mesh);
    let (group, ids) = muster(&mut run, Formation::square(), at(-25.0, -3.0), &vec![person(); 9]);
    let start = places(&run, &ids);
    run.crowd.set_group_destination(group, at(25.0, 0.0)).unwrap();
    run.go_on(2.0);
    assert!(places(&run, &ids) == start && run.crowd.agents().all(|agent| agent.state() == State::NoPath));
    run.mesh.edit(Edit::remove("door")).unwrap();
    run.go_on(40.0);
    assert_eq!(run.crowd.group(group).unwrap().state(), State::Arrived);
    assert!(places(&run, &ids).iter().all(|place| place.distance(at(25.0, 0.0)) < 3.0));
}

#[test]
fn a_member_that_is_paused_holds_nobody_and_comes_after() {
    let mut run = Run::on(plain());
    let (group, ids) = muster(&mut run, Formation::square(), at(-30.0, 0.0), &vec![person(); 4]);
    run.crowd.set_group_destination(group, at(30.0, 3.0)).unwrap();
    run.go_on(2.0);
    run.crowd.set_paused(ids[0], true).unwrap();
    run.go_on(36.0);
    assert_eq!(run.crowd.group(group).unwrap().state(), State::Arrived);
    run.crowd.set_paused(ids[0], false).unwrap();
    run.await_arrival(ids[0], 35.0);
}

#[test]
fn mixed_groups_cross_each_other_among_blocks_and_all_arrive() {
    assert_holds_for(seeds(6).chain([33, 138, 402, 584]), |seed| {
        let mut random = Rng::with_seed(seed);
        let (mut run, mut spots) = (Run::on(cluttered(&mut random)), Vec::<Point>::new());
        while spots.len() < 4 {
            let point = at(80.0 * random.f64(), 80.0 * random.f64());
            let is_clear = run.mesh.nearest_wall(point, 4.5).unwrap().is_none()
                && spots.iter().all(|own| own.distance(point) > 15.0);
            spots.extend(
                (is_clear && run.mesh.same_island(point, *spots.first().unwrap_or(&point)).unwrap()).then_some(point),
            );
        }
        for trip in spots.chunks(2) {
            let shapes =
                [Formation::default(), Formation::line(), Formation::column(), Formation::square(), Formation::wedge()];
            let kinds =
                [person(), person().with_radius(0.3), person().with_turn_radius(0.0), person().with_turn_radius(2.0)];
            let kind_count = random.usize(1..=4);
            let settings =
                [(); 12].map(|()| kinds[random.usize(..kind_count)].clone().with_speed(between(&mut random, 2.0..4.0)));
            let (group, _) = muster(&mut run, shapes[random.usize(..5)].clone(), trip[0] - at(2.0, 3.0), &settings);
            run.crowd
                .set_group_destination(group, Destination::from(trip[1]).facing(heading(TAU * random.f64())))
                .unwrap();
        }
        run.settle(300.0);
        assert!(run.crowd.agents().all(|agent| agent.state() == State::Arrived) && run.overlap < 0.011);
    });
}

#[test]
fn it_patrols_as_an_agent_does() {
    let mut run = Run::on(plain());
    let (group, ids) = muster(&mut run, Formation::wedge(), at(0.0, 0.0), &vec![person(); 6]);
    run.crowd
        .set_group_destination(group, Destination::patrol_back_and_forth([at(20.0, 0.0), at(-20.0, 0.0)]))
        .unwrap();
    let ends = Vec::from_iter((0..70).map(|_| {
        run.go_on(1.0);
        run.agent(ids[0]).position().x
    }));
    assert!(
        ends[..20].iter().any(|&x| x > 15.0) && ends.iter().any(|&x| x < -15.0) && ends[45..].iter().any(|&x| x > 15.0)
    );
    assert!(run.events.iter().all(|event| event.1 != EventKind::Became(State::Arrived)));
}

#[test]
fn impossible_formations_and_handles_are_refused() {
    let mut run = Run::on(field());
    let wrong = [
        (Formation::line().with_spacing(0.0), "spacing"),
        (Formation::files(0), "files"),
        (Formation::slots([[f64::NAN, 0.0]]), "slots"),
    ];
    for (formation, name) in wrong {
        assert_eq!(run.crowd.add_group(formation).unwrap_err().kind(), ErrorKind::Setting(name));
    }
    let (group, body) =
        (run.crowd.add_group(Formation::line()).unwrap(), run.crowd.add_body(at(1.0, 1.0), 0.5, 2.0).unwrap());
    assert!(run.crowd.join_group(body, group).is_err() && run.crowd.group(GroupId::from_bits(body.to_bits())).is_err());
    assert_eq!(run.crowd.remove(AgentId::from_bits(group.to_bits())).unwrap_err().kind(), ErrorKind::StaleHandle);
}
