//! An itinerary as it is kept, and how a search writes one from the goal back.

use std::ops::Range;

use super::straighten::round_vertex;
use crate::base::geom::{PlanPoint, Point, turn};
use crate::runtime::mesh::{EdgeRef, PolygonRef};
use crate::runtime::path::corridor::Funnel;
use crate::runtime::path::posts::{Site, Stride, Target};
use crate::runtime::path::rules::{Rules, Traversal};
use crate::runtime::query::{Anchor, Passable, Spot};

/// How a run ends.
#[derive(Clone, Debug)]
pub(in crate::runtime::path::ruled) enum Exit {
    Goal,
    /// At this portal, into ground of another cost.
    Border(EdgeRef),
    Link(Traversal),
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    /// One that is on a border has no height.
    pub(super) ends: [Spot; 2],
    pub(super) portals: Range<usize>,
    /// Its first turn and its last, when it was last pulled taut.
    pub(super) turns: Option<[Point; 2]>,
    pub(super) starts_at_border: bool,
    pub(super) rate: f64,
    pub(super) exit: Exit,
}

/// Both lists run backward, from the goal to the start, because that is how a search unwinds.
#[derive(Debug, Default)]
pub(in crate::runtime::path::ruled) struct Itinerary {
    pub(super) runs: Vec<Run>,
    /// Each as an edge of the polygon before it. Borders are here too, between the ranges of runs.
    pub(super) portals: Vec<EdgeRef>,
    /// Runs may leave their polygons for others of the same cost.
    pub(super) is_free: bool,
    /// How many rounds of tightening there have been, and the cost and the ends of the runs after the last.
    pub(super) rounds: usize,
    pub(super) least_cost: f64,
    pub(super) kept: Vec<Point>,
    pub(super) puller: Puller,
}

/// The memory for pulling a run taut.
#[derive(Debug, Default)]
pub(super) struct Puller {
    pub(super) anchors: [Anchor; 2],
    pub(super) funnel: Funnel,
    pub(super) corridor: Vec<EdgeRef>,
    pub(super) flipped: Vec<EdgeRef>,
}

impl Itinerary {
    /// If it `is_free`, its runs may leave the polygons that they are given, for others of the same cost.
    pub(in crate::runtime::path::ruled) fn reset(&mut self, is_free: bool) {
        self.runs.clear();
        self.portals.clear();
        (self.is_free, self.rounds) = (is_free, 0);
    }

    /// Begins a run before all those so far.
    pub(in crate::runtime::path::ruled) fn prepend_end(&mut self, rules: &Rules<'_>, end: Spot, exit: Exit) {
        let (portals, rate) = (self.portals.len()..self.portals.len(), rules.rate(end.polygon));
        self.runs.push(Run { ends: [end; 2], portals, turns: None, starts_at_border: false, rate, exit });
    }

    /// Goes back through a portal. If the cost changes there, the path crosses it at this point to begin with.
    pub(in crate::runtime::path::ruled) fn prepend_portal(&mut self, rules: &Rules<'_>, portal: EdgeRef, point: Point) {
        let (polygon, Some(run)) = (rules.mesh.polygon_of(portal), self.runs.last_mut()) else { return };
        if rules.rate(polygon) != run.rate {
            self.portals.push(portal);
            (run.ends[0].point, run.starts_at_border) = (point, true);
            return self.prepend_end(rules, Spot { polygon, point }, Exit::Border(portal));
        }
        // Within a run, going through a portal and straight back is no use.
        let leads_back = |later: &mut EdgeRef| !run.portals.is_empty() && *later == rules.mesh.edge(portal).twin;
        if self.portals.pop_if(leads_back).is_none() {
            self.portals.push(portal);
        }
        (run.ends[0].polygon, run.portals.end) = (polygon, self.portals.len());
    }

    /// Ends the run that was begun last, at the start or at the far end of a link.
    pub(in crate::runtime::path::ruled) fn prepend_start(&mut self, point: Point) {
        self.runs.last_mut().into_iter().for_each(|run| run.ends[0].point = point);
    }

    /// Makes it that of a path from post to post, whose strides are given from last to first.
    pub(in crate::runtime::path::ruled) fn follow(
        &mut self,
        rules: &Rules<'_>,
        strides: &[Stride],
        [start, goal]: [Spot; 2],
        is_free: bool,
    ) {
        self.reset(is_free);
        let mut later = [(goal.polygon, PlanPoint::default()); 2];
        for &Stride { polygon, from, ref to } in strides {
            let [(next_polygon, at), (_, next_point)] = later;
            let end = match to {
                Target::Goal => {
                    self.prepend_end(rules, Spot { polygon, ..goal }, Exit::Goal);
                    PlanPoint::nearest_to(goal.point)
                }
                Target::Link(traversal) => {
                    self.prepend_start(traversal.ends[1].point);
                    self.prepend_end(rules, Spot { polygon, ..traversal.ends[0] }, Exit::Link(traversal.clone()));
                    PlanPoint::nearest_to(traversal.ends[0].point)
                }
                &Target::Post(site) => {
                    self.prepend_post(rules, site, [polygon, next_polygon], [from, at, next_point]);
                    at
                }
            };
            later = [(polygon, from), (polygon, end)];
        }
        self.prepend_start(start.point);
    }

    /// Goes back from one polygon to another by way of a post, which is the middle one of three points of the path.
    fn prepend_post(
        &mut self,
        rules: &Rules<'_>,
        site: Site,
        sides: [PolygonRef; 2],
        [before, at, after]: [PlanPoint; 3],
    ) {
        let (mesh, point) = (rules.mesh, at.to_point());
        let first = match site {
            _ if sides[0] == sides[1] => return,
            Site::Portal(half) if mesh.polygon_of(half) == sides[0] => return self.prepend_portal(rules, half, point),
            Site::Portal(half) => return self.prepend_portal(rules, mesh.edge(half).twin, point),
            Site::Vertex(first) => first,
        };
        let edge_in = |polygon| rules.clockwise_from(mesh, first).find(|&edge| mesh.polygon_of(edge) == polygon);
        let [Some(earlier), Some(later)] = sides.map(edge_in) else { return };
        let way_back = |is_clockwise| round_vertex(mesh, [later, earlier], is_clockwise);
        let borders = |is_clockwise| {
            let rates = |portal| [portal, mesh.edge(portal).twin].map(|half| rules.rate(mesh.polygon_of(half)));
            let changes = |portal: Option<_>| {
                portal.map(rates).filter(|rates| rates[1].is_finite()).map(|[a, b]| usize::from(a != b))
            };
            way_back(is_clockwise).map(changes).sum::<Option<usize>>().unwrap_or(usize::MAX)
        };
        // The way with the fewer borders, or else the one within the bend, where the path can cut the corner.
        let within = turn(before, at, after) < 0;
        let is_clockwise = if borders(!within) < borders(within) { !within } else { within };
        way_back(is_clockwise).flatten().for_each(|back| self.prepend_portal(rules, mesh.edge(back).twin, point));
    }

    pub(in crate::runtime::path::ruled) fn last_polygon(&self) -> Option<PolygonRef> {
        self.runs.first().map(|run| run.ends[1].polygon)
    }

    /// In walking order, of one that is not free.
    pub(in crate::runtime::path::ruled) fn portals(&self) -> impl Iterator<Item = EdgeRef> {
        self.portals.iter().rev().copied()
    }

    /// About how many steps of a search it takes to pull all the runs taut once.
    pub(in crate::runtime::path::ruled) fn steps(&self) -> usize {
        2 * self.runs.len() + self.runs.iter().map(|run| run.portals.len()).sum::<usize>() / 8
    }
}
