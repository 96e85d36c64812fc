//! Cells, regions, chokes, cover, waypoints and jumps.

use fastrand::Rng;
use waymesh::analysis::{Analysis, CoverKind, JumpKind, JumpOptions};
use waymesh::{Edit, ErrorKind, Level, Point, SampleRegion};

use crate::support::*;

/// Two rooms of 10 by 10, with a door of 2 between them and a low wall in the second.
fn rooms() -> Level {
    let walls = [block(10.0..10.4, 0.0..3.0, 0.0..4.0), block(10.0..10.4, 0.0..3.0, 6.0..10.0)];
    level(walls.into_iter().chain([floor(0.0..20.4, 0.0..10.0, 0.0), block(15.0..15.3, 0.0..1.1, 3.5..6.5)]))
}

#[test]
fn cells_cover_every_storey_with_their_room() {
    let level = level([floor(0.0..10.0, 0.0..10.0, 0.0), floor(0.0..5.0, 0.0..10.0, 3.0)]);
    let analysis = Analysis::new(&level, &exact_baker()).unwrap();
    let cells = analysis.standing(0.5).unwrap().cells;
    assert_eq!(cells.len(), 18 * 18 + 8 * 18);
    for cell in cells {
        let Point { x, y, z } = cell.position;
        assert_near(cell.clearance, x.min(z).min(10.0 - z).min(if y > 1.0 { 5.0 } else { 10.0 } - x), 0.005);
        assert_eq!(cell.headroom, if y < 1.0 && x < 5.0 { 3.0 } else { f64::INFINITY });
    }
    [0.0, 1e-9, f64::NAN]
        .iter()
        .for_each(|&bad| assert_eq!(analysis.standing(bad).unwrap_err().kind(), ErrorKind::Setting("spacing")));
}

#[test]
fn a_door_is_a_choke_and_a_border() {
    let level = rooms();
    for (baker, tolerance) in [(default_baker(), 0.1), (baker(), 0.5), (exact_baker(), 0.02)] {
        let analysis = Analysis::new(&level, &baker).unwrap();
        let [door] = analysis.chokes(3.0).unwrap()[..] else { panic!("{:?}", analysis.chokes(3.0)) };
        assert_near(door.width, 2.0, tolerance);
        assert_near(((door.ends[0] + door.ends[1]) * 0.5).distance(Point::new(10.2, 0.0, 5.0)), 0.0, 0.6);
        let borders = analysis.region_borders().unwrap();
        let is_in = |from: f64, to: f64| {
            borders
                .iter()
                .any(|border| border.points.iter().all(|at| (from..to).contains(&at.x)) && border.points.len() > 4)
        };
        assert!(is_in(0.0, 11.0) && is_in(9.4, 20.4));
    }
}

#[test]
fn cover_is_low_or_high_and_a_drop_gives_none() {
    let level = rooms();
    for baker in bakers() {
        let cover = Analysis::new(&level, &baker).unwrap().cover();
        let is_at = |kind: CoverKind, x: f64| {
            cover.iter().any(|one| one.kind == kind && one.facing.x > 0.99 && (one.ends[0].x - x).abs() < 0.3)
        };
        assert!(is_at(CoverKind::High, 9.5) && is_at(CoverKind::Low, 14.5), "{cover:?}");
        assert!(
            cover.iter().all(|one| (one.ends[0].x - if one.kind == CoverKind::Low { 15.15 } else { 10.2 }).abs() < 1.0)
        );
    }
}

#[test]
fn every_edge_between_waypoints_can_be_walked_and_they_join_what_the_mesh_joins() {
    for seed in seeds(10) {
        let level = pile(&mut Rng::with_seed(seed), 16.0, 25);
        let analysis = Analysis::new(&level, &bakers()[seed as usize % 3]).unwrap();
        let (mesh, graph) = (analysis.mesh(), analysis.waypoints().unwrap());
        for [from, to] in graph.edges().iter().map(|edge| edge.map(|end| graph.points()[end as usize])) {
            assert_near(length(mesh, from, to), from.distance(Point { y: from.y, ..to }), 0.01);
        }
        let points: Vec<_> =
            mesh.sampler(SampleRegion::default(), seed).unwrap().take(40).map(|at| at.point()).collect();
        for pair in points.chunks(2) {
            let route = graph.route(pair[0], pair[1]).unwrap();
            assert_eq!(route.is_some(), mesh.path(pair[0], pair[1]).unwrap().is_complete());
            let is_edge =
                |leg: &[u32]| graph.edges().iter().any(|edge| edge.contains(&leg[0]) && edge.contains(&leg[1]));
            assert!(route.unwrap_or_default().windows(2).all(is_edge));
        }
    }
}

#[test]
fn jumps_keep_to_the_reach_and_to_the_room_that_there_is() {
    let fence = |top: f64| Some(block(6.6..6.8, -3.0..top, -9.0..15.0));
    for (gap, height, between, expected) in [
        (1.5, 0.0, None, Some(JumpKind::Jump)),
        (3.0, 0.0, None, None),
        (0.0, -1.0, None, Some(JumpKind::Jump)),
        (0.0, -3.0, None, Some(JumpKind::Drop)),
        (0.0, -5.0, None, None),
        (1.5, 0.0, fence(1.0), Some(JumpKind::Jump)),
        (1.5, 0.0, fence(2.5), None),
        (1.5, 0.0, Some(block(6.6..6.8, 1.7..9.0, -9.0..15.0)), None),
    ] {
        let level = level(
            [block(0.0..6.0, -9.0..0.0, 0.0..6.0), floor(6.0 + gap..16.0, 0.0..6.0, height)].into_iter().chain(between),
        );
        for baker in bakers() {
            let analysis = Analysis::new(&level, &baker).unwrap();
            let jumps = analysis.jumps(&JumpOptions::default()).unwrap();
            assert!(jumps.len() <= 6 && jumps.first().map(|jump| jump.kind) == expected, "{gap}, {height}: {jumps:?}");
            let mut mesh = analysis.mesh().clone();
            mesh.edit_all(jumps.iter().zip(0_u64..).map(|(jump, name)| Edit::link(name, jump.link()))).unwrap();
            assert_eq!(joins(&mesh, [2.0, 0.0, 3.0], [14.0, height, 3.0]), expected.is_some());
            assert_eq!(joins(&mesh, [14.0, height, 3.0], [2.0, 0.0, 3.0]), expected == Some(JumpKind::Jump));
        }
    }
}

#[test]
fn with_a_point_to_keep_near_only_the_jumps_that_can_be_reached_are_found() {
    let level = level([0.0, 7.5, 15.0, 30.0, 37.5].map(|x| floor(x..x + 6.0, 0.0..6.0, 0.0)));
    let analysis = Analysis::new(&level, &default_baker().with_keep_near([3.0, 0.0, 3.0])).unwrap();
    let (jumps, mut mesh) = (analysis.jumps(&JumpOptions::default()).unwrap(), analysis.mesh().clone());
    assert!(mesh.island_count() == 1 && jumps.iter().all(|jump| jump.from.x < 21.0));
    mesh.edit_all(jumps.iter().zip(0_u64..).map(|(jump, name)| Edit::link(name, jump.link()))).unwrap();
    assert!(mesh.island_count() == 3 && joins(&mesh, [3.0, 0.0, 3.0], [18.0, 0.0, 3.0]));
}
