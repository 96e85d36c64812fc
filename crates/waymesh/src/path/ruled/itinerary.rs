//! A path over ground of unequal costs, as runs of one cost each. A run is pulled taut within its polygons, and the points
//! where runs meet slide along their portals to where the whole is cheapest.

use std::ops::Range;

use super::lens::Lens;
use super::rules::Rules;
use super::transfers::{Ride, Source};
use crate::geom::{PlanPoint, Point};
use crate::mesh::{EdgeRef, Mesh, PolygonRef};
use crate::path::corridor::Funnel;
use crate::path::polyline;
use crate::path::route::Route;
use crate::query::{Anchor, Spot};

/// How often the runs are pulled taut again at the most, and how often each point slides before that.
const ROUNDS: usize = 12;
const SLIDES: usize = 6;

/// A round that saves less than this share of the cost is the last.
const LEAST_GAIN: f64 = 1e-6;

/// How a run ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Exit {
    Goal,
    /// At this portal, into ground of another cost.
    Border(EdgeRef),
    Link(Ride),
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    ends: [Spot; 2],
    portals: Range<usize>,
    /// Its first turn and its last, when it was last pulled taut.
    turns: Option<[Point; 2]>,
    pub rate: f64,
    pub exit: Exit,
}

/// Both lists run backward, from the goal to the start, because that is how a search unwinds.
#[derive(Debug, Default)]
pub(crate) struct Itinerary {
    runs: Vec<Run>,
    /// Each as an edge of the polygon before it. Borders are here too, between the ranges of runs.
    portals: Vec<EdgeRef>,
    /// The runs of the cheapest round so far.
    kept: Vec<Run>,
    anchors: [Anchor; 2],
    funnel: Funnel,
}

impl Itinerary {
    pub(super) fn clear(&mut self) {
        self.runs.clear();
        self.portals.clear();
    }

    /// Begins a run before all those so far.
    pub(super) fn prepend_end(&mut self, rules: &Rules<'_>, end: Spot, exit: Exit) {
        let portals = self.portals.len()..self.portals.len();
        self.runs.push(Run { ends: [end; 2], portals, turns: None, rate: rules.rate(end.polygon), exit });
    }

    /// Goes back through a portal. If the cost changes there, the path crosses it at this point to begin with.
    pub(super) fn prepend_portal(&mut self, rules: &Rules<'_>, portal: EdgeRef, point: Point) {
        let (polygon, Some(run)) = (rules.mesh.polygon_of(portal), self.runs.last_mut()) else { return };
        self.portals.push(portal);
        if rules.rate(polygon) == run.rate {
            (run.ends[0].polygon, run.portals.end) = (polygon, self.portals.len());
        } else {
            run.ends[0].point = rules.mesh.lift(run.ends[0].polygon, point);
            self.prepend_end(rules, Spot { polygon, point: rules.mesh.lift(polygon, point) }, Exit::Border(portal));
        }
    }

    /// Ends the run that was begun last, at the start or at the far end of a link.
    pub(super) fn prepend_start(&mut self, point: Point) {
        self.runs.last_mut().into_iter().for_each(|run| run.ends[0].point = point);
    }

    pub(super) fn last_polygon(&self) -> Option<PolygonRef> {
        self.runs.first().map(|run| run.ends[1].polygon)
    }

    /// In walking order.
    pub(super) fn portals(&self) -> impl Iterator<Item = EdgeRef> {
        self.portals.iter().rev().copied()
    }

    /// Makes the route that of each run in walking order, and calls `visit`.
    pub(super) fn pull_each(&mut self, mesh: &Mesh, route: &mut Route, mut visit: impl FnMut(&mut Run, &Route)) {
        for run in self.runs.iter_mut().rev() {
            // Anchors keep to their own polygons, so that they are in the corridor.
            self.anchors.iter_mut().zip(run.ends).for_each(|(anchor, end)| anchor.place(mesh, end.polygon, end));
            let points = self.anchors.each_ref().map(|anchor| anchor.point);
            self.funnel.portals.clear();
            self.funnel.portals.extend(self.portals[run.portals.clone()].iter().rev());
            let last = self.funnel.trim(mesh, points, run.ends[1].polygon);
            route.clear();
            self.funnel.pull(mesh, points, last, route);
            route.lift(mesh, run.ends, self.anchors.each_ref().map(|anchor| anchor.is_remote));
            visit(run, route);
        }
    }

    /// Moves the crossings of borders for as long as that saves anything. The route is only used as memory.
    pub(super) fn tighten(&mut self, mesh: &Mesh, route: &mut Route) {
        if !self.runs.iter().any(|run| matches!(run.exit, Exit::Border(_))) {
            return;
        }
        let mut least = self.measure(mesh, route);
        for _ in 0..ROUNDS {
            self.kept.clone_from(&self.runs);
            (0..SLIDES).for_each(|_| self.slide(mesh));
            let mut cost = self.measure(mesh, route);
            // A slide takes no heed of corners that come into the way. Cost is convex, so a part of it may still pay.
            for _ in 0..3 {
                if cost > least {
                    self.go_halfway_back(mesh);
                    cost = self.measure(mesh, route);
                }
            }
            if cost > least {
                self.runs.clone_from(&self.kept);
            }
            if cost >= std::mem::replace(&mut least, cost) * (1.0 - LEAST_GAIN) {
                break;
            }
        }
    }

    /// The cost of all the walking. It also finds each run's turns.
    fn measure(&mut self, mesh: &Mesh, route: &mut Route) -> f64 {
        let mut cost = 0.0;
        self.pull_each(mesh, route, |run, route| {
            let corners = route.corners();
            cost += run.rate * polyline::plan_length(corners);
            run.turns = (corners.len() > 2).then(|| [corners[1], corners[corners.len() - 2]]);
        });
        cost
    }

    /// Moves each crossing to the best point between the corners before and after it.
    fn slide(&mut self, mesh: &Mesh) {
        for index in 1..self.runs.len() {
            let [after, before] = [&self.runs[index - 1], &self.runs[index]];
            let Exit::Border(portal) = before.exit else { continue };
            let from = before.turns.map_or(before.ends[0].point, |turns| turns[1]);
            let to = after.turns.map_or(after.ends[1].point, |turns| turns[0]);
            let (span, source) = (mesh.ends(portal).map(PlanPoint::to_point), Source { point: from.flat(), cost: 0.0 });
            let way = Lens::new(mesh, portal, span, source, [before.rate, after.rate]).way_to(to.flat());
            way.bend.into_iter().for_each(|bend| self.move_crossing(mesh, index, bend.point));
        }
    }

    fn go_halfway_back(&mut self, mesh: &Mesh) {
        for index in 1..self.runs.len() {
            if matches!(self.runs[index].exit, Exit::Border(_)) {
                self.move_crossing(
                    mesh,
                    index,
                    (self.runs[index].ends[1].point + self.kept[index].ends[1].point) * 0.5,
                );
            }
        }
    }

    /// Moves the end of a run, and the start of the one after it.
    fn move_crossing(&mut self, mesh: &Mesh, run: usize, point: Point) {
        for (run, end) in [(run, 1), (run - 1, 0)] {
            let spot = &mut self.runs[run].ends[end];
            spot.point = mesh.lift(spot.polygon, point);
        }
    }
}
