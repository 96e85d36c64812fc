//! Paths toward goals beyond the loaded tiles, held to those on the whole mesh.

use std::collections::BTreeMap;

use fastrand::Rng;
use waymesh::{Area, Edit, Error, Filter, Importer, Link, NavMesh, Part, Path, PathOptions, PathStatus, Point, Search};
use waymesh::{Streamer, TileKey, TiledLevel, Volume};

use super::costs::Gaps;
use super::game::{LOCKED, MUD, ROAD, priced};
use super::maps::{at, cost_of, under};
use crate::support::{assert_near, between, block, default_baker, floor, level, samples, seeds};

const SIDE: f64 = 400.0;

/// Houses and long walls, roads and mud, a locked ward, and on odd seeds a ferry and a teleport.
fn country(seed: u64) -> NavMesh {
    let random = &mut Rng::with_seed(seed);
    let mut mesh = Importer::new().with_tile_size(16.0).level(&level([floor(0.0..SIDE, 0.0..SIDE, 0.0)])).unwrap();
    let mut strewn = |[width, depth]: [f64; 2]| {
        let (middle, half) =
            (at(between(random, 0.0..SIDE), between(random, 0.0..SIDE)), Point::new(width / 2.0, 1.0, depth / 2.0));
        Volume::cuboid(middle - half, middle + half).turned(between(random, 0.0..180.0))
    };
    let edits = (0..320_u64).map(|name| match name {
        0..4 => Edit::obstacle(name, strewn([1.0, 160.0])),
        4..7 => Edit::area(name, Area::new(strewn([5.0, 400.0])).with_id(ROAD)),
        7..15 => Edit::area(name, Area::new(strewn([40.0, 40.0])).with_id(MUD)),
        15 => Edit::area(name, Area::new(strewn([20.0, 120.0])).with_flags(LOCKED)),
        _ => Edit::obstacle(name, strewn([4.0, 6.0])),
    });
    mesh.edit_all(edits).unwrap();
    if let [a, b, c, d] = samples(&mesh, seed, 4 * (seed as usize % 2))[..] {
        let links = [Link::new(a, b).with_one_way(true), Link::new(c, d).with_cost(20.0)];
        mesh.edit_all((1000..).zip(links).map(|(name, link)| Edit::link(name, link))).unwrap();
    }
    mesh
}

fn store_of(mesh: &NavMesh) -> BTreeMap<TileKey, Vec<u8>> {
    mesh.loaded_tiles().map(|key| (key, mesh.tile_bytes(key).unwrap())).collect()
}

fn keep_near(mesh: &mut NavMesh, store: &BTreeMap<TileKey, Vec<u8>>, point: Point) {
    Streamer::new(24.0).update(mesh, [point], |key| Ok::<_, Error>(store.get(&key))).unwrap();
}

fn setting_out(filter: &Filter) -> PathOptions {
    under(filter).with_partial(true)
}

#[test]
fn a_journey_sets_out_the_right_way_and_knows_its_cost() {
    let (mut gaps, mut search, mut in_pieces) = ([(); 2].map(|()| Gaps::default()), Search::new(), Path::new());
    // In the last two, the goal lies behind mud, and the way that heads straight for it is 6% too long.
    for seed in seeds(4).chain([209, 278]) {
        let whole = country(seed);
        let (store, mut mesh) = (store_of(&whole), whole.clone());
        for (round, ends) in samples(&whole, seed, 48).chunks(2).enumerate() {
            let (start, goal, filter) =
                (ends[0], ends[1], [Filter::new(), priced(), Filter::new().avoiding_flags(LOCKED)][round % 3].clone());
            let best = whole.path_with(start, goal, &under(&filter).with_max_distance(0.01)).unwrap();
            if !best.is_complete() || best.cost() < 150.0 {
                continue;
            }
            keep_near(&mut mesh, &store, start);
            let path = mesh.path_with(start, goal, &setting_out(&filter)).unwrap();
            assert_eq!(path.status(), PathStatus::Unloaded, "seed {seed}");
            let rest =
                cost_of(&whole.path_with(path.corners()[path.corners().len() - 1], goal, &under(&filter)).unwrap());
            let estimate = path.whole_cost().unwrap();
            gaps[0].add(path.cost() + rest, best.cost(), seed);
            gaps[1].add(estimate.max(best.cost()), estimate.min(best.cost()), seed);
            search.begin(&NavMesh::from_bytes(&mesh.to_bytes()).unwrap(), start, goal, &setting_out(&filter)).unwrap();
            while !search.advance(20, &mut in_pieces) {}
            assert_eq!(in_pieces, path, "seed {seed}");
        }
    }
    assert!(gaps[0].are_within("The way", [0.5, 5.0]) & gaps[1].are_within("The estimate", [2.0, 15.0]));
}

/// Walks each path for a stretch and asks again, with the tiles round it loaded. Returns how far it has walked.
fn travel(mesh: &mut NavMesh, store: &BTreeMap<TileKey, Vec<u8>>, [mut here, goal]: [Point; 2]) -> f64 {
    let mut walked = 0.0;
    for _ in 0..200 {
        keep_near(mesh, store, here);
        let path = mesh.path_with(here, goal, &setting_out(&Filter::new())).unwrap();
        if path.is_complete() {
            return walked + path.cost();
        }
        let (next, length) = (path.corners()[1], here.distance(path.corners()[1]));
        (here, walked) = (here + (next - here) * (12.0 / length).min(1.0), walked + length.min(12.0));
    }
    panic!("it is stuck at {here}");
}

#[test]
fn a_traveller_gets_round_a_long_wall_whether_it_knows_of_it_or_not() {
    let (level, baker) = (
        level([floor(0.0..200.0, 0.0..200.0, 0.0), block(100.0..101.0, 0.0..3.0, -1.0..185.0)]),
        default_baker().with_tile_size(16.0),
    );
    let (whole, ends) = (baker.bake(&level).unwrap(), [at(20.0, 20.0), at(180.0, 20.0)]);
    let (store, shortest) = (store_of(&whole), whole.path(ends[0], ends[1]).unwrap().cost());
    assert_near(travel(&mut whole.clone(), &store, ends), shortest, 0.02 * shortest);
    let exploring = travel(&mut TiledLevel::new(&level, &baker).unwrap().unloaded_mesh(), &store, ends);
    assert!((1.05 * shortest..2.5 * shortest).contains(&exploring), "{exploring}");
}

#[test]
fn sketches_keep_storeys_apart_and_follow_a_rebake() {
    let (decks, baker) =
        (level([0.0, 6.0].map(|y| floor(0.0..100.0, 0.0..10.0, y))), default_baker().with_tile_size(8.0));
    let (mut mesh, mut tiled) = (baker.bake(&decks).unwrap(), TiledLevel::new(&decks, &baker).unwrap());
    mesh.edit(Edit::link("ladder", Link::new(at(90.0, 5.0), [90.0, 6.0, 5.0]))).unwrap();
    keep_near(&mut mesh, &BTreeMap::new(), at(2.0, 5.0));
    let cost_to =
        |mesh: &NavMesh, y: f64| mesh.path(at(2.0, 5.0), [70.0, y, 5.0]).unwrap().whole_cost().map(f64::round);
    assert_eq!([0.0, 6.0].map(|y| cost_to(&mesh, y)), [Some(68.0), Some(114.0)]);
    tiled.add(Part::cuboid([83.0, 0.0, -1.0], [84.0, 3.0, 11.0])).unwrap();
    tiled.update(&mut mesh).unwrap();
    assert_eq!([0.0, 6.0].map(|y| cost_to(&mesh, y)), [Some(68.0), None]);
}

#[test]
fn fractions_that_have_unloaded_their_tiles_merge_into_the_sketches_of_the_whole() {
    let (level, baker) = (
        level([floor(0.0..60.0, 0.0..60.0, 0.0), block(30.0..31.0, 0.0..3.0, -1.0..50.0)]),
        default_baker().with_tile_size(8.0),
    );
    let unloaded = |mut mesh: NavMesh| {
        mesh.unload_tiles(Vec::from_iter(mesh.loaded_tiles())).unwrap();
        NavMesh::from_bytes(&mesh.to_bytes()).unwrap()
    };
    let fractions = [1, 2, 3].map(|number| unloaded(baker.bake_share(&level, number, 3).unwrap()));
    let (merged, whole) = (NavMesh::merge(&fractions).unwrap(), baker.bake(&level).unwrap());
    assert!(merged.to_bytes() == unloaded(whole.clone()).to_bytes());
    let [estimate, path] = [&merged, &whole].map(|mesh| mesh.path(at(5.0, 5.0), at(55.0, 5.0)).unwrap());
    assert_near(estimate.whole_cost().unwrap(), path.cost(), 0.02 * path.cost());
    assert_eq!((estimate.status(), path.whole_cost()), (PathStatus::Unloaded, None));
}

#[test]
fn a_streamer_loads_the_nearest_first_waits_for_the_late_and_lets_go_with_slack() {
    let mut mesh = Importer::new().with_tile_size(10.0).level(&level([floor(0.0..100.0, -10.0..0.0, 0.0)])).unwrap();
    let (store, streamer) = (store_of(&mesh), Streamer::new(12.0).with_most_loads(2));
    let mut update = |x: f64, late: i64| {
        let fetch = |key: TileKey| Ok::<_, Error>(store.get(&key).filter(|_| key.east != late));
        let streamed = streamer.update(&mut mesh, [at(x, -5.0)], fetch).unwrap();
        (Vec::from_iter(streamed.loaded.iter().map(|key| key.east)), streamed.unloaded.len(), streamed.missing)
    };
    assert_eq!(update(1.0, -1), (vec![], 8, 0));
    assert_eq!(update(56.0, 5), (vec![6, 4], 2, 1));
    assert_eq!(update(56.0, -1), (vec![5], 0, 0));
    assert_eq!(update(66.0, -1), (vec![7], 0, 0));
    assert_eq!(update(67.5, -1), (vec![], 1, 0));
    let other = store.get(&mesh.loaded_tiles().next().unwrap());
    let mixed_up = streamer.update(&mut mesh, [at(2.0, 2.0)], |_| Ok::<_, Error>(other));
    assert!(mixed_up.unwrap_err().to_string().contains("was asked for"));
    assert!(Streamer::new(f64::NAN).update(&mut mesh, [at(0.0, 0.0)], |key| Ok::<_, Error>(store.get(&key))).is_err());
}
