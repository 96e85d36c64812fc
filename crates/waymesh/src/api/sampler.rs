//! Random points: the region that they come from, and the value that draws them.

use std::fmt;
use std::sync::Arc;

use super::{Location, NavMesh, Place};
use crate::error::Result;
use crate::geom::{Point, Random};
use crate::query::{Ground, Sphere};

/// The ground that a [`Sampler`] draws from. Default: the whole mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SampleRegion {
    sphere: Option<(Place, f64)>,
    start: Option<Place>,
}

impl SampleRegion {
    /// Only ground within `radius` level units of a centre, in three dimensions. The centre does not snap.
    #[must_use]
    pub fn within(self, center: impl Into<Place>, radius: f64) -> Self {
        Self { sphere: Some((center.into(), radius)), ..self }
    }

    /// Only ground on the island of a place, which snaps to the nearest surface. The walk may leave the sphere.
    #[must_use]
    pub fn reachable_from(self, start: impl Into<Place>) -> Self {
        Self { start: Some(start.into()), ..self }
    }
}

/// Random locations, uniform by area as seen from above. It never ends, unless it [is empty](Self::is_empty).
///
/// The same mesh, region and seed give the same points on every platform. A clone is cheap.
#[derive(Clone)]
pub struct Sampler {
    mesh: NavMesh,
    ground: Arc<Ground>,
    random: Random,
}

impl Sampler {
    /// Whether the region holds no ground with any area, so that there are no points.
    pub fn is_empty(&self) -> bool {
        self.ground.is_empty()
    }

    /// A sampler of the same ground that starts from another seed. Nothing is prepared again.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { random: Random::new(seed), ..self.clone() }
    }
}

impl Iterator for Sampler {
    type Item = Location;

    fn next(&mut self) -> Option<Location> {
        self.ground.draw(&self.mesh.mesh, &mut self.random).map(|spot| self.mesh.location_of(spot))
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sampler").field("is_empty", &self.is_empty()).finish_non_exhaustive()
    }
}

impl NavMesh {
    /// Prepares to draw random points from a region. That takes time in proportion to the triangles in its sphere,
    /// or in the mesh if it has none, so keep the sampler for as long as it serves.
    ///
    /// # Errors
    /// If a coordinate is not a finite number, a location is from another mesh, or the radius is negative or not a
    /// number.
    pub fn sampler(&self, region: SampleRegion, seed: u64) -> Result<Sampler> {
        let sphere = match region.sphere {
            Some((center, radius)) => Sphere {
                center: self.site("centre", center)?.point(),
                radius_steps: self.length_in_steps("radius", radius)?,
            },
            None => Sphere { center: Point::default(), radius_steps: f64::INFINITY },
        };
        let start = region.start.map(|start| self.locate("start", start, f64::INFINITY)).transpose()?.flatten();
        let ground = Ground::new(&self.mesh, sphere, start.map(|start| self.mesh.island_of(start.polygon)));
        Ok(Sampler { mesh: self.clone(), ground: Arc::new(ground), random: Random::new(seed) })
    }
}
