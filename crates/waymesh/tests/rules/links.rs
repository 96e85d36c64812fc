//! Paths that take links, against Dijkstra's search over the links' ends.

use fastrand::Rng;
use waymesh::{Algorithm, Edit, Filter, Link, NavMesh, Path, PathOptions, PathStatus, Point, Search, Volume};

use super::avoiding::whole_and_holed;
use super::costs::{Gaps, random_costs};
use super::dense::DenseGraph;
use super::maps::{
    ALGORITHMS, assert_same_cost, at, cost_of, cost_on_ground, import, inner_point, patchwork, strips, under,
};
use crate::support::{assert_near, baker, between, block, floor, level, seeds};

/// A link as an oracle sees it. Its id is its place in the list.
struct Jump {
    ends: [Point; 2],
    cost: f64,
    one_way: bool,
    kind: u8,
}

/// Adds links between points of `ground`: some of their own length, some dearer, some teleports.
fn add_jumps(
    mesh: &mut NavMesh,
    ground: &NavMesh,
    random: &mut Rng,
    point: fn(&NavMesh, &mut Rng) -> Point,
) -> Vec<Jump> {
    let jump = |id: u64| {
        let (ends, one_way, kind) = ([(); 2].map(|()| point(ground, random)), random.bool(), random.u8(..3));
        let link = Link::new(ends[0], ends[1]).with_one_way(one_way).with_kind(kind).with_id(id);
        let cost = random.bool().then(|| between(random, -1.0..8.0).max(0.0));
        mesh.edit(Edit::link(id, cost.map_or(link, |cost| link.with_cost(cost)))).unwrap();
        Jump { ends, cost: cost.unwrap_or(ends[0].distance(ends[1])), one_way, kind }
    };
    (0..6).map(jump).collect()
}

/// The least cost from a start to each goal, by walks on a mesh that has no links and by jumps between them.
fn least_costs(
    ground: &NavMesh,
    rate: f64,
    jumps: &[Jump],
    factors: [f64; 3],
    start: Point,
    goals: &[Point],
) -> Vec<f64> {
    let walk = |from: Point, to: Point| rate * cost_of(&ground.path(from, to).unwrap());
    let ends: Vec<_> = jumps.iter().flat_map(|jump| jump.ends).collect();
    let (mut costs, mut open): (Vec<_>, Vec<_>) = ends.iter().map(|&end| walk(start, end)).zip(0..).unzip();
    while let Some(place) = (0..open.len()).min_by(|&a, &b| f64::total_cmp(&costs[open[a]], &costs[open[b]])) {
        let end: usize = open.swap_remove(place);
        let Jump { cost, one_way, kind, .. } = jumps[end / 2];
        if !(one_way && end % 2 == 1) {
            costs[end ^ 1] = costs[end ^ 1].min(costs[end] + cost * factors[usize::from(kind)]);
        }
        open.iter().for_each(|&other| costs[other] = costs[other].min(costs[end] + walk(ends[end], ends[other])));
    }
    let least =
        |&goal| ends.iter().zip(&costs).map(|(&end, cost)| cost + walk(end, goal)).fold(walk(start, goal), f64::min);
    goals.iter().map(least).collect()
}

/// What the links of a path cost. Each must be a leg of both its lines, between the ends that it was given.
fn fares(path: &Path, jumps: &[Jump], factors: [f64; 3]) -> f64 {
    let fare = |link: &waymesh::PathLink| {
        let jump = &jumps[link.id as usize];
        let [from, to] = if link.is_reversed { [jump.ends[1], jump.ends[0]] } else { jump.ends };
        assert!(link.from.distance(from) + link.to.distance(to) < 1e-4 && !(jump.one_way && link.is_reversed));
        assert_eq!([&path.corners()[link.corner..][..2], &path.points()[link.point..][..2]], [[link.from, link.to]; 2]);
        jump.cost * factors[usize::from(link.kind)]
    };
    path.links().iter().map(fare).sum()
}

#[test]
fn with_equal_costs_a_path_with_links_is_the_cheapest() {
    let (mut search, mut in_pieces, mut link_count) = (Search::new(), Path::new(), 0);
    for seed in seeds(90) {
        let mut random = Rng::with_seed(seed);
        let [mut mesh, holed] = whole_and_holed(&mut random);
        let (ground, filter, rate, factors) = if seed % 2 == 0 {
            (mesh.clone(), Filter::new(), 1.0, [1.0; 3])
        } else {
            let filter = (0..4).fold(Filter::new(), |filter, area| filter.with_cost(area, 2.0)).avoiding_area(1);
            (holed, filter.with_link_factor(1, 0.3).avoiding_links(2), 2.0, [1.0, 0.3, f64::INFINITY])
        };
        let jumps = add_jumps(&mut mesh, &ground, &mut random, inner_point);
        let (mesh, start) = (
            [mesh.clone(), mesh.clone().with_index(), mesh.with_index_for(&filter).unwrap()][seed as usize % 3].clone(),
            inner_point(&ground, &mut random),
        );
        let goals: Vec<_> = (0..15).map(|_| inner_point(&ground, &mut random)).collect();
        let least = least_costs(&ground, rate, &jumps, factors, start, &goals);
        let reach = mesh.reach_with(start, 9.0, &filter).unwrap();
        for (&goal, &least) in goals.iter().zip(&least) {
            for algorithm in ALGORITHMS {
                let options = under(&filter).with_algorithm(algorithm);
                let path = mesh.path_with(start, goal, &options).unwrap();
                assert_eq!(path.is_complete(), least.is_finite(), "seed {seed}");
                assert_near(
                    cost_on_ground(&ground, &path, &[rate; 4]) + fares(&path, &jumps, factors),
                    path.cost(),
                    1e-3,
                );
                if algorithm == Algorithm::Exact {
                    assert_same_cost(cost_of(&path), least, seed);
                    link_count += path.links().len();
                }
                search.begin(&mesh, start, goal, &options).unwrap();
                while !search.advance(5, &mut in_pieces) {}
                assert_eq!(in_pieces, path);
            }
            let within = if least <= 9.0 { least } else { f64::INFINITY };
            assert_same_cost(reach.distance_to(goal).unwrap().unwrap_or(f64::INFINITY), within, seed);
        }
        search.find_nearest(&mesh, start, &goals, &under(&filter), &mut in_pieces).unwrap();
        assert_same_cost(cost_of(&in_pieces), least.into_iter().fold(f64::INFINITY, f64::min), seed);
    }
    assert!(link_count > 200);
}

#[test]
fn links_on_the_vertices_and_borders_of_tiles_are_found() {
    let blocks = [block(6.0..7.0, 0.0..3.0, 0.0..17.0), block(12.0..13.0, 0.0..3.0, 3.0..20.0)];
    let ground =
        baker().with_tile_size(2.0).bake(&level(blocks.into_iter().chain([floor(0.0..20.0, 0.0..20.0, 0.0)]))).unwrap();
    let vertex = |mesh: &NavMesh, random: &mut Rng| {
        let on_floor =
            mesh.polygons().flat_map(|polygon| polygon.vertices().collect::<Vec<_>>()).filter(|vertex| vertex.y < 1.0);
        random.choice(on_floor.collect::<Vec<_>>()).unwrap()
    };
    for seed in seeds(10) {
        let (mut random, mut mesh) = (Rng::with_seed(seed), ground.clone());
        let jumps = add_jumps(&mut mesh, &ground, &mut random, vertex);
        let indexed = mesh.clone().with_index();
        let points: Vec<_> = (0..10).map(|_| vertex(&ground, &mut random)).chain(jumps[0].ends).collect();
        for (&goal, least) in points.iter().zip(least_costs(&ground, 1.0, &jumps, [1.0; 3], points[0], &points)) {
            for mesh in [&mesh, &indexed] {
                assert_same_cost(cost_of(&mesh.path(points[0], goal).unwrap()), least, seed);
            }
        }
    }
}

#[test]
fn with_unequal_costs_a_path_with_links_is_near_the_cheapest() {
    let mut gaps = Gaps::default();
    for seed in seeds(10) {
        let mut random = Rng::with_seed(seed);
        let ground = import(patchwork(&mut random), seed % 2 == 0);
        let (mut mesh, (costs, filter)) = (ground.clone(), random_costs(&mut random));
        let (jumps, mut graph) =
            (add_jumps(&mut mesh, &ground, &mut random, inner_point), DenseGraph::new(&ground, &costs));
        jumps.iter().for_each(|jump| graph.add_link(jump.ends, jump.cost, jump.one_way));
        let points: Vec<_> = (0..21).map(|_| inner_point(&mesh, &mut random)).collect();
        let nodes: Vec<_> = points.iter().map(|&point| graph.add_point(point)).collect();
        let least = graph.costs_from(nodes[0]);
        for (&goal, &node) in points.iter().zip(&nodes).skip(1) {
            let path = mesh.path_with(points[0], goal, &under(&filter)).unwrap();
            assert!(
                cost_on_ground(&mesh, &path, &costs) + fares(&path, &jumps, [1.0; 3]) <= path.cost() + 1e-3,
                "seed {seed}"
            );
            gaps.add(cost_of(&path), least[node], seed);
        }
    }
    assert!(gaps.are_within("With links", [0.5, 2.0]));
}

/// Two platforms 10 square, with a gap of 2 between them.
pub(crate) fn platforms() -> NavMesh {
    let square = |x: f64| ([at(x, 0.0), at(x, 10.0), at(x + 10.0, 10.0), at(x + 10.0, 0.0)].to_vec(), 0);
    import([square(0.0), square(12.0)], true)
}

#[test]
fn a_link_with_crossings_is_taken_at_the_best_of_them() {
    let mut mesh = platforms();
    let link = Link::between_edges([at(10.0, 1.0), at(10.0, 9.0)], [at(12.0, 1.0), at(12.0, 9.0)]);
    mesh.edit(Edit::link("gap", link.with_crossings(17))).unwrap();
    for (z, crossing) in [(0.0, 1.0), (3.5, 3.5), (7.1, 7.0)] {
        let path = mesh.path(at(20.0, z), at(2.0, z)).unwrap();
        assert_eq!(path.corners(), [at(20.0, z), at(12.0, crossing), at(10.0, crossing), at(2.0, z)]);
    }
}

#[test]
fn a_link_between_edges_is_taken_where_the_path_meets_it() {
    let bank = |x: f64, area| ([at(x, 0.0), at(x, 40.0), at(x + 10.0, 40.0), at(x + 10.0, 0.0)].to_vec(), area);
    let mut mesh = import([bank(0.0, 0), bank(11.0, 1)], true);
    mesh.edit(Edit::link(
        "river",
        Link::between_edges([at(10.0, 0.0), at(10.0, 40.0)], [at(11.0, 0.0), at(11.0, 40.0)]),
    ))
    .unwrap();
    let saved = NavMesh::from_bytes(&mesh.clone().with_index().to_bytes()).unwrap();
    for (mesh, algorithm) in [&mesh, &saved].into_iter().flat_map(|mesh| ALGORITHMS.map(|algorithm| (mesh, algorithm)))
    {
        let cost = |from, to, filter: &Filter| {
            cost_of(&mesh.path_with(from, to, &under(filter).with_algorithm(algorithm)).unwrap())
        };
        for z in (0..40).map(|step| 0.3 + 0.9 * f64::from(step)) {
            assert_near(cost(at(9.0, z), at(12.0, z), &Filter::new()), 3.0, 1e-5);
            assert_near(cost(at(13.0, z + 3.0), at(8.0, z), &Filter::new()), 6.0, 1e-5);
            assert_near(cost(at(9.0, z), at(12.0, z), &Filter::new().with_cost(1, 4.0)), 6.0, 1e-5);
        }
    }
}

#[test]
fn between_edges_a_path_is_as_cheap_as_with_many_crossings() {
    let mut gaps = Gaps::default();
    for seed in seeds(20) {
        let (mut random, mut ground) = (Rng::with_seed(seed), platforms());
        let mut point = |x: f64| at(x + between(&mut random, 0.0..7.0), between(&mut random, 0.0..10.0));
        let posts = [1.5, 1.5, 13.5, 13.5].map(|x| Volume::cylinder(point(x) - Point::Y, 0.7, 2.0));
        ground.edit_all((0_u64..).zip(posts).map(|(name, post)| Edit::obstacle(name, post))).unwrap();
        let link = Link::between_edges([at(10.0, 0.0), at(10.0, 10.0)], [at(12.0, 1.0), at(12.0, 8.0)]);
        let [anywhere, many] = [link, link.with_crossings(500)].map(|link| {
            let mut mesh = ground.clone();
            mesh.edit(Edit::link("gap", link)).map(|()| mesh).unwrap()
        });
        for (from, to) in (0..10).map(|_| (point(3.0), point(12.0))) {
            let path = anywhere.path(from, to).unwrap();
            assert_near(
                cost_on_ground(&ground, &path, &[1.0]) + path.links()[0].from.distance(path.links()[0].to),
                path.cost(),
                1e-4,
            );
            gaps.add(path.cost(), many.path(from, to).unwrap().cost(), seed);
        }
    }
    assert!(gaps.are_within("Between edges", [0.01, 1.0]));
}

#[test]
fn partial_paths_and_ranges_go_over_links() {
    let mut mesh = platforms();
    mesh.edit(Edit::link("down", Link::new(at(9.0, 5.0), at(13.0, 5.0)).with_one_way(true))).unwrap();
    let partial = PathOptions::default().with_partial(true);
    let back = mesh.path_with(at(20.0, 2.0), at(1.0, 2.0), &partial).unwrap();
    assert_eq!((back.status(), back.corners()), (PathStatus::Partial, &[at(20.0, 2.0), at(12.0, 2.0)][..]));
    // A path never ends in the middle of a link.
    for (range, end) in [(2.0, 18.0), (9.0, 13.0), (15.0, 5.0)] {
        let path = mesh.path_with(at(1.0, 5.0), at(20.0, 5.0), &PathOptions::default().with_range(range)).unwrap();
        assert_near(path.corners().last().unwrap().x, end, 1e-6);
        assert_near(path.cost(), end - 1.0, 1e-6);
    }
}

#[test]
fn a_goal_that_is_shut_in_takes_few_steps_to_refuse() {
    let square =
        |x: i32, z: i32| [[0, 0], [0, 1], [1, 1], [1, 0]].map(|[a, b]| at((x + a).into(), (z + b).into())).to_vec();
    let field = (0..60).flat_map(|x| (0..60).map(move |z| (x, z))).filter(|(x, z)| x % 3 != 1 || z % 3 != 1);
    // A closet behind a door, a ledge that can only be left, and an island that no link touches.
    let others = [(square(60, 0), 1), (square(61, 0), 0), (square(70, 0), 0), (square(80, 0), 0)];
    let mut mesh = import(field.map(|(x, z)| (square(x, z), 0)).chain(others), false);
    mesh.edit(Edit::link("drop", Link::new(at(70.5, 0.5), at(59.5, 0.5)).with_one_way(true))).unwrap();
    let (mut search, mut path) = (Search::new(), Path::new());
    for (x, budget) in [(61.5, 300), (70.5, 300), (80.5, 1)] {
        search.begin(&mesh, at(0.5, 50.5), at(x, 0.5), &under(&Filter::new().avoiding_area(1))).unwrap();
        assert!(search.advance(budget, &mut path) && path.status() == PathStatus::Unreachable, "{x}");
    }
}

#[test]
fn taking_out_corners_in_line_keeps_the_links() {
    let mut mesh = strips(2.0, &[(2.0, 0), (2.0, 1), (20.0, 0)]);
    mesh.edit(Edit::link("lift", Link::new(at(6.0, 1.0), at(16.0, 1.0)).with_cost(1.0))).unwrap();
    let mut path = mesh.path_with(at(1.0, 1.0), at(20.0, 1.0), &under(&Filter::new().with_cost(1, 2.0))).unwrap();
    assert_eq!((path.corners().len(), path.links()[0].corner), (6, 3));
    path.remove_collinear(0.01).unwrap();
    assert_eq!((path.corners(), path.links()[0].corner), (&[1.0, 6.0, 16.0, 20.0].map(|x| at(x, 1.0))[..], 1));
}
