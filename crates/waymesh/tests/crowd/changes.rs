//! Planning, and meshes that change under a crowd.

use waymesh::crowd::State;
use waymesh::{Area, Edit, Filter, Point};

use super::scenes::{Run, TICK, at, bridge, field, floors, person, wall};
use crate::support::{baker, level, yard};

#[test]
fn planning_keeps_to_its_budget_and_a_shared_goal_costs_less() {
    let steps_to_plan = |has_one_goal: bool| {
        let mut run = Run::on(baker().bake(&yard()).unwrap());
        run.crowd.set_budget(320).unwrap();
        for number in (0..100).map(f64::from) {
            // Those with different filters share nothing.
            let filter = Filter::new().with_link_factor(1, if has_one_goal { 1.0 } else { 1.0 + number });
            run.send(at(1.0 + number / 100.0, 9.0), at(19.0, 10.0), person().with_filter(filter));
        }
        let is_waiting = |run: &Run| run.crowd.agents().any(|agent| agent.state() == State::Pending);
        let steps = std::iter::from_fn(|| is_waiting(&run).then(|| run.step(0.0))).count();
        for agent in run.crowd.agents() {
            let shortest = run.mesh.path(agent.position(), agent.destination().unwrap()).unwrap().plan_length();
            assert!((agent.remaining_distance() / shortest - 1.0).abs() < 0.01);
        }
        steps
    };
    assert!(steps_to_plan(false) >= 10 && steps_to_plan(true) <= 4);
}

#[test]
fn an_agent_goes_round_a_new_obstacle_and_steps_out_from_under_one() {
    let mut run = Run::on(field());
    let (id, idler) =
        (run.send(at(2.0, 10.0), at(18.0, 10.0), person()), run.crowd.add(at(11.5, 6.0), person()).unwrap());
    run.go_on(1.0);
    run.mesh.edit(Edit::obstacle("wall", wall([9.0, 12.0], [4.0, 14.0]))).unwrap();
    run.step(TICK);
    assert_eq!(run.agent(id).corners().len(), 3);
    assert!(run.agent(idler).position().distance(at(12.0, 6.0)) < 1e-3);
    run.mesh.edit(Edit::obstacle("crate", wall([2.0, 6.0], [9.0, 12.0]))).unwrap();
    run.settle(14.0);
    assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::Arrived]);
}

#[test]
fn agents_wait_while_all_the_ground_is_gone() {
    let mut run = Run::on(field());
    let id = run.send(at(2.0, 10.0), at(18.0, 10.0), person().with_fit(true));
    run.go_on(1.0);
    run.mesh.edit(Edit::obstacle("all", wall([-1.0, 21.0], [-1.0, 21.0]))).unwrap();
    run.go_on(1.0);
    assert_eq!((run.agent(id).state(), run.agent(id).location()), (State::NoPath, None));
    run.mesh.edit(Edit::remove("all")).unwrap();
    run.settle(10.0);
    assert!(run.agent(id).position().distance(at(18.0, 10.0)) < 0.05);
}

#[test]
fn a_shut_door_stops_those_who_heed_it_until_it_opens() {
    let mut run = Run::on(bridge());
    run.mesh.edit(Edit::area("door", Area::new(wall([12.0, 13.0], [0.0, 10.0])))).unwrap();
    let id = run.send(at(2.0, 5.0), at(24.0, 5.0), person().with_filter(Filter::new().avoiding_flags(1)));
    run.go_on(2.0);
    run.mesh.edit(Edit::flags("door", 1)).unwrap();
    run.settle(2.0);
    run.mesh.edit(Edit::flags("door", 0)).unwrap();
    run.settle(12.0);
    assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::NoPath, State::Moving, State::Arrived]);
}

#[test]
fn an_agent_goes_out_of_its_way_for_a_road() {
    let mut run = Run::on(floors(&[[0.0, 40.0, 0.0, 20.0]]));
    run.mesh.edit(Edit::area("road", Area::new(wall([-1.0, 41.0], [10.0, 21.0])).with_id(1))).unwrap();
    let id = run.send(at(5.0, 6.0), at(35.0, 6.0), person().with_filter(Filter::new().with_cost(1, 0.2)));
    run.go_on(9.0);
    assert!(run.agent(id).position().z > 9.9, "{:?}", run.agent(id));
}

#[test]
fn a_large_agent_takes_the_door_that_it_fits() {
    let rooms = [[0.0, 10.0, 0.0, 20.0], [12.0, 22.0, 0.0, 20.0], [10.0, 12.0, 2.0, 3.2], [10.0, 12.0, 15.0, 18.0]];
    let mut run = Run::on(floors(&rooms));
    let ids = [(0.4, 6.0), (1.0, 3.0)]
        .map(|(radius, x)| run.send(at(x, 2.6), at(22.0 - x, 2.6), person().with_radius(radius).with_fit(true)));
    let mut farthest = [0.0_f64; 2];
    for _ in 0..600 {
        run.step(TICK);
        farthest = [0, 1].map(|which| farthest[which].max(run.agent(ids[which]).position().z));
    }
    assert!(farthest[0] < 3.0 && farthest[1] >= 16.0 && ids.iter().all(|&id| run.agent(id).state() == State::Arrived));
    run.mesh.edit(Edit::obstacle("crate", wall([10.0, 11.0], [15.0, 16.2]))).unwrap();
    run.crowd.set_destination(ids[1], at(3.0, 3.0)).unwrap();
    run.step(TICK);
    assert_eq!(run.agent(ids[1]).state(), State::NoPath);
}

#[test]
fn a_crowd_moves_over_to_another_bake_but_not_to_another_up() {
    let mut run = Run::on(field());
    let id = run.send(at(2.0, 10.0), at(18.0, 10.0), person().with_radius(0.7).with_fit(true));
    run.go_on(1.0);
    run.mesh = baker().bake(&yard()).unwrap();
    run.settle(14.0);
    assert!(run.agent(id).position().distance(at(18.0, 10.0)) < 0.05);
    let cube = level([waymesh::Part::cuboid([0.0; 3], [9.0; 3])]);
    let error = run.crowd.step(&baker().with_up(Point::Z).bake(&cube).unwrap(), TICK).unwrap_err();
    assert!(error.to_string().contains("another up direction"));
}

#[test]
fn an_agent_shares_no_path_with_one_behind_a_wall() {
    let mut run = Run::on(floors(&[[0.0, 40.0, 0.0, 2.0], [38.0, 40.0, 2.0, 2.5], [0.0, 40.0, 2.5, 5.0]]));
    let ids = [1.0, 3.0].map(|z| run.send(at(4.0, z), at(1.0, 3.0), person()));
    run.step(0.0);
    assert!(run.agent(ids[0]).remaining_distance() > 70.0);
    assert_eq!(run.agent(ids[1]).remaining_distance(), 3.0);
}

#[test]
fn those_who_ask_for_a_shared_path_in_every_step_keep_no_other_waiting() {
    let mut run = Run::on(floors(&[[0.0, 200.0, 0.0, 20.0]]));
    run.crowd.set_budget(100).unwrap();
    let pack: Vec<_> = (0..8).map(|row| run.crowd.add(at(1.0, 1.0 + f64::from(row)), person()).unwrap()).collect();
    let urge = |run: &mut Run, tick: u32| {
        pack.iter().for_each(|&id| run.crowd.set_destination(id, at(190.0, f64::from(tick % 7))).unwrap());
        run.step(0.0);
    };
    (0..500).for_each(|tick| urge(&mut run, tick));
    let late = run.send(at(100.0, 1.0), at(110.0, 1.0), person());
    (0..5).for_each(|tick| urge(&mut run, tick));
    assert_eq!(run.agent(late).state(), State::Moving);
}

#[test]
fn an_agent_waits_where_it_is_while_its_tile_is_unloaded() {
    let mut run = Run::on(baker().with_tile_size(6.0).bake(&yard()).unwrap());
    let id = run.send(at(2.0, 2.0), at(18.0, 2.0), person());
    run.go_on(0.5);
    let place = run.agent(id).position();
    let key = run.mesh.tile_at(place).unwrap();
    let tile = run.mesh.tile_bytes(key).unwrap();
    run.mesh.unload_tiles([key]).unwrap();
    run.go_on(1.0);
    assert_eq!(
        (run.agent(id).state(), run.agent(id).position(), run.agent(id).location()),
        (State::NoPath, place, None)
    );
    run.mesh.load_tile(&tile).unwrap();
    run.settle(15.0);
    assert_eq!(run.agent(id).state(), State::Arrived);
}

#[test]
fn an_agent_on_an_unloaded_tile_does_not_shut_the_ground_beside_it() {
    let lane = [at(0.0, 3.7), at(0.0, 4.5), at(3.0, 4.5), at(3.0, 3.7)];
    let mut run = Run::on(waymesh::Importer::new().with_tile_size(4.0).polygons(&lane, &[[0, 1, 2, 3]]).unwrap());
    run.crowd.add(at(1.5, 3.9), person().with_radius(0.8)).unwrap();
    run.mesh.unload_tiles([run.mesh.tile_at(at(1.5, 3.9)).unwrap()]).unwrap();
    run.step(0.0);
    let id = run.send(at(0.1, 4.2), at(2.9, 4.2), person().with_radius(0.1));
    run.settle(5.0);
    assert!(run.agent(id).position().distance(at(2.9, 4.2)) < 0.1);
}

#[test]
fn an_agent_that_is_as_near_as_it_can_get_tells_nothing_of_other_changes() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 4.0], [12.0, 20.0, 0.0, 4.0]]));
    let id = run.send(at(1.0, 2.0), at(15.0, 2.0), person().with_partial(true));
    run.settle(7.0);
    run.mesh.edit(Edit::obstacle("crate", wall([1.0, 2.0], [1.0, 2.0]))).unwrap();
    run.go_on(1.0);
    assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::NoPath]);
}

#[test]
fn an_agent_still_fits_on_a_mesh_for_a_narrower_one() {
    let mut run = Run::on(baker().bake(&yard()).unwrap());
    let id = run.crowd.add(at(2.0, 2.0), person().with_fit(true)).unwrap();
    run.crowd.set_mesh(&field()).unwrap();
    assert_eq!(run.agent(id).mesh().radius(), 0.5);
}

#[test]
fn an_agent_keeps_to_its_path_across_dear_ground() {
    for (cost, seconds) in [(0.3, 0.1), (1.5, TICK), (3.0, 1.0 / 120.0), (20.0, TICK)] {
        let (mut run, filter) = (Run::on(field()), Filter::new().with_cost(1, cost));
        run.mesh.edit(Edit::area("mud", Area::new(wall([7.0, 13.0], [3.0, 21.0])).with_id(1))).unwrap();
        let id = run.send(at(2.0, 18.0), at(18.0, 6.0), person().with_filter(filter));
        run.step(0.0);
        let mut corners: Vec<_> = run.agent(id).corners().collect();
        for _ in 0..(18.0 / seconds) as usize {
            run.step(seconds);
            corners.retain(|corner| corner.distance(run.agent(id).position()) > 0.3);
        }
        assert_eq!((run.agent(id).state(), corners), (State::Arrived, vec![]), "{cost}");
    }
}
