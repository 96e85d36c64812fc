//! The search over ground of unequal costs, for which no exact method exists.
//!
//! It carries windows from polygon to polygon, as the exact search carries cones, so a path stays straight over ground
//! of one cost however that is cut up, and refracts where the cost changes. What is sampled is only which windows are
//! kept: those that are the cheapest way to some point of their portal.

mod samples;
mod window;

use samples::Samples;
pub(super) use samples::Spacing;
pub(crate) use window::Window;
use window::{Origin, Sight};

use super::itinerary::{Exit, Itinerary};
use super::rules::{Outlook, Rules};
use super::transfers::{Source, Transfer, Transfers};
use crate::geom::{PlanPoint, Point};
use crate::mesh::{EdgeRef, PolygonRef};
use crate::path::queue::{Entry, Queue};
use crate::query::{Anchor, Spot};

/// A window takes a sample from another only if it costs less than this share, so that ties end.
const IMPROVEMENT: f64 = 1.0 - 1e-7;

/// What a search is for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Brief {
    pub outlook: Outlook,
    pub spacing: Spacing,
    /// No path that costs more is wanted.
    pub bound: f64,
    /// The search goes on from whatever is nearest to the goal, and takes the first path that it finds.
    pub is_greedy: bool,
}

#[derive(Debug, Default)]
pub(crate) struct WeightedSearch {
    brief: Brief,
    windows: Vec<Window>,
    queue: Queue,
    samples: Samples,
    transfers: Transfers<u32>,
    taken: Vec<Transfer<u32>>,
    goal: Anchor,
    /// The window through which the best path so far reaches the goal. The bound is then its cost.
    best: Option<u32>,
}

impl WeightedSearch {
    /// A goal with no polygons makes it a flood.
    pub(super) fn begin(&mut self, [start, goal]: [&Anchor; 2], brief: Brief) {
        (self.brief, self.best) = (brief, None);
        self.windows.clear();
        self.queue.clear();
        self.samples.reset(brief.spacing);
        self.transfers.reset(brief.outlook);
        self.taken.clear();
        self.goal.copy_from(goal);
        start.polygons.iter().for_each(|&polygon| self.open(polygon, start.point, 0.0, Origin::Start));
    }

    /// Takes one entry from a queue, unless none is left that could lead to a cheaper path.
    pub(super) fn step(&mut self, rules: &Rules<'_>) -> bool {
        let (window, link) = (self.queue.peek(), self.transfers.peek());
        let next = window.min(link);
        if next == Entry::LAST || next.exceeds(self.brief.bound) || (self.brief.is_greedy && self.best.is_some()) {
            return false;
        }
        if next == window {
            self.queue.pop();
            self.look_through(rules, window.item());
        } else if let Some(transfer) = self.transfers.take(rules) {
            for index in 0..self.transfers.landing.polygons.len() {
                let (landing, origin) = (&self.transfers.landing, Origin::Link(self.taken.len() as u32));
                self.open(landing.polygons[index], landing.point, transfer.cost, origin);
            }
            self.taken.push(transfer);
        }
        true
    }

    pub(super) fn has_path(&self) -> bool {
        self.best.is_some()
    }

    /// Every window onto the ground within a cost of a start.
    pub(crate) fn flood(rules: &Rules<'_>, start: &Anchor, bound: f64) -> Vec<Window> {
        let spacing = Spacing::fine([start.point.to_point(); 2], 0.0);
        let mut search = Self::default();
        search.begin([start, &Anchor::default()], Brief { spacing, bound, ..Brief::default() });
        while search.step(rules) {}
        search.windows
    }

    /// Writes the path that was found between these ends.
    pub(super) fn unwind(&self, rules: &Rules<'_>, [start, goal]: [Spot; 2], itinerary: &mut Itinerary) {
        itinerary.clear();
        let mut later = self.best.map(|best| (best, self.goal.point, goal.point, Exit::Goal));
        while let Some((last, anchor, end, exit)) = later.take() {
            let mut window = &self.windows[last as usize];
            let bend = window.sight(rules).way_to(anchor.to_point()).bend;
            let mut crossing = bend.map_or(end, |bend| bend.point);
            itinerary.prepend_end(rules, Spot { polygon: window.polygon, point: end }, exit);
            while let (Origin::Window(earlier), Some((entrance, _))) = (window.origin, window.entrance) {
                itinerary.prepend_portal(rules, rules.mesh.edge(entrance).twin, crossing);
                // Wherever the cost changes, the window after has its source on that portal.
                (crossing, window) = (window.source.point, &self.windows[earlier as usize]);
            }
            let Origin::Link(transfer) = window.origin else { return itinerary.prepend_start(start.point) };
            let Transfer { way, boarded_at, ride, .. } = self.taken[transfer as usize];
            itinerary.prepend_start(ride.ends[1].point);
            later = Some((way, boarded_at, ride.ends[0].point, Exit::Link(ride)));
        }
    }

    fn open(&mut self, polygon: PolygonRef, point: PlanPoint, cost: f64, origin: Origin) {
        let source = Source { point: point.to_point(), cost };
        self.queue.push(Entry::new(0.0, self.windows.len() as u32));
        self.windows.push(Window { polygon, origin, source, rate: 0.0, entrance: None, samples: 0..0 });
    }

    fn look_through(&mut self, rules: &Rules<'_>, number: u32) {
        let window = self.windows[number as usize].clone();
        if window.entrance.is_some() && self.samples.all[window.samples.clone()].iter().all(|own| own.owner != number) {
            return;
        }
        let (mesh, sight) = (rules.mesh, window.sight(rules));
        if self.goal.polygons.contains(&window.polygon) {
            let cost = sight.way_to(self.goal.point.to_point()).cost;
            if cost < self.brief.bound {
                (self.brief.bound, self.best) = (cost, Some(number));
            }
        }
        if !rules.links.is_empty() {
            let cost_to = |point: PlanPoint| Some(sight.way_to(point.to_point()).cost);
            self.transfers.see(rules, (window.polygon, window.source, number), self.brief.bound, cost_to);
        }
        for edge in mesh.edges_of(window.polygon) {
            // Going back out by the entrance pays only after a run along its cheaper side.
            let is_entrance = window.entrance.is_some_and(|(entrance, _)| entrance == edge);
            if let Some(twin) = mesh.twin(edge).filter(|_| !is_entrance || sight.rate < window.rate)
                && rules.rate(mesh.polygon_of(twin)).is_finite()
            {
                self.offer(rules, number, &sight, edge);
            }
        }
    }

    /// Makes a window for each run of a portal's samples that this one reaches for less, and by the same bend.
    fn offer(&mut self, rules: &Rules<'_>, parent: u32, sight: &Sight, portal: EdgeRef) {
        let (mesh, mut latest) = (rules.mesh, None);
        let least_rate = sight.rate.min(self.windows[parent as usize].rate);
        for index in self.samples.on(rules, portal, sight.source) {
            let sample = self.samples.all[index];
            let to_beat = if self.brief.is_greedy && sample.cost.is_finite() { 0.0 } else { IMPROVEMENT * sample.cost };
            if sight.source.cost + least_rate * sight.source.point.distance(sample.point) >= to_beat {
                continue;
            }
            let way = sight.way_to(sample.point);
            if way.cost >= to_beat {
                continue;
            }
            let source = way.bend.unwrap_or(sight.source);
            let turn = Some(way.bend.map(|bend| bend.point));
            if std::mem::replace(&mut latest, turn) != turn {
                let whole = mesh.ends(portal).map(PlanPoint::to_point);
                let lens = sight.lens.as_ref().filter(|_| way.bend.is_none());
                let span = lens.map_or(whole, |lens| lens.clip(whole, sample.point));
                let twin = mesh.edge(portal).twin;
                let (polygon, origin, entrance) = (mesh.polygon_of(twin), Origin::Window(parent), Some((twin, span)));
                self.queue(
                    rules,
                    Window { polygon, origin, source, rate: sight.rate, entrance, samples: index..index },
                );
            }
            let owner = self.windows.len() - 1;
            self.windows[owner].samples.end = index + 1;
            (self.samples.all[index].cost, self.samples.all[index].owner) = (way.cost, owner as u32);
        }
    }

    /// A window that cannot lead to a path within the bound still holds its samples against worse ones.
    fn queue(&mut self, rules: &Rules<'_>, window: Window) {
        if let Some(estimate) = self.estimate(rules, &window).filter(|&estimate| estimate <= self.brief.bound) {
            self.queue.push(Entry::new(estimate, self.windows.len() as u32));
        }
        self.windows.push(window);
    }

    fn estimate(&self, rules: &Rules<'_>, window: &Window) -> Option<f64> {
        let (outlook, Source { point, cost }) = (&self.brief.outlook, window.source);
        if self.brief.is_greedy {
            let rest = |end: Point| outlook.rest(end, 0.0);
            return window.entrance.map(|(_, [one, other])| rest(one).min(rest(other)));
        }
        let lens = window.sight(rules).lens?;
        let walking = lens.with_rate_beyond(outlook.rate).way_to(outlook.goal).cost;
        let to_portal = lens.distance();
        let by_shortcut = outlook.by_shortcut(point, || to_portal);
        Some(by_shortcut.map_or(walking, |rest| walking.min(cost + (window.rate - outlook.rate) * to_portal + rest)))
    }
}
