//! Agents that take links.

use waymesh::crowd::{AgentId, EventKind, State};
use waymesh::{Edit, Link};

use super::scenes::{Run, TICK, at, floors, person};

/// How often an agent has told that it reached a link, and that it left one.
fn crossings(run: &Run, id: AgentId) -> [usize; 2] {
    let own = || run.events.iter().filter(|event| event.0 == id);
    [
        own().filter(|event| matches!(event.1, EventKind::ReachedLink(_))).count(),
        own().filter(|event| matches!(event.1, EventKind::LeftLink(_))).count(),
    ]
}

fn two_ledges() -> Run {
    let mut run = Run::on(floors(&[[0.0, 6.0, 0.0, 4.0], [10.0, 16.0, 0.0, 4.0]]));
    run.mesh.edit(Edit::link("jump", Link::new(at(5.5, 2.0), at(10.5, 2.0)).with_id(7).with_kind(2))).unwrap();
    run
}

#[test]
fn a_file_of_agents_crosses_a_link_by_itself() {
    let mut run = two_ledges();
    let ids =
        [(5.5, 2.0), (3.0, 1.0), (3.0, 3.0), (1.0, 2.0)].map(|(x, z)| run.send(at(x, z), at(x + 10.0, z), person()));
    run.settle(20.0);
    for id in ids {
        let own = run.events.iter().filter(|event| event.0 == id).map(|event| event.1);
        let own: Vec<_> = own.filter(|kind| !matches!(kind, EventKind::QueuedAtLink(_))).collect();
        let [_, _, EventKind::ReachedLink(start), EventKind::LeftLink(end), EventKind::Became(State::Arrived)] =
            own[..]
        else {
            panic!("{own:?}");
        };
        assert!(start == end && (start.id, start.kind, start.to) == (7, 2, at(10.5, 2.0)));
    }
}

#[test]
fn an_agent_can_wait_for_the_game_to_finish_its_jump() {
    let mut run = two_ledges();
    let id = run.send(at(1.0, 2.0), at(15.0, 2.0), person().with_waiting_at_links(true));
    assert!(run.crowd.finish_link(id).unwrap_err().to_string().contains("is at no link"));
    run.go_on(6.0);
    assert!(run.agent(id).link().is_some() && run.agent(id).position().distance(at(5.5, 2.0)) < 0.3);
    run.crowd.set_destination(id, at(12.0, 1.0)).unwrap();
    run.crowd.finish_link(id).unwrap();
    assert_eq!((run.agent(id).link(), run.agent(id).position()), (None, at(10.5, 2.0)));
    run.settle(3.0);
    assert!(run.agent(id).position().distance(at(12.0, 1.0)) < 0.05);
}

#[test]
fn a_link_that_is_switched_off_is_not_taken() {
    let mut run = two_ledges();
    let id = run.send(at(1.0, 2.0), at(15.0, 2.0), person());
    run.go_on(1.0);
    run.mesh.edit(Edit::enable("jump", false)).unwrap();
    run.settle(1.0);
    assert_eq!(run.agent(id).state(), State::NoPath);
}

#[test]
fn links_may_start_under_an_agent_follow_each_other_and_end_at_its_goal() {
    for budget in [2, 10_000] {
        let mut run = Run::on(floors(&[[0.0, 2.0, 0.0, 2.0], [4.0, 8.0, 0.0, 2.0], [10.0, 12.0, 0.0, 2.0]]));
        run.crowd.set_budget(budget).unwrap();
        run.mesh.edit(Edit::link("first", Link::new(at(1.0, 1.0), at(5.0, 1.0)))).unwrap();
        run.mesh.edit(Edit::link("second", Link::new(at(5.0, 1.0), at(11.0, 1.0)))).unwrap();
        let id = run.send(at(1.0, 1.0), at(11.0, 1.0), person());
        run.settle(12.0);
        assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::Arrived]);
        assert_eq!(crossings(&run, id), [2, 2]);
    }
}

#[test]
fn an_agent_takes_no_link_that_starts_at_its_goal() {
    let mut run = two_ledges();
    let id = run.send(at(1.0, 2.0), at(5.5, 2.0), person());
    run.settle(5.0);
    assert_eq!((run.agent(id).state(), crossings(&run, id)), (State::Arrived, [0, 0]));
}

#[test]
fn two_crowds_get_through_one_link_from_both_ends() {
    for has_two_ways in [false, true] {
        let mut run = Run::on(floors(&[[0.0, 20.0, 0.0, 20.0], [24.0, 44.0, 0.0, 20.0]]));
        run.mesh.edit(Edit::link("jump", Link::new(at(19.0, 10.0), at(25.0, 10.0)))).unwrap();
        let send = |number: u32| {
            let ends = [2.0, 32.0].map(|x| at(x + 2.0 * f64::from(number / 10), 1.0 + 2.0 * f64::from(number % 10)));
            let side = usize::from(has_two_ways && number % 2 == 1);
            run.send(ends[side], ends[1 - side], person())
        };
        let ids: Vec<_> = (0..60).map(send).collect();
        run.settle(200.0);
        assert!(ids.iter().all(|&id| run.agent(id).state() == State::Arrived && crossings(&run, id) == [1, 1]));
    }
}

#[test]
fn a_wait_at_a_link_ends_with_the_setting_or_a_teleport() {
    for is_teleported in [false, true] {
        let mut run = two_ledges();
        let id = run.send(at(4.0, 2.0), at(15.0, 2.0), person().with_waiting_at_links(true));
        run.go_on(2.0);
        match is_teleported {
            true => run.crowd.teleport(id, at(12.0, 1.0)).unwrap(),
            false => run.crowd.set_settings(id, person()).unwrap(),
        }
        run.settle(8.0);
        assert_eq!((run.agent(id).state(), crossings(&run, id)), (State::Arrived, [1, 1]));
    }
}

#[test]
fn a_link_that_gets_an_avoided_flag_is_not_taken() {
    let mut run = two_ledges();
    let id = run.send(at(1.0, 2.0), at(15.0, 2.0), person().with_filter(waymesh::Filter::new().avoiding_flags(2)));
    run.go_on(1.0);
    for (flags, state) in [(2, State::NoPath), (1, State::Arrived)] {
        run.mesh.edit(Edit::flags("jump", flags)).unwrap();
        run.go_on(12.0);
        assert_eq!(run.agent(id).state(), state);
    }
}

#[test]
fn all_who_wait_for_a_link_are_told_once_and_take_it_in_turn() {
    let mut run = two_ledges();
    let settings = person().with_waiting_at_links(true);
    let ids = [4.5, 3.3, 2.1, 0.9].map(|x| run.send(at(x, 2.0), at(x + 11.0, 2.0), settings.clone()));
    run.go_on(5.0);
    let told = |run: &Run| {
        let queued = run.events.iter().filter(|event| matches!(event.1, EventKind::QueuedAtLink(link) if link.id == 7));
        queued.map(|event| event.0).collect::<Vec<_>>()
    };
    assert_eq!(told(&run), ids[1..]);
    for _ in ids {
        let at_link = Vec::from_iter(run.crowd.agents().filter(|own| own.link().is_some()).map(|own| own.id()));
        assert_eq!(at_link.len(), 1);
        run.crowd.finish_link(at_link[0]).unwrap();
        run.go_on(3.0);
    }
    assert_eq!(told(&run), ids[1..]);
    run.settle(5.0);
}

#[test]
fn a_link_is_taken_from_one_side_at_a_time() {
    let mut run = Run::on(floors(&[[0.0, 12.0, 0.0, 12.0], [16.0, 28.0, 0.0, 12.0]]));
    run.mesh.edit(Edit::link("plank", Link::new(at(11.5, 6.0), at(16.5, 6.0)))).unwrap();
    for z in (0..8).map(|row| 0.5 + 1.5 * f64::from(row)) {
        run.send(at(6.0, z), at(26.0, z), person());
        run.send(at(22.0, z), at(2.0, z), person());
    }
    for _ in 0..1800 {
        run.step(TICK);
        let mut starts = run.crowd.agents().filter_map(|agent| Some(agent.link()?.from));
        let first = starts.next();
        assert!(starts.all(|start| Some(start) == first));
    }
    assert!(run.crowd.agents().all(|agent| agent.state() == State::Arrived));
}

#[test]
fn a_jump_is_crossed_on_its_arc_in_both_directions_and_after_saving() {
    let mut run = two_ledges();
    run.mesh.edit(Edit::link("jump", Link::new(at(5.5, 2.0), at(10.5, 2.0)).with_arc(1.2))).unwrap();
    run.mesh = waymesh::NavMesh::from_bytes(&run.mesh.to_bytes()).unwrap();
    let id = run.crowd.add(at(4.0, 2.0), person()).unwrap();
    for goal in [at(12.0, 2.0), at(4.0, 2.0)] {
        run.crowd.set_destination(id, goal).unwrap();
        let mut over_the_gap = Vec::new();
        for _ in 0..180 {
            run.step(TICK);
            over_the_gap.extend(Some(run.agent(id).position()).filter(|place| (6.5..9.5).contains(&place.x)));
        }
        assert!(over_the_gap.len() > 30 && over_the_gap.iter().all(|place| (1.0..=1.2).contains(&place.y)));
        assert!(run.agent(id).position().distance(goal) < 0.05);
    }
}
