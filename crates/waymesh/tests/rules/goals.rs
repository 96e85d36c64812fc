//! Goals that are shapes or have a range, held to the cheapest of the paths to points all over them.

use fastrand::Rng;
use waymesh::{
    Edit, ErrorKind, FieldOptions, Filter, Goal, Link, Path, PathOptions, PathStatus, Point, Search, Volume,
};

use super::game::{paint, priced, village};
use super::maps::{at, cost_of, inner_point, strips, under};
use crate::support::{assert_near, bakers, between, floor, level, seeds, yard};

/// A goal, and points of it that are a tenth of a unit apart along its outline.
fn random_goal(random: &mut Rng, middle: Point) -> (Goal, Vec<Point>) {
    let round = |turn: f64, radius: f64| middle + at(libm::cos(turn), libm::sin(turn)) * radius;
    let along = |corners: &[Point]| -> Vec<_> {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let points = |(&from, &to): (&Point, &Point)| {
            let count = (10.0 * from.distance(to)).ceil();
            (0..count as u32).map(move |step| from + (to - from) * (f64::from(step) / count))
        };
        sides.flat_map(points).collect()
    };
    match random.u8(..3) {
        0 => {
            let ends = [(); 2].map(|()| round(between(random, 0.0..6.3), 5.0));
            (Goal::segment(ends[0], ends[1]), along(&ends))
        }
        1 => {
            let star: Vec<_> = (0..6).map(|corner| round(f64::from(corner), between(random, 1.0..5.0))).collect();
            (Goal::polygon(star.clone()), along(&star))
        }
        // A circle is drawn inside the true one, by up to 0.12%.
        _ => (Goal::from(middle).within(4.0), (0..250).map(|step| round(f64::from(step) / 39.7, 3.995)).collect()),
    }
}

#[test]
fn a_shape_is_reached_where_that_is_the_cheapest() {
    let (mut search, mut in_pieces, mut compared) = (Search::new(), Path::new(), 0);
    // In the last, a portal cuts a thin cap off a circle.
    for seed in seeds(12).chain([236, 585]) {
        let mut random = Rng::with_seed(seed);
        let mut mesh = village(&mut random);
        paint(&mut mesh, &mut random);
        let [middle, from, to] = [(); 3].map(|()| inner_point(&mesh, &mut random));
        mesh.edit(Edit::link("hatch", Link::new(from, to).with_cost(3.0).with_one_way(true))).unwrap();
        let (filter, fraction) = if seed % 4 == 3 { (priced(), 0.02) } else { (Filter::new(), 0.0) };
        let ((goal, outline), options) = (random_goal(&mut random, middle), under(&filter).with_max_distance(1e-6));
        let field = mesh
            .field_with([goal.clone()], &FieldOptions::default().with_filter(filter).with_max_distance(1e-6))
            .unwrap();
        for start in
            [(); 4].map(|()| inner_point(&mesh, &mut random)).into_iter().filter(|own| own.distance(middle) > 5.0)
        {
            let path = mesh.path_with(start, goal.clone(), &options).unwrap();
            let cost_to = |&point: &Point| cost_of(&mesh.path_with(start, point, &options).unwrap());
            let most = outline.iter().map(cost_to).fold(f64::INFINITY, f64::min);
            // It may end in a gap that is too narrow for any of the outline's points.
            let least = path.corners().last().map_or(most, |end| cost_to(end).min(most));
            let Some(flow) = field.at(start).unwrap().filter(|_| to.distance(middle) > 5.0) else { continue };
            for cost in [cost_of(&path), flow.cost] {
                assert!(
                    cost <= (1.0 + fraction) * most + 0.001 && cost >= (1.0 - fraction) * least - 0.3,
                    "seed {seed}: {cost} is not from {least} to {most}"
                );
            }
            let end = path.corners()[path.corners().len() - 1];
            assert!(outline.iter().any(|point| point.distance(end) < 0.1), "seed {seed}: {end}");
            search.begin(&mesh, start, goal.clone(), &options).unwrap();
            while !search.advance(9, &mut in_pieces) {}
            assert_eq!(in_pieces, path, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn four_units_each_walk_to_their_own_side_of_a_building() {
    let building = Volume::cuboid([6.0, 0.0, 6.0], [14.0, 3.0, 14.0]);
    for mesh in bakers().map(|baker| baker.bake(&yard()).unwrap()) {
        let field = mesh.field([building.clone()]).unwrap();
        for start in [at(1.0, 9.0), at(19.0, 12.0), at(7.0, 1.0), at(10.0, 19.0)] {
            let [against, in_range] =
                [0.0, 2.0].map(|range| mesh.path(start, Goal::from(building.clone()).within(range)).unwrap());
            assert!(against.is_complete() && against.corners().len() == 2 && against.moved().unwrap()[1] == 0.0);
            assert_near(against.cost(), 4.45, 0.1);
            assert_near(in_range.cost(), 3.0, 0.01);
            assert_near(field.at(start).unwrap().unwrap().cost, against.cost(), 0.002);
        }
    }
}

#[test]
fn a_range_is_reached_from_the_near_side_of_a_wall() {
    let mut mesh = strips(40.0, &[(20.0, 0)]);
    mesh.edit(Edit::obstacle("wall", Volume::cuboid([9.0, -1.0, -1.0], [10.0, 1.0, 38.0]))).unwrap();
    let path = mesh.path_with(at(1.0, 5.0), at(12.0, 5.0), &PathOptions::default().with_range(4.0)).unwrap();
    assert_near(path.cost(), 7.0, 1e-6);
    assert_eq!((path.status(), path.moved()), (PathStatus::Complete, Some([0.0; 2])));
}

#[test]
fn a_shape_keeps_to_its_storey_and_one_with_no_ground_snaps() {
    let mut mesh = waymesh::Importer::new().level(&level([0.0, 3.0].map(|y| floor(0.0..20.0, 0.0..4.0, y)))).unwrap();
    let upstairs = Goal::segment([5.0, 3.0, 0.0], [5.0, 3.0, 4.0]);
    assert_eq!(mesh.path(at(1.0, 2.0), upstairs.clone()).unwrap().status(), PathStatus::Unreachable);
    mesh.edit(Edit::link("ladder", Link::new(at(15.0, 2.0), [15.0, 3.0, 2.0]))).unwrap();
    assert_near(mesh.path(at(1.0, 2.0), upstairs).unwrap().cost(), 27.0, 1e-4);
    let landing = Volume::cuboid([14.0, 3.0, 1.0], [16.0, 4.0, 3.0]);
    assert_near(mesh.path(at(1.0, 2.0), landing).unwrap().cost(), 17.0, 1e-4);
    assert_eq!(mesh.path(at(1.0, 2.0), Volume::cylinder(at(2.0, 2.0), 1.5, 1.0)).unwrap().cost(), 0.0);
    let beyond = mesh.path(at(1.0, 2.0), Goal::segment(at(30.0, 0.0), at(30.0, 4.0))).unwrap();
    assert_eq!((beyond.cost(), beyond.moved()), (19.0, Some([0.0, 10.0])));
}

#[test]
fn the_nearest_of_points_and_shapes_is_chosen() {
    let (mesh, mut path) = (strips(10.0, &[(40.0, 0)]), Path::new());
    let goals =
        [at(0.0, 5.0).into(), Goal::segment(at(30.0, 0.0), at(30.0, 10.0)), Goal::from(at(12.0, 0.0)).within(2.0)];
    for (x, goal, cost) in [(2.0, 0, 2.0), (26.0, 1, 4.0), (12.0, 2, 3.0)] {
        let found = Search::new().find_nearest(&mesh, at(x, 5.0), &goals, &PathOptions::default(), &mut path);
        assert_eq!(found.unwrap(), Some(goal));
        assert_near(path.cost(), cost, 0.005);
    }
}

#[test]
fn a_goal_that_cannot_be_used_is_named() {
    let (mesh, start) = (strips(2.0, &[(4.0, 0)]), at(1.0, 1.0));
    let crossed = Goal::polygon([at(0.0, 0.0), at(2.0, 2.0), at(2.0, 0.0), at(0.0, 3.0)]);
    for goal in [crossed, Goal::polygon([start; 0]), Goal::segment(start, at(f64::NAN, 0.0))] {
        let error = mesh.path(start, goal).unwrap_err();
        assert!(error.kind() == ErrorKind::Geometry && error.to_string().contains("goal"), "{error}");
    }
    assert_eq!(mesh.path(start, Goal::from(start).within(-1.0)).unwrap_err().kind(), ErrorKind::Setting("range"));
    assert_near(mesh.path(start, Goal::segment(at(3.0, 1.0), at(3.0, 1.0))).unwrap().cost(), 2.0, 1e-4);
}
