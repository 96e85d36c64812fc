//! What must hold for any level, on seeded random ones.

use fastrand::Rng;
use waymesh::{Baker, EdgeKind, Level, NavMesh, Part, Partition, Point, Transform};

use crate::support::*;

const PARTITIONS: [Partition; 3] = [Partition::Layers, Partition::Watershed, Partition::Monotone];

fn any_baker(random: &mut Rng) -> Baker {
    let agent =
        agent().with_radius(random.choice([0.0, 0.0, 0.2, 0.5]).unwrap()).with_height(between(random, 0.5..2.0));
    let baker = Baker::new(agent).with_cell(between(random, 0.1..0.4)).with_min_island_area(0.0);
    baker.with_ledge_filter(random.bool()).with_low_ceiling_filter(random.u8(..8) > 0).with_hollow(random.bool())
}

/// Cells of random heights, which make every kind of pinch, slit and hole.
fn rubble(random: &mut Rng) -> Level {
    let cells = (0..24 * 24).filter_map(|cell| {
        let (x, z) = (0.5 * f64::from(cell % 24), 0.5 * f64::from(cell / 24));
        let y = random.choice([0.0, 0.0, 0.0, 0.3, 0.3, 0.6, 0.9, 3.0])?;
        (random.u8(..10) > 0).then(|| floor(x..x + 0.5, z..z + 0.5, y).with_area(random.u8(..8) / 7))
    });
    level(cells.collect::<Vec<_>>())
}

#[test]
fn neither_tiles_nor_partition_nor_simplifying_change_what_is_joined() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let (level, baker) = match seed % 3 {
            0 => (rubble(&mut random), any_baker(&mut random).with_cell(random.choice([0.25, 0.5]).unwrap())),
            _ => (pile(&mut random, 16.0, 30), any_baker(&mut random)),
        };
        let Ok(plain) = baker.clone().with_tile_size(0.0).with_max_error(0.0).bake(&level) else { continue };
        for partition in PARTITIONS {
            let mut varied = baker.clone().with_partition(partition).with_tile_size(between(&mut random, 1.0..20.0));
            if random.bool() {
                varied = varied.with_max_error(between(&mut random, 0.0..2.0)).with_max_vertices(random.usize(3..8));
                varied = varied.with_detail_spacing(between(&mut random, -1.0..3.0).max(0.0));
                varied = varied.with_merge_region_area(between(&mut random, 0.0..3.0));
            }
            let mesh = varied.bake(&level).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            mesh.validate().unwrap();
            assert_eq!(mesh.island_count(), plain.island_count(), "seed {seed}, {partition:?}");
        }
        let tiled = baker.with_tile_size(3.0).with_max_error(0.0).bake(&level).unwrap();
        assert!((tiled.area() - plain.area()).abs() < 1e-6, "seed {seed}");
    }
}

#[test]
fn any_triangles_bake_or_are_refused_for_having_no_ground() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let grain = random.choice([0.25, 0.001, 1.0]).unwrap();
        let mut corner =
            || [0.0..12.0, 0.0..4.0, 0.0..12.0].map(|range| (between(&mut random, range) / grain).round() * grain);
        let vertices: Vec<_> = (0..20).map(|_| corner()).collect();
        let triangles: Vec<_> = (0..random.u8(1..25)).map(|_| [(); 3].map(|()| random.u32(..20))).collect();
        let baker = any_baker(&mut random).with_tile_size(4.0).with_partition(PARTITIONS[seed as usize % 3]);
        match baker.bake(&Level::from_triangles(&vertices, &triangles).unwrap()) {
            Ok(mesh) => mesh.validate().unwrap(),
            Err(error) => {
                assert!(matches!(error.kind(), waymesh::ErrorKind::NothingWalkable(_)), "seed {seed}: {error}");
            }
        }
    }
}

#[test]
fn neither_threads_nor_the_order_of_triangles_change_a_byte() {
    for seed in seeds(10) {
        let mut random = Rng::with_seed(seed);
        let vertices: Vec<_> = pile(&mut random, 16.0, 20).triangles().flatten().collect();
        let mut triangles: Vec<_> = (0..vertices.len() as u32 / 3).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
        let [first, second] = [1, 3].map(|threads| {
            random.shuffle(&mut triangles);
            let level = Level::from_triangles(&vertices, &triangles).unwrap();
            baker().with_tile_size(4.0).with_threads(threads).bake(&level).unwrap().to_bytes()
        });
        assert!(first == second, "seed {seed}");
    }
}

/// A box 3 high on the floor: where it is, and half its width and depth.
struct Crate {
    middle: Point,
    degrees: f64,
    half: [f64; 2],
}

impl Crate {
    fn part(&self) -> Part {
        let transform =
            Transform::from_axis_degrees(Point::Y, self.degrees).then(Transform::from_translation(self.middle));
        block(-self.half[0]..self.half[0], 0.0..3.0, -self.half[1]..self.half[1]).with_transform(transform)
    }

    fn distance(&self, point: Point) -> f64 {
        let local = Transform::from_axis_degrees(Point::Y, -self.degrees).apply(point - self.middle);
        let gap = |coordinate: f64, half: f64| (coordinate.abs() - half).max(0.0);
        Point::new(gap(local.x, self.half[0]), 0.0, gap(local.z, self.half[1])).distance(Point::default())
    }
}

fn rim_points(mesh: &NavMesh) -> impl Iterator<Item = Point> {
    let walls = mesh.polygons().flat_map(|polygon| polygon.edges()).filter(|edge| edge.kind == EdgeKind::Wall);
    walls.flat_map(|wall| (0..40).map(move |step| wall.start + (wall.end - wall.start) * (f64::from(step) / 40.0)))
}

#[test]
fn the_rim_is_at_most_half_a_cell_too_near_and_three_cells_too_far() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let mut any = |range| between(&mut random, range);
        let crates: Vec<_> = (0..10)
            .map(|_| Crate {
                middle: Point::new(any(0.0..24.0), 0.0, any(0.0..24.0)),
                degrees: any(0.0..180.0),
                half: [any(0.02..3.0), any(0.02..1.5)],
            })
            .collect();
        let radius = any(0.1..0.8);
        let level = level(crates.iter().map(Crate::part).chain([floor(0.0..24.0, 0.0..24.0, 0.0)]));
        let baker = Baker::new(agent().with_radius(radius)).with_cell(0.1).with_tile_size(any(3.0..30.0));
        let mesh = baker.with_partition(PARTITIONS[seed as usize % 3]).bake(&level).unwrap();
        for point in rim_points(&mesh).filter(|point| point.y < 1.0) {
            let to_drop = point.x.min(point.z).min(24.0 - point.x).min(24.0 - point.z);
            let cells = (crates.iter().map(|one| one.distance(point)).fold(to_drop, f64::min) - radius) / 0.1;
            assert!((-0.51..=3.0).contains(&cells), "seed {seed}: {point} is {cells} cells beyond the radius");
        }
    }
}
