//! The aim of a search with no goal: everywhere within a walking distance.

use super::estimate;
use super::sweep::{Aim, Bounded, Rays, Root, View};
use crate::geom::PlanPoint;
use crate::mesh::{HalfEdge, Mesh};

pub(crate) struct Flood<F> {
    pub limit_steps: f64,
    /// Is told of each view of a polygon, and the length of the walk to the nearest point of it.
    pub visit: F,
}

impl<F: FnMut(&Root, View, Option<Rays>, f64)> Aim for Flood<F> {
    fn may_cross(&self, _tile: u32, edge: &HalfEdge) -> bool {
        edge.twin().is_some()
    }

    fn through_portal(&self, root: &Root, rays: Rays, portal: [PlanPoint; 2]) -> Option<f64> {
        self.through_point(root.point, root.walked + estimate::to_portal(rays, portal.map(|end| end - root.point)))
    }

    fn through_point(&self, _point: PlanPoint, walked: f64) -> Option<f64> {
        (walked <= self.limit_steps).then_some(walked)
    }

    fn see_polygon(&mut self, mesh: &Mesh, root: &Root, view: View, rays: Option<Rays>) -> bool {
        let walked = match rays {
            Some(rays) => self.through_portal(root, rays, mesh.ends(view.edge)),
            None => Some(root.walked),
        };
        walked.inspect(|&walked| (self.visit)(root, view, rays, walked)).is_none()
    }
}

impl<F: FnMut(&Root, View, Option<Rays>, f64)> Bounded for Flood<F> {
    fn bound(&self) -> f64 {
        self.limit_steps
    }
}
