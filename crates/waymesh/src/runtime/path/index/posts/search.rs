//! A* over the posts of the index, steered by its landmarks.

use super::graph::{Hop, PostGraph};
use crate::runtime::path::any_angle::NONE;
use crate::runtime::path::buckets::{Buckets, TAKEN_FRACTION};
use crate::runtime::path::heuristic::Heuristic;
use crate::runtime::path::index::landmarks::{GoalBounds, Landmarks};
use crate::runtime::path::posts::{Stride, Target};
use crate::runtime::path::queue::Entry;
use crate::runtime::path::rules::Rules;
use crate::runtime::path::table::Table;
use crate::runtime::query::Anchor;

/// A graph of posts that serves a query.
#[derive(Clone, Copy)]
pub(crate) struct CostIndex<'a> {
    pub(in crate::runtime::path::index) graph: &'a PostGraph,
    /// `None` while they are not sound.
    pub(in crate::runtime::path::index) landmarks: Option<&'a Landmarks>,
}

impl CostIndex<'_> {
    pub(crate) fn spacing_steps(self) -> f64 {
        self.graph.spacing_steps
    }
}

/// A way to a post, or over a link to its far end.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    cost: f64,
    node: u32,
    /// The node where the link was taken, or [`NONE`].
    boarded: u32,
    /// [`NONE`] if the walk is straight from the start.
    previous: u32,
}

#[derive(Debug, Default)]
pub(crate) struct IndexedPostSearch {
    arrivals: Vec<Arrival>,
    queue: Buckets,
    from_start: Table,
    to_goal: Table,
    bounds: GoalBounds,
    /// It stands in for landmarks that are not sound.
    heuristic: Heuristic,
    best_cost: f64,
    /// The last arrival of the best path, or [`NONE`] if that is straight.
    best_arrival: u32,
    anchors: [Anchor; 2],
}

impl IndexedPostSearch {
    pub(crate) fn begin(&mut self, rules: &Rules<'_>, index: CostIndex<'_>, [start, goal]: [&Anchor; 2]) {
        self.arrivals.clear();
        self.queue.clear();
        [&mut self.from_start, &mut self.to_goal].into_iter().for_each(|table| table.reset(index.graph.hops.len()));
        let shared = start.polygons.iter().filter(|polygon| goal.polygons.contains(polygon));
        let straight =
            shared.map(|&own| rules.filter.cost_of(rules.mesh.mark(own)) * (goal.point - start.point).length());
        (self.best_cost, self.best_arrival) = (straight.fold(f64::INFINITY, f64::min), NONE);
        for hop in goal.polygons.iter().flat_map(|&polygon| index.graph.hops_in(rules, polygon, goal.point)) {
            self.to_goal.lower(hop.to(), hop.cost.into());
        }
        match index.landmarks {
            Some(landmarks) => {
                self.bounds.reset(landmarks);
                self.to_goal.entries().for_each(|(node, cost)| self.bounds.add(landmarks.of(node), cost));
            }
            None => self.heuristic.aim(rules, goal.point, false),
        }
        for hop in start.polygons.iter().flat_map(|&polygon| index.graph.hops_in(rules, polygon, start.point)) {
            self.take(rules, index, (NONE, 0.0), hop);
        }
    }

    /// Takes one entry from the queue, and returns how many steps that was. `None` if the search has ended.
    #[inline]
    pub(crate) fn step(&mut self, rules: &Rules<'_>, index: CostIndex<'_>) -> Option<usize> {
        let number = self.queue.pop().filter(|entry| !entry.exceeds(self.best_cost))?.item();
        let Arrival { cost, node, .. } = self.arrivals[number as usize];
        if self.from_start.get(node) < cost {
            return Some(1);
        }
        self.from_start.lower(node, cost * TAKEN_FRACTION);
        if cost + self.to_goal.get(node) < self.best_cost {
            (self.best_cost, self.best_arrival) = (cost + self.to_goal.get(node), number);
        }
        index.graph.hops[node as usize].iter().for_each(|&hop| self.take(rules, index, (number, cost), hop));
        Some(2)
    }

    /// Writes the strides of the path that was found, from last to first, and returns its cost in the search's units.
    pub(in crate::runtime::path) fn unwind(
        &mut self,
        (rules, index): (&Rules<'_>, CostIndex<'_>),
        [start, goal]: [&Anchor; 2],
        strides: &mut Vec<Stride>,
    ) -> Option<f64> {
        let (graph, [from, to], mut target) = (index.graph, &mut self.anchors, Target::Goal);
        let stride = |from: &Anchor, to: &Anchor, target| {
            let shared = from.polygons.iter().filter(|polygon| to.polygons.contains(polygon));
            let &polygon = shared.min_by(|&&one, &&other| rules.rate(one).total_cmp(&rules.rate(other)))?;
            Some(Stride { polygon, from: from.point, to: target })
        };
        to.copy_from(goal);
        let arrival = |number: u32| self.arrivals.get(number as usize);
        for arrival in std::iter::successors(arrival(self.best_arrival), |later| arrival(later.previous)) {
            graph.locate(rules, arrival.node, from);
            strides.push(stride(from, to, target)?);
            std::mem::swap(from, to);
            target = match graph.link_ends.get(arrival.boarded) {
                Some(end) => {
                    graph.locate(rules, arrival.boarded, to);
                    Target::Link(rules.traversal(&end.terminal, end.terminal.land(rules.mesh)?, from)?)
                }
                None => Target::Post(graph.post(arrival.node)?.site),
            };
        }
        strides.push(stride(start, to, target)?);
        self.best_cost.is_finite().then(|| self.best_cost / rules.cost_model.unit())
    }

    /// Goes on from an arrival with this number and cost, and over the link if the hop leads to one.
    #[inline(always)]
    fn take(&mut self, rules: &Rules<'_>, index: CostIndex<'_>, (previous, cost): (u32, f64), hop: Hop) {
        let mut arrival = Arrival { cost: cost + f64::from(hop.cost), node: hop.to(), boarded: NONE, previous };
        if hop.is_to_link() {
            let link_ends = &index.graph.link_ends;
            let near = link_ends.get(hop.to()).filter(|end| end.terminal.departs());
            let Some((node, _, fare)) = near.and_then(|end| link_ends.across(rules, end)) else { return };
            arrival =
                Arrival { cost: arrival.cost + fare * rules.cost_model.unit(), node, boarded: hop.to(), previous };
        }
        if self.from_start.lower(arrival.node, arrival.cost) {
            let rest = match index.landmarks {
                Some(landmarks) => self.bounds.rest(landmarks.of(arrival.node)),
                None => rules.cost_model.unit() * self.heuristic.rest(index.graph.point_of(arrival.node).to_point()),
            };
            self.queue.push(Entry::new(arrival.cost + rest, self.arrivals.len() as u32));
            self.arrivals.push(arrival);
        }
    }
}
