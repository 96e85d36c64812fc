//! Double-sided faces, in each method and by each way to a mesh.

use fastrand::Rng;
use waymesh::analysis::Analysis;
use waymesh::{Level, Part, TileJob, TiledLevel};

use crate::support::*;

/// The triangles of a level, double-sided, and each wound the other way if asked.
fn both_sides(source: &Level, mut is_turned: impl FnMut() -> bool) -> Part {
    of_triangles(source.triangles().map(|[a, b, c]| if is_turned() { [a, c, b] } else { [a, b, c] })).double_sided()
}

#[test]
fn the_winding_of_double_sided_ground_changes_nothing() {
    for seed in seeds(6) {
        let mut random = Rng::with_seed(seed);
        let baker = bakers()[seed as usize % 3].clone().with_tile_size(5.0);
        let hills = level([Part::heightmap(&[(); 49].map(|()| between(&mut random, 0.0..0.9)), 7, [2.0; 2])]);
        let (plain, mixed) = (baker.bake(&hills).unwrap(), level([both_sides(&hills, || random.bool())]));
        let (mesh, report) = baker.bake_with(&mixed, |_| std::ops::ControlFlow::Continue(())).unwrap();
        assert_near(mesh.area(), plain.area(), 0.01);
        assert_eq!((mesh.island_count(), report.warnings()), (1, &[][..]), "seed {seed}");

        let tiled = TiledLevel::new(&mixed, &baker).unwrap();
        let baked = |key| TileJob::from_bytes(&tiled.job(key).to_bytes(), &baker).unwrap().bake().unwrap();
        let mut pieced = tiled.unloaded_mesh();
        pieced.load_tiles(tiled.tiles().map(baked)).unwrap();
        assert!(pieced.to_bytes() == mesh.to_bytes(), "seed {seed}");
    }
}

#[test]
fn a_double_sided_solid_stays_solid_and_a_double_sided_room_keeps_its_floor() {
    let hall = level([block(0.0..10.0, 0.0..4.0, 0.0..10.0)]);
    let ([floor, roof], solid) = ([[5.0, 0.0, 5.0], [5.0, 4.0, 5.0]], level([both_sides(&hall, || false)]));
    for baker in bakers() {
        let heights = |mesh: waymesh::NavMesh| [floor, roof].map(|point| distance_to_mesh(&mesh, point) < 0.1);
        assert_eq!(heights(baker.bake(&solid).unwrap()), [false, true]);
        assert_eq!(heights(baker.clone().with_hollow(true).bake(&solid).unwrap()), [true, true]);
        assert_eq!(heights(baker.bake(&level([both_sides(&hall, || true)])).unwrap()), [true, true]);
    }
}

#[test]
fn the_rim_of_a_face_seen_from_behind_is_explained_as_any_other() {
    let sheet = level([floor(0.0..10.0, 0.0..10.0, 0.0)]);
    let [front, back] = [false, true].map(|is_turned| {
        let analysis = Analysis::new(level([both_sides(&sheet, || is_turned)]), &baker()).unwrap();
        analysis.explain([0.1, 0.0, 5.0]).unwrap().unwrap().to_string()
    });
    assert_eq!(front, back);
}
