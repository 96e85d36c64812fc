//! Each stage's result can be read and changed, and the stages in a row are the one-call bake.

use fastrand::Rng;
use waymesh::voxel::{BakedTile, Heightfield, MarkedTriangles, Regions, Surface};
use waymesh::{Baker, EdgeKind, Level, NavMesh, Part, Partition};

use crate::support::*;

fn whole() -> Baker {
    baker().with_cell(0.25).with_tile_size(0.0)
}

fn heightfield(level: &Level) -> Heightfield {
    MarkedTriangles::new(level, &whole()).unwrap().tiles().unwrap()[0].rasterize()
}

fn regions(level: &Level) -> Regions {
    heightfield(level).filter().open_spans().erode().distance_field().regions()
}

fn finish(regions: Regions) -> BakedTile {
    regions.contours().polygons().unwrap().detail()
}

fn mesh_of(tile: BakedTile) -> NavMesh {
    whole().assemble([tile]).unwrap()
}

fn cell_at(field: &Heightfield, x: f64, z: f64) -> [usize; 2] {
    let corner = field.grid().point([0, 0], 0.0);
    [x - corner.x, corner.z - z].map(|offset| (offset / field.grid().cell_size()).round() as usize)
}

fn surfaces_at(field: &Heightfield, x: f64, z: f64) -> Vec<Surface> {
    field.spans(cell_at(field, x, z)).map(|span| span.surface).collect()
}

#[test]
fn the_stages_in_a_row_give_the_bytes_of_one_call() {
    let level = pile(&mut Rng::with_seed(2), 16.0, 20);
    for partition in [Partition::Layers, Partition::Watershed, Partition::Monotone] {
        let baker = baker().with_tile_size(5.0).with_partition(partition);
        let marked = MarkedTriangles::new(&level, &baker).unwrap();
        let tiles = marked.tiles().unwrap().into_iter().rev();
        let tiles = tiles.map(|tile| finish(tile.rasterize().filter().open_spans().erode().distance_field().regions()));
        assert!(baker.assemble(tiles).unwrap().to_bytes() == baker.bake(&level).unwrap().to_bytes());
    }
}

#[test]
fn a_missing_tile_leaves_frontiers_and_a_foreign_one_is_refused() {
    let (level, baker) = (level([floor(1.0..15.0, -7.0..-1.0, 0.0)]), whole().with_tile_size(8.0));
    let marked = MarkedTriangles::new(&level, &baker).unwrap();
    let tile = finish(marked.tiles().unwrap()[0].rasterize().filter().open_spans().erode().regions());
    let half = baker.assemble([tile.clone()]).unwrap();
    assert_eq!(
        half.polygons().flat_map(|polygon| polygon.edges()).filter(|edge| edge.kind == EdgeKind::Frontier).count(),
        1
    );
    assert!(whole().assemble([tile.clone()]).unwrap_err().to_string().contains("another agent, cell, tile size"));
    assert!(baker.assemble([tile.clone(), tile]).unwrap_err().to_string().contains("twice"));
}

#[test]
fn a_triangle_can_be_marked_as_ground() {
    let level = level([ramp(0.0..5.0, 0.0..5.0, [0.0, 8.0])]);
    let mut marked = MarkedTriangles::new(&level, &whole()).unwrap();
    assert!(marked.surfaces() == [Surface::Steep; 2] && marked.tiles().unwrap().is_empty());
    (0..2).for_each(|triangle| marked.set_surface(triangle, Surface::Ground(9)).unwrap());
    assert!(marked.set_surface(2, Surface::Steep).is_err());
    let mesh = mesh_of(finish(marked.tiles().unwrap()[0].rasterize().filter().open_spans().erode().regions()));
    assert!(mesh.area() > 10.0 && mesh.polygons().all(|polygon| polygon.area_id() == 9));
}

#[test]
fn each_filter_does_its_own_job() {
    use Surface::{Ground, Steep};
    let cable = Part::from_triangles(&[[2.1, 0.3, 1.0], [2.1, 0.35, 1.0], [2.1, 0.3, 9.0]], &[[0, 1, 2]]);
    let field = heightfield(&level([floor(0.0..10.0, 0.0..10.0, 0.0), cable, floor(5.0..9.0, 1.0..9.0, 1.5)]));
    let look = |field: Heightfield| [(2.1, 5.1), (0.1, 5.1), (7.1, 5.1)].map(|(x, z)| surfaces_at(&field, x, z));
    let before = [vec![Ground(0), Steep], vec![Ground(0)], vec![Ground(0); 2]];
    assert_eq!(look(field.clone()), before);
    assert_eq!(look(field.clone().filter_low_obstacles()), [vec![Ground(0); 2], before[1].clone(), before[2].clone()]);
    assert_eq!(look(field.clone().filter_ledges()), [before[0].clone(), vec![Steep], before[2].clone()]);
    assert_eq!(look(field.filter_low_ceilings()), [vec![Steep; 2], before[1].clone(), vec![Steep, Ground(0)]]);
}

#[test]
fn a_solid_span_that_is_made_to_block_leaves_a_hole() {
    let mut field = heightfield(&level([floor(0.0..10.0, 0.0..10.0, 0.0)]));
    let cell = cell_at(&field, 5.125, 5.125);
    field.set_surface(cell, 0, Surface::Blocked).unwrap();
    assert!(
        field.set_surface(cell, 1, Surface::Blocked).is_err()
            && field.set_surface([999, 0], 0, Surface::Steep).is_err()
    );
    let mesh = mesh_of(finish(field.filter().open_spans().erode().regions()));
    assert_near(distance_to_mesh(&mesh, [5.125, 0.0, 5.125]), 0.625, 0.125);
}

#[test]
fn open_spans_know_their_room_and_their_neighbours() {
    let field = heightfield(&level([floor(0.0..10.0, 0.0..10.0, 0.0), floor(5.0..10.0, 0.0..10.0, 3.0)]));
    let cell = cell_at(&field, 5.125, 5.125);
    let spans: Vec<_> = field.open_spans().spans_at(cell).collect();
    let summary: Vec<_> =
        spans.iter().map(|span| (span.position.y, span.headroom, span.neighbors.map(|n| n.is_some()))).collect();
    assert_eq!(summary, [(0.0, 3.0, [true; 4]), (3.0, f64::INFINITY, [true, true, false, true])]);
}

#[test]
fn distances_steer_the_watershed() {
    let level = level([floor(0.0..20.0, 0.0..10.0, 0.0)]);
    let marked = MarkedTriangles::new(&level, &whole().with_partition(Partition::Watershed)).unwrap();
    let mut field = marked.tiles().unwrap()[0].rasterize().open_spans().distance_field();
    assert_eq!(field.clone().regions().region_count(), 1);
    let valley: Vec<_> = field.open_spans().spans().filter(|span| (9.0..11.0).contains(&span.position.x)).collect();
    valley.iter().for_each(|span| field.set_distance(span.index, 0.0).unwrap());
    assert!(field.set_distance(0, f64::NAN).is_err());
    assert_eq!(field.regions().region_count(), 2);
}

#[test]
fn any_labels_that_the_user_gives_make_a_whole_mesh() {
    let (level, [bottom, top]) = spiral();
    let mut random = Rng::with_seed(4);
    for label_count in [1, 3] {
        let baker = baker().with_tile_size(0.0);
        let marked = MarkedTriangles::new(&level, &baker).unwrap();
        let mut regions = marked.tiles().unwrap()[0].rasterize().filter().open_spans().erode().regions();
        (0..regions.open_spans().span_count())
            .for_each(|span| regions.set_region(span, Some(random.u32(..label_count))).unwrap());
        assert!((26.0..36.0).contains(&length(&baker.assemble([finish(regions)]).unwrap(), bottom, top)));
    }
}

#[test]
fn contours_can_be_read_and_given_more_points() {
    let mut contours = regions(&level([floor(0.0..10.0, 0.0..5.0, 0.0)])).contours();
    let counts = |contours: &waymesh::voxel::Contours| {
        contours.contours().map(|c| (c.traced.len(), c.simplified.len())).collect::<Vec<_>>()
    };
    assert_eq!(counts(&contours), [(2 * (34 + 14), 4)]);
    contours.keep_point(0, 5).unwrap();
    contours.set_area(0, 3).unwrap();
    assert!(contours.keep_point(0, 96).is_err() && contours.set_area(1, 3).is_err());
    let polygons: Vec<_> =
        contours.polygons().unwrap().polygons().map(|polygon| (polygon.area, polygon.vertices.len())).collect();
    assert_eq!(polygons, [(Some(3), 5)]);
}

#[test]
fn a_polygon_can_be_taken_away_and_a_vertex_raised() {
    let mut polygons = regions(&yard()).contours().polygons().unwrap();
    let count = polygons.polygons().count();
    polygons.set_area(0, None).unwrap();
    let mut tile = polygons.detail();
    assert_eq!(tile.polygon_count(), count - 1);
    tile.raise_vertex(0, -5.0).unwrap();
    assert!(tile.raise_vertex(0, 1e300).is_err());
    assert_eq!(mesh_of(tile).bounds().unwrap().low.y, -5.0);
}
