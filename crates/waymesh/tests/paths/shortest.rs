//! Every search gives the length that a visibility graph does, on meshes that are full of ties, and on baked storeys and tiles.

use fastrand::Rng;
use waymesh::{Algorithm, Baker, Importer, NavMesh, Partition, PathOptions, Point};

use super::oracle::{VisibilityGraph, shortest_within};
use crate::support::boards::{board, maze, point_of};
use crate::support::*;

#[track_caller]
fn assert_shortest(mesh: &NavMesh, seed: u64, tolerance: f64, mut pick: impl FnMut() -> Point) {
    let (graph, indexed) = (VisibilityGraph::new(mesh), mesh.clone().with_index());
    for _ in 0..60 {
        let [start, goal] = [(); 2].map(|()| mesh.nearest(pick()).unwrap().unwrap());
        let expected = graph.shortest((start.polygon(), start.point()), (goal.polygon(), goal.point()));
        let context = format!("seed {seed}, {} to {}, shortest {expected}", start.point(), goal.point());
        let find = |mesh: &NavMesh, options: PathOptions| {
            let path = mesh.path_with(start, goal, &options).unwrap();
            assert!(path.corners().iter().all(|corner| path.points().contains(corner)), "{context}: {path:?}");
            assert!(path.points().iter().all(|&point| distance_to_mesh(mesh, point) < 0.01), "{context}: {path:?}");
            if path.is_complete() { path.plan_length() } else { f64::INFINITY }
        };
        let options = PathOptions::default;
        let within_reach =
            mesh.reach(start, expected + 0.01).unwrap().distance_to(goal).unwrap().unwrap_or(f64::INFINITY);
        for (way, found) in [
            find(mesh, options()),
            find(&indexed, options()),
            find(&indexed, options().with_draping(false)),
            within_reach,
        ]
        .into_iter()
        .enumerate()
        {
            assert!(found == expected || (found - expected).abs() <= tolerance, "{context}: way {way} finds {found}");
        }
        for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Greedy] {
            let corridor = mesh.corridor(start, goal, &options().with_algorithm(algorithm)).unwrap();
            let (found, best) =
                (find(mesh, options().with_algorithm(algorithm)), shortest_within(mesh, &corridor, [start, goal]));
            assert!(
                found >= expected - tolerance && found.is_finite() == expected.is_finite(),
                "{context}: {algorithm:?} finds {found}"
            );
            assert!(
                found == best || (found - best).abs() <= tolerance,
                "{context}: {algorithm:?} finds {found}, not {best}"
            );
        }
    }
}

#[test]
fn on_boards_full_of_collinear_vertices() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let (vertices, faces) = board(&mut random, 10);
        let mesh = Importer::new().with_merging(seed % 2 == 0).polygons(&vertices, &faces).unwrap();
        assert_shortest(&mesh, seed, 1e-9, || point_of(&mesh, &mut random));
    }
}

#[test]
fn on_boards_whose_vertices_are_all_but_collinear() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let (mut vertices, faces) = board(&mut random, 10);
        let nudge = 1.0 / f64::from(1 << random.choice([3, 12, 22]).unwrap());
        for vertex in &mut vertices {
            [0, 2].into_iter().for_each(|axis| vertex[axis] += nudge * f64::from(random.i8(-1..=1)));
        }
        let mesh = Importer::new().with_merging(seed % 2 == 0).polygons(&vertices, &faces).unwrap();
        assert_shortest(&mesh, seed, 1e-9, || point_of(&mesh, &mut random));
    }
}

#[test]
fn past_walls_of_no_thickness() {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let file = folder.path().join("maze.mesh");
        std::fs::write(&file, maze(&mut random, 9)).unwrap();
        let mesh = Importer::new().with_merging(seed % 2 == 0).open(&file).unwrap();
        assert_shortest(&mesh, seed, 1e-9, || point_of(&mesh, &mut random));
    }
}

#[test]
fn across_the_tiles_and_storeys_of_baked_piles() {
    for seed in seeds(24) {
        let mut random = Rng::with_seed(seed);
        let partition = [Partition::Layers, Partition::Watershed, Partition::Monotone][seed as usize % 3];
        let baker = Baker::new(agent().with_radius(0.2).with_height(1.2)).with_cell(0.25).with_partition(partition);
        let mesh =
            baker.with_tile_size(random.choice([0.0, 2.0, 5.0]).unwrap()).bake(&pile(&mut random, 16.0, 14)).unwrap();
        // Rounding a point near a wall may take the oracle off the mesh, so the ends are well inside or at vertices.
        assert_shortest(&mesh, seed, 2.0 * mesh.resolution(), || {
            let polygon = mesh.polygons().nth(random.usize(..mesh.polygon_count())).unwrap();
            if random.bool() { polygon.center() } else { polygon.vertices().next().unwrap() }
        });
    }
}

#[test]
fn round_a_vertex_that_the_ground_circles_twice() {
    let rim = [[4.0, 0.0], [0.0, 4.0], [-4.0, 0.0], [0.0, -4.0]];
    let heights = [0.0, 1.0, 2.0, 3.0, 4.0, 3.0, -2.0, -1.0];
    let vertices: Vec<_> = (0..8).map(|k| [rim[k % 4][0], heights[k], rim[k % 4][1]]).chain([[0.0; 3]]).collect();
    let faces: Vec<_> = (0..8).map(|k| [8, k, (k + 1) % 8]).collect();
    let mesh = Importer::new().polygons(&vertices, &faces).unwrap();
    assert_near(length(&mesh, [4.0, 0.0, 0.0], [4.0, 4.0, 0.0]), 8.0, 1e-9);
}

#[test]
fn a_straight_line_has_no_corners_however_many_vertices_it_grazes() {
    let vertices: Vec<_> = (0..3).flat_map(|z| (0..8).map(move |x| [f64::from(x), 0.0, f64::from(z)])).collect();
    let squares = (0..7).chain([9, 11, 13]).map(|first| [first, first + 1, first + 9, first + 8]);
    let mesh = Importer::new().polygons(&vertices, &squares.collect::<Vec<_>>()).unwrap();
    let path = mesh.path([0.0, 0.0, 1.0], [7.0, 0.0, 1.0]).unwrap();
    assert_eq!(path.points(), [Point::new(0.0, 0.0, 1.0), Point::new(7.0, 0.0, 1.0)]);
}
