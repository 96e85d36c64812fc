//! Geodesics over a navmesh, beside its paths from above.

use fastrand::Rng;
use waymesh::{Edit, Importer, Link, NavMesh, Point, SampleRegion, Volume};

use super::scenes::{assert_agree, samples};
use crate::support::boards::{board, maze};
use crate::support::{baker, between, block, distance_to_mesh, floor, level, pile, seeds, spiral};

fn pairs(mesh: &NavMesh, seed: u64, count: usize) -> Vec<[Point; 2]> {
    let points: Vec<_> = mesh.sampler(SampleRegion::default(), seed).unwrap().take(2 * count).collect();
    points.chunks(2).map(|pair| [pair[0].point(), pair[1].point()]).collect()
}

fn add_obstacles(mesh: &mut NavMesh, random: &mut Rng, side: f64) {
    for name in 0..random.u64(..6) {
        let foot = [between(random, 0.0..side), -1.0, between(random, 0.0..side)];
        mesh.edit(Edit::obstacle(name, Volume::cylinder(foot, between(random, 0.1..1.5), 4.0))).unwrap();
    }
}

#[test]
fn on_flat_ground_they_are_the_paths_from_above() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.mesh");
    for seed in seeds(60).chain([133, 2075]) {
        let random = &mut Rng::with_seed(seed);
        let (importer, (vertices, faces)) = (Importer::new().with_merging(random.bool()), board(random, 12));
        let mut mesh = match random.bool() {
            true => importer.polygons(&vertices, &faces).unwrap(),
            false => std::fs::write(&file, maze(random, 12)).map(|()| importer.open(&file)).unwrap().unwrap(),
        };
        add_obstacles(&mut mesh, random, 12.0);
        let geodesics = mesh.geodesics().unwrap();
        for [from, to] in pairs(&mesh, seed, 20) {
            let (found, flat) = (geodesics.path(from, to).unwrap(), mesh.path(from, to).unwrap());
            let lengths = [(found.is_complete(), found.length()), (flat.is_complete(), flat.length())];
            let [found_length, expected] = lengths.map(|(is_complete, length)| is_complete.then_some(length));
            assert_agree(found_length, expected, 1e-6, seed);
            // Of two ways that are equally short it may take either, so bends are held to the walls and not to the other's.
            // A way that is 1e-6 aside is longer by less than the search can tell.
            let is_at_wall = |run: &[Point]| mesh.nearest_wall(run[1], 1e-6).unwrap().is_some();
            assert!(found.points().windows(3).all(is_at_wall), "seed {seed}: {found:?}");
        }
    }
}

/// A geodesic lies on the ground, is no shorter than the path from above, and no longer than that path is when draped.
fn check_between_bounds(mesh: &NavMesh, seed: u64) {
    let (geodesics, rounding) = (mesh.geodesics().unwrap(), 8.0 * mesh.resolution() + 1e-6);
    for [from, to] in pairs(mesh, seed, 30) {
        let (found, flat) = (geodesics.path(from, to).unwrap(), mesh.path(from, to).unwrap());
        assert_eq!(found.is_complete(), flat.is_complete(), "seed {seed}");
        assert!(found.length() >= flat.plan_length() - rounding, "seed {seed}: {found:?} {flat:?}");
        assert!(found.length() <= flat.length() + rounding, "seed {seed}: {found:?} {flat:?}");
        let back = geodesics.path(to, from).unwrap();
        assert!((back.length() - found.length()).abs() <= rounding, "seed {seed}: {found:?} {back:?}");
        let is_on_riser =
            |point: Point| [point, point + Point::Y].iter().all(|&top| mesh.floor_under(top, 1.0).unwrap().is_some());
        let off = samples(&found).find(|&point| distance_to_mesh(mesh, point) > rounding && !is_on_riser(point));
        assert_eq!(off, None, "seed {seed}: {found:?}");
    }
}

#[test]
fn on_baked_tiled_and_carved_piles_they_lie_between_two_bounds() {
    // In the last, rounding has given one point two heights.
    for seed in seeds(30).chain([2459]) {
        let random = &mut Rng::with_seed(seed);
        let baker = baker().with_tile_size(random.choice([0.0, 3.0, 8.0]).unwrap());
        let mut mesh = baker.bake(&pile(random, 20.0, 14)).unwrap();
        add_obstacles(&mut mesh, random, 20.0);
        check_between_bounds(&if random.bool() { mesh.for_radius(0.7).unwrap() } else { mesh }, seed);
    }
}

#[test]
fn so_they_do_on_carved_hills() {
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let (mut vertices, faces) = board(random, 12);
        vertices.iter_mut().for_each(|vertex| vertex[1] = between(random, 0.0..1.0));
        let mut mesh = Importer::new().with_merging(random.bool()).polygons(&vertices, &faces).unwrap();
        add_obstacles(&mut mesh, random, 12.0);
        check_between_bounds(&mesh, seed);
    }
}

#[test]
fn and_on_stairs_and_storeys() {
    let treads = (0..8).map(f64::from).map(|step| block(4.0 + 0.6 * step..14.0, 0.0..0.3 * (step + 1.0), 3.0..9.0));
    for level in [level(treads.chain([floor(0.0..14.0, 0.0..12.0, 0.0)])), spiral().0] {
        for tile_size in [0.0, 2.5] {
            check_between_bounds(&baker().with_tile_size(tile_size).bake(&level).unwrap(), 1);
        }
    }
}

#[test]
fn links_are_not_taken() {
    let mut mesh = baker().bake(&level([floor(0.0..5.0, 0.0..5.0, 0.0), floor(8.0..13.0, 0.0..5.0, 0.0)])).unwrap();
    let [from, to] = [[2.0, 0.0, 2.0], [10.0, 0.0, 2.0]];
    mesh.edit(Edit::link("jump", Link::new(from, to))).unwrap();
    assert!(mesh.path(from, to).unwrap().is_complete());
    assert!(!mesh.geodesics().unwrap().path(from, to).unwrap().is_complete());
}
