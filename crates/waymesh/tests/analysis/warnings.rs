//! The likely mistakes that a bake warns of.

use std::ops::ControlFlow;

use waymesh::{Baker, Level, Part, Point, Transform, WarningKind};

use crate::support::*;

fn warnings(corners: &[Point], cell: f64) -> Vec<WarningKind> {
    let level = level([Part::from_indices(corners, &(0..corners.len() as u32).collect::<Vec<_>>())]);
    let (_, report) =
        Baker::new(agent().with_radius(0.0)).with_cell(cell).bake_with(&level, |_| ControlFlow::Continue(())).unwrap();
    report.warnings().iter().map(|warning| warning.kind()).collect()
}

fn hall() -> Level {
    level([
        Part::heightmap(&[0.0; 400], 20, [1.0; 2]),
        block(2.0..17.0, 0.0..3.0, 5.0..8.0),
        floor(0.0..5.0, 0.0..5.0, 4.0),
    ])
}

#[test]
fn each_mistake_gets_its_warning_and_a_sound_level_none() {
    let sound: Vec<_> = hall().triangles().flatten().collect();
    assert_eq!(warnings(&sound, 0.25), []);
    let changed = |change: fn(Point) -> Point| sound.iter().copied().map(change).collect::<Vec<_>>();
    assert_eq!(warnings(&changed(|at| Point::new(at.x, -at.z, at.y)), 0.25), [WarningKind::UpDirection]);
    assert_eq!(warnings(&changed(|at| at * 100.0), 10.0), [WarningKind::Unit]);
    assert_eq!(warnings(&changed(|at| at * 0.1), 0.05), [WarningKind::Unit]);
    let mut flipped = sound.clone();
    flipped.swap(300, 301);
    assert_eq!(warnings(&flipped, 0.25), [WarningKind::FlippedFaces]);
    let far = sound[..3].iter().map(|&at| at + Point::X * 5000.0);
    assert_eq!(warnings(&sound.iter().copied().chain(far).collect::<Vec<_>>(), 0.25), [WarningKind::StrayGeometry]);
}

/// Two storeys of rooms with a gabled roof and furniture: no flatter than a house is, and with no ground round it.
fn house() -> Vec<Part> {
    let storey = |y: f64| {
        let walls = [0.0, 4.0, 9.8].map(|x| block(x..x + 0.2, y..y + 2.8, 0.0..9.0));
        let fronts = [0.0, 8.8].map(|z| block(0.0..10.0, y..y + 2.8, z..z + 0.2));
        let legs = (0..8).map(move |leg| block(1.0 + f64::from(leg)..1.05 + f64::from(leg), y..y + 0.8, 2.0..2.05));
        walls.into_iter().chain(fronts).chain(legs).chain([block(0.0..10.0, y - 0.2..y, 0.0..9.0)])
    };
    let roof = Part::convex_hull(
        &[[0, 6, 0], [10, 6, 0], [0, 6, 9], [10, 6, 9], [5, 7, 0], [5, 7, 9]].map(|at| at.map(f64::from)),
    );
    [0.0, 3.0].into_iter().flat_map(storey).chain([roof]).collect()
}

#[test]
fn a_building_on_its_side_or_in_centimetres_is_told_so_before_the_bake() {
    let advice = |parts: Vec<Part>, transform: Transform, baker: Baker| {
        let level = level(parts.into_iter().map(|part| part.with_transform(transform)));
        Vec::from_iter(baker.advice(&level).iter().map(|warning| warning.kind()))
    };
    let (turned, large) = (Transform::from_axis_degrees(Point::X, 90.0), Transform::from_scale([100.0; 3]));
    let tower = || {
        Vec::from_iter(
            (0..12).map(|storey| block(0.0..12.0, 3.0 * f64::from(storey)..3.0 * f64::from(storey) + 0.3, 0.0..12.0)),
        )
    };
    for parts in [house, tower] {
        assert_eq!(advice(parts(), Transform::IDENTITY, baker()), []);
        assert_eq!(advice(parts(), turned, baker()), [WarningKind::UpDirection]);
        assert_eq!(advice(parts(), turned, baker().with_up(Point::Z)), []);
        assert_eq!(advice(parts(), Transform::IDENTITY, baker().with_up(Point::Z)), [WarningKind::UpDirection]);
        assert_eq!(advice(parts(), large, baker()), [WarningKind::Unit]);
        assert_eq!(advice(parts(), turned.then(large), baker()), [WarningKind::UpDirection, WarningKind::Unit]);
        assert_eq!(advice(parts(), large, Baker::new(agent().with_height(200.0))), []);
    }
    let mountain = Vec::from_iter((0..10_000).map(|at| 6.0 * f64::from((at % 100).min(at / 100))));
    assert_eq!(advice(vec![Part::heightmap(&mountain, 100, [10.0; 2])], Transform::IDENTITY, baker()), []);
    let corridor =
        Vec::from_iter((0..9).map(|at| block(6.0 * f64::from(at)..6.0 * f64::from(at + 1), 0.0..3.0, 0.0..2.0)));
    assert_eq!(advice(corridor, Transform::IDENTITY, baker()), []);
}
