//! A geodesic as the caller gets it.

use crate::base::geom::{Point, distance_to_segment};

/// How a search for a geodesic ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GeodesicStatus {
    /// The path reaches the goal.
    Complete,
    /// Both ends are on the surface, but on pieces that no edge joins.
    #[default]
    Unreachable,
    /// An end is [too far](super::Geodesics::with_max_distance) from the surface, or the surface has no faces.
    OffSurface,
}

/// A shortest path over a surface. Unless it is complete, it has no points and no length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geodesic {
    status: GeodesicStatus,
    points: Vec<Point>,
    length: f64,
}

impl Geodesic {
    /// An empty path for a search to write into.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the search ended.
    pub fn status(&self) -> GeodesicStatus {
        self.status
    }

    /// Whether the path reaches the goal.
    pub fn is_complete(&self) -> bool {
        self.status == GeodesicStatus::Complete
    }

    /// The start and the goal as snapped to the surface, and between them each point where the path bends in space.
    ///
    /// Each segment lies in one face, or runs straight on through several.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The length along [`Self::points`], in the surface's unit.
    pub fn length(&self) -> f64 {
        self.length
    }

    pub(super) fn reset(&mut self, status: GeodesicStatus) {
        self.points.clear();
        (self.status, self.length) = (status, 0.0);
    }

    /// Adds a point, in place of the last one if the path then passes that within the tolerance.
    pub(super) fn extend(&mut self, point: Point, tolerance: f64) {
        if let [.., before, last] = self.points[..] {
            self.points
                .truncate(self.points.len() - usize::from(distance_to_segment(before, point, last) <= tolerance));
        }
        self.points.push(point);
    }

    /// Turns round the points, which were added from the goal, and measures them.
    pub(super) fn finish(&mut self) {
        self.points.reverse();
        self.length = self.points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]));
    }
}
