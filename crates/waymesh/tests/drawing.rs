//! Meshes drawn by hand: holes, storeys, welding and tiles.

use std::f64::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use waymesh::{Builder, EdgeKind, ErrorKind, Floor, Importer, NavMesh, Point, Transform};

use crate::support::*;

fn flat(points: &[[f64; 2]]) -> Vec<[f64; 3]> {
    points.iter().map(|&[x, z]| [x, 0.0, z]).collect()
}

pub(crate) fn rectangle(x: Range<f64>, z: Range<f64>, y: f64) -> [[f64; 3]; 4] {
    [[x.start, y, z.start], [x.end, y, z.start], [x.end, y, z.end], [x.start, y, z.end]]
}

pub(crate) fn build(settings: Importer, floors: impl IntoIterator<Item = Floor>) -> NavMesh {
    let mut builder = Builder::with_settings(settings);
    floors.into_iter().for_each(|floor| builder.add(floor).unwrap());
    let mesh = builder.build().unwrap();
    mesh.validate().unwrap();
    mesh
}

fn plan_distance(a: Point, b: Point) -> f64 {
    Point::new(a.x, 0.0, a.z).distance(Point::new(b.x, 0.0, b.z))
}

/// Any crack that is left open adds to this.
pub(crate) fn wall_length(mesh: &NavMesh) -> f64 {
    let walls =
        mesh.polygons().flat_map(|polygon| polygon.edges()).filter(|edge| !matches!(edge.kind, EdgeKind::Portal(_)));
    walls.inspect(|edge| assert_eq!(edge.kind, EdgeKind::Wall)).map(|edge| plan_distance(edge.start, edge.end)).sum()
}

/// The x and z ranges of rectangles that meet at T-junctions, with gaps between some.
fn patchwork(random: &mut Rng, ranges: [Range<u8>; 2], patches: &mut Vec<[Range<u8>; 2]>) {
    let axis = random.usize(..2);
    if ranges[axis].len() > 1 && (ranges[0].len() * ranges[1].len() > 12 || random.bool()) {
        let (mut first, mut second) = (ranges.clone(), ranges);
        first[axis].end = random.u8(first[axis].start + 1..first[axis].end);
        second[axis].start = first[axis].end;
        patchwork(random, first, patches);
        patchwork(random, second, patches);
    } else if random.u8(..4) > 0 {
        patches.push(ranges);
    }
}

/// Draws two storeys of patchwork, turned, sloping and moved by `disturb`. The oracle is the same ground as unit
/// squares, which share whole edges and so need no welding.
fn assert_patchwork_joins(seed: u64, settings: Importer, tolerance: f64, disturb: impl Fn(Point, &mut Rng) -> Point) {
    let mut random = Rng::with_seed(seed);
    let degrees = if random.bool() { between(&mut random, 0.0..360.0) } else { 0.0 };
    let (slope, shift) = (between(&mut random, -1.0..1.0), f64::from(random.i8(-20..20)));
    let place = |[x, y, z]: [f64; 3]| {
        Transform::from_axis_degrees(Point::Y, degrees).apply([x + shift, y + slope * x, z - shift])
    };
    let (mut floors, mut squares) = (Vec::new(), Vec::new());
    for y in [0.0, 0.5] {
        let mut patches = Vec::new();
        patchwork(&mut random, [0..10, 0..10], &mut patches);
        for [x, z] in patches {
            let corners = rectangle(x.start.into()..x.end.into(), z.start.into()..z.end.into(), y);
            let [a, b, c, d] = corners.map(|corner| disturb(place(corner), &mut random));
            floors.extend(if random.bool() { vec![vec![d, c, b, a]] } else { vec![vec![a, b, c], vec![a, d, c]] });
            let cells = x.flat_map(|x| z.clone().map(move |z| (f64::from(x), f64::from(z))));
            squares.extend(cells.map(|(x, z)| rectangle(x..x + 1.0, z..z + 1.0, y)));
        }
    }
    let mesh = build(settings, floors.into_iter().map(Floor::new));
    let plain = build(Importer::new().with_weld(0.0), squares.iter().copied().map(Floor::new));
    assert_eq!(mesh.island_count(), plain.island_count(), "seed {seed}");
    assert_near(mesh.area(), squares.len() as f64, 100.0 * tolerance);
    assert_near(wall_length(&mesh), wall_length(&plain), 50.0 * tolerance);
    for _ in 0..10 {
        let [from, to] =
            [(); 2].map(|()| squares[random.usize(..squares.len())][0]).map(|[x, y, z]| [x + 0.4, y, z + 0.3]);
        let (found, expected) = (mesh.path(place(from), place(to)).unwrap(), plain.path(from, to).unwrap());
        assert_eq!(found.status(), expected.status(), "seed {seed}");
        assert_near(found.plan_length(), expected.plan_length(), 20.0 * tolerance);
    }
}

fn tile_size(seed: u64) -> f64 {
    [0.0, 0.0, 1.0, 2.5, 0.7, 4.000_000_1, 50.0][seed as usize % 7]
}

#[test]
fn t_junctions_are_joined_through_the_rounding_of_an_export() {
    // In the last, a tip reaches into a tile by less than rounding.
    for seed in seeds(40).chain([3449]) {
        let settings = Importer::new().with_tile_size(tile_size(seed)).with_merging(seed % 3 == 0);
        assert_patchwork_joins(seed, settings, 1e-5, |point, _| <[f32; 3]>::from(point).into());
    }
}

#[test]
fn a_weld_distance_closes_wider_cracks() {
    for seed in seeds(40).chain([1915]) {
        let settings = Importer::new().with_tile_size(tile_size(seed)).with_weld(0.01);
        assert_patchwork_joins(seed, settings, 2e-3, |point, random| {
            point + Point::from([(); 3].map(|()| between(random, -1e-3..1e-3)))
        });
    }
}

#[test]
fn a_gap_or_a_step_beyond_the_weld_distance_stays_open() {
    for (gap, step) in [(0.02, 0.0), (0.0, 0.02)] {
        let floors = [rectangle(0.0..8.0, 0.0..8.0, 0.0), rectangle(8.0 + gap..16.0, 2.0..5.0, step)].map(Floor::new);
        let islands = |weld| build(Importer::new().with_weld(weld), floors.clone()).island_count();
        assert_eq!([islands(0.019), islands(0.021)], [2, 1]);
    }
}

#[test]
fn a_sliver_that_fills_a_t_junction_does_no_harm() {
    for (off, tile_size) in [-1e-6, -1e-8, 0.0, 1e-8, 1e-6].into_iter().flat_map(|off| [(off, 0.0), (off, 1.3)]) {
        let [a, b, middle] = [[0.0, 0.0], [9.0, 3.0], [3.0, 1.0 + off]];
        let triangles = [[a, b, [0.0, 5.0]], [a, middle, [5.0, -4.0]], [middle, b, [5.0, -4.0]], [a, b, middle]];
        let mesh =
            build(Importer::new().with_tile_size(tile_size), triangles.map(|corners| Floor::new(flat(&corners))));
        assert_near(wall_length(&mesh), 5.0 + 85_f64.sqrt() + 41_f64.sqrt() + 65_f64.sqrt(), 1e-5);
    }
}

#[test]
fn concave_floors_with_holes_keep_their_ground_in_any_tiles() {
    let star = |random: &mut Rng, x: f64, radii: Range<f64>| -> Vec<Point> {
        let (count, winding) = (random.u8(8..30), if random.bool() { TAU } else { -TAU });
        let corner = |index: u8| {
            let (sine, cosine) = libm::sincos(winding * f64::from(index) / f64::from(count));
            let radius = between(random, radii.clone());
            Point::new(x + radius * cosine, 3.0 * radius * sine, radius * sine)
        };
        (0..count).map(corner).collect()
    };
    let sum = |ring: &[Point], term: fn(Point, Point) -> f64| -> f64 {
        (0..ring.len()).map(|index| term(ring[index], ring[(index + 1) % ring.len()])).sum::<f64>().abs()
    };
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let rings = [(0.0, 6.0..12.0), (-2.5, 0.5..2.4), (2.5, 0.5..2.4)].map(|(x, radii)| star(&mut random, x, radii));
        let [outline, left, right] = rings.clone();
        let floor = Floor::new(outline).with_hole(left).with_hole(right).with_area(7);
        let whole = build(Importer::new(), [floor.clone()]);
        let tiled = build(Importer::new().with_tile_size(between(&mut random, 0.8..5.0)), [floor]);
        let [outer, left, right] = rings.each_ref().map(|ring| sum(ring, |a, b| (a.x * b.z - a.z * b.x) / 2.0));
        for mesh in [&whole, &tiled] {
            assert_near(mesh.area(), outer - left - right, 1e-4);
            assert_near(wall_length(mesh), rings.iter().map(|ring| sum(ring, plan_distance)).sum(), 1e-4);
            assert!(mesh.island_count() == 1 && mesh.polygons().all(|polygon| polygon.area_id() == 7));
            assert!(mesh.triangles().vertices.iter().all(|vertex| (vertex.y - 3.0 * vertex.z).abs() < 1e-5));
        }
        assert!(whole.tile_count() == 1 && tiled.tile_count() > 4);
        for (&from, &to) in rings[0].iter().zip(&rings[1]) {
            assert_near(length(&tiled, from, to), length(&whole, from, to), 1e-4);
        }
    }
}

#[test]
fn a_hole_may_touch_the_outline_or_be_filled_by_another_floor() {
    let hall = Floor::new(rectangle(0.0..9.0, 0.0..9.0, 0.0));
    let notched = build(Importer::new(), [hall.clone().with_hole(rectangle(3.0..6.0, 0.0..6.0, 0.0))]);
    assert_eq!((notched.area(), wall_length(&notched)), (63.0, 48.0));
    let pond = rectangle(3.0..6.0, 3.0..6.0, 0.0);
    let filled = build(Importer::new(), [hall.with_hole(pond), Floor::new(pond).with_area(1)]);
    assert_eq!((filled.area(), wall_length(&filled)), (81.0, 36.0));
}

#[test]
fn one_slanting_edge_takes_thousands_of_neighbours() {
    let turn = Transform::from_axis_degrees(Point::Y, 40.0);
    let teeth = (0..5000).map(f64::from).map(|x| rectangle(x..x + 0.5, -1.0..0.0, 0.0));
    let floors = teeth.chain([rectangle(0.0..5000.0, 0.0..9.0, 0.0)]);
    let mesh = build(Importer::new(), floors.map(|corners| Floor::new(corners.map(|corner| turn.apply(corner)))));
    assert_eq!(mesh.island_count(), 1);
}

#[test]
fn a_cleared_builder_makes_an_empty_mesh_and_keeps_its_settings() {
    let mut builder = Builder::with_settings(Importer::new().with_tile_size(2.0));
    builder.add(Floor::new(rectangle(0.0..9.0, 0.0..9.0, 0.0))).unwrap();
    builder.clear();
    let empty = NavMesh::from_bytes(&builder.build().unwrap().to_bytes()).unwrap();
    empty.validate().unwrap();
    assert!(empty.polygon_count() == 0 && !joins(&empty, [0.0; 3], [1.0; 3]));
    builder.add(Floor::new(rectangle(-2.0..2.0, -2.0..2.0, 0.0))).unwrap();
    assert_eq!(builder.build().unwrap().tile_count(), 4);
}

#[test]
fn a_floor_that_cannot_be_used_is_named_and_not_added() {
    let hall = || Floor::new(rectangle(0.0..9.0, 0.0..9.0, 0.0));
    let holed = || hall().with_hole(rectangle(1.0..4.0, 1.0..4.0, 0.0));
    let bow = flat(&[[5.0, 5.0], [8.0, 8.0], [8.0, 5.0], [5.0, 8.0]]);
    let mut builder = Builder::new();
    builder.add(hall()).unwrap();
    for (floor, cause) in [
        (Floor::new(bow.clone()), "polygon 1 crosses itself"),
        (Floor::new([[0.0; 3]; 2]), "polygon 1 has 2 corners"),
        (Floor::new([[f64::NAN; 3]; 3]), "not finite"),
        (hall().with_hole([[1.0; 3]]), "number 0, with 1 corners"),
        (holed().with_hole(bow), "number 1, that crosses itself"),
    ] {
        let message = builder.add(floor).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(builder.build().unwrap().area(), 81.0);
}

#[test]
fn settings_that_cannot_be_used_are_refused() {
    for (settings, kind) in [
        (Importer::new().with_weld(-1.0), ErrorKind::Setting("weld")),
        (Importer::new().with_tile_size(f64::NAN), ErrorKind::Setting("tile_size")),
        (Importer::new().with_tile_size(1e-300), ErrorKind::TooLarge),
        (Importer::new().with_tile_size(1e300), ErrorKind::TooLarge),
    ] {
        let corners = rectangle(0.0..9.0, 0.0..9.0, 0.0);
        assert_eq!(settings.polygons(&corners, &[[0, 1, 2, 3]]).unwrap_err().kind(), kind);
    }
}
