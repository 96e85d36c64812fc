//! Flat vertices, slivers and faces of no area, which change a surface's faces but none of its distances.

use fastrand::Rng;
use waymesh::Point;

use super::scenes::{Scene, assert_agree, checked_length};
use crate::support::{assert_near, seeds};

/// Puts a new vertex in a face or on an edge. It is often on or very near an edge or another vertex.
fn split(scene: &mut Scene, random: &mut Rng) {
    let (face, turn) = (random.usize(..scene.faces.len()), random.usize(..3));
    scene.faces[face].rotate_left(turn);
    let ([a, b, c], [from, to, apex], new) = (scene.faces[face], scene.corners(face), scene.vertices.len() as u32);
    let [along, inward] = [(); 2].map(|()| random.choice([0.0, 0.0, 1e-15, 1e-12, 1e-9, 1e-6, 0.3, 0.5, 0.5]).unwrap());
    scene.vertices.push(from + (to - from) * along + (apex - from) * inward);
    scene.faces[face] = [b, c, new];
    scene.faces.push([c, a, new]);
    let runs_back = |other: &[u32; 3]| (0..3).find(|&at| [other[at], other[(at + 1) % 3]] == [b, a]);
    match scene.faces.iter().enumerate().find_map(|(number, other)| Some((number, runs_back(other)?))) {
        Some((other, at)) if inward == 0.0 && random.bool() && scene.faces[other][(at + 2) % 3] != c => {
            let far = scene.faces[other][(at + 2) % 3];
            scene.faces[other] = [a, far, new];
            scene.faces.push([far, b, new]);
        }
        _ => scene.faces.push([a, b, new]),
    }
}

#[test]
fn splitting_faces_anywhere_changes_no_length() {
    // In the last four, a run grazes the sides of slivers.
    for seed in seeds(300).chain([2218, 7872, 25455, 26808]) {
        let random = &mut Rng::with_seed(seed);
        let plain = match random.u8(..4) {
            0 => Scene::cube(random, 2),
            1 => Scene::planet(random, 2),
            _ => Scene::terrain(random, 5),
        };
        let mut split_up = plain.clone();
        (0..random.usize(..300)).for_each(|_| split(&mut split_up, random));
        let (surface, oracle, geodesics) = (plain.surface(), plain.geodesics(), split_up.geodesics());
        // Where two sheets touch, an end could be on either.
        let may_end_anywhere = surface.check_manifold().is_ok();
        for _ in 0..10 {
            let ends =
                [(); 2].map(|()| if may_end_anywhere { split_up.point(random) } else { plain.inner_point(random).1 });
            let expected = checked_length(&oracle, &surface, ends);
            assert_agree(checked_length(&geodesics, &surface, ends), expected, 1e-8, seed);
        }
    }
}

#[test]
fn a_path_follows_a_strip_of_no_width() {
    let widths = [1.0, 1e-13, 0.0, 0.0, 1e-9, 1.0];
    // The second row is shorter, so that no edge across the strip is a point.
    let at = |column: u32, row: u32| match row {
        0 => Point::X * column.into(),
        _ => Point::new(0.5 + 0.8 * f64::from(column), 0.0, widths[column as usize]),
    };
    for seed in seeds(20) {
        let strip = Scene::grid(&mut Rng::with_seed(seed), [5, 1], at);
        let length = strip.geodesics().path(at(0, 1), at(5, 1)).unwrap().length();
        assert_near(length, 2.4 + 2.0 * libm::hypot(0.8, 1.0), 1e-8);
    }
}

#[test]
fn a_closed_surface_of_no_area_is_a_line() {
    for seed in seeds(50) {
        let random = &mut Rng::with_seed(seed);
        let mut line = Scene::cube(random, 3);
        line.vertices.iter_mut().for_each(|at| *at = Point::X * (at.x + 0.01 * at.y + 0.0001 * at.z));
        let length = line.geodesics().path([-1.0, 0.0, 0.0], [2.0, 0.0, 0.0]).unwrap().length();
        assert_near(length, 1.0101, 1e-8);
        let [from, to] = [(); 2].map(|()| line.point(random));
        assert!(line.geodesics().path(from, to).unwrap().is_complete());
    }
}
