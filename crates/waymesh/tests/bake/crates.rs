//! Turned boxes on a floor, to which the distance is known.

use fastrand::Rng;
use waymesh::{EdgeKind, Level, NavMesh, Part, Point, Transform};

use crate::support::*;

const SIDE: f64 = 24.0;

/// A box 3 high on the floor: where it is, and half its width and depth.
struct Crate {
    middle: Point,
    degrees: f64,
    half: [f64; 2],
}

impl Crate {
    fn part(&self) -> Part {
        let transform =
            Transform::from_axis_degrees(Point::Y, self.degrees).then(Transform::from_translation(self.middle));
        block(-self.half[0]..self.half[0], 0.0..3.0, -self.half[1]..self.half[1]).with_transform(transform)
    }

    fn distance(&self, point: Point) -> f64 {
        let local = Transform::from_axis_degrees(Point::Y, -self.degrees).apply(point - self.middle);
        let gap = |coordinate: f64, half: f64| (coordinate.abs() - half).max(0.0);
        Point::new(gap(local.x, self.half[0]), 0.0, gap(local.z, self.half[1])).distance(Point::default())
    }
}

pub(crate) struct Crates(Vec<Crate>);

impl Crates {
    pub(crate) fn new(random: &mut Rng) -> Self {
        let mut any = |range| between(random, range);
        let any_crate = |_| Crate {
            middle: Point::new(any(0.0..SIDE), 0.0, any(0.0..SIDE)),
            degrees: any(0.0..180.0),
            half: [any(0.02..3.0), any(0.02..1.5)],
        };
        Self((0..10).map(any_crate).collect())
    }

    pub(crate) fn level(&self) -> Level {
        level(self.0.iter().map(Crate::part).chain([floor(0.0..SIDE, 0.0..SIDE, 0.0)]))
    }

    /// The same with walls right round the floor, so that no crack lies between a box and a drop.
    pub(crate) fn walled_level(&self) -> Level {
        let (mut level, along) = (self.level(), || -1.0..SIDE + 1.0);
        for across in [-1.0..0.0, SIDE..SIDE + 1.0] {
            level.add(block(across.clone(), 0.0..3.0, along())).unwrap();
            level.add(block(along(), 0.0..3.0, across)).unwrap();
        }
        level
    }

    /// How far a point on the floor is from each box and each drop.
    pub(crate) fn distances(&self, point: Point) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |one| one.distance(point)).chain([point.x, point.z, SIDE - point.x, SIDE - point.z])
    }

    pub(crate) fn room_at(&self, point: Point) -> f64 {
        self.distances(point).fold(f64::INFINITY, f64::min)
    }
}

/// Points all along the walls that are on the floor.
pub(crate) fn rim_points(mesh: &NavMesh) -> impl Iterator<Item = Point> {
    let edges = mesh.polygons().flat_map(|polygon| polygon.edges());
    let walls = edges.filter(|edge| edge.kind == EdgeKind::Wall && edge.start.y < 1.0);
    walls.flat_map(|wall| (0..40).map(move |step| wall.start + (wall.end - wall.start) * (f64::from(step) / 40.0)))
}
