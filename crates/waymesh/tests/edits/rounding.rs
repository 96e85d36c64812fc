//! Queries at the tips and jogs that rounding leaves in a carved mesh.

use fastrand::Rng;
use waymesh::{Area, Edit, Importer, NavMesh, Point, Volume};

use super::scenes::{Prism, any_mesh, rectangle};
use crate::support::{between, seeds};

#[test]
fn every_point_of_an_outline_is_on_the_surface_and_can_be_picked() {
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let mut mesh = any_mesh(random);
        let width = 3.0 * mesh.resolution();
        for name in 0..6 {
            let [x, z] = [(); 2].map(|()| between(random, 0.0..20.0));
            let thread = Volume::column(rectangle([x - 9.0, x + 9.0], [z, z + width], 0.0));
            let paint = Edit::area(name, Area::new(thread.turned(between(random, 0.0..180.0))).with_id(1));
            mesh.edit_all([paint, Edit::obstacle(name + 6, Prism::random(random).volume())]).unwrap();
        }
        for mesh in [mesh.for_radius(mesh.radius() + 0.05).unwrap(), mesh] {
            assert_outlines_are_on(&mesh, random, seed);
        }
    }
}

fn assert_outlines_are_on(mesh: &NavMesh, random: &mut Rng, seed: u64) {
    for edge in mesh.polygons().flat_map(|polygon| polygon.edges()) {
        assert!(mesh.contains(edge.start, 0.0).unwrap(), "{seed}: {}", edge.start);
        let point = mesh.nearest(edge.start + (edge.end - edge.start) * random.f64()).unwrap().unwrap().point();
        assert!(mesh.pick(point + Point::Y * 0.1, -Point::Y, 0.2).unwrap().is_some(), "{seed}: {point}");
    }
}

#[test]
fn a_slide_steps_round_a_jog_in_a_wall() {
    let floor = |jog: f64| {
        let outline = [[0.0, 0.0], [4.0, 0.0], [4.0, jog], [8.0, jog], [8.0, 4.0], [0.0, 4.0]];
        Importer::new().with_weld(0.0).polygons(&outline.map(|[x, z]| [x, 0.0, z]), &[[0, 1, 2, 3, 4, 5]]).unwrap()
    };
    let step = floor(1.0).resolution();
    for (jog, expected) in [(step, 6.0), (2.0 * step, 6.0), (0.01, 4.0)] {
        for (from, to) in [(0.0, 0.0), (0.0, -1.0), (0.1, -1.0)] {
            let end = floor(jog).slide([2.0, 0.0, from], [6.0, 0.0, to]).unwrap().unwrap().point();
            assert!((end.x - expected).abs() < 1e-6, "{jog}, {from}, {to}: {end}");
        }
    }
}
