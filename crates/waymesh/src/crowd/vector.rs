//! Vectors seen from above. A crowd works in *plan space*: east, north and up, in level units.

use std::ops::{Add, Mul, Neg, Sub};

use crate::geom::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub(super) const ZERO: Self = Self { x: 0.0, y: 0.0 };

    #[inline]
    pub(super) fn of(point: Point) -> Self {
        Self { x: point.x, y: point.y }
    }

    #[inline]
    pub(super) fn to_point(self) -> Point {
        Point::new(self.x, self.y, 0.0)
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this vector.
    #[inline]
    pub(super) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(super) fn squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub(super) fn length(self) -> f64 {
        self.squared().sqrt()
    }

    /// A quarter turn counter-clockwise.
    #[inline]
    pub(super) fn left(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// The same direction with another length. Zero stays zero.
    #[inline]
    pub(super) fn with_length(self, length: f64) -> Self {
        let own = self.length();
        if own > 0.0 { self * (length / own) } else { Self::ZERO }
    }

    #[inline]
    pub(super) fn at_most(self, length: f64) -> Self {
        if self.squared() > length * length { self.with_length(length) } else { self }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

/// Of length 1, toward the outer side of a turn from one direction to another.
#[inline]
pub(super) fn outward(came: Vector, goes: Vector) -> Vector {
    (came.with_length(1.0) + goes.with_length(1.0)).left().with_length(-came.cross(goes).signum())
}

/// The point of a segment that is nearest to another.
#[inline]
pub(super) fn nearest_on([from, to]: [Vector; 2], point: Vector) -> Vector {
    let along = to - from;
    let share = (point - from).dot(along) / along.squared();
    if share > 0.0 { from + along * share.min(1.0) } else { from }
}

/// Whether each of two segments has an end on either side of the other.
#[inline]
pub(super) fn cross_each_other(one: [Vector; 2], other: [Vector; 2]) -> bool {
    let parts =
        |[from, to]: [Vector; 2], [a, b]: [Vector; 2]| (to - from).cross(a - from) * (to - from).cross(b - from) < 0.0;
    parts(one, other) && parts(other, one)
}

pub(super) fn distance_between(one: [Vector; 2], other: [Vector; 2]) -> f64 {
    if cross_each_other(one, other) {
        return 0.0;
    }
    let gaps = [(one, other), (other, one)].map(|(line, ends)| ends.map(|end| (nearest_on(line, end) - end).squared()));
    gaps.as_flattened().iter().copied().fold(f64::INFINITY, f64::min).sqrt()
}
