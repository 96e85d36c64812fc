//! A path as a search finds it: straight legs between lattice points, each with the polygons that it runs through.

use std::ops::Range;

use crate::geom::{PlanPoint, Point, turn};
use crate::mesh::{Mesh, PolygonRef};
use crate::query::Spot;

#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub from: PlanPoint,
    pub to: PlanPoint,
    /// Its part of the corridor, which is never empty.
    pub polygons: Range<usize>,
}

/// Both lists run backward, from the goal to the start, because that is how a search unwinds.
#[derive(Debug, Default)]
pub(crate) struct Route {
    legs: Vec<Leg>,
    corridor: Vec<PolygonRef>,
    corners: Vec<Point>,
    /// Where the first leg's start is in `corners`.
    first_corner: usize,
}

impl Route {
    pub(super) fn clear(&mut self) {
        self.legs.clear();
        self.corridor.clear();
    }

    /// Adds the leg before all those so far, with its polygons from last to first. A straight run stays one leg.
    pub(super) fn prepend(&mut self, from: PlanPoint, to: PlanPoint, polygons: impl Iterator<Item = PolygonRef>) {
        let first = self.corridor.len();
        self.corridor.extend(polygons);
        match self.legs.last_mut() {
            Some(later) if turn(from, to, later.to) == 0 && to.is_on(from, later.to) => {
                later.from = from;
                later.polygons.end = self.corridor.len();
            }
            _ => self.legs.push(Leg { from, to, polygons: first..self.corridor.len() }),
        }
    }

    /// Works out the corners in three dimensions. The ends take the place of their anchors, unless those are remote.
    pub(super) fn lift(&mut self, mesh: &Mesh, [start, goal]: [Spot; 2], [start_is_remote, goal_is_remote]: [bool; 2]) {
        let lift = |point: PlanPoint, polygon: usize| mesh.lift(self.corridor[polygon], point.to_point());
        let starts = self.legs.iter().rev().skip(usize::from(!start_is_remote));
        self.corners.clear();
        self.corners.push(start.point);
        self.corners.extend(starts.map(|leg| lift(leg.from, leg.polygons.end - 1)));
        self.corners.extend(goal_is_remote.then(|| lift(self.legs[0].to, 0)));
        self.corners.push(goal.point);
        self.first_corner = start_is_remote.into();
    }

    /// From the goal to the start. One may come twice.
    pub(super) fn polygons(&self) -> &[PolygonRef] {
        &self.corridor
    }

    /// From the start to the goal, in working coordinates.
    pub(super) fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Each leg from the start on, with its two corners and its polygons in walking order.
    pub(super) fn legs(&self) -> impl Iterator<Item = (&Leg, [Point; 2], impl Iterator<Item = PolygonRef>)> {
        let ends = self.corners[self.first_corner..].windows(2);
        self.legs
            .iter()
            .rev()
            .zip(ends)
            .map(|(leg, ends)| (leg, [ends[0], ends[1]], self.corridor[leg.polygons.clone()].iter().rev().copied()))
    }
}
