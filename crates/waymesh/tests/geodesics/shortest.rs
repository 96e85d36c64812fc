//! Sound surfaces.

use std::f64::consts::PI;

use fastrand::Rng;
use waymesh::surface::{Geodesic, GeodesicSearch, GeodesicStatus, Geodesics, Surface};
use waymesh::{ErrorKind, Point};

use super::oracles::{dense_graph_length, exact_length};
use super::scenes::{Scene, assert_agree, checked_length};
use crate::support::{assert_near, between, seeds};

#[test]
fn lengths_are_those_of_unfolding_every_strip() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let scene = if random.bool() { Scene::terrain(random, 6) } else { Scene::planet(random, 2) };
        let (surface, geodesics) = (scene.surface(), scene.geodesics());
        for _ in 0..4 {
            let ends = [(); 2].map(|()| scene.inner_point(random));
            let found = checked_length(&geodesics, &surface, ends.map(|end| end.1));
            assert_agree(found, exact_length(&scene, ends), 1e-8, seed);
        }
    }
}

#[test]
fn no_way_through_a_dense_graph_is_shorter() {
    for seed in seeds(20) {
        let random = &mut Rng::with_seed(seed);
        let scene = if random.bool() { Scene::terrain(random, 20) } else { Scene::planet(random, 8) };
        let ends = [(); 2].map(|()| scene.inner_point(random));
        let found = checked_length(&scene.geodesics(), &scene.surface(), ends.map(|end| end.1));
        let bound = dense_graph_length(&scene, ends, 12);
        assert_agree(found, bound, 0.05 + 0.02 * bound.unwrap_or(0.0), seed);
        assert!(found <= bound.map(|bound| bound + 1e-9), "seed {seed}");
    }
}

#[test]
fn a_cube_unfolds_however_it_is_cut() {
    for side in 1..=12 {
        let geodesics = Scene::cube(&mut Rng::with_seed(side.into()), side).geodesics();
        let cases = [
            ([0.0, 0.0, 0.0], [1.0, 1.0, 1.0], 5.0_f64.sqrt(), 3),
            ([0.0, 0.0, 0.0], [0.0, 0.0, 1.0], 1.0, 2),
            ([0.0, 0.0, 0.0], [0.0, 1.0, 1.0], 2.0_f64.sqrt(), 2),
            ([0.5, -3.0, 0.5], [0.5, 4.0, 0.5], 2.0, 4),
            ([0.3, 0.0, 0.2], [0.0, 0.5, 0.8], 1.0, 3),
            ([0.3, 0.0, 0.2], [0.3, 0.0, 0.2], 0.0, 2),
        ];
        for (from, to, length, point_count) in cases {
            let path = geodesics.path(from, to).unwrap();
            assert_near(path.length(), length, 1e-12);
            assert_eq!(path.points().len(), point_count, "{path:?}");
        }
    }
}

#[test]
fn a_tube_unrolls_however_thin_it_is() {
    for seed in seeds(60) {
        let random = &mut Rng::with_seed(seed);
        let (columns, radius) = (random.u32(3..40), random.choice([1e-9, 1e-4, 0.3, 50.0]).unwrap());
        let tube = Scene::tube(random, [columns, 6], radius);
        let width = 2.0 * radius * libm::sin(PI / f64::from(columns));
        let ends = [(); 2].map(|()| (random.u32(..columns), between(random, 0.0..6.0)));
        let points = ends.map(|(column, y)| Point { y, ..tube.vertices[column as usize] });
        let apart = ends[0].0.abs_diff(ends[1].0);
        let expected = libm::hypot(width * f64::from(apart.min(columns - apart)), ends[0].1 - ends[1].1);
        assert_agree(checked_length(&tube.geodesics(), &tube.surface(), points), Some(expected), 1e-8, seed);
    }
}

#[test]
fn scale_and_place_change_nothing() {
    for seed in seeds(20) {
        let random = &mut Rng::with_seed(seed);
        let scene = Scene::planet(random, 5);
        let ends = [(); 2].map(|()| scene.point(random));
        let expected = scene.geodesics().path(ends[0], ends[1]).unwrap().length();
        for (scale, shift) in [(1e-40, 0.0), (1e50, 0.0), (1.0, 5e6)] {
            let place = |point: Point| point * scale + Point::new(shift, 0.0, -shift);
            let moved = Scene { vertices: scene.vertices.iter().map(|&at| place(at)).collect(), ..scene.clone() };
            assert_near(
                moved.geodesics().path(place(ends[0]), place(ends[1])).unwrap().length() / scale,
                expected,
                1e-7,
            );
        }
    }
}

#[test]
fn one_search_serves_surfaces_of_any_size() {
    let (random, mut search, mut path) = (&mut Rng::with_seed(1), GeodesicSearch::new(), Geodesic::new());
    for side in [9, 2, 14, 3] {
        let scene = Scene::planet(random, side);
        let (geodesics, [from, to]) = (scene.geodesics(), [(); 2].map(|()| scene.point(random)));
        let mut fresh = Geodesic::new();
        GeodesicSearch::new().find(&geodesics, from, to, &mut fresh).unwrap();
        search.find(&geodesics, from, to, &mut path).unwrap();
        assert_eq!(path, fresh);
    }
}

#[test]
fn no_path_is_an_answer_and_a_bad_number_an_error() {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0]];
    let bow_tie = Geodesics::new(&Surface::from_triangles(&corners, &[[0, 1, 2], [0, 3, 4]]).unwrap()).unwrap();
    let status = |geodesics: &Geodesics, to: [f64; 3]| geodesics.path(corners[1], to).map(|path| path.status());
    assert_eq!(status(&bow_tie, corners[3]).unwrap(), GeodesicStatus::Unreachable);
    assert_eq!(status(&bow_tie, [f64::NAN; 3]).unwrap_err().kind(), ErrorKind::Geometry);
    assert_eq!(status(&bow_tie, [3.0, 0.0, 0.0]).unwrap(), GeodesicStatus::Complete);
    assert_eq!(status(&bow_tie.with_max_distance(1.9).unwrap(), [3.0, 0.0, 0.0]).unwrap(), GeodesicStatus::OffSurface);
    assert_eq!(status(&Scene::default().geodesics(), corners[0]).unwrap(), GeodesicStatus::OffSurface);
}

#[test]
fn an_edge_with_three_faces_is_named() {
    let mut scene = Scene::cube(&mut Rng::with_seed(1), 1);
    scene.vertices.push(Point::new(-1.0, -1.0, 0.0));
    scene.faces.push([0, 1, scene.vertices.len() as u32 - 1]);
    let error = Geodesics::new(&scene.surface()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotManifold);
    assert!(error.to_string().contains("the edge from vertex 0 (0,0,0) to vertex 1 (0,1,0)"), "{error}");
}
