//! Why a spot is not walkable, and why two are not joined, with every method.

use fastrand::Rng;
use waymesh::analysis::{Analysis, Reason};
use waymesh::{Edit, Link, Part, Point, SampleRegion, Volume};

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
        floor(70.0..76.0, 0.0..6.0, 0.0),
        bottomless(71.0..75.0, 3.0, 1.0..5.0),
    ];
    parts.into_iter().chain(more).for_each(|part| level.add(part).unwrap());
    for baker in bakers() {
        let analysis = Analysis::new(&level, &baker.with_min_island_area(2.0).with_keep_near([2.0, 0.0, 2.0])).unwrap();
        assert_eq!(analysis.explain([2.0, 1.5, 2.0]).unwrap(), None);
        for (point, reason, words) in [
            ([10.0, 0.0, 10.0], Reason::InsideSolid, "10, 0, 10"),
            (
                [5.8, 0.0, 10.0],
                Reason::TooNearEdge,
                "0.20 from an edge, and the radius is 0.50: there is a wall at 6, 0,",
            ),
            ([6.0, 1.5, 10.0], Reason::Wall, "upright face"),
            ([73.0, 0.0, 3.0], Reason::InsideSolid, "no bottom"),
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
    for baker in bakers() {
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
        (
            vec![far(6.0, 0.0), block(6.0..16.0, 0.0..0.35, 0.0..8.0), block(6.05..16.0, 0.0..0.7, 0.0..8.0)],
            0.7,
            Reason::HighStep,
            "0.70",
        ),
        (vec![far(6.7, 0.0)], 0.0, Reason::Gap, "0.70 wide"),
        (vec![ramp(6.0..8.0, 0.0..8.0, [0.0, 3.0]), far(8.0, 3.0)], 3.0, Reason::TooSteep, "56.3 degrees"),
        (vec![far(6.0, 0.0), block(6.0..7.0, 1.7..3.0, 0.0..8.0)], 0.0, Reason::LowCeiling, "is 1.70"),
        (vec![far(6.0, 0.0), block(6.0..6.3, 0.0..9.0, 0.0..8.0)], 0.0, Reason::Wall, "wall at 6, 0,"),
        (doors.into_iter().chain([far(6.0, 0.0)]).collect(), 0.0, Reason::TooNarrow, "0.80 wide; the agent needs 1.00"),
        (vec![far(6.0, 90.0)], 90.0, Reason::Apart, "no ground leads"),
    ];
    for (parts, y, reason, words) in cases {
        let level = level(parts.into_iter().chain([near()]));
        for baker in bakers() {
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
    let analysis = Analysis::new(&level, &baker()).unwrap();
    let finding = analysis.explain_between([2.0, 0.0, 2.0], [10.0, 0.0, 2.0]).unwrap().unwrap();
    assert!(finding.reason() == Reason::Resolution && finding.to_string().contains("1.05 wide"), "{finding:?}");
}

#[test]
fn the_gap_that_is_offered_for_a_crack_bridges_it() {
    let (level, [from, to]) =
        (level([floor(0.0..6.0, 0.0..8.0, 0.0), floor(6.4..12.0, 0.0..8.0, 0.0)]), [[2.0, 0.0, 4.0], [10.0, 0.0, 4.0]]);
    for baker in bakers() {
        let words = Analysis::new(&level, &baker).unwrap().explain_between(from, to).unwrap().unwrap().to_string();
        let gap = words.split("`gap` of ").nth(1).and_then(|rest| rest.split(' ').next()).expect(&words);
        assert!(joins(&baker.with_gap(gap.parse().unwrap()).bake(&level).unwrap(), from, to), "{words}");
    }
}

#[test]
fn the_obstacles_and_links_of_a_mesh_are_taken_into_account() {
    let level = level([floor(0.0..12.0, 0.0..4.0, 0.0), floor(14.0..20.0, 0.0..4.0, 0.0)]);
    let [start, middle, end] = [2.0, 10.0, 17.0].map(|x| [x, 0.0, 2.0]);
    let gate = || Edit::obstacle("gate", Volume::cuboid([6.0, 0.0, -1.0], [7.0, 2.0, 5.0]));
    let rope = |from, to| Edit::link("rope", Link::new(from, to).with_one_way(true));
    for (edits, expected) in [
        (vec![], Some((Reason::Gap, "2.00 wide"))),
        (vec![rope(middle, end)], None),
        (vec![rope(end, middle)], Some((Reason::Link, "only the other way"))),
        (vec![rope(middle, end), Edit::enable("rope", false)], Some((Reason::Link, "switched off"))),
        (vec![rope(middle, end), gate()], Some((Reason::Obstacle, "gate"))),
    ] {
        let analysis = Analysis::new(&level, &default_baker()).unwrap();
        let mut mesh = analysis.mesh().clone();
        mesh.edit_all(edits).unwrap();
        let analysis = analysis.with_mesh(&mesh);
        match (analysis.explain_between(start, end).unwrap(), expected) {
            (Some(finding), Some((reason, words))) => {
                assert!(finding.reason() == reason && finding.to_string().contains(words), "{finding:?}");
            }
            (finding, expected) => assert!(finding.is_none() && expected.is_none(), "{finding:?}"),
        }
        let under_gate = analysis.explain([6.5, 0.0, 2.0]).unwrap().map(|finding| finding.reason());
        assert_eq!(under_gate, expected.map(|pair| pair.0).filter(|&reason| reason == Reason::Obstacle));
    }
}

#[test]
fn in_any_pile_the_answers_agree_with_the_mesh() {
    for seed in seeds(9) {
        let mut random = Rng::with_seed(seed);
        let level = pile(&mut random, 16.0, 25);
        let analysis = Analysis::new(&level, &bakers()[seed as usize % 3]).unwrap();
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
