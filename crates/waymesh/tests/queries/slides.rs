//! Moves that slide. One that ends within its own length by the shortest path has passed no wall.

use waymesh::{Location, Point};

use super::scenes::*;

#[track_caller]
fn checked_slide(scene: &Scene, start: Location, target: Point) -> Location {
    let end = scene.mesh.slide(start, target).unwrap().unwrap();
    let (walked, asked) = (scene.walk(start, end), scene.plan_distance(start.point(), target));
    assert!(walked <= asked + scene.tolerance(), "{start:?} toward {target} ends at {end:?}");
    assert!(scene.mesh.nearest_within(end.point(), 1e-6).unwrap().is_some(), "{end:?} is off the mesh");
    end
}

#[test]
fn a_move_of_any_length_stays_on_its_side_of_every_wall() {
    on_every_scene(200, |scene| {
        let (start, reach) = (scene.location(), scene.random.choice([1e-9, 0.3, 3.0, 100.0, 1e40]).unwrap());
        let target = if scene.random.bool() { scene.location().point() } else { start.point() + scene.offset(reach) };
        checked_slide(scene, start, target);
    });
}

#[test]
fn an_agent_that_keeps_pushing_never_works_through_a_wall() {
    on_every_scene(10, |scene| {
        let mut location = scene.location();
        let toward_vertex = (scene.location().point() - location.point()) * (1.0 / 16.0);
        let step = if scene.random.bool() { toward_vertex } else { scene.offset(0.3) };
        for _ in 0..60 {
            location = checked_slide(scene, location, location.point() + step);
        }
    });
}

#[test]
fn a_move_with_nothing_in_its_way_arrives() {
    on_every_scene(200, |scene| {
        let (start, goal) = (scene.loose_location(), scene.location());
        let is_clear_from = |start: Location| scene.mesh.ray(start, goal).unwrap().unwrap().is_clear;
        // A ray starts on the lattice and a move does not, so the one may graze a corner that the other clips.
        let nudges = [Point::X, Point::Y, Point::Z].into_iter().flat_map(|axis| [axis, -axis]);
        let mut beside = nudges.map(|nudge| checked_slide(scene, start, start.point() + nudge * scene.tolerance()));
        if is_clear_from(start) {
            let end = checked_slide(scene, start, goal.point());
            let arrives = scene.plan_distance(end.point(), goal.point()) <= scene.tolerance();
            assert!(arrives || !beside.all(is_clear_from), "{start:?} {goal:?} {end:?}");
        }
    });
}

#[test]
fn a_move_follows_a_wall_past_its_end_and_stops_in_a_corner() {
    let mesh =
        rectangles(&[([0.0, 8.0], [0.0, 4.0], 0.0), ([0.0, 8.0], [4.0, 8.0], 0.0), ([8.0, 16.0], [0.0, 4.0], 0.0)]);
    let cases = [
        ([7.0, 6.0], [9.0, 7.0], [8.0, 7.0]),
        ([7.0, 6.0], [12.0, 2.0], [8.0, 2.0]),
        ([7.0, 6.0], [19.0, 16.0], [8.0, 8.0]),
        ([7.0, 6.0], [19.0, 6.0], [8.0, 6.0]),
        ([7.0, 5.0], [9.0, 3.0], [9.0, 3.0]),
        ([2.0, 4.0], [15.0, 4.0], [15.0, 4.0]),
        ([8.0, 4.0], [9.0, 6.0], [8.0, 6.0]),
        ([1.0, 1.0], [1.0 + 1e-12, 1.0], [1.0 + 1e-12, 1.0]),
    ];
    for (from, to, expected) in cases {
        let [from, to, expected] = [from, to, expected].map(|[x, z]| Point::new(x, 0.0, z));
        let end = mesh.slide(from, to).unwrap().unwrap().point();
        assert!(end.distance(expected) < 1e-13, "{from} toward {to} ends at {end}");
    }
}
