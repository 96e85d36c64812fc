//! Places on a mesh: snapping a point to the surface, and taking the result back.

use super::NavMesh;
use crate::error::{Error, Result};
use crate::geom::Point;
use crate::mesh::PolygonId;
use crate::query::{self, Spot};

/// Beyond this many steps from the mesh, products of three distances would overflow.
const FARTHEST_STEPS: f64 = 1e60;

/// A point on a mesh's surface, with the polygon that holds it. A query that is given one has nothing to look up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    polygon: PolygonId,
    point: Point,
}

impl Location {
    /// The polygon that holds the point.
    pub fn polygon(&self) -> PolygonId {
        self.polygon
    }

    /// The point.
    pub fn point(&self) -> Point {
        self.point
    }
}

/// Where a query starts or ends: a [`Location`], or anything that converts into a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub(super) point: Point,
    polygon: Option<PolygonId>,
}

impl<T: Into<Point>> From<T> for Place {
    fn from(point: T) -> Self {
        Self { point: point.into(), polygon: None }
    }
}

impl From<Location> for Place {
    fn from(location: Location) -> Self {
        Self { point: location.point, polygon: Some(location.polygon) }
    }
}

impl NavMesh {
    /// The point of the surface that is nearest in three dimensions, or `None` if the mesh is empty.
    ///
    /// # Errors
    /// If a coordinate is not a finite number.
    pub fn nearest(&self, point: impl Into<Point>) -> Result<Option<Location>> {
        self.nearest_within(point, f64::INFINITY)
    }

    /// Like [`Self::nearest`], but `None` also if the surface is farther away than `max_distance`.
    ///
    /// # Errors
    /// If a coordinate is not a finite number, or the distance is negative or not a number.
    pub fn nearest_within(&self, point: impl Into<Point>, max_distance: f64) -> Result<Option<Location>> {
        let spot = self.locate("point", point.into().into(), max_distance)?;
        Ok(spot.map(|spot| Location { polygon: self.mesh.id_of(spot.polygon), point: self.mesh.to_level(spot.point) }))
    }

    /// `role` is what an error calls the place.
    pub(crate) fn locate(&self, role: &str, place: Place, max_distance: f64) -> Result<Option<Spot>> {
        if max_distance.is_nan() || max_distance < 0.0 {
            return Err(Error::setting("max_distance", max_distance, "a length of 0 or more"));
        }
        let point = self.working_point(role, place.point)?;
        Ok(match place.polygon {
            Some(id) => Some(Spot { polygon: self.mesh.resolve(id)?, point }),
            None => query::nearest(&self.mesh, point, max_distance / self.resolution()),
        })
    }

    pub(super) fn working_point(&self, role: &str, point: Point) -> Result<Point> {
        let working = self.mesh.to_working(point);
        if !working.to_array().iter().all(|steps| steps.abs() < FARTHEST_STEPS) {
            let problem = if point.is_finite() { "is too far away to measure" } else { "is not three finite numbers" };
            return Err(Error::geometry(format!("the {role} {:?} {problem}", point.to_array())));
        }
        Ok(working)
    }
}
