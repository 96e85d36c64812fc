//! Each setting does what it says.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use waymesh::{EdgeKind, ErrorKind, NavMesh, Part, Partition, Stage, Transform, WarningKind};

use crate::support::*;

fn walls(mesh: &NavMesh) -> impl Iterator<Item = f64> {
    let edges = mesh.polygons().flat_map(|polygon| polygon.edges());
    edges.filter(|edge| edge.kind == EdgeKind::Wall).map(|edge| edge.start.distance(edge.end))
}

#[test]
fn limits_on_edges_and_vertices_hold() {
    let whole = baker().with_tile_size(0.0);
    let most_vertices = |mesh: &NavMesh| mesh.polygons().map(|polygon| polygon.vertices().count()).max();
    let free = whole.clone().with_max_edge_length(2.0).bake(&yard()).unwrap();
    assert!(walls(&free).all(|length| length <= 2.0) && most_vertices(&free) > Some(4));
    assert_eq!(most_vertices(&whole.with_max_edge_length(2.0).with_max_vertices(4).bake(&yard()).unwrap()), Some(4));
}

#[test]
fn a_larger_error_gives_fewer_walls() {
    let level = level([floor(0.0..20.0, 0.0..20.0, 0.0), Part::cylinder([10.0, 0.0, 10.0], [10.0, 3.0, 10.0], 5.0)]);
    let counts = [0.0, 0.1, 0.5].map(|error| walls(&baker().with_max_error(error).bake(&level).unwrap()).count());
    assert!(counts[0] > 4 * counts[1] && 2 * counts[1] > 3 * counts[2], "{counts:?}");
}

#[test]
fn a_straight_wall_needs_few_edges_at_any_angle() {
    for degrees in (0..90).step_by(3) {
        let turn = Transform::from_axis_degrees([0.0, 1.0, 0.0], degrees.into());
        let square = level([floor(0.0..30.0, 0.0..30.0, 0.0).with_transform(turn)]);
        let count = walls(&baker().with_tile_size(0.0).bake(&square).unwrap()).count();
        assert!(count <= 48, "{count} walls at {degrees} degrees");
    }
}

#[test]
fn the_surface_is_within_the_detail_error_of_the_ground() {
    let height = |x: f64, z: f64| libm::sin(x / 2.0) * libm::cos(z / 3.0);
    let heights: Vec<_> = (0..81 * 81).map(|at| height(f64::from(at % 81) / 4.0, f64::from(at / 81) / 4.0)).collect();
    let hills = level([Part::heightmap(&heights, 81, [0.25; 2])]);
    let worst_miss = |mesh: NavMesh| {
        let mut random = Rng::with_seed(0);
        let points = (0..2000).map(|_| [(); 2].map(|()| between(&mut random, 1.0..19.0)));
        points.map(|[x, z]| distance_to_mesh(&mesh, [x, height(x, z), z])).fold(0.0, f64::max)
    };
    for error in [0.02, 0.2] {
        let miss = worst_miss(baker().with_detail_error(error).bake(&hills).unwrap());
        assert!((error / 2.0..error + 0.03).contains(&miss), "{miss} for {error}");
    }
    let outlines_only = baker().with_detail_spacing(0.0).bake(&hills).unwrap();
    assert!(outlines_only.island_count() == 1 && worst_miss(outlines_only) > 0.5);
}

#[test]
fn small_islands_go() {
    let level = level([floor(0.0..10.0, 0.0..10.0, 0.0), floor(20.0..23.0, 0.0..3.0, 0.0)]);
    let islands = |area| baker().with_tile_size(0.0).with_min_island_area(area).bake(&level).unwrap().island_count();
    assert_eq!([islands(3.0), islands(4.0)], [2, 1]);
}

#[test]
fn the_watershed_gives_each_room_a_region_unless_it_is_small() {
    let rooms = [floor(0.0..8.0, 0.0..8.0, 0.0), floor(8.0..10.0, 3.0..5.0, 0.0), floor(10.0..16.0, 1.0..7.0, 0.0)];
    let level = level(rooms);
    let regions = |partition, area| {
        let baker = baker().with_tile_size(0.0).with_partition(partition).with_merge_region_area(area);
        let marked = waymesh::voxel::MarkedTriangles::new(&level, &baker).unwrap();
        marked.tiles().unwrap()[0].rasterize().filter().open_spans().erode().regions().region_count()
    };
    assert_eq!(
        [regions(Partition::Watershed, 4.0), regions(Partition::Watershed, 30.0), regions(Partition::Layers, 0.0)],
        [2, 1, 1]
    );
}

#[test]
fn only_the_islands_near_given_points_are_kept() {
    let baker = baker().with_tile_size(4.0).with_keep_near([10.0, 3.0, 10.0]);
    let roof = baker.bake(&yard()).unwrap();
    assert_eq!((roof.island_count(), roof.bounds().unwrap().low.y), (1, 3.0));
    let (both, report) =
        baker.with_keep_near([-30.0, 0.0, 0.0]).bake_with(&yard(), |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(both.island_count(), 2);
    assert_eq!(
        report.warnings().iter().map(|warning| warning.kind()).collect::<Vec<_>>(),
        [WarningKind::FarFromGround]
    );
}

#[test]
fn progress_counts_every_tile_and_the_report_every_stage() {
    let (most, total) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let observer = |progress: waymesh::Progress| {
        most.fetch_max(progress.done, Ordering::Relaxed);
        total.store(progress.total, Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    let (mesh, report) = baker().with_cell(0.6).with_tile_size(4.0).bake_with(&yard(), observer).unwrap();
    assert!(total.into_inner() == most.load(Ordering::Relaxed) && most.into_inner() >= mesh.tile_count());
    assert_eq!(report.warnings()[0].kind(), WarningKind::CoarseCell);
    let stages: Vec<_> = report.stage_times().map(|(stage, _)| stage).collect();
    assert!(stages.is_sorted() && stages.len() == 10 && stages[9] == Stage::Assembly);
}

#[test]
fn a_cancelled_bake_starts_no_more_tiles() {
    let calls = AtomicUsize::new(0);
    let stop_soon =
        |_| if calls.fetch_add(1, Ordering::Relaxed) < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let error = baker().with_tile_size(2.0).with_threads(1).bake_with(&yard(), stop_soon).unwrap_err();
    assert_eq!((error.kind(), calls.into_inner()), (ErrorKind::Cancelled, 6));
}
