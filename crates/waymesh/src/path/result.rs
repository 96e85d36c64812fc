//! A path as the caller gets it, in the level's units and axes.

use crate::geom::Point;
use crate::mesh::Mesh;

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// The path reaches the goal.
    Complete,
    /// Both ends are on the mesh, but no walk joins them.
    #[default]
    Unreachable,
    /// An end is too far from the mesh, or the mesh is empty.
    OffMesh,
}

/// The answer to a search. Unless it is [complete](Self::is_complete), it has no points and no length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    status: PathStatus,
    corners: Vec<Point>,
    points: Vec<Point>,
    plan_length: f64,
    length: f64,
}

impl Path {
    /// An empty path for a search to write into.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the search ended.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// Whether the path reaches the goal.
    pub fn is_complete(&self) -> bool {
        self.status == PathStatus::Complete
    }

    /// The start and the goal as snapped to the mesh, and the turns between them.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// The same path draped over the surface: the corners, and a point wherever the slope changes between them.
    /// Without draping, just the corners.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The length seen from above. No other path between the same ends has a smaller one.
    pub fn plan_length(&self) -> f64 {
        self.plan_length
    }

    /// The length along [`Self::points`].
    pub fn length(&self) -> f64 {
        self.length
    }

    pub(crate) fn reset(&mut self, status: PathStatus) {
        self.corners.clear();
        self.points.clear();
        (self.status, self.plan_length, self.length) = (status, 0.0, 0.0);
    }

    /// Fills an empty path from points in working coordinates.
    pub(super) fn complete(&mut self, mesh: &Mesh, corners: &[Point], draped: Option<&[Point]>) {
        let step = mesh.layout.frame.step();
        self.status = PathStatus::Complete;
        self.corners.extend(corners.iter().map(|&corner| mesh.to_level(corner)));
        match draped {
            Some(points) => self.points.extend(points.iter().map(|&point| mesh.to_level(point))),
            None => self.points.extend_from_slice(&self.corners),
        }
        self.plan_length = step * legs(corners).map(|leg| Point { z: 0.0, ..leg }.length()).sum::<f64>();
        self.length = step * legs(draped.unwrap_or(corners)).map(Point::length).sum::<f64>();
    }
}

fn legs(points: &[Point]) -> impl Iterator<Item = Point> {
    points.windows(2).map(|pair| pair[1] - pair[0])
}
