//! Islands that are dropped for their size or their place, across tiles, links, rebakes and files.

use fastrand::Rng;
use waymesh::{Baker, Edit, Level, Link, NavMesh, TiledLevel};

use super::scenes::*;
use crate::support::*;

const HOME: [f64; 3] = [3.0, 0.0, 3.0];
const NEXT: [f64; 3] = [13.0, 0.0, 3.0];
const LAST: [f64; 3] = [23.0, 0.0, 3.0];

/// Three in a row.
fn platforms() -> Level {
    level([0.0, 10.0, 20.0].map(|x| floor(x..x + 6.0, 0.0..6.0, 0.0)))
}

fn picky() -> Baker {
    default_baker().with_tile_size(4.0).with_keep_near(HOME)
}

fn shown(mesh: &NavMesh) -> [bool; 3] {
    mesh.validate().unwrap();
    [HOME, NEXT, LAST].map(|point| is_on(mesh, point, 0.01))
}

#[test]
fn a_small_island_goes_wherever_the_borders_of_tiles_cut_it() {
    for seed in seeds(10) {
        let mut random = Rng::with_seed(seed);
        let (x, z) = (between(&mut random, 12.0..16.0), between(&mut random, 0.0..4.0));
        let level = level([floor(0.0..10.0, 0.0..10.0, 0.0), floor(x..x + 4.0, z..z + 4.0, 0.0)]);
        for baker in bakers() {
            let islands = |area| baker.clone().with_tile_size(2.0).with_min_island_area(area).bake(&level).unwrap();
            assert_eq!([6.0, 10.0].map(|area| islands(area).island_count()), [2, 1], "seed {seed}");
        }
    }
}

#[test]
fn a_link_keeps_the_island_that_it_leads_to() {
    let mut mesh = picky().bake(&platforms()).unwrap();
    let first = mesh.to_bytes();
    mesh.edit(Edit::link("far", Link::new(LAST, NEXT).with_one_way(true))).unwrap();
    assert_eq!(shown(&mesh), [true, false, false]);
    mesh.edit(Edit::link("near", Link::new(HOME, NEXT))).unwrap();
    assert_eq!(shown(&mesh), [true, true, false]);
    mesh.edit(Edit::link("on", Link::new(NEXT, LAST))).unwrap();
    assert!(joins(&mesh, HOME, LAST));
    mesh.edit(Edit::enable("near", false)).unwrap();
    assert_eq!(shown(&mesh), [true; 3]);

    let mut opened = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
    assert_eq!(shown(&opened), [true; 3]);
    opened.edit_all(["far", "near", "on"].map(Edit::remove)).unwrap();
    assert!(shown(&opened) == [true, false, false] && opened.to_bytes() == first);
}

#[test]
fn a_bridge_that_is_built_brings_an_island_back() {
    let (mut level, mut mesh) = (TiledLevel::new(&platforms(), &picky()).unwrap(), picky().bake(&platforms()).unwrap());
    level.add(floor(6.0..10.0, 2.0..4.0, 0.0).with_name("bridge")).unwrap();
    level.update(&mut mesh).unwrap();
    assert!(shown(&mesh) == [true, true, false] && joins(&mesh, HOME, NEXT));
    level.remove("bridge").unwrap();
    level.update(&mut mesh).unwrap();
    assert_eq!(shown(&mesh), [true, false, false]);
}

#[test]
fn the_order_in_which_tiles_come_changes_no_island() {
    for seed in seeds(20) {
        let mut random = Rng::with_seed(seed);
        let baker = default_baker().with_tile_size(3.0).with_min_island_area(between(&mut random, 0.0..12.0));
        let baker = if random.bool() { baker.with_keep_near([0.0, -3.0, 0.0]) } else { baker };
        let level = any_level(&mut random);
        let Some(whole) = if_walkable(baker.bake(&level), seed) else { continue };
        let tiled = TiledLevel::new(&level, &baker).unwrap();
        let (mut keys, mut mesh) = (Vec::from_iter(tiled.tiles()), tiled.unloaded_mesh());
        random.shuffle(&mut keys);
        for key in keys {
            mesh.load_tile(&tiled.job(key).bake().unwrap()).unwrap();
        }
        mesh.validate().unwrap();
        assert_eq!((mesh.polygon_count(), mesh.island_count()), (whole.polygon_count(), whole.island_count()));
        assert!(mesh.to_bytes() == whole.to_bytes(), "seed {seed}");
    }
}
