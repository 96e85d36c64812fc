//! Tiles that are baked alone, and that come and go.

use fastrand::Rng;
use waymesh::{ErrorKind, NavMesh, Path, PathOptions, PathStatus, Search, TileKey, TiledLevel};

use super::scenes::*;
use crate::support::*;

#[test]
fn tiles_baked_alone_and_loaded_in_any_order_are_the_whole_bake() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let (plain, baker) = (any_level(&mut random), any_baker(&mut random));
        let Some(whole) = if_walkable(baker.bake(&plain), seed) else { continue };
        let level = TiledLevel::new(&plain, &baker).unwrap();
        let mut tiles: Vec<_> = level.tiles().map(|key| (key, level.job(key).bake().unwrap())).collect();
        assert!(tiles.iter().all(|(key, bytes)| whole.tile_bytes(*key).is_none_or(|own| own == *bytes)), "seed {seed}");

        let mut mesh = NavMesh::from_bytes(&level.unloaded_mesh().to_bytes()).unwrap();
        random.shuffle(&mut tiles);
        tiles.iter().for_each(|(key, bytes)| assert_eq!(mesh.load_tile(bytes).unwrap(), *key));
        random.shuffle(&mut tiles);
        let some = &tiles[..random.usize(..=tiles.len())];
        mesh.unload_tiles(some.iter().map(|tile| tile.0)).unwrap();
        mesh.validate().unwrap();
        assert_same_paths(&mesh, &NavMesh::from_bytes(&mesh.to_bytes()).unwrap(), &mut random);

        mesh.load_tiles(some.iter().map(|tile| &tile.1)).unwrap();
        assert!(mesh.to_bytes() == whole.to_bytes(), "seed {seed}");
        assert_same_paths(&mesh, &whole, &mut random);
    }
}

fn any_pair(random: &mut Rng) -> [[f64; 3]; 2] {
    [(); 2].map(|()| [-12.0..12.0, -3.0..1.0, -12.0..12.0].map(|range| between(random, range)))
}

fn assert_same_paths(one: &NavMesh, other: &NavMesh, random: &mut Rng) {
    for _ in 0..20 {
        let [from, to] = any_pair(random);
        let [one, other] = [one, other].map(|mesh| mesh.path(from, to).unwrap());
        assert_eq!(one.status(), other.status());
        assert_near(one.plan_length(), other.plan_length(), 1e-9);
    }
}

#[test]
fn a_goal_that_the_whole_mesh_reaches_is_never_called_unreachable() {
    for seed in seeds(20) {
        let mut random = Rng::with_seed(seed);
        let whole = tiled().with_tile_size(4.0).bake(&any_level(&mut random)).unwrap();
        let mut mesh = whole.clone();
        mesh.unload_tiles(whole.loaded_tiles().filter(|_| random.u8(..5) < 2)).unwrap();
        for _ in 0..50 {
            let [from, to] = any_pair(&mut random).map(|point| whole.nearest(point).unwrap().unwrap().point());
            let (status, is_joined) = (mesh.path(from, to).unwrap().status(), whole.same_island(from, to).unwrap());
            let wrong = if is_joined { PathStatus::Unreachable } else { PathStatus::Complete };
            assert_ne!(status, wrong, "seed {seed}: {from} to {to}");
        }
    }
}

#[test]
fn every_search_tells_unloaded_from_unreachable() {
    let mut level = corridor();
    level.add(floor(1.0..6.0, -6.0..-1.0, 5.0)).unwrap();
    let mut mesh = tiled().bake(&level).unwrap();
    mesh.unload_tiles([TileKey { north: 0, east: 2 }]).unwrap();
    let [west, border, hole, east] = [3.0, 16.0, 20.0, 40.0].map(|x| [x, 0.0, -4.0]);
    let shelf = [3.0, 5.0, -4.0];
    let (mut search, mut path, options) = (Search::new(), Path::new(), PathOptions::default());
    for (from, to, status) in [
        (west, border, PathStatus::Complete),
        (west, hole, PathStatus::Unloaded),
        (hole, west, PathStatus::Unloaded),
        (west, east, PathStatus::Unloaded),
        (west, shelf, PathStatus::Unreachable),
        (shelf, east, PathStatus::Unreachable),
    ] {
        let found = mesh.path(from, to).unwrap();
        assert_eq!((found.status(), found.points().is_empty()), (status, status != PathStatus::Complete));
        search.begin(&mesh, from, to, &options).unwrap();
        while !search.advance(1, &mut path) {}
        assert_eq!(path, found);
        search.find_nearest(&mesh, from, &[to], &options, &mut path).unwrap();
        assert_eq!(path, found);
    }
    for goal in [hole, east] {
        let toward = mesh.path_with(west, goal, &options.clone().with_partial(true)).unwrap();
        assert_eq!((toward.status(), toward.plan_length()), (PathStatus::Unloaded, 13.0));
    }
}

#[test]
fn a_tile_from_another_bake_is_refused_by_name() {
    let mut mesh = tiled().bake(&corridor()).unwrap();
    let key = TileKey { north: 0, east: 0 };
    let own = mesh.tile_bytes(key).unwrap();
    mesh.unload_tiles([key]).unwrap();
    let before = mesh.to_bytes();
    for (baker, words) in [
        (waymesh::Baker::new(agent().with_climb(0.3)).with_cell(0.25).with_tile_size(8.0), "another agent"),
        (tiled().with_up([0.01, 1.0, 0.0]), "another up direction"),
        (tiled().with_tile_size(9.0), "tile size"),
        (tiled().with_cell(0.125), "other settings"),
        (tiled().with_max_vertices(3), "other settings"),
    ] {
        let foreign = baker.bake(&corridor()).unwrap().tile_bytes(key).unwrap();
        assert_refused(mesh.load_tile(&foreign), ErrorKind::Mismatch, words);
        assert_refused(mesh.load_tiles([&own, &foreign]), ErrorKind::Mismatch, "tile 0 east, 0 north");
    }
    assert_refused(mesh.load_tiles([&own, &own]), ErrorKind::InvalidMesh, "twice");
    assert_refused(mesh.load_tile(&before), ErrorKind::Format, "whole mesh");
    assert_refused(mesh.load_tile(&own[..own.len() - 1]), ErrorKind::Format, "damaged");
    assert_refused(mesh.tile_at([f64::NAN; 3]), ErrorKind::Geometry, "finite");
    assert!(mesh.to_bytes() == before);
}

#[test]
fn no_change_to_a_tile_s_bytes_harms_the_mesh() {
    let whole = tiled().bake(&corridor()).unwrap();
    let bytes = whole.tile_bytes(TileKey { north: 0, east: 1 }).unwrap();
    for (place, value) in (20..bytes.len() - 4).flat_map(|place| [0, 0x7f, 0x80, 0xff].map(|value| (place, value))) {
        let (mut content, mut mesh) = (bytes[..bytes.len() - 4].to_vec(), whole.clone());
        content[place] = value;
        match mesh.load_tile(&resealed(content)) {
            Ok(_) => mesh.validate().unwrap(),
            Err(_) => assert!(mesh.to_bytes() == whole.to_bytes()),
        }
    }
}
