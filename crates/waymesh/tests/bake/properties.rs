//! What must hold for any level, on seeded random ones.

use fastrand::Rng;
use waymesh::{Baker, ErrorKind, Level, Method, Partition};

use super::crates::{Crates, rim_points};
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

fn any_scene(seed: u64, random: &mut Rng) -> (Level, Baker) {
    match seed % 3 {
        0 => (rubble(random), any_baker(random).with_cell(random.choice([0.25, 0.5]).unwrap())),
        _ => (pile(random, 16.0, 30), any_baker(random)),
    }
}

#[test]
fn neither_partition_nor_simplifying_changes_what_is_joined() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let (level, baker) = any_scene(seed, &mut random);
        let baker = baker.with_tile_size(between(&mut random, 1.0..20.0));
        let Some(plain) = if_walkable(baker.clone().with_max_error(0.0).bake(&level), seed) else { continue };
        for partition in PARTITIONS {
            let mut varied = baker.clone().with_partition(partition);
            if random.bool() {
                varied = varied.with_max_error(between(&mut random, 0.0..2.0)).with_max_vertices(random.usize(3..8));
                varied = varied.with_detail_spacing(between(&mut random, -1.0..3.0).max(0.0));
                varied = varied.with_merge_region_area(between(&mut random, 0.0..3.0));
            }
            let mesh = varied.bake(&level).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            mesh.validate().unwrap();
            assert_eq!(mesh.island_count(), plain.island_count(), "seed {seed}, {partition:?}");
        }
    }
}

#[test]
fn tiles_change_only_what_a_filter_cannot_see_from_their_margin() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let (level, baker) = any_scene(seed, &mut random);
        let nearsighted = baker.clone().with_low_obstacle_filter(false).with_ledge_filter(false);
        for (baker, is_exact) in [(nearsighted, true), (baker, false)] {
            let bake = |tile_size: f64| baker.clone().with_max_error(0.0).with_tile_size(tile_size).bake(&level);
            let Some(whole) = if_walkable(bake(0.0), seed) else { continue };
            let tiled = bake(between(&mut random, 2.0..8.0)).unwrap();
            assert!((tiled.area() - whole.area()).abs() < if is_exact { 1e-6 } else { 1.0 }, "seed {seed}");
            assert!(!is_exact || tiled.island_count() == whole.island_count(), "seed {seed}");
        }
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
        let level = Level::from_triangles(&vertices, &triangles).unwrap();
        let hybrid = Baker::new(agent().with_radius(between(&mut random, 0.05..0.9))).with_tile_size(4.0);
        for baker in [baker.clone().with_method(Method::Exact).with_gap(0.2 * (seed % 2) as f64), baker, hybrid] {
            match baker.bake(&level) {
                Ok(mesh) => mesh.validate().unwrap(),
                Err(error) => assert!(matches!(error.kind(), ErrorKind::NothingWalkable(_)), "seed {seed}: {error}"),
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
            bakers().map(|baker| baker.with_tile_size(4.0).with_threads(threads).bake(&level).unwrap().to_bytes())
        });
        assert!(first == second, "seed {seed}");
    }
}

#[test]
fn the_rim_is_at_most_half_a_cell_too_near_and_three_cells_too_far() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let (crates, radius) = (Crates::new(&mut random), between(&mut random, 0.1..0.8));
        let baker = Baker::new(agent().with_radius(radius)).with_cell(0.1);
        let baker = baker.with_tile_size(between(&mut random, 3.0..30.0)).with_partition(PARTITIONS[seed as usize % 3]);
        for point in rim_points(&baker.bake(&crates.level()).unwrap()) {
            let cells = (crates.room_at(point) - radius) / 0.1;
            assert!((-0.51..=3.0).contains(&cells), "seed {seed}: {point} is {cells} cells beyond the radius");
        }
    }
}
