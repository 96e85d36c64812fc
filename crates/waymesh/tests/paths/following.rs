//! One point that moves along a path.

use fastrand::Rng;
use waymesh::{Builder, Edit, ErrorKind, Floor, Follower, Link, Path, Point};

use crate::support::{assert_near, baker, between, seeds, spiral};

/// Along x: 2 on the ground, a link of 2, 1 on an island, another link of 2, and 3 on the ground.
fn hops() -> Path {
    let mut builder = Builder::new();
    for [from, to] in [[-1.0, 2.5], [3.5, 5.5], [6.5, 11.0]] {
        builder.add(Floor::new([[from, 0.0, 0.0], [to, 0.0, 0.0], [to, 0.0, 2.0], [from, 0.0, 2.0]])).unwrap();
    }
    let mut mesh = builder.build().unwrap();
    for (id, x) in [(1, 2.0), (2, 5.0)] {
        mesh.edit(Edit::link(id, Link::new([x, 0.0, 1.0], [x + 2.0, 0.0, 1.0]).with_id(id))).unwrap();
    }
    mesh.path([0.0, 0.0, 1.0], [10.0, 0.0, 1.0]).unwrap()
}

/// The place and the direction, measured from the start each time.
fn at_distance(points: &[Point], mut distance: f64) -> [Point; 2] {
    for leg in points.windows(2) {
        let length = leg[0].distance(leg[1]);
        if distance < length {
            let direction = (leg[1] - leg[0]) * (1.0 / length);
            return [leg[0] + direction * distance, direction];
        }
        distance -= length;
    }
    panic!("{distance} beyond the end");
}

#[test]
fn steps_of_any_size_keep_to_the_draped_path() {
    let (level, [start, goal]) = spiral();
    let path = baker().bake(&level).unwrap().path(start, goal).unwrap();
    assert!(path.length() > path.plan_length());
    for seed in seeds(20) {
        let (mut random, mut follower, mut walked) = (Rng::with_seed(seed), Follower::new(path.clone()), 0.0);
        let mut left_over = 0.0;
        while !follower.is_done() {
            let [position, direction] = at_distance(path.points(), walked);
            assert!(follower.position().unwrap().distance(position) < 1e-9, "seed {seed}");
            assert!(follower.direction().unwrap().distance(direction) < 1e-9, "seed {seed}");
            assert_near(follower.remaining_distance(), path.length() - walked, 1e-9);
            let longest = if random.bool() { 0.1 } else { 9.0 };
            let step = between(&mut random, 0.0..longest);
            (left_over, walked) = (follower.advance(step).unwrap(), walked + step);
        }
        assert_near(left_over, walked - path.length(), 1e-9);
        assert_eq!((follower.position().as_ref(), follower.remaining_distance()), (path.points().last(), 0.0));
        assert!(follower.direction().is_some());
    }
}

#[test]
fn it_is_on_a_link_from_its_start_until_its_end() {
    let mut follower = Follower::new(hops());
    let links = [(); 8].map(|()| follower.advance(1.0).map(|_| follower.link().map_or(0, |link| link.id)).unwrap());
    assert_eq!(links, [0, 1, 1, 0, 2, 2, 0, 0]);
}

#[test]
fn a_long_step_can_stop_at_each_end_of_each_link() {
    let (mut follower, mut left, mut stops) = (Follower::new(hops()), 100.0, Vec::new());
    while !follower.is_done() {
        left = follower.advance_to_link(left).unwrap();
        stops.push((follower.position().unwrap().x, follower.link().map_or(0, |link| link.id)));
    }
    assert_eq!((stops, left), (vec![(2.0, 1), (4.0, 0), (5.0, 2), (7.0, 0), (10.0, 0)], 90.0));
}

#[test]
fn no_path_is_done_at_once_and_a_wrong_distance_moves_nothing() {
    let mut nowhere = Follower::new(Path::new());
    assert_eq!((nowhere.is_done(), nowhere.position(), nowhere.direction()), (true, None, None));
    assert_eq!(nowhere.advance(2.0).unwrap(), 2.0);

    let mut follower = Follower::new(hops());
    for distance in [-1.0, f64::NAN] {
        assert_eq!(follower.advance(distance).unwrap_err().kind(), ErrorKind::Setting("distance"));
    }
    assert_eq!(follower, Follower::new(hops()));
    follower.advance(f64::INFINITY).unwrap();
    assert_eq!(follower.position(), Some(Point::new(10.0, 0.0, 1.0)));
}
