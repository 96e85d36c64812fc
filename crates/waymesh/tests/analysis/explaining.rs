//! Why a spot is not walkable, and why two are not joined, with both bakes.

use fastrand::Rng;
use waymesh::analysis::{Analysis, Reason};
use waymesh::{Baker, Part, Point, SampleRegion};

use crate::support::*;

#[test]
fn each_kind_of_spot_has_its_reason() {
    let upside_down = Part::from_triangles(&[[40.0, 0.0, 0.0], [46.0, 0.0, 0.0], [40.0, 0.0, 6.0]], &[[0, 1, 2]]);
    let mut level = yard();
    let parts = [block(15.0..19.0, 1.0..1.2, 1.0..5.0), ramp(30.0..34.0, 0.0..6.0, [0.0, 8.0]), upside_down];
    let more = [
        floor(1.0..4.0, 15.0..19.0, 0.0).blocking(),
        floor(52.0..53.8, 0.0..1.8, 0.0),
        floor(60.0..66.0, 0.0..6.0, 0.0),
    ];
    parts.into_iter().chain(more).for_each(|part| level.add(part).unwrap());
    for baker in [baker(), exact_baker()] {
        let analysis = Analysis::new(&level, &baker.with_min_island_area(2.0).with_keep_near([2.0, 0.0, 2.0])).unwrap();
        assert_eq!(analysis.explain([2.0, 1.5, 2.0]).unwrap(), None);
        for (point, reason, words) in [
            ([10.0, 0.0, 10.0], Reason::InsideSolid, "10, 0, 10"),
            (
                [5.8, 0.0, 10.0],
                Reason::TooNearEdge,
                "0.20 from an edge, and the radius is 0.50: there is a wall at 6, 0,",
            ),
            ([0.3, 0.0, 10.0], Reason::TooNearEdge, "0.30 from an edge"),
            ([17.0, 0.0, 3.0], Reason::LowCeiling, "is 1.00; the height is 2.00"),
            ([32.0, 4.0, 3.0], Reason::TooSteep, "63.4 degrees"),
            ([41.0, 0.0, 1.0], Reason::FacesDown, "counter-clockwise"),
            ([2.0, 0.0, 17.0], Reason::Blocked, "made to block"),
            ([52.9, 0.0, 0.9], Reason::SmallIsland, "least island area"),
            ([63.0, 0.0, 3.0], Reason::NotKept, "keep"),
            ([2.0, 9.0, 2.0], Reason::NoGround, "9.00 under it"),
            ([1e6, 0.0, 2.0], Reason::NoGround, "no face"),
        ] {
            let finding = analysis.explain(point).unwrap().unwrap();
            assert!(finding.reason() == reason && finding.to_string().contains(words), "{point:?}: {finding:?}");
        }
        assert!([f64::NAN, 1e300].iter().all(|&x| analysis.explain([x, 0.0, 0.0]).is_err()));
    }
}

#[test]
fn ground_under_a_room_that_faces_inward_is_not_inside_a_solid() {
    let corners = [[-9.0, 5.0, -9.0], [30.0, 5.0, -9.0], [-9.0, 5.0, 30.0], [0.0, 20.0, 0.0]];
    let room = Part::from_triangles(&corners, &[[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]);
    let level = level([floor(0.0..6.0, 0.0..6.0, 0.0), room]);
    for baker in [baker(), exact_baker()] {
        let analysis = Analysis::new(&level, &baker).unwrap();
        assert_eq!(analysis.explain([3.0, 0.0, 3.0]).unwrap(), None);
        assert_eq!(analysis.explain([0.2, 0.0, 3.0]).unwrap().unwrap().reason(), Reason::TooNearEdge);
    }
}

#[test]
fn each_kind_of_barrier_is_found_and_measured() {
    let (near, far) = (|| floor(0.0..6.0, 0.0..8.0, 0.0), |from: f64, y: f64| floor(from..16.0, 0.0..8.0, y));
    let doors =
        [block(6.0..6.3, 0.0..3.0, 0.0..1.0), block(6.0..6.3, 0.0..3.0, 1.4..4.0), block(6.0..6.3, 0.0..3.0, 4.8..8.0)];
    let cases = [
        (
            vec![far(6.0, 0.0), block(6.0..16.0, 0.0..0.42, 0.0..8.0)],
            0.42,
            Reason::HighStep,
            "0.42 high; the climb is 0.40",
        ),
        (vec![far(6.0, -1.0)], -1.0, Reason::HighStep, "1.00 high"),
        (vec![far(6.7, 0.0)], 0.0, Reason::Gap, "0.70 wide"),
        (vec![ramp(6.0..8.0, 0.0..8.0, [0.0, 3.0]), far(8.0, 3.0)], 3.0, Reason::TooSteep, "56.3 degrees"),
        (vec![far(6.0, 0.0), block(6.0..7.0, 1.7..3.0, 0.0..8.0)], 0.0, Reason::LowCeiling, "is 1.70"),
        (vec![far(6.0, 0.0), block(6.0..6.3, 0.0..9.0, 0.0..8.0)], 0.0, Reason::Wall, "wall at 6, 0,"),
        (doors.into_iter().chain([far(6.0, 0.0)]).collect(), 0.0, Reason::TooNarrow, "0.80 wide; the agent needs 1.00"),
        (vec![far(6.0, 90.0)], 90.0, Reason::Apart, "no ground leads"),
    ];
    for (parts, y, reason, words) in cases {
        let level = level(parts.into_iter().chain([near()]));
        for baker in [baker(), exact_baker()] {
            let analysis = Analysis::new(&level, &baker).unwrap();
            let finding = analysis.explain_between([2.0, 0.0, 4.0], [14.0, y, 4.0]).unwrap().unwrap();
            assert!(finding.reason() == reason && finding.to_string().contains(words), "{reason:?}: {finding:?}");
            assert!((finding.point().x - 6.0).abs() < 0.35, "{finding:?}");
            assert_eq!(analysis.explain_between([2.0, 0.0, 4.0], [4.0, 0.0, 1.0]).unwrap(), None);
        }
    }
}

#[test]
fn a_door_that_only_the_cells_shut_says_so() {
    let level = level([
        floor(0.0..12.0, 0.0..8.0, 0.0),
        block(6.0..6.3, 0.0..3.0, 0.0..4.0),
        block(6.0..6.3, 0.0..3.0, 5.05..8.0),
    ]);
    let analysis = Analysis::new(&level, &Baker::new(agent())).unwrap();
    let finding = analysis.explain_between([2.0, 0.0, 2.0], [10.0, 0.0, 2.0]).unwrap().unwrap();
    assert!(finding.reason() == Reason::Resolution && finding.to_string().contains("1.05 wide"), "{finding:?}");
}

#[test]
fn in_any_pile_the_answers_agree_with_the_mesh() {
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let level = pile(&mut random, 16.0, 25);
        let analysis = Analysis::new(&level, &if seed % 2 == 0 { baker() } else { exact_baker() }).unwrap();
        let mesh = analysis.mesh();
        let points: Vec<Point> =
            mesh.sampler(SampleRegion::default(), seed).unwrap().take(20).map(|at| at.point()).collect();
        for pair in points.chunks(2) {
            let finding = analysis.explain_between(pair[0], pair[1]).unwrap();
            assert_eq!(
                finding.is_none(),
                mesh.path(pair[0], pair[1]).unwrap().is_complete(),
                "seed {seed}: {finding:?}"
            );
        }
        for point in (0..100).map(|_| Point::new(between(&mut random, 0.0..16.0), 0.0, between(&mut random, 0.0..16.0)))
        {
            let is_walkable = analysis.explain(point).unwrap().is_none();
            assert!(
                is_walkable == (distance_to_mesh(mesh, point) < 1e-3) || distance_to_mesh(mesh, point) < 1.2,
                "{point}"
            );
        }
    }
}
