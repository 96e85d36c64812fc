//! The exact search under rules, taking all ground that is allowed to cost the same.
//!
//! Avoided polygons are walls, and the far end of a link is one more start. The aim of the plain search is wrapped, so
//! that search is not touched by any of this.

use super::corners::AddedCorners;
use crate::base::geom::PlanPoint;
use crate::runtime::mesh::{Corner, HalfEdge, Mesh};
use crate::runtime::path::any_angle::{Aim, ExactSearch, Goal, Rays, Root, View, is_between};
use crate::runtime::path::queue::Entry;
use crate::runtime::path::rules::Rules;
use crate::runtime::path::transfers::{Source, Transfer, Transfers};
use crate::runtime::path::trip::Trip;
use crate::runtime::query::Anchor;

#[derive(Debug, Default)]
pub(super) struct EvenSearch {
    exact: ExactSearch,
    corners: AddedCorners,
    transfers: Transfers<View>,
    /// Each root that a link leads to, in order.
    landings: Vec<(u32, Transfer<View>)>,
}

impl EvenSearch {
    pub(super) fn begin(&mut self, rules: &Rules<'_>, start: &Anchor, aim: &mut Goal) {
        let Self { exact, corners, transfers, landings } = self;
        corners.clear();
        transfers.reset(rules, Some(aim.point), false);
        landings.clear();
        exact.begin(rules.mesh, start, &mut Ruled { rules, aim, corners, transfers });
    }

    /// Takes one entry from a queue, unless none is left that could lead to a path shorter than the best.
    #[inline]
    pub(super) fn step(&mut self, rules: &Rules<'_>, aim: &mut Goal) -> bool {
        let Self { exact, corners, transfers, landings } = self;
        let (bound, link) = (aim.best_length, transfers.peek());
        if link == Entry::LAST || exact.peek() < link {
            return exact.step(rules.mesh, &mut Ruled { rules, aim, corners, transfers }, bound);
        }
        if link.exceeds(bound) {
            return false;
        }
        if let Some(transfer) = transfers.take(rules) {
            let landing = std::mem::take(&mut transfers.landing);
            let mut aim = Ruled { rules, aim, corners, transfers };
            landings.push((exact.add_start(rules.mesh, &landing, transfer.cost, &mut aim), transfer));
            transfers.landing = landing;
        }
        true
    }

    /// Writes the path to the goal. Returns whether there is one.
    pub(super) fn unwind(&self, mesh: &Mesh, goal: &Goal, trip: &mut Trip) -> bool {
        let mut later = goal.best_view.map(|view| (view, goal.point, None));
        trip.clear();
        while let Some((view, end, traversal)) = later {
            self.exact.unwind_from(mesh, view, end, trip.prepend_stage(1.0, traversal));
            let found = self.landings.binary_search_by_key(&self.exact.start_of(view), |landing| landing.0);
            later = found
                .ok()
                .map(|place| &self.landings[place].1)
                .map(|own| (own.way, own.boarded_at, Some(own.traversal.clone())));
        }
        goal.best_view.is_some()
    }
}

struct Ruled<'a> {
    rules: &'a Rules<'a>,
    aim: &'a mut Goal,
    corners: &'a mut AddedCorners,
    transfers: &'a mut Transfers<View>,
}

impl Aim for Ruled<'_> {
    const ADDS_CORNERS: bool = true;

    /// A link makes a way out of a dead end, so bridges count only in tiles that have no station.
    #[inline]
    fn may_cross(&self, tile: u32, edge: &HalfEdge) -> bool {
        let rules @ Rules { mesh, links, .. } = self.rules;
        edge.twin().is_some_and(|twin| {
            (self.aim.may_cross(tile, edge) || !links.stations(mesh, tile).is_empty()) && rules.admits_edge(twin)
        })
    }

    #[inline]
    fn through_portal(&self, root: &Root, rays: Rays, portal: [PlanPoint; 2]) -> Option<f64> {
        let walking = self.aim.through_portal(root, rays, portal);
        self.transfers.heuristic.through_portal(root, rays, portal, walking.unwrap_or(self.aim.best_length)).or(walking)
    }

    #[inline]
    fn through_point(&self, point: PlanPoint, walked: f64) -> Option<f64> {
        let walking = self.aim.through_point(point, walked);
        let by_shortcut = walked + self.transfers.heuristic.by_shortcut(point.to_point());
        if by_shortcut < walking.unwrap_or(self.aim.best_length) { Some(by_shortcut) } else { walking }
    }

    /// With links, even a view that holds the goal may hold a cheaper way to it.
    #[inline]
    fn see_polygon(&mut self, mesh: &Mesh, root: &Root, view: View, rays: Option<Rays>) -> bool {
        let ends_view = self.aim.see_polygon(mesh, root, view, rays);
        if self.rules.links.is_empty() {
            return ends_view;
        }
        let source = Source { point: root.point.to_point(), cost: root.walked };
        self.transfers.see(self.rules, (mesh.polygon_of(view.edge), source, view), self.aim.best_length, |point| {
            let sight = point - root.point;
            rays.is_none_or(|rays| is_between(rays, sight)).then(|| root.walked + sight.length())
        });
        false
    }

    #[inline]
    fn corner_at(&mut self, tile: u32, edge: &HalfEdge) -> u32 {
        if self.rules.cost_model.excludes { self.corners.at(self.rules, tile, edge) } else { edge.corner }
    }

    #[inline]
    fn corner<'a>(&'a self, mesh: &'a Mesh, number: u32) -> &'a Corner {
        self.corners.get(mesh, number)
    }
}
