//! A clean surface that is damaged comes back, and any triangles at all become a manifold.

use fastrand::Rng;
use waymesh::Point;
use waymesh::surface::{RepairOptions, RepairReport, Surface};

use super::damage::{self, Damage, NOISE, SLIT};
use super::shapes::{Soup, assert_restored, clean, repaired, triangles};
use crate::support::{assert_near, between, block, level, seeds};

/// One kind of damage is undone by its own cure, and by the whole repair. Both count the faults rightly.
fn assert_cured(damage: Damage, cure: fn(&mut Surface) -> usize, counted: fn(RepairReport) -> usize, error: f64) {
    // In the last two, a slit cuts a corner off the ground.
    for seed in seeds(40).chain([165, 269]) {
        let mut random = Rng::with_seed(seed);
        let mut soup = clean(&mut random);
        let (original, faults) = (soup.surface(), damage(&mut soup, &mut random));
        let mut alone = soup.surface();
        assert_eq!(cure(&mut alone), faults, "seed {seed}");
        assert_restored(&alone, &original, error);
        let (whole, report) = repaired(soup.surface(), &RepairOptions::default().with_hole_width(SLIT));
        assert_eq!(counted(report), faults, "seed {seed}");
        assert_restored(&whole, &original, error);
    }
}

#[test]
fn a_soup_is_welded() {
    let by_edges = |surface: &mut Surface| {
        surface.weld_edges(4.0 * NOISE).unwrap();
        surface.vertices().len()
            - surface.faces().as_flattened().iter().collect::<std::collections::BTreeSet<_>>().len()
    };
    for cure in [|surface: &mut Surface| surface.weld_vertices(4.0 * NOISE).unwrap(), by_edges] {
        assert_cured(damage::explode, cure, |report| report.welded_vertices, 2.0 * NOISE);
    }
}

#[test]
fn t_junctions_are_joined() {
    let cure = |surface: &mut Surface| {
        let found = surface.inspect(&RepairOptions::default()).unwrap().t_junctions;
        assert_eq!(surface.split_t_junctions(0.0).unwrap(), found);
        found
    };
    assert_cured(damage::t_junctions, cure, |report| report.t_junctions, 1e-12);
}

#[test]
fn faces_without_area_are_removed() {
    let cure = |surface: &mut Surface| surface.remove_degenerate_faces(0.0).unwrap();
    assert_cured(damage::caps, cure, |report| report.degenerate_faces, 1e-12);
}

#[test]
fn tiny_edges_collapse() {
    let cure = |surface: &mut Surface| surface.collapse_short_edges(2.0 * NOISE).unwrap();
    assert_cured(damage::tiny_edges, cure, |report| report.welded_vertices, 2.0 * NOISE);
}

#[test]
fn sliver_holes_close() {
    let cure = |surface: &mut Surface| surface.close_sliver_holes(SLIT).unwrap();
    assert_cured(damage::sliver_holes, cure, |report| report.closed_holes, SLIT);
}

#[test]
fn duplicate_faces_are_removed() {
    assert_cured(damage::duplicates, Surface::remove_duplicate_faces, |report| report.duplicate_faces, 1e-12);
}

#[test]
fn mixed_winding_is_put_right() {
    assert_cured(damage::mixed_winding, Surface::orient, |report| report.turned_faces, 1e-12);
}

#[test]
fn all_damage_at_once_is_undone() {
    use damage::*;
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let mut soup = clean(&mut random);
        let original = soup.surface();
        assert!(!repaired(original.clone(), &RepairOptions::default()).1.has_changed());
        for damage in [t_junctions, caps, tiny_edges, mixed_winding, duplicates, explode] {
            damage(&mut soup, &mut random);
        }
        let (surface, _) = repaired(soup.surface(), &RepairOptions::default());
        assert_restored(&surface, &original, 10.0 * NOISE);
        let height = |triangle @ [a, b, c]: [Point; 3]| {
            2.0 * Soup::of([triangle]).surface().area() / a.distance(b).max(b.distance(c)).max(c.distance(a))
        };
        assert!(triangles(&surface).all(|triangle| height(triangle) > 10.0 * NOISE), "seed {seed}");
    }
}

/// Few places for many faces, so that they share edges, lie on each other and fall on lines.
fn tangle(random: &mut Rng) -> Soup {
    let (side, noise) = (random.u8(2..6), [0.0, 1e-7, 0.02][random.usize(..3)]);
    let mut vertex = || [side, side, 2].map(|end| f64::from(random.u8(..end)) + between(random, -noise..noise)).into();
    let vertices = (0..25).map(|_| vertex()).collect();
    Soup { vertices, faces: (0..random.usize(..120)).map(|_| [(); 3].map(|()| random.u32(..25))).collect() }
}

#[test]
fn any_triangles_become_a_manifold() {
    // In the last two, removing a thin ear would make a T-junction.
    for seed in seeds(500).chain([885, 11934]) {
        let mut random = Rng::with_seed(seed);
        let before = tangle(&mut random).surface();
        let mut parted = before.clone();
        parted.separate_sheets();
        parted.check_manifold().unwrap();
        assert_near(parted.area(), before.area(), 1e-9);
        for weld in [0.0, 1e-5, 0.1, 0.8] {
            let options = RepairOptions::default().with_weld(weld).with_hole_width(random.f64());
            let (surface, _) = repaired(before.clone(), &options);
            assert!(surface.vertices().iter().all(|vertex| before.vertices().contains(vertex)), "seed {seed}");
        }
    }
}

#[test]
fn boxes_that_touch_keep_their_outside() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let mut side = || {
            let start = f64::from(random.u8(..4));
            start..start + f64::from(random.u8(1..3))
        };
        let before = Surface::from_level(&level((0..8).map(|_| block(side(), side(), side())))).unwrap();
        let (surface, _) = repaired(before.clone(), &RepairOptions::default());
        for [a, b, c] in triangles(&before) {
            assert_near(surface.nearest(a * 0.2 + b * 0.3 + c * 0.5).unwrap().unwrap().distance, 0.0, 1e-12);
        }
    }
}
