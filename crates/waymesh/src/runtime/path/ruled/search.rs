//! One query under rules: which search comes when, and the memory of them all.

use super::coarse::CoarseSearch;
use super::draft::Draft;
use super::even::EvenSearch;
use super::itinerary::{Exit, Itinerary};
use super::ledges::Slider;
use super::post_search::PostSearch;
use super::spread::Spread;
use super::weighted::WeightedSearch;
use crate::base::sort::LeanSort;
use crate::runtime::mesh::{EdgeRef, PolygonRef};
use crate::runtime::path::any_angle::Goal;
use crate::runtime::path::ends::{End, give_way, may_give_way};
use crate::runtime::path::index::{CostIndex, ExactIndex, IndexSearch, IndexedPostSearch};
use crate::runtime::path::posts::Target;
use crate::runtime::path::queue::spend;
use crate::runtime::path::rules::Rules;
use crate::runtime::path::trip::Trip;
use crate::runtime::path::{Algorithm, PathIndex, PathOptions, PathStatus};
use crate::runtime::query::{Anchor, Spot};

/// A search that has taken this many steps also spreads from the goal, in case that is shut into a small place.
const STEPS_BEFORE_DOUBT: usize = 128;

/// It spreads by one polygon in this many steps.
const STEPS_PER_POLYGON: usize = 4;

/// The weighted search is the more exact, and on a mesh of so few polygons it is quick enough.
const FEW_POLYGONS: usize = 256;

/// Ends that are within so many spacings of the index's posts get closer posts of their own. So does a path
/// that costs no more than so many on the ground where it takes a link.
const SHORT_SPACINGS: f64 = 12.0;

/// A path from post to post is not trusted if it is shorter than so many of their spacings, or cost so many times as much
/// before it was tightened.
const LEAST_SPACINGS: f64 = 6.0;
const MOST_ROUGHNESS: f64 = 1.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    Even,
    Indexed,
    Coarse,
    Posts,
    IndexedPosts,
    Weighted,
    /// The weighted search, for one end of the draft.
    Mending,
    /// The weighted search, for a cheaper path than the one that the posts gave.
    Refining,
    /// The weighted search within a corridor.
    Funnelling,
    Tightening,
    /// Finding all that can be reached from the start, since the goal cannot.
    Spread,
    Found,
    #[default]
    Failed,
}

/// What a query is to its search, apart from the rules.
#[derive(Clone, Copy, Debug)]
pub(in crate::runtime::path) struct Errand {
    /// The goal's spot gives way to reachable ground, if it has to and may.
    pub ends: [End; 2],
    /// What the path is if there is one.
    pub status: PathStatus,
}

/// All that stays the same throughout a search.
#[derive(Clone, Copy)]
struct Setting<'a> {
    rules: &'a Rules<'a>,
    options: &'a PathOptions,
    exact_index: Option<ExactIndex<'a>>,
    cost_index: Option<CostIndex<'a>>,
}

impl<'a> Setting<'a> {
    fn new(rules: &'a Rules<'a>, index: Option<&'a PathIndex>, options: &'a PathOptions) -> Self {
        let exact_index = index.and_then(|index| index.for_exact(rules));
        let cost_index = index.filter(|_| !rules.cost_model.is_even).and_then(|index| index.for_costs(rules.filter));
        Self { rules, options, exact_index, cost_index }
    }
}

#[derive(Debug, Default)]
pub(in crate::runtime::path) struct RuledSearch {
    phase: Phase,
    steps: usize,
    /// It is known whether the goal can be reached.
    is_sure: bool,
    has_given_way: bool,
    anchors: [Anchor; 2],
    goal: Goal,
    even: EvenSearch,
    indexed: IndexSearch,
    coarse: CoarseSearch,
    weighted: WeightedSearch,
    posts: PostSearch,
    indexed_posts: IndexedPostSearch,
    draft: Draft,
    /// The path that is being tightened came from the draft.
    has_draft: bool,
    /// Both halves of each portal that the path must keep to, in order.
    corridor: Vec<EdgeRef>,
    itinerary: Itinerary,
    spread: Spread,
    slider: Slider,
    trip: Trip,
}

impl RuledSearch {
    pub(in crate::runtime::path) fn begin(
        &mut self,
        rules: &Rules<'_>,
        index: Option<&PathIndex>,
        errand: &Errand,
        options: &PathOptions,
    ) {
        let setting = Setting::new(rules, index, options);
        (self.has_given_way, self.has_draft) = (false, false);
        self.anchors[0].place(rules.mesh, rules.filter, errand.ends[0].spot);
        self.phase =
            match rules.links.may_join(rules.mesh, errand.ends.map(|end| rules.mesh.island_of(end.spot.polygon))) {
                true => self.head_for_goal(setting, errand),
                false => self.fail(setting),
            };
    }

    /// Begins the search for the cheapest path within a corridor. Each portal is an edge of the polygon before it.
    pub(in crate::runtime::path) fn begin_within(
        &mut self,
        rules: &Rules<'_>,
        [start, goal]: [End; 2],
        portals: &[EdgeRef],
    ) {
        let mesh = rules.mesh;
        (self.is_sure, self.has_given_way, self.has_draft) = (true, true, false);
        self.corridor.clear();
        for &portal in portals {
            // Two polygons may have several portals between them.
            let beyond = |edge: EdgeRef| mesh.twin(edge).map(|twin| mesh.polygon_of(twin));
            let alike = mesh.edges_of(mesh.polygon_of(portal)).filter(|&edge| beyond(edge) == beyond(portal));
            self.corridor.extend(alike.flat_map(|edge| [edge, mesh.edge(edge).twin]));
        }
        if rules.cost_model.is_even && self.corridor.len() == 2 * portals.len() {
            self.itinerary.reset(false);
            self.itinerary.prepend_end(rules, goal.spot, Exit::Goal);
            portals.iter().rev().for_each(|&portal| self.itinerary.prepend_portal(rules, portal, goal.spot.point));
            self.itinerary.prepend_start(start.spot.point);
            self.phase = Phase::Tightening;
        } else {
            self.corridor.lean_sort_unstable();
            self.anchors
                .iter_mut()
                .zip([start, goal])
                .for_each(|(own, end)| own.place(mesh, end.spot.polygon, end.spot));
            self.weighted.begin(rules, self.anchors.each_ref(), f64::INFINITY);
            self.phase = Phase::Funnelling;
        }
    }

    /// Runs for about the steps of the budget, and takes them off it. Returns whether the search has ended.
    pub(in crate::runtime::path) fn advance(
        &mut self,
        rules: &Rules<'_>,
        index: Option<&PathIndex>,
        errand: &mut Errand,
        options: &PathOptions,
        budget: &mut usize,
    ) -> bool {
        let setting = Setting::new(rules, index, options);
        spend(budget, || {
            if !self.is_sure && self.is_goal_shut_in(rules) {
                self.phase = self.fail(setting);
            }
            self.step(setting).or_else(|| self.go_on(setting, errand))
        })
    }

    /// Writes the portals that a coarse search has found where there are no links, and returns the last polygon.
    pub(in crate::runtime::path) fn corridor(&self, portals: &mut Vec<EdgeRef>) -> Option<PolygonRef> {
        let last = self.itinerary.last_polygon().filter(|_| self.phase == Phase::Found)?;
        portals.extend(self.itinerary.portals());
        Some(last)
    }

    /// The path that was found, lifted.
    pub(in crate::runtime::path) fn trip(&mut self) -> Option<&mut Trip> {
        (self.phase == Phase::Found).then_some(&mut self.trip)
    }

    /// Returns how many steps it took, or `None` if the phase has ended.
    #[inline]
    fn step(&mut self, Setting { rules, exact_index, cost_index, .. }: Setting<'_>) -> Option<usize> {
        match self.phase {
            Phase::Even => self.even.step(rules, &mut self.goal).then_some(if rules.links.is_empty() { 1 } else { 2 }),
            Phase::Indexed => self.indexed.step(rules, exact_index?),
            Phase::Coarse => self.coarse.step(rules),
            Phase::Posts => self.posts.step(rules),
            Phase::IndexedPosts => self.indexed_posts.step(rules, cost_index?),
            Phase::Weighted | Phase::Mending | Phase::Refining => self.weighted.step(rules, None),
            Phase::Funnelling => self.weighted.step(rules, Some(&self.corridor)),
            Phase::Tightening => self.itinerary.tighten(rules).then(|| 3 * self.itinerary.steps()),
            Phase::Spread => self.spread.step(rules).then_some(1),
            Phase::Found | Phase::Failed => None,
        }
    }

    /// Begins the phase after one that has ended, and returns how many steps that took. `None` if there is no other.
    #[cold]
    fn go_on(&mut self, setting: Setting<'_>, errand: &mut Errand) -> Option<usize> {
        let (rules, spots) = (setting.rules, errand.ends.map(|end| end.spot));
        let ended = self.phase;
        self.phase = match ended {
            Phase::Even | Phase::Indexed => self.end_exact(setting, errand),
            Phase::Coarse if self.coarse.has_path() => {
                self.coarse.unwind(rules, spots, &mut self.itinerary);
                Phase::Tightening
            }
            Phase::Posts | Phase::IndexedPosts => self.end_posts(setting, spots),
            Phase::Weighted | Phase::Refining | Phase::Funnelling if self.weighted.has_path() => {
                self.draft.strides.clear();
                self.weighted.unwind(rules, Target::Goal, &mut self.draft.strides);
                self.itinerary.follow(rules, &self.draft.strides, spots, ended != Phase::Funnelling);
                Phase::Tightening
            }
            Phase::Mending => {
                if self.weighted.has_path() {
                    self.draft.mend(rules, &self.weighted);
                }
                self.mend_or_tighten(rules, spots)
            }
            Phase::Coarse | Phase::Weighted | Phase::Funnelling => self.fail(setting),
            Phase::Refining => Phase::Found,
            Phase::Tightening => self.end_tightening(rules),
            Phase::Spread => self.end_spread(setting, errand),
            Phase::Found | Phase::Failed => return None,
        };
        self.is_sure |= self.phase == Phase::Tightening;
        Some(match (ended, self.phase) {
            (Phase::Tightening, _) | (_, Phase::Tightening) => 3 * self.itinerary.steps(),
            (Phase::Even | Phase::Indexed, Phase::Found) => self.trip.steps(),
            _ => 1,
        })
    }

    fn head_for_goal(&mut self, setting @ Setting { rules, options, .. }: Setting<'_>, errand: &Errand) -> Phase {
        self.anchors[1].place(rules.mesh, rules.filter, errand.ends[1].spot);
        (self.steps, self.is_sure) = (0, self.has_given_way || rules.keeps_islands());
        self.spread.begin(rules.mesh, &self.anchors[1], true);
        let is_quick =
            rules.cost_model.is_even || setting.cost_index.is_some() || rules.mesh.polygon_count() <= FEW_POLYGONS;
        let stands_in = options.algorithm == Algorithm::AStar && is_quick && !options.needs_corridor;
        if options.algorithm != Algorithm::Exact && !stands_in {
            self.coarse.begin(rules, options, self.anchors.each_ref());
            return Phase::Coarse;
        }
        let is_cheapest = |anchor: &Anchor| anchor.polygons.iter().any(|&polygon| rules.rate(polygon) == 1.0);
        if rules.cost_model.least_rate() != 1.0 || !self.anchors.iter().all(is_cheapest) {
            return self.begin_unequal(setting);
        }
        let [start, goal] = &self.anchors;
        if let Some(index) = setting.exact_index {
            self.indexed.begin(rules, index, [start, goal]);
            return Phase::Indexed;
        }
        self.goal.reset(rules.mesh, goal);
        self.even.begin(rules, start, &mut self.goal);
        Phase::Even
    }

    fn begin_unequal(&mut self, Setting { rules, cost_index, .. }: Setting<'_>) -> Phase {
        let [start, goal] = &self.anchors;
        if rules.mesh.polygon_count() <= FEW_POLYGONS {
            self.weighted.begin(rules, [start, goal], f64::INFINITY);
            Phase::Weighted
        } else if let Some(index) =
            cost_index.filter(|own| (goal.point - start.point).length() > SHORT_SPACINGS * own.spacing_steps())
        {
            self.indexed_posts.begin(rules, index, [start, goal]);
            Phase::IndexedPosts
        } else {
            self.posts.begin(rules, [start, goal]);
            Phase::Posts
        }
    }

    fn end_posts(&mut self, setting @ Setting { rules, cost_index, .. }: Setting<'_>, ends: [Spot; 2]) -> Phase {
        let strides = &mut self.draft.strides;
        strides.clear();
        let (cost, spacing_steps) = match cost_index.filter(|_| self.phase == Phase::IndexedPosts) {
            Some(index) => {
                (self.indexed_posts.unwind((rules, index), self.anchors.each_ref(), strides), index.spacing_steps())
            }
            None => (self.posts.unwind(strides), self.posts.spacing_steps()),
        };
        let Some(cost) = cost else { return self.fail(setting) };
        self.draft.begin(cost, spacing_steps);
        if self.phase == Phase::IndexedPosts && self.draft.spacings_at_links(rules) <= SHORT_SPACINGS {
            self.posts.begin(rules, self.anchors.each_ref());
            return Phase::Posts;
        }
        (self.is_sure, self.has_draft) = (true, true);
        self.mend_or_tighten(rules, ends)
    }

    fn mend_or_tighten(&mut self, rules: &Rules<'_>, ends: [Spot; 2]) -> Phase {
        if self.draft.search_next_end(rules, &self.anchors, &mut self.weighted) {
            return Phase::Mending;
        }
        self.itinerary.follow(rules, &self.draft.strides, ends, true);
        Phase::Tightening
    }

    fn end_tightening(&mut self, rules: &Rules<'_>) -> Phase {
        self.itinerary.write(rules, &mut self.trip);
        self.slider.slide(rules, &mut self.trip);
        let (Draft { cost, spacing_steps, .. }, tightened) = (&self.draft, self.trip.cost());
        let is_too_rough =
            self.trip.walked_steps() < LEAST_SPACINGS * spacing_steps || *cost > MOST_ROUGHNESS * tightened;
        if !(std::mem::take(&mut self.has_draft) && is_too_rough) {
            return Phase::Found;
        }
        self.weighted.begin(rules, self.anchors.each_ref(), tightened);
        Phase::Refining
    }

    fn end_exact(&mut self, setting @ Setting { rules, options, .. }: Setting<'_>, errand: &Errand) -> Phase {
        let with_polygons = options.needs_polygons() || !rules.cost_model.is_even;
        let is_found = match setting.exact_index {
            Some(index) => self.indexed.unwind((rules, index), self.anchors.each_ref(), with_polygons, &mut self.trip),
            None => self.even.unwind(rules.mesh, &self.goal, &mut self.trip),
        };
        if !is_found {
            return self.fail(setting);
        }
        self.is_sure = true;
        let is_dearer = |&polygon: &PolygonRef| rules.rate(polygon) != 1.0;
        if !rules.cost_model.is_even && self.trip.stages().any(|stage| stage.route.polygons().iter().any(is_dearer)) {
            return self.begin_unequal(setting);
        }
        self.trip.lift(rules.mesh, errand.ends.map(|end| end.spot), &self.anchors);
        self.slider.slide(rules, &mut self.trip);
        Phase::Found
    }

    fn end_spread(&mut self, setting @ Setting { rules, options, .. }: Setting<'_>, errand: &mut Errand) -> Phase {
        let is_reached = |polygon| self.spread.holds(rules.mesh, polygon);
        self.has_given_way = true;
        let Some((goal, status)) = give_way(rules.mesh, errand.ends[1], options, is_reached) else {
            return Phase::Failed;
        };
        (errand.ends[1], errand.status) = (goal, status);
        self.head_for_goal(setting, errand)
    }

    /// There is no path to the goal as it is.
    fn fail(&mut self, Setting { rules, options, .. }: Setting<'_>) -> Phase {
        self.is_sure = true;
        if !may_give_way(options) || self.has_given_way {
            return Phase::Failed;
        }
        self.spread.begin(rules.mesh, &self.anchors[0], false);
        Phase::Spread
    }

    /// Whether the spread from the goal has ended without meeting the start.
    #[inline]
    fn is_goal_shut_in(&mut self, rules: &Rules<'_>) -> bool {
        self.steps += 1;
        if self.steps < STEPS_BEFORE_DOUBT || !self.steps.is_multiple_of(STEPS_PER_POLYGON) {
            return false;
        }
        let goes_on = self.spread.step(rules);
        self.is_sure = self.anchors[0].polygons.iter().any(|&polygon| self.spread.holds(rules.mesh, polygon));
        !goes_on && !self.is_sure
    }
}
