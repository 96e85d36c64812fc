//! Paths under rules: a filter that avoids ground or gives it unequal costs, or a mesh that has links.
//!
//! The exact search goes first, as if all ground cost the least. If its path keeps to such ground, nothing is cheaper.
//! Otherwise the weighted search takes over. Islands cannot tell what is reachable here, so a spread does.

mod corners;
mod even;
mod itinerary;
mod lens;
mod rules;
mod spread;
mod transfers;
mod weighted;

pub(super) use even::EvenSearch;
pub(crate) use rules::Rules;
pub(super) use rules::{Outlook, Tariff};
pub(super) use transfers::Ride;
pub(super) use weighted::{WeightedSearch, Window};

use even::Walk;
use hashbrown::HashMap;
use itinerary::{Exit, Itinerary};
use spread::Spread;
use weighted::{Brief, Spacing};

use super::ends::{End, give_way, may_give_way};
use super::exact::Goal;
use super::route::Route;
use super::writer::PathWriter;
use super::{Algorithm, PathOptions, PathStatus};
use crate::mesh::{EdgeRef, Mesh, PolygonRef};
use crate::query::Anchor;

/// A search that has taken this many steps also spreads from the goal, in case that is shut into a small place.
const STEPS_BEFORE_DOUBT: usize = 128;

/// It spreads by one polygon in this many steps.
const STEPS_PER_POLYGON: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    Even,
    Weighted,
    /// Finding all that can be reached from the start, since the goal cannot.
    Spread,
    FoundEven,
    FoundWeighted,
    #[default]
    Failed,
}

/// What a query is to its search, apart from the rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    /// The goal's spot gives way to reachable ground, if it has to and may.
    pub ends: [End; 2],
    /// What the path is if there is one.
    pub status: PathStatus,
}

#[derive(Debug, Default)]
pub(super) struct RuledSearch {
    phase: Phase,
    steps: usize,
    /// The goal is known to be reachable.
    is_joined: bool,
    has_given_way: bool,
    anchors: [Anchor; 2],
    goal: Goal,
    even: EvenSearch,
    walks: Vec<Walk>,
    weighted: WeightedSearch,
    itinerary: Itinerary,
    spread: Spread,
    route: Route,
}

impl RuledSearch {
    pub(super) fn begin(&mut self, rules: &Rules<'_>, errand: &Errand, options: &PathOptions) {
        self.has_given_way = false;
        self.anchors[0].place(rules.mesh, rules.filter, errand.ends[0].spot);
        match rules.links.may_join(rules.mesh, errand.ends.map(|end| rules.mesh.island_of(end.spot.polygon))) {
            true => self.head_for_goal(rules, errand, options),
            false => self.fail(rules, options),
        }
    }

    /// Runs for at most so many steps. Returns whether the search has ended.
    pub(super) fn advance(
        &mut self,
        rules: &Rules<'_>,
        errand: &mut Errand,
        options: &PathOptions,
        budget: usize,
    ) -> bool {
        for _ in 0..budget {
            if matches!(self.phase, Phase::Even | Phase::Weighted) && self.is_goal_shut_in(rules) {
                self.fail(rules, options);
            }
            match self.phase {
                Phase::Even if !self.even.step(rules, &mut self.goal) => self.end_even(rules, options),
                Phase::Weighted if !self.weighted.step(rules) => match self.weighted.has_path() {
                    true => self.end_weighted(rules, errand),
                    false => self.fail(rules, options),
                },
                Phase::Spread if !self.spread.step(rules) => self.end_spread(rules, errand, options),
                Phase::Even | Phase::Weighted | Phase::Spread => {}
                Phase::FoundEven | Phase::FoundWeighted | Phase::Failed => return true,
            }
        }
        false
    }

    /// Takes a given corridor for the one that was found. Each portal is an edge of the polygon before it.
    pub(super) fn adopt(&mut self, rules: &Rules<'_>, [start, goal]: [End; 2], portals: &[EdgeRef]) {
        self.itinerary.clear();
        self.itinerary.prepend_end(rules, goal.spot, Exit::Goal);
        for &portal in portals.iter().rev() {
            let [right, left] = rules.mesh.ends(portal).map(|end| end.to_point());
            self.itinerary.prepend_portal(rules, portal, (right + left) * 0.5);
        }
        self.itinerary.prepend_start(start.spot.point);
        self.phase = Phase::FoundWeighted;
    }

    /// Writes the portals that a weighted search has found where there are no links, and returns the last polygon. A path
    /// may leave a polygon and come back, but a corridor has each only once.
    pub(super) fn corridor(&self, mesh: &Mesh, portals: &mut Vec<EdgeRef>) -> Option<PolygonRef> {
        let last = self.itinerary.last_polygon().filter(|_| self.has_path())?;
        let mut places = HashMap::new();
        for portal in self.itinerary.portals() {
            places.insert(mesh.number_of(mesh.polygon_of(portal)), portals.len());
            portals.push(portal);
            let beyond = mesh.polygon_of(mesh.edge(portal).twin);
            let place = places.get(&mesh.number_of(beyond)).copied();
            if let Some(place) =
                place.filter(|&place| portals.get(place).is_some_and(|&out| mesh.polygon_of(out) == beyond))
            {
                portals.truncate(place);
            }
        }
        Some(last)
    }

    pub(super) fn has_path(&self) -> bool {
        matches!(self.phase, Phase::FoundEven | Phase::FoundWeighted)
    }

    /// There must be a path.
    pub(super) fn write(&mut self, rules: &Rules<'_>, errand: &Errand, writer: &mut PathWriter<'_>) {
        let (mesh, unit) = (rules.mesh, rules.tariff.unit());
        if self.phase == Phase::FoundWeighted {
            self.itinerary.tighten(mesh, &mut self.route);
            return self.itinerary.pull_each(mesh, &mut self.route, |run, route| {
                writer.walk(route, unit * run.rate);
                if let Exit::Link(ride) = run.exit {
                    writer.ride(&ride, unit);
                }
            });
        }
        let [start, goal] = [0, 1].map(|end| (errand.ends[end].spot, self.anchors[end].is_remote));
        let mut from = start;
        for walk in self.walks.iter().rev() {
            let to = walk.ride.map_or(goal, |ride| (ride.ends[0], false));
            self.even.unwind(mesh, walk, &mut self.route);
            self.route.lift(mesh, [from.0, to.0], [from.1, to.1]);
            writer.walk(&self.route, rules.tariff.least);
            if let Some(ride) = &walk.ride {
                writer.ride(ride, unit);
                from = (ride.ends[1], false);
            }
        }
    }

    fn head_for_goal(&mut self, rules: &Rules<'_>, errand: &Errand, options: &PathOptions) {
        self.anchors[1].place(rules.mesh, rules.filter, errand.ends[1].spot);
        (self.steps, self.is_joined) = (0, self.has_given_way || !rules.tariff.excludes && rules.links.is_empty());
        self.spread.begin(rules.mesh, &self.anchors[1], true);
        let is_cheapest = |anchor: &Anchor| anchor.polygons.iter().any(|&polygon| rules.rate(polygon) == 1.0);
        let has_hope = rules.tariff.least_rate() == 1.0 && self.anchors.iter().all(is_cheapest);
        if has_hope && !options.needs_corridor && matches!(options.algorithm, Algorithm::Exact | Algorithm::AStar) {
            let [start, goal] = &self.anchors;
            self.goal.reset(rules.mesh, goal);
            self.even.begin(rules, start, Outlook::toward(rules, goal.point.to_point()), &mut self.goal);
            self.phase = Phase::Even;
        } else {
            self.begin_weighted(rules, options.algorithm);
        }
    }

    fn begin_weighted(&mut self, rules: &Rules<'_>, algorithm: Algorithm) {
        let ends = self.anchors.each_ref().map(|anchor| anchor.point.to_point());
        let outlook =
            if algorithm == Algorithm::Dijkstra { Outlook::default() } else { Outlook::toward(rules, ends[1]) };
        let spacing = if algorithm == Algorithm::Exact { Spacing::fine } else { Spacing::coarse };
        let spacing = spacing(ends, outlook.walk_steps(ends));
        let brief = Brief { outlook, spacing, bound: f64::INFINITY, is_greedy: algorithm == Algorithm::Greedy };
        self.weighted.begin(self.anchors.each_ref(), brief);
        self.phase = Phase::Weighted;
    }

    fn end_even(&mut self, rules: &Rules<'_>, options: &PathOptions) {
        self.walks.clear();
        self.walks.extend(self.even.walks(&self.goal));
        let is_cheapest = |walk: &Walk| {
            self.even.unwind(rules.mesh, walk, &mut self.route);
            self.route.polygons().iter().all(|&polygon| rules.rate(polygon) == 1.0)
        };
        if self.walks.is_empty() {
            self.fail(rules, options);
        } else if rules.tariff.is_even || self.walks.iter().all(is_cheapest) {
            self.phase = Phase::FoundEven;
        } else {
            self.is_joined = true;
            self.begin_weighted(rules, options.algorithm);
        }
    }

    fn end_weighted(&mut self, rules: &Rules<'_>, errand: &Errand) {
        self.weighted.unwind(rules, errand.ends.map(|end| end.spot), &mut self.itinerary);
        self.phase = Phase::FoundWeighted;
    }

    fn end_spread(&mut self, rules: &Rules<'_>, errand: &mut Errand, options: &PathOptions) {
        let is_reached = |polygon| self.spread.holds(rules.mesh, polygon);
        (self.phase, self.has_given_way) = (Phase::Failed, true);
        if let Some((goal, status)) = give_way(rules.mesh, errand.ends[1], options, is_reached) {
            (errand.ends[1], errand.status) = (goal, status);
            self.head_for_goal(rules, errand, options);
        }
    }

    /// There is no path to the goal as it is.
    fn fail(&mut self, rules: &Rules<'_>, options: &PathOptions) {
        self.phase = Phase::Failed;
        if may_give_way(options) && !self.has_given_way {
            self.spread.begin(rules.mesh, &self.anchors[0], false);
            self.phase = Phase::Spread;
        }
    }

    /// Whether the spread from the goal has ended without meeting the start.
    #[inline]
    fn is_goal_shut_in(&mut self, rules: &Rules<'_>) -> bool {
        self.steps += 1;
        if self.is_joined || self.steps < STEPS_BEFORE_DOUBT || !self.steps.is_multiple_of(STEPS_PER_POLYGON) {
            return false;
        }
        let goes_on = self.spread.step(rules);
        self.is_joined = self.anchors[0].polygons.iter().any(|&polygon| self.spread.holds(rules.mesh, polygon));
        !goes_on && !self.is_joined
    }
}
