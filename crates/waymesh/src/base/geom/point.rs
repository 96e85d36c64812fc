//! Points and boxes in doubles: the only geometry that crosses the public API.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

/// A position or a direction, in the level's own units and axes.
///
/// Arrays and `mint` vectors of `f32` or `f64` convert to and from it, so any call takes `[1.0, 0.0, 2.0]`.
/// So do those of two numbers, for [2D meshes](crate::NavMesh::from_outlines): `[x, y]` is (x, y, 0), and z is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
    /// The third coordinate.
    pub z: f64,
}

impl Point {
    /// The direction of the x axis.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The direction of the y axis, which is up unless you say otherwise.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The direction of the z axis.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The coordinates, as `[x, y, z]`.
    #[inline]
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// The straight distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same place in plan, at height 0. For working coordinates, where z is up.
    #[inline]
    pub(crate) const fn flat(self) -> Self {
        Self { z: 0.0, ..self }
    }

    /// This direction with length 1, or `None` if it has no direction.
    #[inline]
    pub(crate) fn normalized(self) -> Option<Self> {
        let squared = self.dot(self);
        let length = squared.sqrt();
        squared.is_normal().then(|| Self::new(self.x / length, self.y / length, self.z / length))
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

/// Writes `x,y,z`, each with the formatter's precision if it has one.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y, z } = self;
        match out.precision() {
            Some(digits) => write!(out, "{x:.digits$},{y:.digits$},{z:.digits$}"),
            None => write!(out, "{x},{y},{z}"),
        }
    }
}

macro_rules! convert {
    ($scalar:ty: $($other:ty),*) => {$(
        impl From<$other> for Point {
            #[inline]
            fn from(other: $other) -> Self {
                let [x, y, z] = <[$scalar; 3]>::from(other).map(f64::from);
                Self { x, y, z }
            }
        }

        impl From<Point> for $other {
            #[inline]
            fn from(point: Point) -> Self {
                point.to_array().map(|coordinate| coordinate as $scalar).into()
            }
        }
    )*};
}

convert!(f32: [f32; 3], mint::Point3<f32>, mint::Vector3<f32>);
convert!(f64: [f64; 3], mint::Point3<f64>, mint::Vector3<f64>);

macro_rules! convert_flat {
    ($scalar:ty: $($other:ty),*) => {$(
        impl From<$other> for Point {
            #[inline]
            fn from(other: $other) -> Self {
                let [x, y] = <[$scalar; 2]>::from(other).map(f64::from);
                Self { x, y, z: 0.0 }
            }
        }

        impl From<Point> for $other {
            #[inline]
            fn from(point: Point) -> Self {
                [point.x as $scalar, point.y as $scalar].into()
            }
        }
    )*};
}

convert_flat!(f32: [f32; 2], mint::Point2<f32>, mint::Vector2<f32>);
convert_flat!(f64: [f64; 2], mint::Point2<f64>, mint::Vector2<f64>);

/// A box along the level's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least of each coordinate.
    pub low: Point,
    /// The greatest of each coordinate.
    pub high: Point,
}

impl Bounds {
    /// The square of the least distance between two boxes.
    #[inline]
    pub(crate) fn squared_gap(self, other: Self) -> f64 {
        let (under, over) = ((self.low - other.high).to_array(), (other.low - self.high).to_array());
        let gap = Point::from([0, 1, 2].map(|axis| most(most(under[axis], over[axis]), 0.0)));
        gap.dot(gap)
    }

    /// Holds no point, and gives way to the first that is added.
    pub(crate) const EMPTY: Self = Self {
        low: Point::new(f64::INFINITY, f64::INFINITY, f64::INFINITY),
        high: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// Holds every point.
    pub(crate) const EVERYWHERE: Self = Self { low: Self::EMPTY.high, high: Self::EMPTY.low };

    /// The box that holds just this point.
    pub(crate) fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    /// The smallest box round the points, or `None` if there are none.
    pub(crate) fn of(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        Some(points.into_iter().fold(Self::EMPTY, Self::with)).filter(|bounds| *bounds != Self::EMPTY)
    }

    /// The smallest box round this one and a point.
    #[inline]
    pub(crate) fn with(self, point: Point) -> Self {
        // Plain comparisons, because `min` and `max` spend time on telling NaNs apart.
        let least = |old: f64, new: f64| if new < old { new } else { old };
        let most = |old: f64, new: f64| if new > old { new } else { old };
        let Self { low, high } = self;
        Self {
            low: Point::new(least(low.x, point.x), least(low.y, point.y), least(low.z, point.z)),
            high: Point::new(most(high.x, point.x), most(high.y, point.y), most(high.z, point.z)),
        }
    }

    /// The smallest box round this one and another, which must not be empty.
    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: self.with(other.low).low, high: self.with(other.high).high }
    }

    /// Whether the two have a point in common when seen from above.
    #[inline]
    pub(crate) fn meets_in_plan(&self, other: &Self) -> bool {
        let is_before = |low: Point, high: Point| low.x <= high.x && low.y <= high.y;
        is_before(self.low, other.high) && is_before(other.low, self.high)
    }

    /// The box with more room on each side, along each axis.
    pub(crate) fn grown(self, by: Point) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    #[cfg(feature = "bake")]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let is_under = |low: Point, high: Point| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        is_under(self.low, other.high) && is_under(other.low, self.high)
    }

    /// The box's extent along each axis.
    pub fn size(&self) -> Point {
        self.high - self.low
    }
}

/// Unlike `min`, this is one instruction, for it does not look out for what is not a number.
#[inline(always)]
pub(crate) fn least<T: PartialOrd>(one: T, other: T) -> T {
    if one < other { one } else { other }
}

#[inline(always)]
pub(crate) fn most<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}
