//! Finds the tangents of each corner, by sweeping the widest shadow that it can cast on either side.

use std::cmp::Ordering;

use super::Tangent;
use crate::geom::PlanPoint;
use crate::mesh::{Bend, Corner, HalfEdge, Mesh};
use crate::parallel;
use crate::path::exact::{Aim, Cones, Rays, Root, Sightings, Sweep, View};
use crate::path::queue::Queue;

/// Returns where each corner's two lists begin, and the lists.
pub(super) fn tangents(mesh: &Mesh) -> (Vec<u32>, Vec<Tangent>) {
    let corners: Vec<_> = mesh.corners.iter().collect();
    let found = parallel::map_with(&corners, Cones::default, |cones, corner| {
        if corner.whole_turn {
            return [sweep(mesh, corner, Bend::Anywhere, cones), Vec::new()];
        }
        [Bend::Left, Bend::Right].map(|bend| sweep(mesh, corner, bend, cones))
    });
    let mut starts = vec![0];
    let mut tangents = Vec::with_capacity(found.iter().flatten().map(Vec::len).sum());
    for (corner, lists) in mesh.corners.iter().zip(found) {
        for list in lists {
            tangents.extend(list.into_iter().filter_map(|to| tangent(corner.point, to, &mesh.corners[to as usize])));
            starts.push(tangents.len() as u32);
        }
    }
    (starts, tangents)
}

/// `None` if a path could not bend at the far corner.
pub(super) fn tangent(from: PlanPoint, to: u32, corner: &Corner) -> Option<Tangent> {
    let offset = corner.point - from;
    Some(Tangent { offset, to, bend: corner.bend(offset)? })
}

/// The corners at the far ends of the tangents, from the wall outward.
fn sweep(mesh: &Mesh, corner: &Corner, bend: Bend, cones: &mut Cones) -> Vec<u32> {
    // The widest shadow is cast on one who comes along the other wall.
    let sight = PlanPoint::default() - if bend == Bend::Left { corner.first_wall } else { corner.last_wall };
    let mut seen = Seen { mesh, corners: Vec::new() };
    cones.clear();
    let root = Root { number: 0, point: corner.point, walked: 0.0 };
    let mut sweep = Sweep { mesh, root, cones, aim: &mut Everything, sightings: &mut seen };
    sweep.open_shadow(corner, bend, sight);
    while let Some(entry) = sweep.cones.queue.pop() {
        sweep.follow(entry.item());
    }
    let offset = |other: u32| mesh.corners[other as usize].point - corner.point;
    seen.corners.sort_unstable_by(|&a, &b| {
        let outward = match bend {
            Bend::Left => offset(a).cross(offset(b)).cmp(&0),
            Bend::Right => offset(b).cross(offset(a)).cmp(&0),
            Bend::Anywhere => Ordering::Equal,
        };
        outward.then(a.cmp(&b))
    });
    seen.corners.dedup();
    seen.corners.shrink_to_fit();
    seen.corners
}

struct Seen<'a> {
    mesh: &'a Mesh,
    corners: Vec<u32>,
}

impl Sightings for Seen<'_> {
    fn see_corner<A: Aim>(&mut self, corner: u32, point: PlanPoint, root: &Root, _: View, _: &A, _: &mut Queue) {
        self.corners.extend(self.mesh.corners[corner as usize].bend(point - root.point).map(|_| corner));
    }
}

/// All that can be seen, in any order.
struct Everything;

impl Aim for Everything {
    fn may_cross(&self, _tile: u32, edge: &HalfEdge) -> bool {
        edge.twin().is_some()
    }

    fn through_portal(&self, _: &Root, _: Rays, _: [PlanPoint; 2]) -> Option<f64> {
        Some(0.0)
    }

    fn through_point(&self, _: PlanPoint, _: f64) -> Option<f64> {
        Some(0.0)
    }

    fn see_polygon(&mut self, _: &Mesh, _: &Root, _: View, _: Option<Rays>) -> bool {
        false
    }
}
