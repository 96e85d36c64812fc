//! Destinations other than a point.

use waymesh::crowd::{AgentSettings, Crowd, Destination, EventKind, State};
use waymesh::{Edit, Goal, Link, Point};

use super::scenes::{Run, TICK, at, field, floors, person, wall, wall_with};
use crate::support::{baker, floor, level};

#[test]
fn an_agent_goes_to_the_goal_that_is_the_nearest_to_walk_to() {
    let mut run = Run::on(wall_with(&[[10.0, 12.0]]));
    let id = run.crowd.add(at(-3.0, -15.0), person()).unwrap();
    run.crowd.set_destination(id, Destination::any_of([at(3.0, -15.0), at(-20.0, -15.0)])).unwrap();
    run.settle(10.0);
    assert!(run.agent(id).position().distance(at(-20.0, -15.0)) < 0.05);
    assert!(run.agent(id).destination().unwrap().distance(at(-20.0, -15.0)) < 1e-3);
}

#[test]
fn agents_reach_a_shape_at_their_own_sides_also_after_saving() {
    let (mut run, keep) = (Run::on(field()), wall([8.0, 12.0], [8.0, 12.0]));
    run.mesh.edit(Edit::obstacle("keep", keep.clone())).unwrap();
    let sides = [at(1.0, 0.0), at(-1.0, 0.0), at(0.0, 1.0), at(0.0, -1.0)];
    let ids = sides.map(|side| run.crowd.add(at(10.0, 10.0) + side * 9.0, person()).unwrap());
    ids.iter().for_each(|&id| run.crowd.set_destination(id, Goal::from(keep.clone()).within(1.0)).unwrap());
    run.crowd.set_mesh(&run.mesh).unwrap();
    run.crowd = Crowd::from_bytes(&run.crowd.to_bytes(), &run.mesh).unwrap();
    run.settle(6.0);
    for (id, side) in ids.into_iter().zip(sides) {
        assert!(run.agent(id).position().distance(at(10.0, 10.0) + side * 3.0) < 0.1, "{:?}", run.agent(id));
    }
}

#[test]
fn a_field_gives_a_route_with_no_search() {
    let mut run = Run::on(floors(&[[0.0, 10.0, 0.0, 2.0], [8.0, 10.0, 2.0, 10.0], [12.0, 20.0, 8.0, 10.0]]));
    run.mesh.edit(Edit::link("jump", Link::new(at(9.5, 9.0), at(12.5, 9.0)))).unwrap();
    run.crowd.set_mesh(&run.mesh).unwrap();
    let (field, id) = (run.mesh.field([at(19.0, 9.0)]).unwrap(), run.crowd.add(at(1.0, 1.0), person()).unwrap());
    run.crowd.set_field(id, &field).unwrap();
    let path = run.mesh.path(at(1.0, 1.0), at(19.0, 9.0)).unwrap();
    assert!(
        run.agent(id).state() == State::Moving
            && (run.agent(id).remaining_distance() - path.plan_length()).abs() < 0.01
    );
    run.settle(15.0);
    assert!(run.agent(id).position().distance(at(19.0, 9.0)) < 0.05);
}

#[test]
fn an_agent_keeps_to_the_points_that_it_is_given_and_goes_round_what_is_between() {
    let mut run = Run::on(field());
    run.mesh.edit(Edit::obstacle("wall", wall([9.0, 11.0], [0.0, 12.0]))).unwrap();
    let mut points = vec![at(2.0, 18.0), at(2.0, 4.0), at(18.0, 4.0), at(18.0, 10.0), at(14.0, 4.0)];
    let id = run.crowd.add(at(2.0, 2.0), person()).unwrap();
    run.crowd.set_destination(id, Destination::through(points.clone())).unwrap();
    for _ in 0..(38.0 / TICK) as u32 {
        run.step(TICK);
        if points.first().is_some_and(|next| next.distance(run.agent(id).position()) < 0.6) {
            points.remove(0);
        }
    }
    assert_eq!((points, run.states_of(id)), (vec![], vec![State::Pending, State::Moving, State::Arrived]));
}

#[test]
fn a_path_that_is_given_is_walked_with_its_links() {
    let mut run = Run::on(field());
    run.mesh.edit(Edit::link("lift", Link::new(at(4.0, 16.0), at(16.0, 16.0)).with_cost(0.0))).unwrap();
    let (path, id) =
        (run.mesh.path(at(3.0, 15.0), at(18.0, 14.0)).unwrap(), run.crowd.add(at(10.0, 10.0), person()).unwrap());
    run.crowd.set_destination(id, Destination::path(&path)).unwrap();
    run.settle(15.0);
    assert_eq!(run.events.iter().filter(|event| matches!(event.1, EventKind::LeftLink(_))).count(), 1);
    assert!(run.agent(id).position().distance(at(18.0, 14.0)) < 0.05);
}

#[test]
fn an_agent_sets_out_for_ground_that_is_not_loaded_and_gets_there_as_it_is() {
    let mut run = Run::on(baker().with_tile_size(8.0).bake(&level([floor(0.0..48.0, 0.0..6.0, 0.0)])).unwrap());
    let keys = [20.0, 28.0, 36.0, 44.0].map(|x| run.mesh.tile_at(at(x, 3.0)).unwrap());
    let tiles = keys.map(|key| run.mesh.tile_bytes(key).unwrap());
    run.mesh.unload_tiles(keys).unwrap();
    let id = run.send(at(2.0, 3.0), at(45.0, 3.0), person());
    for tile in tiles {
        run.go_on(4.0);
        assert!(run.agent(id).velocity().x > 1.9, "{:?}", run.agent(id));
        run.mesh.load_tile(&tile).unwrap();
    }
    run.settle(8.0);
    assert_eq!(run.states_of(id), [State::Pending, State::Moving, State::Arrived]);
}

#[test]
fn a_destination_with_nothing_in_it_or_a_bad_shape_is_refused() {
    let mut crowd = Crowd::new(&field());
    let id = crowd.add(at(1.0, 1.0), person()).unwrap();
    let (none, nowhere): ([Point; 0], _) = ([], at(f64::NAN, 0.0));
    let bad = [
        (Destination::any_of(none), "one goal or more"),
        (Destination::through(none), "no points"),
        (Destination::through([at(2.0, 2.0), nowhere]), "point of the path"),
        (Goal::segment(at(2.0, 2.0), nowhere).into(), "goal"),
        (Goal::from(at(2.0, 2.0)).within(-1.0).into(), "range"),
    ];
    for (destination, words) in bad {
        assert!(crowd.set_destination(id, destination).unwrap_err().to_string().contains(words), "{words}");
    }
    assert_eq!(crowd.agent(id).unwrap().state(), State::Idle);
}

#[test]
fn a_throng_that_rounds_one_corner_reaches_a_shape_along_its_whole_side() {
    let mesh = floors(&[[0.0, 20.0, 0.0, 12.0], [8.0, 11.0, -1.0, 0.0], [0.0, 20.0, -8.0, -1.0]]);
    let yard = Goal::polygon([at(14.0, -8.0), at(18.0, -8.0), at(18.0, -2.0), at(14.0, -2.0)]);
    let ring = Goal::from(at(9.5, -5.0)).within(3.0);
    for goal in [Goal::segment(at(8.0, -0.5), at(11.0, -0.5)), yard, ring] {
        // The step by which all have left. With a stopping distance they need not come to one point.
        let steps = [0.0, 0.5].map(|distance| {
            let mut crowd = Crowd::new(&mesh);
            for place in 0..80 {
                let start = at(1.0 + f64::from(place % 10) * 0.7, 2.0 + f64::from(place / 10) * 0.7);
                let id = crowd.add(start, AgentSettings::pedestrian().with_stopping_distance(distance)).unwrap();
                crowd.set_destination(id, goal.clone()).unwrap();
            }
            (0..4000).find(|_| {
                crowd.step(&mesh, 0.05).unwrap();
                let arrived = crowd.agents().filter(|agent| agent.state() == State::Arrived).map(|agent| agent.id());
                Vec::from_iter(arrived).into_iter().for_each(|id| crowd.remove(id).unwrap());
                crowd.agents().next().is_none()
            })
        });
        assert!(2 * steps[0].unwrap() < 3 * steps[1].unwrap(), "{steps:?} for {goal:?}");
    }
}
