//! Levels and checks that several groups of tests use.

pub(crate) mod boards;

use std::ops::Range;

use fastrand::Rng;
use waymesh::{Agent, Baker, ErrorKind, Level, Method, NavMesh, Part, Point, Result, SampleRegion, Transform};

/// The seeds of a property test. Set `WAYMESH_SEEDS` to a factor, such as 100, for a longer run, or `WAYMESH_SEED` to one seed.
pub(crate) fn seeds(count: u64) -> Range<u64> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    number("WAYMESH_SEED").map_or(0..count * number("WAYMESH_SEEDS").unwrap_or(1), |seed| seed..seed + 1)
}

pub(crate) fn between(random: &mut Rng, range: Range<f64>) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}

pub(crate) fn agent() -> Agent {
    Agent::default().with_radius(0.5).with_height(2.0).with_climb(0.4)
}

pub(crate) fn baker() -> Baker {
    Baker::new(agent()).with_cell(0.1)
}

pub(crate) fn exact_baker() -> Baker {
    Baker::new(agent()).with_method(Method::Exact)
}

pub(crate) fn default_baker() -> Baker {
    Baker::new(agent())
}

/// One for each method.
pub(crate) fn bakers() -> [Baker; 3] {
    [default_baker(), baker(), exact_baker()]
}

/// Several parts as one object.
pub(crate) fn welded(parts: impl IntoIterator<Item = Part>) -> Part {
    of_triangles(level(parts).triangles())
}

pub(crate) fn of_triangles(triangles: impl Iterator<Item = [Point; 3]>) -> Part {
    let corners: Vec<_> = triangles.flatten().collect();
    Part::from_indices(&corners, &Vec::from_iter(0..corners.len() as u32))
}

/// A box that stands on the height 0 and has no underside.
pub(crate) fn bottomless(x: Range<f64>, height: f64, z: Range<f64>) -> Part {
    of_triangles(level([block(x, 0.0..height, z)]).triangles().filter(|corners| corners.iter().any(|at| at.y > 0.0)))
}

pub(crate) fn level(parts: impl IntoIterator<Item = Part>) -> Level {
    let mut level = Level::new();
    parts.into_iter().for_each(|part| level.add(part).unwrap());
    level
}

/// An open sheet that rises from one height to another along x.
pub(crate) fn ramp(x: Range<f64>, z: Range<f64>, y: [f64; 2]) -> Part {
    let corners = [[x.start, y[0], z.start], [x.start, y[0], z.end], [x.end, y[1], z.end], [x.end, y[1], z.start]];
    Part::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])
}

pub(crate) fn floor(x: Range<f64>, z: Range<f64>, y: f64) -> Part {
    ramp(x, z, [y; 2])
}

pub(crate) fn block(x: Range<f64>, y: Range<f64>, z: Range<f64>) -> Part {
    Part::cuboid([x.start, y.start, z.start], [x.end, y.end, z.end])
}

/// A floor 20 square with a solid block 8 square in its middle.
pub(crate) fn yard() -> Level {
    level([floor(0.0..20.0, 0.0..20.0, 0.0), block(6.0..14.0, 0.0..3.0, 6.0..14.0)])
}

/// Three turns of a ramp round a solid core, and a point near each end.
pub(crate) fn spiral() -> (Level, [Point; 2]) {
    let at = |radius: f64, degrees: f64| {
        Transform::from_axis_degrees(Point::Y, degrees).apply([radius, degrees / 120.0, 0.0])
    };
    let corners: Vec<_> = (0..=216).flat_map(|step| [1.0, 3.0].map(|radius| at(radius, f64::from(5 * step)))).collect();
    let triangles: Vec<_> = (0..216).flat_map(|step| [[0, 1, 3], [0, 3, 2]].map(|t| t.map(|c| 2 * step + c))).collect();
    let core = Part::cylinder([0.0, -1.0, 0.0], [0.0, 12.0, 0.0], 1.0);
    (level([Part::from_triangles(&corners, &triangles), core]), [at(2.0, 30.0), at(2.0, 1050.0)])
}

/// Turned and tilted slabs, posts and ramps on a floor, which make steps, storeys and narrow places.
pub(crate) fn pile(random: &mut Rng, side: f64, count: usize) -> Level {
    let parts = (0..count).map(|_| {
        let half = [0.05..side / 4.0, 0.05..1.0, 0.05..side / 8.0].map(|range| between(random, range));
        let tilt = if random.bool() { 0.0 } else { between(random, 0.0..40.0) };
        let turn = if random.u8(..4) == 0 { 45.0 * f64::from(random.u8(..4)) } else { between(random, 0.0..360.0) };
        let place = [0.0..side, -0.5..4.0, 0.0..side].map(|range| between(random, range));
        let transform = Transform::from_axis_degrees(Point::Z, tilt)
            .then(Transform::from_axis_degrees(Point::Y, turn))
            .then(Transform::from_translation(place));
        Part::cuboid(-Point::from(half), half).with_transform(transform).with_area(random.u8(..4) / 3)
    });
    level(parts.chain([floor(0.0..side, 0.0..side, 0.0)]))
}

/// What was baked, unless a random level has no ground for its agent. Any other failure is a fault.
#[track_caller]
pub(crate) fn if_walkable<Baked>(outcome: Result<Baked>, seed: u64) -> Option<Baked> {
    match outcome {
        Ok(baked) => Some(baked),
        Err(error) if matches!(error.kind(), ErrorKind::NothingWalkable(_)) => None,
        Err(error) => panic!("seed {seed}: {error}"),
    }
}

/// The plan length of a path that must exist.
#[track_caller]
pub(crate) fn length(mesh: &NavMesh, from: impl Into<Point>, to: impl Into<Point>) -> f64 {
    let path = mesh.path(from.into(), to.into()).unwrap();
    assert!(path.is_complete(), "{:?}", path.status());
    path.plan_length()
}

pub(crate) fn joins(mesh: &NavMesh, from: [f64; 3], to: [f64; 3]) -> bool {
    mesh.path(from, to).unwrap().is_complete()
}

pub(crate) fn distance_to_mesh(mesh: &NavMesh, point: impl Into<Point> + Copy) -> f64 {
    mesh.nearest(point).unwrap().unwrap().point().distance(point.into())
}

pub(crate) fn is_on(mesh: &NavMesh, point: impl Into<Point> + Copy, tolerance: f64) -> bool {
    distance_to_mesh(mesh, point) <= tolerance
}

/// Points all over a mesh.
pub(crate) fn samples(mesh: &NavMesh, seed: u64, count: usize) -> Vec<Point> {
    mesh.sampler(SampleRegion::default(), seed).unwrap().take(count).map(|spot| spot.point()).collect()
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// A mesh file from all but its checksum, with its length and checksum made right.
pub(crate) fn resealed(mut content: Vec<u8>) -> Vec<u8> {
    let length = content.len() as u64 + 4;
    content[12..20].copy_from_slice(&length.to_le_bytes());
    content.extend(crc32fast::hash(&content).to_le_bytes());
    content
}
