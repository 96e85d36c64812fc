//! Rays along the surface, against the shortest paths that a visibility graph has vouched for.

use fastrand::Rng;
use waymesh::{Importer, Point};

use super::scenes::*;
use crate::support::*;

#[test]
fn a_ray_is_clear_just_where_the_shortest_path_is_straight() {
    on_every_scene(200, |scene| {
        let (start, goal) = (scene.location(), scene.location());
        let (path, end) = (scene.mesh.path(start, goal).unwrap(), scene.mesh.ray(start, goal).unwrap().unwrap());
        let straight = scene.plan_distance(start.point(), goal.point());
        let is_right = match end.is_clear {
            true => path.is_complete() && path.plan_length() <= straight + scene.tolerance(),
            false => path.corners().len() != 2,
        };
        assert!(is_right, "{end:?} beside {path:?}");
    });
}

#[test]
fn a_ray_along_each_leg_of_a_path_is_clear() {
    on_every_scene(100, |scene| {
        let (start, goal) = (scene.location(), scene.location());
        for leg in scene.mesh.path(start, goal).unwrap().corners().windows(2) {
            for (from, to) in [(leg[0], leg[1]), (leg[1], leg[0])] {
                let end = scene.mesh.ray(from, to).unwrap().unwrap();
                assert!(end.is_clear, "{from} to {to}: {end:?}");
            }
        }
    });
}

#[test]
fn a_ray_along_a_wall_of_no_thickness_takes_the_side_that_leads_on() {
    for seed in seeds(40) {
        let mesh = thin_walls(&mut Rng::with_seed(seed), Importer::new().with_merging(true));
        for (x, from, to) in (1..9).flat_map(|x| (0..81).map(move |pair| (x, pair / 9, pair % 9))) {
            let at = |z: i32| mesh.nearest([f64::from(x), 0.0, f64::from(z) + 0.5]).unwrap().unwrap();
            let is_straight = mesh.path(at(from), at(to)).unwrap().corners().len() == 2;
            assert_eq!(mesh.ray(at(from), at(to)).unwrap().unwrap().is_clear, is_straight, "seed {seed}");
        }
    }
}

#[test]
fn a_blocked_ray_ends_on_a_wall_that_faces_it_and_can_be_walked_to() {
    on_every_scene(100, |scene| {
        let (start, reach) = (scene.location(), scene.random.choice([3.0, 1e3, 1e30]).unwrap());
        let heading = scene.offset(reach);
        let end = scene.mesh.ray(start, start.point() + heading).unwrap().unwrap();
        let straight = scene.plan_distance(start.point(), end.location.point());
        assert_near(scene.walk(start, end.location), straight, scene.tolerance());
        if let Some(normal) = end.wall_normal {
            assert!(!end.is_clear && dot(normal, heading) < 1e-3 * reach);
            assert_near(dot(normal, scene.mesh.up()), 0.0, 1e-12);
            assert!(scene.mesh.nearest_wall(end.location, scene.tolerance()).unwrap().is_some());
        } else {
            assert!(scene.plan_distance(end.location.point(), start.point() + heading) <= scene.tolerance());
        }
    });
}

#[test]
fn a_target_belongs_to_the_storey_that_is_nearest_in_height() {
    let mesh = rectangles(&[([0.0, 10.0], [0.0, 10.0], 0.0), ([0.0, 10.0], [0.0, 10.0], 3.0)]);
    for (height, is_clear) in [(-9.0, true), (1.4, true), (1.6, false), (3.0, false)] {
        let end = mesh.ray([2.0, 0.0, 5.0], [8.0, height, 5.0]).unwrap().unwrap();
        assert_eq!((end.is_clear, end.location.point(), end.wall_normal), (is_clear, Point::new(8.0, 0.0, 5.0), None));
    }
}

#[test]
fn a_ray_does_not_arrive_on_the_next_turn_of_a_spiral() {
    let (level, [bottom, _]) = spiral();
    let mesh = baker().bake(&level).unwrap();
    assert!(!mesh.ray(bottom, bottom + Point::Y * 3.0).unwrap().unwrap().is_clear);
}
