//! The likely mistakes that a bake warns of.

use std::ops::ControlFlow;

use waymesh::{Baker, Level, Part, Point, WarningKind};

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
