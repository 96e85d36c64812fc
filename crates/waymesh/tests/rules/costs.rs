//! Unequal costs, against closed forms and a dense graph.

use fastrand::Rng;
use waymesh::{Area, Edit, ErrorKind, Filter, Path, PathOptions, Point, Search, Volume};

use super::dense::DenseGraph;
use super::maps::{ALGORITHMS, at, cost_of, cost_on_ground, import, inner_point, patchwork, strips, under};
use crate::support::{assert_near, baker, between, distance_to_mesh, pile, seeds};

pub(crate) fn random_costs(random: &mut Rng) -> ([f64; 4], Filter) {
    let road = if random.bool() { between(random, 0.1..0.9) } else { 1.0 };
    let costs = [1.0, road, between(random, 3.0..20.0), between(random, 1.1..3.0)];
    (costs, (0..).zip(costs).fold(Filter::new(), |filter, (area, cost)| filter.with_cost(area, cost)))
}

/// By what fraction costs are over those of a dense graph, each with its seed. One that is under counts as 0.
#[derive(Default)]
pub(crate) struct Gaps(Vec<(f64, u64)>);

impl Gaps {
    #[track_caller]
    pub(crate) fn add(&mut self, found: f64, least: f64, seed: u64) {
        assert_eq!(found.is_finite(), least.is_finite(), "seed {seed}");
        self.0.extend(found.is_finite().then(|| ((found / least - 1.0).max(0.0), seed)));
    }

    /// Prints the mean and the worst, and tells whether they are within these percentages.
    pub(crate) fn are_within(&self, name: &str, [most_mean, most]: [f64; 2]) -> bool {
        let mean = 100.0 * self.0.iter().map(|gap| gap.0).sum::<f64>() / self.0.len() as f64;
        let (worst, seed) =
            self.0.iter().map(|&(gap, seed)| (100.0 * gap, seed)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("{name}: {} paths, {mean:.4}% over on average and {worst:.2}% at worst (seed {seed})", self.0.len());
        mean <= most_mean && worst <= most
    }
}

#[test]
fn costs_are_near_those_of_a_dense_graph() {
    let (mut path_gaps, mut reach_gaps) = (ALGORITHMS.map(|_| Gaps::default()), Gaps::default());
    for seed in seeds(20).chain([1665]) {
        let mut random = Rng::with_seed(seed);
        let mesh = import(patchwork(&mut random), seed % 2 == 0);
        let (costs, filter) = random_costs(&mut random);
        let mut graph = DenseGraph::new(&mesh, &costs);
        let points: Vec<_> = (0..21).map(|_| inner_point(&mesh, &mut random)).collect();
        let nodes: Vec<_> = points.iter().map(|&point| graph.add_point(point)).collect();
        let (least, reach) = (graph.costs_from(nodes[0]), mesh.reach_with(points[0], f64::INFINITY, &filter).unwrap());
        for (&goal, least) in points.iter().zip(nodes.iter().map(|&node| least[node])).skip(1) {
            for (algorithm, gaps) in ALGORITHMS.into_iter().zip(&mut path_gaps) {
                let path = mesh.path_with(points[0], goal, &under(&filter).with_algorithm(algorithm)).unwrap();
                let on_ground = cost_on_ground(&mesh, &path, &costs);
                assert!(on_ground <= path.cost() + 1e-3, "seed {seed}: {algorithm:?} owes {on_ground}: {path:?}");
                gaps.add(cost_of(&path), least, seed);
            }
            reach_gaps.add(reach.distance_to(goal).unwrap().unwrap_or(f64::INFINITY), least, seed);
        }
    }
    // On maps so small, the exact search stands in for A*.
    let limits = [[0.5, 2.0], [0.5, 2.0], [30.0, f64::INFINITY], [f64::INFINITY; 2]];
    let verdicts = [0, 1, 2, 3].map(|way| path_gaps[way].are_within(&format!("{:?}", ALGORITHMS[way]), limits[way]));
    assert!(reach_gaps.are_within("Reach", [0.5, 20.0]) && verdicts == [true; 4]);
}

#[test]
fn the_funnel_finds_nearly_the_cheapest_path_within_its_corridor() {
    let mut gaps = Gaps::default();
    for seed in seeds(20) {
        let mut random = Rng::with_seed(seed);
        let mesh = import(patchwork(&mut random), seed % 2 == 0);
        let (costs, filter) = random_costs(&mut random);
        for _ in 0..10 {
            let [start, goal] = [(); 2].map(|()| inner_point(&mesh, &mut random));
            let corridor = mesh.corridor(start, goal, &PathOptions::default()).unwrap();
            let Ok(path) = mesh.funnel(corridor.polygons().map(|own| own.id()), start, goal, &under(&filter)) else {
                assert_eq!(corridor.polygons().len(), 0, "seed {seed}");
                continue;
            };
            // The cheapest way to points all along each portal in turn.
            let mut reached = vec![(start, 0.0)];
            let portals = corridor.portals().map(|portal| [portal.start, portal.end]).chain([[goal; 2]]);
            for (polygon, [right, left]) in corridor.polygons().zip(portals) {
                let rate = costs[usize::from(polygon.area_id())];
                let least = |to: Point| {
                    reached.iter().map(|(from, cost)| cost + rate * from.distance(to)).fold(f64::INFINITY, f64::min)
                };
                reached = (0..=100)
                    .map(|step| right + (left - right) * (f64::from(step) / 100.0))
                    .map(|to| (to, least(to)))
                    .collect();
            }
            gaps.add(path.cost(), reached[0].1, seed);
        }
    }
    assert!(gaps.are_within("Funnel", [0.1, 2.0]));
}

#[test]
fn on_storeys_and_steps_a_path_keeps_to_the_surface() {
    for seed in seeds(4) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = baker().with_tile_size(4.0).bake(&pile(&mut random, 16.0, 14)).unwrap();
        let road = Volume::cuboid([-4.0, -9.0, 7.0], [20.0, 9.0, 9.0]).turned(between(&mut random, 0.0..180.0));
        mesh.edit(Edit::area("road", Area::new(road).with_id(2))).unwrap();
        let options = under(&Filter::new().with_cost(1, 2.0).with_cost(2, 0.5));
        for _ in 0..60 {
            let [start, goal] = [(); 2].map(|()| inner_point(&mesh, &mut random));
            let (path, shortest) = (mesh.path_with(start, goal, &options).unwrap(), mesh.path(start, goal).unwrap());
            assert_eq!(path.status(), shortest.status(), "seed {seed}");
            assert!((0.499 * shortest.cost()..=2.001 * shortest.cost()).contains(&path.cost()), "seed {seed}");
            assert!(path.corners().iter().all(|corner| path.points().contains(corner)), "seed {seed}");
            assert!(path.points().iter().all(|&point| distance_to_mesh(&mesh, point) < 0.01), "seed {seed}");
            // The middle of a riser is half a step from the ground.
            let mut middles = path.points().windows(2).map(|leg| (leg[0] + leg[1]) * 0.5);
            assert!(middles.all(|middle| distance_to_mesh(&mesh, middle) < 0.4), "seed {seed}");
        }
    }
}

#[test]
fn a_path_runs_along_the_cheaper_side_of_a_border() {
    let mesh = strips(40.0, &[(10.0, 0), (10.0, 1)]);
    for [own, other] in [[2.6_f64, 1.0], [1.0, 0.2], [1.0, 0.0]] {
        let filter = Filter::new().with_cost(0, own).with_cost(1, other);
        let path = mesh.path_with(at(6.0, 5.0), at(6.0, 35.0), &under(&filter)).unwrap();
        assert_near(path.cost(), 30.0 * other + 8.0 * (own * own - other * other).sqrt(), 1e-5);
        assert_eq!(path.corners().len(), 4);
    }
}

#[test]
fn a_path_refracts_by_snells_law() {
    // Sines of 4/5 and 3/5, in the inverse ratio of the costs.
    let (mesh, filter) = (strips(40.0, &[(9.0, 0), (8.0, 1)]), Filter::new().with_cost(0, 3.0).with_cost(1, 4.0));
    for algorithm in ALGORITHMS {
        let path = mesh.path_with(at(0.0, 1.0), at(17.0, 19.0), &under(&filter).with_algorithm(algorithm)).unwrap();
        assert_near(path.cost(), 3.0 * 15.0 + 4.0 * 10.0, 1e-6);
        assert!(path.corners()[1].distance(at(9.0, 13.0)) < 1e-3);
    }
    let corridor = mesh.corridor(at(0.0, 1.0), at(17.0, 19.0), &under(&filter)).unwrap();
    let path =
        mesh.funnel(corridor.polygons().map(|polygon| polygon.id()), at(0.0, 1.0), at(17.0, 19.0), &under(&filter));
    assert_near(path.unwrap().cost(), 85.0, 1e-6);
}

#[test]
fn a_range_cuts_the_cost_too() {
    let options = under(&Filter::new().with_cost(1, 3.0)).with_range(4.0);
    let path = strips(2.0, &[(10.0, 0), (10.0, 1), (2.0, 0)]).path_with(at(0.0, 1.0), at(21.0, 1.0), &options).unwrap();
    assert_near(path.cost(), 10.0 + 3.0 * 7.0, 1e-5);
    assert_eq!(path.corners().len(), 3);
}

#[test]
fn the_nearest_goal_is_the_cheapest() {
    let (mesh, mut path) = (strips(2.0, &[(10.0, 1), (10.0, 0)]), Path::new());
    let options = under(&Filter::new().with_cost(1, 0.1));
    let nearest = Search::new().find_nearest(&mesh, at(10.0, 1.0), &[at(12.0, 1.0), at(1.0, 1.0)], &options, &mut path);
    assert_eq!(nearest.unwrap(), Some(1));
    assert_near(path.cost(), 0.9, 1e-6);
}

#[test]
fn a_cost_that_is_negative_or_no_number_is_named() {
    let (mesh, point) = (strips(2.0, &[(2.0, 0)]), at(1.0, 1.0));
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY, 1e300] {
        let filter = Filter::new().with_cost(7, bad);
        let error = mesh.path_with(point, point, &under(&filter)).unwrap_err();
        assert!(error.kind() == ErrorKind::Setting("cost") && error.to_string().contains("area 7"), "{error}");
        assert!(mesh.reach_with(point, 1.0, &filter).is_err() && mesh.slide_with(point, point, &filter).is_err());
        assert!(mesh.path_with(point, point, &under(&filter.with_cost(7, 2.0))).is_ok());
        let error = mesh.path_with(point, point, &under(&Filter::new().with_link_factor(3, bad))).unwrap_err();
        assert!(error.to_string().contains("kind 3"), "{error}");
    }
}
