//! Points, boxes, and the value that leaves a setting to Waymesh.

use waymesh::{Bounds, Point};

/// For a length in some settings: Waymesh chooses it.
pub const WM_AUTO: f64 = -1.0;

/// A point or a direction, in the level's own units and axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "coordinates need no words")]
pub struct WmPoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<WmPoint> for Point {
    fn from(WmPoint { x, y, z }: WmPoint) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Point> for WmPoint {
    fn from(Point { x, y, z }: Point) -> Self {
        Self { x, y, z }
    }
}

impl WmPoint {
    /// A direction of zero stands for none.
    pub(crate) fn as_direction(self) -> Option<Point> {
        ([self.x, self.y, self.z] != [0.0; 3]).then(|| self.into())
    }
}

/// A box along the level's axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct WmBounds {
    /// The least of each coordinate.
    pub low: WmPoint,
    /// The greatest.
    pub high: WmPoint,
}

impl From<WmBounds> for Bounds {
    fn from(WmBounds { low, high }: WmBounds) -> Self {
        Self { low: low.into(), high: high.into() }
    }
}

/// Calls a setter unless its value is left to Waymesh.
pub(crate) fn set<T>(target: T, value: f64, setter: impl FnOnce(T, f64) -> T) -> T {
    if value == WM_AUTO { target } else { setter(target, value) }
}
