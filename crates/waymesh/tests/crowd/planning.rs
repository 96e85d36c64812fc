//! Planning within a budget.

use fastrand::Rng;
use waymesh::crowd::{AgentId, Crowd, Destination, State};
use waymesh::{Area, Edit, Filter, Importer, NavMesh, PathOptions, Point, Volume};

use super::scenes::{Run, TICK, at, person, wall};
use crate::support::{between, seeds};

const SIDE: f64 = 300.0;

/// Trees, and mud of area 1, but for free ground in two corners.
fn forest() -> NavMesh {
    let corners = [at(0.0, 0.0), at(0.0, SIDE), at(SIDE, SIDE), at(SIDE, 0.0)];
    let (mut mesh, random) =
        (Importer::new().with_tile_size(20.0).polygons(&corners, &[[0, 1, 2, 3]]).unwrap(), &mut Rng::with_seed(1));
    let thing = |name: u64| {
        let [x, z] = [(); 2].map(|()| between(random, 30.0..SIDE - 30.0));
        match name % 20 {
            0 => Edit::area(name, Area::new(wall([x - 9.0, x + 9.0], [z - 9.0, z + 9.0])).with_id(1)),
            _ => Edit::obstacle(name, Volume::cuboid([x, -1.0, z], [x + 2.0, 2.0, z + 2.0]).turned(x)),
        }
    };
    mesh.edit_all((0..600).map(thing)).unwrap();
    mesh
}

fn steps_until_planned(run: &mut Run, id: AgentId) -> usize {
    std::iter::from_fn(|| (run.agent(id).state() == State::Pending).then(|| run.step(0.0))).count()
}

/// They start too far apart to share.
fn send_far(run: &mut Run, count: u32) -> Vec<AgentId> {
    let filter = |number: u32| Filter::new().with_cost(1, 2.0 + f64::from(number));
    (0..count)
        .map(|own| run.send(at(2.0 + 1.2 * f64::from(own), 2.0), at(290.0, 290.0), person().with_filter(filter(own))))
        .collect()
}

#[test]
fn a_long_search_is_spread_over_steps_and_holds_up_no_short_or_urgent_one() {
    let mut run = Run::on(forest());
    run.crowd.set_budget(500).unwrap();
    let far = send_far(&mut run, 6);
    let near = run.send(at(10.0, 10.0), at(20.0, 20.0), person());
    assert_eq!(steps_until_planned(&mut run, near), 1);
    let steps_for_one = steps_until_planned(&mut run, far[0]);
    assert!(steps_for_one > 5, "{steps_for_one}");
    run.crowd.set_destination(far[5], Destination::from(at(290.0, 290.0)).urgent()).unwrap();
    steps_until_planned(&mut run, far[5]);
    assert!(far[1..5].iter().all(|&id| run.agent(id).state() == State::Pending));
}

#[test]
fn those_who_wait_for_a_path_set_off_meanwhile() {
    let mut run = Run::on(forest());
    run.crowd.set_budget(100).unwrap();
    let ids = send_far(&mut run, 6);
    run.go_on(0.5);
    assert!(ids.iter().all(|&id| run.agent(id).state() == State::Pending && run.agent(id).velocity().x > 0.5));
}

#[test]
fn a_search_ends_although_the_mesh_changes_in_every_step() {
    let mut run = Run::on(forest());
    run.crowd.set_budget(300).unwrap();
    let id = send_far(&mut run, 1)[0];
    for tick in 0..300 {
        let x = 100.0 + f64::from(tick % 50);
        run.mesh.edit(Edit::obstacle("cart", wall([x, x + 3.0], [140.0, 143.0]))).unwrap();
        run.step(TICK);
    }
    assert!(run.agent(id).state() == State::Moving && run.agent(id).corners().len() > 3);
}

#[test]
fn a_group_with_costs_and_a_place_for_each_shares_its_searches() {
    let (mesh, filter) = (forest(), Filter::new().with_cost(1, 3.0));
    for seed in seeds(2) {
        let (mut run, random) = (Run::on(mesh.clone()), &mut Rng::with_seed(seed));
        let mut place = |low: f64| at(between(random, low..low + 25.0), between(random, low..low + 25.0));
        let trips = Vec::from_iter((0..200).map(|_| [place(1.0), place(274.0)]));
        trips.iter().for_each(|&[from, to]| _ = run.send(from, to, person().with_filter(filter.clone())));
        (0..6).for_each(|_| run.crowd.step(&mesh, 0.0).unwrap());
        assert!(run.crowd.agents().all(|agent| agent.state() == State::Moving), "{seed}");
        (0..60).for_each(|_| run.crowd.step(&mesh, 0.0).unwrap());
        for (agent, [from, to]) in run.crowd.agents().zip(trips).step_by(10) {
            let corners = Vec::from_iter(std::iter::once(from).chain(agent.corners()));
            assert!(corners.windows(2).all(|leg| mesh.ray(leg[0], leg[1]).unwrap().unwrap().is_clear));
            let best = mesh.path_with(from, to, &PathOptions::default().with_filter(filter.clone())).unwrap();
            assert!(
                agent.remaining_distance() < 1.1 * best.plan_length() && corners[corners.len() - 1].distance(to) < 0.01
            );
        }
    }
}

#[test]
fn a_clone_and_a_restored_crowd_go_on_alike_in_the_middle_of_a_search_and_of_a_new_size() {
    let mut run = Run::on(forest());
    run.crowd.set_budget(20_000).unwrap();
    run.step(TICK);
    send_far(&mut run, 12);
    let giant = run.send(at(20.0, 20.0), at(280.0, 280.0), person().with_radius(1.0).with_fit(true));
    run.go_on(0.1);
    assert_eq!((run.agent(giant).state(), run.agent(giant).mesh().radius()), (State::Pending, 0.0));
    run.mesh.edit(Edit::obstacle("cart", wall([100.0, 130.0], [100.0, 130.0]))).unwrap();
    run.step(TICK);
    let mut copies = [run.crowd.clone(), Crowd::from_bytes(&run.crowd.to_bytes(), &run.mesh).unwrap()];
    for tick in 0..120 {
        run.step(TICK);
        copies.iter_mut().for_each(|copy| copy.step(&run.mesh, TICK).unwrap());
        assert!(tick % 20 != 19 || copies.iter().all(|copy| copy.to_bytes() == run.crowd.to_bytes()), "{tick}");
    }
    assert_eq!(run.agent(giant).state(), State::Moving);
    assert!(run.agent(giant).mesh().to_bytes() == run.mesh.for_radius(1.0).unwrap().to_bytes());
    assert!(
        run.agent(giant).position().distance(at(20.0, 20.0)) > 6.0 && run.agent(giant).velocity() != Point::default()
    );
}

#[test]
fn a_wider_mesh_catches_up_with_a_large_edit_over_several_steps_also_when_saved_meanwhile() {
    let mut run = Run::on(forest());
    let giant = run.send(at(20.0, 20.0), at(280.0, 280.0), person().with_radius(1.0).with_fit(true));
    run.go_on(1.0);
    run.mesh.edit(Edit::obstacle("lake", wall([61.0, 139.0], [61.0, 139.0]))).unwrap();
    let fresh = run.mesh.for_radius(1.0).unwrap().to_bytes();
    run.step(TICK);
    assert!(run.agent(giant).mesh().to_bytes() != fresh);
    let mut restored = Crowd::from_bytes(&run.crowd.to_bytes(), &run.mesh).unwrap();
    run.go_on(2.0);
    (0..60).for_each(|_| restored.step(&run.mesh, TICK).unwrap());
    assert!(run.agent(giant).mesh().to_bytes() == fresh && restored.to_bytes() == run.crowd.to_bytes());
    assert!(run.agent(giant).corners().all(|corner| corner.x.max(corner.z) > 139.0 || corner.x.min(corner.z) < 61.0));
}
