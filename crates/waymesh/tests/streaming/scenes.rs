//! Random parts and bakers that lean on all that is not plainly local in a bake.

use std::fmt::Debug;

use fastrand::Rng;
use waymesh::{Area, Baker, ErrorKind, Level, Method, Part, Partition, Point, Result, Transform, Volume};

use crate::support::*;

pub(crate) fn any_baker(random: &mut Rng) -> Baker {
    let agent =
        agent().with_radius(random.choice([0.0, 0.3, 0.6, 1.5]).unwrap()).with_height(between(random, 0.6..2.0));
    let partition = random.choice([Partition::Layers, Partition::Watershed, Partition::Monotone]).unwrap();
    let area = |id: u8| Area::new(any_volume(random)).with_id(id).with_flags(id.into());
    let baker = (1..3)
        .map(area)
        .fold(Baker::new(agent), Baker::with_area)
        .with_cell(random.choice([0.25, 0.25, 0.21, 0.37]).unwrap())
        .with_tile_size(random.choice([0.0, 2.0, 4.0, 4.0, 7.3]).unwrap())
        .with_partition(partition)
        .with_method(random.choice([Method::Hybrid, Method::Hybrid, Method::Voxel, Method::Exact]).unwrap())
        .with_hollow(random.u8(..8) == 0)
        .with_up(if random.u8(..6) == 0 { [0.1, 1.0, -0.05] } else { [0.0, 1.0, 0.0] });
    match random.u8(..4) {
        0 => baker.with_keep_near([0.0, -3.0, 0.0]),
        1 => baker.with_min_island_area(between(random, 0.0..20.0)),
        _ => baker,
    }
}

pub(crate) fn any_volume(random: &mut Rng) -> Volume {
    let [low, size] = [-12.0..8.0, 1.0..8.0].map(|range| Point::from([(); 3].map(|()| any(random, range.clone()))));
    let low = Point { y: low.y / 4.0 - 3.0, ..low };
    Volume::cuboid(low, low + size).turned(any(random, -90.0..90.0).max(0.0))
}

/// Half of all numbers are whole, which puts corners and edges on the borders of cells and tiles.
fn any(random: &mut Rng, range: std::ops::Range<f64>) -> f64 {
    let value = between(random, range);
    if random.bool() { value.round() } else { value }
}

pub(crate) fn any_transform(random: &mut Rng, reach: f64) -> Transform {
    let mirror = Transform::from_scale([if random.u8(..4) == 0 { -1.0 } else { 1.0 }, 1.0, 1.0]);
    let tilt =
        Transform::from_axis_degrees(Point::Z, if random.u8(..4) == 0 { between(random, 0.0..40.0) } else { 0.0 });
    let turn = Transform::from_axis_degrees(Point::Y, if random.bool() { between(random, 0.0..360.0) } else { 0.0 });
    let place = [-reach..reach, -reach / 4.0..reach / 4.0, -reach..reach].map(|range| any(random, range));
    mirror.then(tilt).then(turn).then(Transform::from_translation(place))
}

/// A box whose faces point inward.
pub(crate) fn room(low: impl Into<Point>, high: impl Into<Point>) -> Part {
    let corners: Vec<_> = level([Part::cuboid(low, high)]).triangles().flatten().collect();
    let triangles: Vec<_> = (0..12).map(|triangle| [0, 2, 1].map(|corner| 3 * triangle + corner)).collect();
    Part::from_triangles(&corners, &triangles)
}

pub(crate) fn any_part(random: &mut Rng) -> Part {
    let half = Point::from([1.0..6.0, 1.0..2.5, 1.0..4.0].map(|range| any(random, range)));
    let part = match random.u8(..9) {
        0 | 1 => room(-half, half),
        2 => Part::cuboid(half * -2.0, half * 2.0),
        3 => Part::cylinder([0.0, -1.0, 0.0], [0.0, 2.0, 0.0], half.y),
        4 => ramp(-4.0 * half.x..half.x, -half.z..3.0 * half.z, [-half.y, 0.0]),
        5 => Part::heightmap(&[(); 25].map(|()| between(random, 0.0..0.8)), 5, [half.z, 2.0]),
        6 => bottomless(-half.x..half.x, 2.0 * half.y, -half.z..half.z),
        _ => Part::cuboid(half * -0.5, half * 0.5),
    };
    let part = part.with_area(random.u8(..4) / 3).with_transform(any_transform(random, 10.0));
    if random.u8(..10) == 0 { part.blocking() } else { part }
}

pub(crate) fn any_level(random: &mut Rng) -> Level {
    let parts = (0..8).map(|number| any_part(random).with_name(format!("part {}", number % 6)));
    level(parts.chain([floor(-12.0..12.0, -12.0..12.0, -3.0)]))
}

/// A corridor along x through six tiles of [`tiled`], none of whose borders it lies on.
pub(crate) fn corridor() -> Level {
    level([floor(1.0..47.0, -7.0..-1.0, 0.0)])
}

pub(crate) fn tiled() -> Baker {
    baker().with_cell(0.25).with_tile_size(8.0)
}

#[track_caller]
pub(crate) fn assert_refused(result: Result<impl Debug>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}
