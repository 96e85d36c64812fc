//! Flow fields, held to the paths that the other searches find.

use fastrand::Rng;
use waymesh::{Bounds, Edit, ErrorKind, Field, FieldOptions, Filter, Flow, Link, NavMesh, Point, SampleRegion, Volume};

use super::costs::{Gaps, random_costs};
use super::dense::DenseGraph;
use super::game::{COSTS, Game, LOCKED, even_filters, ground, paint, priced, village};
use super::maps::{at, cost_of, import, inner_point, patchwork, strips, under};
use crate::support::{assert_near, baker, samples, seeds, yard};

fn with(filter: &Filter) -> FieldOptions {
    FieldOptions::default().with_filter(filter.clone())
}

fn cost_at(field: &Field, point: Point) -> f64 {
    field.at(point).unwrap().map_or(f64::INFINITY, |flow| flow.cost)
}

/// Goes from corner to corner as far as the goal. Each leg must be a walk that costs no more than the field says.
fn follow(mesh: &NavMesh, field: &Field, filter: &Filter, mut flow: Flow, seed: u64) {
    let slack = 1e-6 + 60.0 * mesh.resolution();
    for _ in 0..500 {
        let Some(next) = field.at(mesh.nearest_with(flow.next, 0.01, filter).unwrap().unwrap()).unwrap() else { break };
        if flow.link.is_none_or(|link| link.to != flow.next) {
            let walk = cost_of(&mesh.path_with(flow.point, flow.next, &under(filter)).unwrap());
            assert!(walk + next.cost <= 1.02 * flow.cost + slack, "seed {seed}: {walk} from {flow:?} to {next:?}");
        }
        if next.link.is_none() && next.next.distance(next.point) < slack {
            return assert!(next.cost < slack, "seed {seed}: {next:?}");
        }
        flow = next;
    }
    panic!("seed {seed}: the way from {flow:?} has no end");
}

#[test]
fn with_equal_costs_a_field_has_the_cost_of_the_cheapest_path() {
    let (mut reached, mut links) = (0, 0);
    for seed in seeds(36) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = ground(&mut random, seed);
        let mut game = Game { random, is_on_grid: seed % 3 != 0 && seed % 2 == 0, unloaded: Vec::new() };
        (0..25).for_each(|_| game.change(&mut mesh));
        mesh.load_tiles(&game.unloaded).unwrap();
        for filter in even_filters().iter().filter(|_| mesh.polygon_count() > 0) {
            let count = game.random.usize(1..5);
            let mut place = || mesh.nearest_with(game.point(&mesh), f64::INFINITY, filter).unwrap();
            let goals: Vec<_> = (0..count).filter_map(|_| place()).collect();
            let Ok(field) = mesh.field_with(goals.iter().copied(), &with(filter)) else { continue };
            for point in (0..25).filter_map(|_| place()) {
                let costs = Vec::from_iter(
                    goals.iter().map(|&own| cost_of(&mesh.path_with(point, own, &under(filter)).unwrap())),
                );
                let (least, flow) = (costs.iter().copied().fold(f64::INFINITY, f64::min), field.at(point).unwrap());
                assert_eq!(flow.is_some(), least.is_finite(), "seed {seed}: {point:?}");
                let Some(flow) = flow else { continue };
                let errors = [flow.cost - least, costs[flow.goal] - least];
                assert!(
                    errors.iter().all(|error| error.abs() < 1e-6 + 8.0 * mesh.resolution()),
                    "seed {seed}: {errors:?}"
                );
                (reached, links) = (reached + 1, links + usize::from(flow.link.is_some()));
            }
        }
    }
    assert!(reached > 1000 && links > 50, "{reached} points reached, {links} by way of a link");
}

#[test]
fn every_point_has_a_way_whose_corners_lead_to_its_goal() {
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = village(&mut random);
        paint(&mut mesh, &mut random);
        let [goal, other, from, to] = [(); 4].map(|()| inner_point(&mesh, &mut random));
        mesh.edit(Edit::link("hatch", Link::new(from, to).with_cost(2.0).with_one_way(seed % 2 == 0))).unwrap();
        let filter = [Filter::new(), priced(), priced().with_cost(1, 0.0), priced().with_cost(2, 1e9)]
            [seed as usize % 4]
            .clone();
        let field = mesh.field_with([goal, other], &with(&filter)).unwrap();
        let vertices = mesh.polygons().flat_map(|polygon| polygon.vertices());
        for point in vertices.chain(samples(&mesh, seed, 3000)) {
            assert!(
                field.at(point).unwrap().is_some() || !mesh.same_island(point, goal).unwrap(),
                "seed {seed}: {point}"
            );
        }
        for flow in
            samples(&mesh, seed, 12).into_iter().filter_map(|point| field.at(point).unwrap()).filter(|_| seed % 4 < 2)
        {
            follow(&mesh, &field, &filter, flow, seed);
        }
    }
}

#[test]
fn with_unequal_costs_a_field_is_near_the_cheapest() {
    let mut gaps = [Gaps::default(), Gaps::default()];
    for seed in seeds(12).chain([753]) {
        let mut random = Rng::with_seed(seed);
        let (mesh, costs, filter) = if seed % 2 == 0 {
            let mut mesh = village(&mut random);
            paint(&mut mesh, &mut random);
            (mesh, COSTS.to_vec(), priced())
        } else {
            let (costs, filter) = random_costs(&mut random);
            (import(patchwork(&mut random), seed % 4 == 1), costs.to_vec(), filter)
        };
        let (mut graph, points) =
            (DenseGraph::with_spacing(&mesh, &costs, 0.25 - 0.15 * (seed % 2) as f64), samples(&mesh, seed, 60));
        let nodes: Vec<_> = points.iter().map(|&point| graph.add_point(point)).collect();
        let (least, field) = (
            [0, 1].map(|goal| graph.costs_from(nodes[goal])),
            mesh.field_with(points[..2].to_vec(), &with(&filter)).unwrap(),
        );
        for (&point, &node) in points.iter().zip(&nodes).skip(2) {
            let (cost, least) = (cost_at(&field, point), least[0][node].min(least[1][node]));
            // Across a thin strip of dear ground, the graph is too coarse to bound it from below.
            let by_path = |&goal: &Point| cost_of(&mesh.path_with(point, goal, &under(&filter)).unwrap());
            let is_possible = |least: f64| cost >= 0.97 * least - 0.25;
            assert!(is_possible(least) || points[..2].iter().map(by_path).any(is_possible), "seed {seed}: {cost}");
            gaps[seed as usize % 2].add(cost, least, seed);
        }
    }
    assert!(gaps[0].are_within("Villages", [0.25, 4.0]) & gaps[1].are_within("Patchworks", [0.25, 20.0]));
}

#[test]
fn a_field_in_pieces_or_within_a_cost_gives_the_whole_ones_answers_or_none() {
    let mut random = Rng::with_seed(1);
    let mut mesh = village(&mut random);
    paint(&mut mesh, &mut random);
    let (goals, points) = ([at(20.0, 20.0), at(50.0, 30.0)], samples(&mesh, 0, 200));
    for options in [FieldOptions::default(), with(&priced())] {
        let (whole, mut field) =
            (mesh.field_with(goals, &options).unwrap(), Field::begin(&mesh, goals, &options).unwrap());
        let mut counts = Vec::new();
        while !field.advance(1500) {
            let known = points.iter().filter(|&&point| field.at(point).unwrap().is_some());
            counts.push(
                known.inspect(|&&point| assert_near(cost_at(&field, point), cost_at(&whole, point), 1e-9)).count(),
            );
        }
        assert!(
            counts.is_sorted() && counts.len() > 3 && counts[0] < 100 && counts[counts.len() - 1] > 100,
            "{counts:?}"
        );
        let near = mesh.field_with(goals, &options.with_max_cost(15.0)).unwrap();
        for &point in &points {
            assert_eq!(field.at(point).unwrap(), whole.at(point).unwrap());
            let expected = Some(cost_at(&whole, point)).filter(|&cost| cost <= 15.0);
            assert_near(near.at(point).unwrap().map_or(-1.0, |flow| flow.cost), expected.unwrap_or(-1.0), 0.02);
        }
    }
}

#[test]
fn a_field_keeps_to_its_region() {
    let mesh = baker().with_tile_size(4.0).bake(&yard()).unwrap();
    let west = Bounds { low: [f64::NEG_INFINITY; 3].into(), high: [10.0, 1.0, 15.9].into() };
    let field = mesh.field_with([at(9.0, 2.0)], &FieldOptions::default().with_region(west)).unwrap();
    assert_near(cost_at(&field, at(2.0, 15.0)), mesh.path(at(2.0, 15.0), at(9.0, 2.0)).unwrap().cost(), 0.01);
    assert_eq!([at(18.0, 2.0), at(2.0, 18.0)].map(|point| field.at(point).unwrap()), [None; 2]);
}

#[test]
fn an_update_follows_obstacles_doors_and_links() {
    let mut mesh = strips(10.0, &[(20.0, 0)]);
    let (goal, point) = (mesh.nearest(at(1.0, 5.0)).unwrap().unwrap(), at(19.0, 5.0));
    let mut field = mesh.field_with([goal], &with(&Filter::new().avoiding_flags(LOCKED))).unwrap();
    let door = waymesh::Area::new(Volume::cuboid([9.0, -1.0, 7.0], [11.0, 1.0, 11.0]));
    let round = 2.0 + 2.0 * libm::hypot(8.0, 3.0);
    for (edit, cost) in [
        (Edit::obstacle("wall", Volume::cuboid([9.0, -1.0, -1.0], [11.0, 1.0, 8.0])), round),
        (Edit::area("door", door), round),
        (Edit::flags("door", LOCKED), -1.0),
        (Edit::link("chute", Link::new(at(18.0, 5.0), at(2.0, 5.0)).with_cost(1.0).with_one_way(true)), 3.0),
        (Edit::clear(), 18.0),
    ] {
        let before = cost_at(&field, point);
        mesh.edit(edit).unwrap();
        assert_eq!(cost_at(&field, point), before);
        field.update(&mesh).unwrap();
        assert_near(field.at(point).unwrap().map_or(-1.0, |flow| flow.cost), cost, 1e-4);
    }
    field.begin_update(&mesh.clone()).unwrap();
    assert!(field.is_complete());
}

#[test]
fn a_link_is_told_on_the_way_to_it_and_at_its_start() {
    let mut mesh = strips(2.0, &[(40.0, 0)]);
    mesh.edit(Edit::link("lift", Link::new(at(5.0, 1.0), at(35.0, 1.0)).with_cost(1.0).with_id(7))).unwrap();
    let field = mesh.field([at(0.0, 1.0)]).unwrap();
    for (x, next) in [(38.0, 35.0), (35.0, 5.0)] {
        let flow = field.at(at(x, 1.0)).unwrap().unwrap();
        let link = flow.link.unwrap();
        assert_eq!(
            (flow.next, link.id, link.is_reversed, link.from, link.to),
            (at(next, 1.0), 7, true, at(35.0, 1.0), at(5.0, 1.0))
        );
    }
}

#[test]
fn a_grid_has_the_flows_under_its_points() {
    let mesh = baker().bake(&yard()).unwrap();
    let field = mesh.field([at(2.0, 2.0)]).unwrap();
    let grid = field.grid([2.0, 1.0, 2.0], [[4.0, 0.0, 0.0], [0.0, 0.0, 8.0]], [5, 3]).unwrap();
    assert_eq!(Vec::from_iter((0..15).filter(|&cell| grid[cell].is_none())), [6, 7, 8]);
    assert_near(grid[14].unwrap().cost, cost_at(&field, at(18.0, 18.0)), 1e-6);
    assert_eq!(field.grid([0.0; 3], [Point::X; 2], [usize::MAX, 3]).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn what_cannot_be_used_is_named() {
    let (mesh, other) = (strips(2.0, &[(4.0, 0)]), baker().bake(&yard()).unwrap());
    assert!(mesh.field([Point::X; 0]).unwrap_err().to_string().contains("no goal"));
    assert!(mesh.field([at(0.0, 0.0), at(f64::NAN, 0.0)]).unwrap_err().to_string().contains("goal 1"));
    let negative = mesh.field_with([at(0.0, 0.0)], &FieldOptions::default().with_max_cost(-1.0));
    assert_eq!(negative.unwrap_err().kind(), ErrorKind::Setting("max_cost"));
    let mut field =
        mesh.field_with([at(4.5, 1.0), at(9.0, 1.0)], &FieldOptions::default().with_max_distance(1.0)).unwrap();
    assert_eq!((field.moved(), field.at(at(9.0, 1.0)).unwrap()), (&[Some(0.5), None][..], None));
    assert_eq!(field.at(other.nearest([0.0; 3]).unwrap().unwrap()).unwrap_err().kind(), ErrorKind::StaleHandle);
    assert_eq!(field.update(&other).unwrap_err().kind(), ErrorKind::Mismatch);
}

#[test]
fn random_points_within_a_walk_are_uniform_over_just_that_ground() {
    for seed in seeds(4) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = village(&mut random);
        paint(&mut mesh, &mut random);
        let (start, filter) = (inner_point(&mesh, &mut random), if seed % 2 == 0 { Filter::new() } else { priced() });
        let reach = mesh.reach_with(start, 8.0, &filter).unwrap();
        let sampler = match seed % 2 {
            0 => mesh.sampler(SampleRegion::default().within_walk(start, 8.0), seed).unwrap(),
            _ => reach.sampler(seed),
        };
        let drawn: Vec<_> = sampler.take(6000).collect();
        for &spot in &drawn[..200] {
            assert!(cost_of(&mesh.path_with(start, spot, &under(&filter)).unwrap()) < 8.02, "seed {seed}: {spot:?}");
        }
        let all = mesh.sampler(SampleRegion::default().within(start, 16.0), seed).unwrap();
        let sifted: Vec<_> = all.filter(|&spot| reach.distance_to(spot).unwrap().is_some()).take(6000).collect();
        let mean = |spots: &[waymesh::Location]| {
            let moments = |offset: Point| Point { y: offset.distance(Point::default()), ..offset };
            spots.iter().fold(Point::default(), |sum, spot| sum + moments(spot.point() - start)) * (1.0 / 6000.0)
        };
        assert_near(mean(&drawn).distance(mean(&sifted)), 0.0, 0.3);
    }
    let mesh = strips(2.0, &[(4.0, 0)]);
    let apart = SampleRegion::default().within_walk(at(0.0, 0.0), 1.0).within(at(4.0, 0.0), 1.0);
    assert!(
        [apart, SampleRegion::default().within_walk(at(1.0, 1.0), 0.0)]
            .iter()
            .all(|&own| mesh.sampler(own, 0).unwrap().is_empty())
    );
}
