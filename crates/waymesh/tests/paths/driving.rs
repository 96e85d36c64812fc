//! Paths for vehicles, which turn no tighter than a radius.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use waymesh::{Area, Edit, ErrorKind, Filter, Link, NavMesh, Path, PathOptions, PathStatus, Point, Search, Volume};

use crate::crowd::scenes::{assert_holds_for, at, cluttered, floors, heading};
use crate::support::{assert_near, between, default_baker, is_on, seeds, spiral};

const EAST: Point = Point::new(1.0, 0.0, 0.0);

fn car(turn_radius: f64) -> PathOptions {
    PathOptions::default().with_turn_radius(turn_radius).with_facing(EAST)
}

fn flat(point: Point) -> f64 {
    at(point.x, point.z).distance(Point::default())
}

/// Returns how often it changes gear.
#[track_caller]
fn check(mesh: &NavMesh, path: &Path, turn_radius: f64) -> usize {
    let (corners, facings, slack) = (path.corners(), path.facings(), 3.0 * mesh.resolution());
    assert_eq!(corners.len(), facings.len());
    let mut gears = Vec::new();
    for leg in (0..corners.len() - 1).filter(|&leg| path.links().iter().all(|link| link.corner != leg)) {
        let (along, halfway) = (corners[leg + 1] - corners[leg], facings[leg] + facings[leg + 1]);
        let [ahead, aside] = [along.x * halfway.x + along.z * halfway.z, along.x * halfway.z - along.z * halfway.x];
        assert!(aside.abs() < 2.0 * slack, "leg {leg} slips sideways by {aside}");
        assert!(
            turn_radius * facings[leg].distance(facings[leg + 1]) < flat(along) + slack,
            "leg {leg} turns too tightly"
        );
        gears.push(ahead < 0.0);
    }
    for leg in (0..path.points().len() - 1).filter(|&leg| path.links().iter().all(|link| link.point != leg)) {
        let [from, to] = [path.points()[leg], path.points()[leg + 1]];
        assert!((0..8).all(|part| is_on(mesh, from + (to - from) * (f64::from(part) / 8.0), slack)), "{from} to {to}");
    }
    gears.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn in_the_open_it_has_the_length_of_the_shortest_arcs_and_straights() {
    let mesh = floors(&[[-50.0, 50.0, -50.0, 50.0]]);
    let cases = [
        (at(20.0, 0.0), EAST, 20.0),
        (at(0.0, 10.0), -EAST, 5.0 * PI),
        (at(5.0, -25.0), at(0.0, -1.0), 2.5 * PI + 20.0),
    ];
    for (goal, facing, length) in cases.into_iter().chain([(at(0.0, 0.0), -EAST, 5.0 * 7.0 * PI / 3.0)]) {
        let path = mesh.path_with(at(0.0, 0.0), goal, &car(5.0).with_reverse(false).with_goal_facing(facing)).unwrap();
        assert_eq!(check(&mesh, &path, 5.0), 0);
        assert_near(path.plan_length(), length, 0.002 * length);
        assert_near(path.cost(), path.plan_length(), 1e-6);
    }
}

#[test]
fn it_backs_out_of_a_dead_end_and_has_no_path_if_it_may_not() {
    let mesh = floors(&[[-40.0, 0.0, -20.0, 20.0], [0.0, 30.0, -0.5, 0.5]]);
    let (from, to) = (at(25.0, 0.0), at(-30.0, 10.0));
    let path = mesh.path_with(from, to, &car(5.0)).unwrap();
    assert!(path.is_complete() && check(&mesh, &path, 5.0) <= 1 && path.corners()[1].x < from.x);
    let forward = car(5.0).with_reverse(false);
    assert_eq!(mesh.path_with(from, to, &forward).unwrap().status(), PathStatus::Unreachable);
    assert_eq!(mesh.path_with(from, to, &forward.clone().with_partial(true)).unwrap().status(), PathStatus::Partial);
    let facing_out = forward.with_goal_facing(-EAST);
    assert_eq!(mesh.path_with(to, from, &facing_out).unwrap().status(), PathStatus::Unreachable);
}

#[test]
fn it_turns_round_in_a_street_that_is_narrower_than_its_radius() {
    let mesh = floors(&[[-60.0, 60.0, -2.0, 2.0]]);
    let path = mesh.path_with(at(0.0, 0.0), at(-40.0, 0.0), &car(5.0).with_goal_facing(-EAST)).unwrap();
    assert!((2..=8).contains(&check(&mesh, &path, 5.0)));
    assert!(path.facings().last().unwrap().distance(-EAST) < 1e-4);
}

#[test]
fn a_goal_that_no_turn_reaches_is_given_up_soon_on_a_vast_mesh() {
    let mesh = floors(&[[-5000.0, 0.0, -2500.0, 2500.0], [0.0, 30.0, -0.2, 0.2]]);
    let (mut search, mut path) = (Search::new(), Path::new());
    search.begin(&mesh, at(-100.0, 9.0), at(25.0, 0.0), &car(1.0).with_reverse(false).with_goal_facing(-EAST)).unwrap();
    assert!(search.advance(10_000_000, &mut path));
    assert_eq!(path.status(), PathStatus::Unreachable);
}

#[test]
fn it_takes_links_and_ramps_and_keeps_to_a_road() {
    let mut mesh = floors(&[[0.0, 40.0, 0.0, 40.0], [44.0, 80.0, 0.0, 40.0]]);
    mesh.edit(Edit::link("ferry", Link::new(at(38.0, 20.0), at(46.0, 20.0)))).unwrap();
    for from in [at(5.0, 5.0), at(38.0, 20.0)] {
        let path = mesh.path_with(from, at(70.0, 35.0), &car(3.0)).unwrap();
        check(&mesh, &path, 3.0);
        assert!(path.is_complete() && path.facings()[path.links()[0].corner + 1].distance(EAST) < 1e-6);
    }
    let mud = Volume::cuboid([0.0, -1.0, 6.0], [34.0, 1.0, 40.0]);
    mesh.edit(Edit::area("mud", Area::new(mud).with_id(1))).unwrap();
    let wary = car(3.0).with_filter(Filter::new().with_cost(1, 9.0)).with_margin(1.0);
    let path = mesh.path_with(at(2.0, 3.0), at(37.0, 38.0), &wary).unwrap();
    assert_near(path.cost(), path.plan_length(), 0.01);

    let (level, [from, to]) = spiral();
    let mesh = default_baker().bake(&level).unwrap();
    let path = mesh.path_with(from, to, &car(1.5)).unwrap();
    check(&mesh, &path, 1.5);
    assert!(path.corners().last().unwrap().distance(to) < 0.5);
}

#[test]
fn among_blocks_one_that_can_reverse_gets_wherever_a_walker_does() {
    assert_holds_for(seeds(24).chain([435]), |seed| {
        let mut random = Rng::with_seed(seed);
        let mesh = cluttered(&mut random);
        let [from, to] = [(); 2].map(|()| at(between(&mut random, 1.0..79.0), between(&mut random, 1.0..79.0)));
        let [facing, goal_facing] = [(); 2].map(|()| heading(TAU * random.f64()));
        let (turn_radius, can_reverse) = (between(&mut random, 0.5..8.0), seed % 3 > 0);
        let options =
            car(turn_radius).with_facing(facing).with_reverse(can_reverse).with_margin(f64::from(random.u8(..2)));
        let is_clear = |point| mesh.nearest_wall(point, 1.0).unwrap().is_none();
        let options = if is_clear(to) && random.bool() { options.with_goal_facing(goal_facing) } else { options };
        let (walk, drive) = (mesh.path(from, to).unwrap(), mesh.path_with(from, to, &options).unwrap());
        assert!(drive.is_complete() || !can_reverse || !walk.is_complete() || !is_clear(from));
        if drive.is_complete() {
            assert!(check(&mesh, &drive, turn_radius) == 0 || can_reverse);
            assert_eq!(
                (drive.corners().first(), drive.corners().last()),
                (walk.corners().first(), walk.corners().last())
            );
            assert!(drive.facings()[0].distance(facing) < 1e-9);
        }
        let (mut search, mut sliced) = (Search::new(), Path::new());
        search.begin(&mesh, from, to, &options).unwrap();
        while !search.advance(50, &mut sliced) {}
        assert_eq!(sliced, drive);
    });
}

#[test]
fn any_radius_ends_and_an_impossible_setting_is_named() {
    let mesh = floors(&[[0.0, 20.0, 0.0, 20.0]]);
    let find = |options: PathOptions| mesh.path_with(at(5.0, 5.0), at(15.0, 9.0), &options);
    assert!(find(car(1e-300)).unwrap().is_complete());
    assert!([1e6, 1e30, f64::MAX].iter().all(|&radius| !find(car(radius)).unwrap().is_complete()));
    let wrong = [(car(-1.0), "turn_radius"), (car(1.0).with_facing([0.0; 3]), "facing")];
    for (options, name) in wrong.into_iter().chain([(car(1.0).with_goal_facing([f64::NAN; 3]), "goal_facing")]) {
        assert_eq!(find(options).unwrap_err().kind(), ErrorKind::Setting(name));
    }
}
