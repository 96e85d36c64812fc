//! All the ground within a walking distance.

use super::{NavMesh, Place, Polygon};
use crate::error::Result;
use crate::path::Views;
use crate::query::Filter;

/// The ground that can be walked to from one place within a distance, as for showing how far a unit can move.
///
/// Distances are the lengths of shortest paths seen from above, between ends that are rounded to the mesh's lattice.
/// With links or a filter, they are the [costs](crate::Path::cost) of paths.
#[derive(Clone, Debug)]
pub struct Reach {
    mesh: NavMesh,
    filter: Filter,
    views: Views,
}

impl Reach {
    /// Each polygon of which any part is within the distance, with the distance to its nearest point.
    pub fn polygons(&self) -> impl Iterator<Item = (Polygon<'_>, f64)> {
        self.views
            .polygons(&self.mesh.rules(&self.filter))
            .into_iter()
            .map(|(polygon, steps)| (Polygon::new(&self.mesh.mesh, polygon), steps * self.mesh.resolution()))
    }

    /// The walking distance to a place, or `None` if it is out of reach, as ground that is avoided is. This takes no search.
    ///
    /// # Errors
    /// If a coordinate is not a finite number, or a location is from another mesh.
    pub fn distance_to(&self, place: impl Into<Place>) -> Result<Option<f64>> {
        let spot = self.mesh.locate("point", place.into(), f64::INFINITY)?;
        let steps = spot.and_then(|spot| self.views.steps_to(&self.mesh.rules(&self.filter), spot));
        Ok(steps.map(|steps| steps * self.mesh.resolution()))
    }
}

impl NavMesh {
    /// All the ground within a walking distance of a place. The distance may be infinite. An empty mesh has none.
    ///
    /// # Errors
    /// If the distance is negative or not a number, a coordinate is not finite, or a location is from another mesh.
    pub fn reach(&self, from: impl Into<Place>, distance: f64) -> Result<Reach> {
        self.reach_with(from, distance, &Filter::default())
    }

    /// Like [`Self::reach`], for the ground that a filter allows and within a cost.
    ///
    /// # Errors
    /// As for [`Self::reach`], or if a cost is out of range.
    pub fn reach_with(&self, from: impl Into<Place>, distance: f64, filter: &Filter) -> Result<Reach> {
        filter.validate()?;
        let limit_steps = self.length_in_steps("distance", distance)?;
        let start = self.locate_on(filter, "start", from.into(), f64::INFINITY)?;
        let views = start.map(|start| Views::within(&self.rules(filter), start, limit_steps));
        Ok(Reach { mesh: self.clone(), filter: filter.clone(), views: views.unwrap_or_default() })
    }
}
