//! Everything at once: an index that is built first, and then outlives obstacles, areas, doors, links, tiles that come and
//! go, and saving. Its paths are held to those of the search with no index, and to a dense graph.

use fastrand::Rng;
use waymesh::{Algorithm, Edit, Filter, Link, NavMesh, Part, Path, Point, Search, TiledLevel};

use super::costs::Gaps;
use super::dense::DenseGraph;
use super::game::{COSTS, Game, LOCKED, even_filters, ground, paint, priced, village};
use super::maps::{at, cost_of, cost_on_ground, inner_point, under};
use crate::support::{baker, between, block, floor, length, level, pile, seeds};

fn indexed(mesh: NavMesh) -> NavMesh {
    even_filters()[2..].iter().chain([&priced()]).fold(mesh, |mesh, filter| mesh.with_index_for(filter).unwrap())
}

#[test]
fn with_equal_costs_the_index_changes_no_cost_at_any_moment() {
    let (mut unrepaired, mut link_count) = (0, 0);
    for seed in seeds(36) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = indexed(ground(&mut random, seed));
        let mut game = Game { random, is_on_grid: seed % 3 != 0 && seed % 2 == 0, unloaded: Vec::new() };
        mesh.set_index_budget([usize::MAX, 0, 30, 600][seed as usize / 3 % 4]);
        for turn in 0..30 {
            game.change(&mut mesh);
            if mesh.polygon_count() == 0 {
                break;
            }
            unrepaired += usize::from(!mesh.repair_index(game.random.choice([0, 0, 50, 5000]).unwrap()));
            let plain = mesh.clone().without_index();
            for options in even_filters().iter().cycle().take(12).map(under) {
                let ([start, goal], options) =
                    ([(); 2].map(|()| game.point(&mesh)), options.with_draping(game.random.bool()));
                let [found, expected] = [&mesh, &plain].map(|mesh| mesh.path_with(start, goal, &options).unwrap());
                assert_eq!(found.status(), expected.status(), "seed {seed}, turn {turn}");
                // A link is passed over where walking is as good, and both are rounded to the lattice.
                let error = (found.cost() - expected.cost()).abs();
                assert!(
                    error < 1e-6 + 8.0 * mesh.resolution(),
                    "seed {seed}, turn {turn}: {found:?} is not {expected:?}"
                );
                link_count += found.links().len();
            }
        }
    }
    assert!(unrepaired > 100 && link_count > 300, "{unrepaired} moments before a repair, {link_count} links");
}

#[test]
fn history_changes_no_byte_of_an_index() {
    for seed in seeds(9) {
        let mut random = Rng::with_seed(seed);
        let first = indexed(ground(&mut random, seed));
        let (mut mesh, mut game) = (first.clone(), Game { random, is_on_grid: false, unloaded: Vec::new() });
        mesh.set_index_budget(100);
        (0..20).for_each(|_| game.change(&mut mesh));
        let (bytes, plain) = (mesh.to_bytes(), NavMesh::from_bytes(&mesh.clone().without_index().to_bytes()).unwrap());
        let opened = NavMesh::from_bytes(&bytes).unwrap();
        assert!(indexed(plain).to_bytes() == bytes && opened.to_bytes() == bytes, "seed {seed}");
        assert_eq!(opened.index_size(), mesh.clone().with_index().index_size(), "seed {seed}");
        mesh.edit(Edit::clear()).unwrap();
        mesh.load_tiles(&game.unloaded).unwrap();
        assert!(mesh.to_bytes() == first.to_bytes(), "seed {seed}");
    }
}

#[test]
fn in_a_village_costs_are_near_those_of_a_dense_graph() {
    let (mut gaps, mut search, mut in_pieces) = ([(); 4].map(|()| Gaps::default()), Search::new(), Path::new());
    for seed in seeds(6).chain([108]) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = village(&mut random).with_index_for(&priced()).unwrap();
        mesh.set_index_budget(0);
        paint(&mut mesh, &mut random);
        mesh.edit_all((0_u64..10).map(Edit::remove)).unwrap();
        let ground = mesh.clone();
        let mut graph = DenseGraph::with_spacing(&ground, &COSTS, 0.25);
        for name in 200..200 + 12 * (seed % 2) {
            let ([from, to], cost, one_way) =
                ([(); 2].map(|()| inner_point(&ground, &mut random)), between(&mut random, 5.0..40.0), random.bool());
            mesh.edit(Edit::link(name, Link::new(from, to).with_cost(cost).with_one_way(one_way))).unwrap();
            graph.add_link([from, to], cost, one_way);
        }
        let (plain, unrepaired) = (mesh.clone().without_index(), mesh.clone());
        assert!(!mesh.repair_index(1) && mesh.repair_index(usize::MAX));
        let points: Vec<_> = (0..41).map(|_| inner_point(&mesh, &mut random)).collect();
        let nodes: Vec<_> = points.iter().map(|&point| graph.add_point(point)).collect();
        let (least, options) = (graph.costs_from(nodes[0]), under(&priced()));
        let astar = options.clone().with_algorithm(Algorithm::AStar);
        for (&goal, &node) in points.iter().zip(&nodes).skip(1) {
            let ways = [(&plain, &options), (&unrepaired, &options), (&mesh, &options), (&plain, &astar)];
            for ((mesh, options), gaps) in ways.into_iter().zip(&mut gaps) {
                let path = mesh.path_with(points[0], goal, options).unwrap();
                assert!(cost_on_ground(mesh, &path, &COSTS) <= path.cost() + 1e-3, "seed {seed}: {path:?}");
                gaps.add(cost_of(&path), least[node], seed);
                search.begin(mesh, points[0], goal, options).unwrap();
                while !search.advance(7, &mut in_pieces) {}
                assert_eq!(in_pieces, path, "seed {seed}");
            }
        }
    }
    let verdicts = [0, 1, 2].map(|way| gaps[way].are_within(["No index", "Unrepaired", "Repaired"][way], [0.3, 2.0]));
    assert!(gaps[3].are_within("A*", [3.0, f64::INFINITY]) && verdicts == [true; 3]);
}

#[test]
fn with_unequal_costs_the_index_outlives_any_change() {
    let (mut gaps, filter) = (Gaps::default(), priced().avoiding_flags(LOCKED));
    // In the last two, a short path crosses a strip of mud, and takes a link in mud.
    for seed in seeds(6).chain([294, 543]) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = if seed % 2 == 0 {
            village(&mut random)
        } else {
            baker().with_tile_size(3.0).bake(&pile(&mut random, 50.0, 40)).unwrap()
        };
        paint(&mut mesh, &mut random);
        let (mut mesh, mut game) =
            (mesh.with_index_for(&filter).unwrap(), Game { random, is_on_grid: false, unloaded: Vec::new() });
        mesh.set_index_budget([usize::MAX, 0, 3000][seed as usize % 3]);
        for _ in 0..25 {
            game.change(&mut mesh);
            let plain = mesh.clone().without_index();
            for _ in 0..4 {
                let [start, goal] = [(); 2].map(|()| game.point(&mesh));
                let [found, other] =
                    [&mesh, &plain].map(|mesh| cost_of(&mesh.path_with(start, goal, &under(&filter)).unwrap()));
                gaps.add(found.max(other), found.min(other), seed);
            }
        }
    }
    assert!(gaps.are_within("Either way", [0.3, 2.0]));
}

#[test]
fn an_index_of_one_tile_grows_into_that_of_the_whole() {
    let mut random = Rng::with_seed(3);
    let mut whole = village(&mut random);
    paint(&mut whole, &mut random);
    let (keys, mut mesh): (Vec<_>, _) = (whole.loaded_tiles().collect(), whole.clone());
    mesh.unload_tiles(keys[1..].iter().copied()).unwrap();
    let (mut mesh, whole) = (mesh.with_index_for(&priced()).unwrap(), whole.with_index_for(&priced()).unwrap());
    keys[1..].iter().for_each(|&key| _ = mesh.load_tile(&whole.tile_bytes(key).unwrap()).unwrap());
    assert!(mesh.index_size().unwrap() < 4 * whole.index_size().unwrap());
    let pairs: Vec<_> = (0..50).map(|_| [(); 2].map(|()| inner_point(&whole, &mut random))).collect();
    for filter in [Filter::new(), priced()] {
        let [grown, built] =
            [&mesh, &whole].map(|mesh| pairs.iter().map(|&pair| steps_between(mesh, pair, &filter)).sum::<usize>());
        assert!(grown < 3 * built, "{grown} steps, and {built} on an index of the whole");
    }
}

#[test]
fn the_index_follows_a_wider_mesh_and_a_rebake() {
    for seed in seeds(3) {
        let mut random = Rng::with_seed(seed);
        let mut tiled = TiledLevel::new(&pile(&mut random, 20.0, 14), &baker().with_tile_size(4.0)).unwrap();
        let mut mesh =
            baker().with_tile_size(4.0).bake(&pile(&mut Rng::with_seed(seed), 20.0, 14)).unwrap().with_index();
        let mut wider = mesh.for_radius(0.7).unwrap().with_index();
        let mut game = Game { random, is_on_grid: false, unloaded: Vec::new() };
        for name in 0_u64..8 {
            let ends @ [place, _] = [(); 2].map(|()| game.point(&mesh));
            mesh.edit(Edit::link(name, game.link(&mesh, ends))).unwrap();
            tiled.add(Part::cuboid(place + at(1.0, 1.0), place + Point::new(3.0, 2.0, 2.0))).unwrap();
            tiled.update(&mut mesh).unwrap();
            wider.follow(&mesh).unwrap();
            for mesh in [&mesh, &wider].into_iter().cycle().take(20) {
                let [start, goal] = [(); 2].map(|()| game.point(mesh));
                let [found, expected] =
                    [mesh, &mesh.clone().without_index()].map(|own| cost_of(&own.path(start, goal).unwrap()));
                let is_same = found == expected || (found - expected).abs() < 8.0 * mesh.resolution();
                assert!(is_same && mesh.index_size().is_some(), "seed {seed}: {found} is not {expected}");
            }
        }
    }
}

#[test]
fn the_index_follows_a_mesh_whose_working_origin_moves() {
    let far = 40_000.0;
    let parts = [0.0, far]
        .into_iter()
        .flat_map(|x| [floor(x..x + 20.0, 0.0..20.0, 0.0), block(x + 6.0..x + 14.0, 0.0..3.0, 6.0..14.0)]);
    let mut mesh = baker().with_tile_size(8.0).bake(&level(parts)).unwrap().with_index();
    let across = |mesh: &NavMesh| length(mesh, at(far + 2.0, 10.0), at(far + 18.0, 10.0));
    let (before, near): (_, Vec<_>) = (across(&mesh), mesh.loaded_tiles().filter(|key| key.east < 100).collect());
    mesh.unload_tiles(near).unwrap();
    assert!(before > 17.0 && (across(&mesh) - before).abs() < 1e-6);
}

fn steps_between(mesh: &NavMesh, [start, goal]: [Point; 2], filter: &Filter) -> usize {
    let (mut search, mut path) = (Search::new(), Path::new());
    search.begin(mesh, start, goal, &under(filter)).unwrap();
    (1..).find(|_| search.advance(1, &mut path)).unwrap()
}

#[test]
fn a_repaired_index_takes_under_twice_the_steps_of_a_new_one() {
    let mut random = Rng::with_seed(1);
    let mut mesh = village(&mut random);
    paint(&mut mesh, &mut random);
    let (mut mesh, mut game) =
        (mesh.with_index_for(&priced()).unwrap(), Game { random, is_on_grid: false, unloaded: Vec::new() });
    (0..300).for_each(|_| game.change(&mut mesh));
    let pairs: Vec<_> = (0..100).map(|_| [(); 2].map(|()| game.point(&mesh))).collect();
    for filter in [Filter::new(), priced()] {
        let steps = |mesh: NavMesh| pairs.iter().map(|&pair| steps_between(&mesh, pair, &filter)).sum::<usize>();
        let [repaired, new, none] = [mesh.clone(), mesh.clone().with_index(), mesh.clone().without_index()].map(steps);
        assert!(
            repaired < 2 * new && (filter == Filter::new() || 4 * repaired < none),
            "{repaired} steps, {new} with a new one and {none} with none"
        );
    }
}

#[test]
fn teleports_far_from_a_path_cost_its_search_little() {
    let mut random = Rng::with_seed(2);
    let mut mesh = village(&mut random);
    let ends = [at(20.0, 20.0), at(40.0, 40.0)];
    let before = steps_between(&mesh, ends, &Filter::new());
    let corners = [at(1.0, 1.0), at(59.0, 1.0), at(59.0, 59.0), at(1.0, 59.0)]
        .map(|own| mesh.nearest(own).unwrap().unwrap().point());
    mesh.edit_all((0..4).map(|side| {
        Edit::link(format!("gate {side}"), Link::new(corners[side], corners[(side + 1) % 4]).with_cost(1.0))
    }))
    .unwrap();
    assert!(steps_between(&mesh, ends, &Filter::new()) < 2 * before);
}
