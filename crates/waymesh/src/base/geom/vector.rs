//! Points and directions as seen from above, in doubles.

use std::ops::{Add, Mul, Neg, Sub};

use super::{PlanPoint, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    #[inline]
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Of length 1, so far counter-clockwise from east.
    #[inline]
    pub(crate) fn at_angle(angle: f64) -> Self {
        let (sine, cosine) = libm::sincos(angle);
        Self::new(cosine, sine)
    }

    /// Positive if the other points to the left of this one.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.squared().sqrt()
    }

    /// The same direction with another length. Zero stays zero.
    #[inline]
    pub(crate) fn with_length(self, length: f64) -> Self {
        let squared = self.squared();
        if squared >= f64::MIN_POSITIVE { self * (length / squared.sqrt()) } else { self.magnified(length) }
    }

    /// The same for a vector so short that its square has lost its digits.
    #[cold]
    fn magnified(self, length: f64) -> Self {
        let longer = self.x.abs().max(self.y.abs());
        let large = Self::new(self.x / longer, self.y / longer);
        if longer > 0.0 { large * (length / large.length()) } else { Self::ZERO }
    }

    #[inline]
    pub(crate) fn at_most(self, length: f64) -> Self {
        if self.squared() > length * length { self.with_length(length) } else { self }
    }

    /// From its length to half as much again, with no square root.
    #[inline]
    pub(crate) fn rough_length(self) -> f64 {
        self.x.abs() + self.y.abs()
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// Of length 1, unless it has none.
    #[inline]
    pub(crate) fn unit(self) -> Self {
        self.with_length(1.0)
    }

    /// A quarter turn counter-clockwise.
    #[inline]
    pub(crate) fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// How far it reaches along a direction of length 1, and how far to the left of that.
    #[inline]
    pub(crate) fn along(self, direction: Self) -> Self {
        Self::new(direction.dot(self), direction.cross(self))
    }

    /// Turned by the angle from east to a direction of length 1. It undoes [`Self::along`].
    #[inline]
    pub(crate) fn turned(self, direction: Self) -> Self {
        direction * self.x + direction.left() * self.y
    }

    /// Counter-clockwise, from minus to plus half a turn.
    #[inline]
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// The nearest point of a segment, which may be a single point.
    #[inline]
    pub(crate) fn nearest_on(self, [start, end]: [Self; 2]) -> Self {
        let along = end - start;
        start + along * ((self - start).dot(along) / along.dot(along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    #[inline]
    pub(crate) fn to_point(self) -> Point {
        self.at_height(0.0)
    }

    #[inline]
    pub(crate) fn at_height(self, z: f64) -> Point {
        Point::new(self.x, self.y, z)
    }

    /// It must be within the range of an `i32`.
    #[inline]
    pub(crate) fn rounded(self) -> PlanPoint {
        PlanPoint::nearest_to(self.at_height(0.0))
    }
}

impl From<PlanPoint> for Vector {
    #[inline]
    fn from(point: PlanPoint) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl From<Point> for Vector {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vector_of_any_size_has_its_direction() {
        for scale in std::iter::successors(Some(1e100), |scale| Some(scale / 7.0)).take_while(|&scale| scale > 1e-305) {
            assert!((Vector::new(3.0, -4.0) * scale).unit().distance(Vector::new(0.6, -0.8)) < 1e-15, "{scale}");
        }
        assert_eq!(Vector::ZERO.unit(), Vector::ZERO);
    }
}
