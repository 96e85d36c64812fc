//! What a filter and the links come to on one mesh: what ground and links cost, and what is left to pay at the least.
//!
//! Costs here are in steps over the cheapest ground, so that with equal costs they are plain lengths.

use crate::geom::{Bounds, Point};
use crate::links::{Network, Record};
use crate::mesh::{Mesh, PolygonRef};
use crate::query::Filter;

/// Ground that costs less than this is as good as free, and cannot serve as the unit.
const LEAST_UNIT: f64 = 1e-12;

/// What a filter makes of the kinds of ground that a mesh has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tariff {
    /// The cost of the cheapest ground that is allowed.
    pub least: f64,
    /// All ground that is allowed costs the same.
    pub is_even: bool,
    /// Some ground is avoided.
    pub excludes: bool,
}

impl Default for Tariff {
    fn default() -> Self {
        Self { least: 1.0, is_even: true, excludes: false }
    }
}

impl Tariff {
    #[inline]
    pub(crate) fn of(mesh: &Mesh, filter: &Filter) -> Self {
        if filter.ignores_ground() {
            return Self::default();
        }
        let (mut least, mut most, mut excludes) = (f64::INFINITY, 0.0_f64, false);
        for cost in mesh.marks().map(|mark| filter.cost_of(mark)) {
            match cost.is_finite() {
                true => (least, most) = (least.min(cost), most.max(cost)),
                false => excludes = true,
            }
        }
        Self { least: least.min(most), is_even: least >= most, excludes }
    }

    /// Whether the shortest walk over all the ground is the cheapest path.
    pub(crate) fn is_plain(self, links: &Network) -> bool {
        self.is_even && !self.excludes && links.is_empty()
    }

    /// What a cost of 1 in a search is to the caller.
    pub(crate) fn unit(self) -> f64 {
        if self.least < LEAST_UNIT { 1.0 } else { self.least }
    }

    /// The least that a step of walking costs in a search: 1, unless some ground is free.
    pub(crate) fn least_rate(self) -> f64 {
        self.least / self.unit()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub mesh: &'a Mesh,
    pub links: &'a Network,
    pub filter: &'a Filter,
    pub tariff: Tariff,
}

impl<'a> Rules<'a> {
    pub(crate) fn new(mesh: &'a Mesh, links: &'a Network, filter: &'a Filter) -> Self {
        Self { mesh, links, filter, tariff: Tariff::of(mesh, filter) }
    }

    /// What a step in a polygon costs. Infinite if it is avoided.
    #[inline]
    pub(crate) fn rate(&self, polygon: PolygonRef) -> f64 {
        self.filter.cost_of(self.mesh.mark(polygon)) / self.tariff.unit()
    }

    /// What a link costs between ends that are so far apart, or `None` if it is avoided.
    #[inline]
    pub(super) fn fare(&self, record: &Record, span_steps: f64) -> Option<f64> {
        let (factor, flags) = (self.filter.link_factor(record.link.kind), record.link.flags);
        let is_allowed = factor.is_finite() && (flags == 0 || self.filter.allows_flags(flags));
        is_allowed.then(|| factor * record.cost_steps(&self.mesh.layout, span_steps) / self.tariff.unit())
    }

    /// To the caller, no path costs less than this for each unit between its ends.
    pub(crate) fn least_cost(&self) -> f64 {
        let cheapest = if self.links.is_empty() { None } else { self.links.shortcuts(&self.mesh.layout).first() };
        cheapest.map_or(f64::INFINITY, |link| link.rate * self.filter.least_link_factor()).min(self.tariff.least)
    }
}

/// Lower bounds on the cost from anywhere to a goal. The default, for a search with no goal, is always 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    pub goal: Point,
    /// The least that a step toward the goal costs with no shortcut.
    pub rate: f64,
    /// The box round the starts of all shortcuts, and the least cost from the start of one to the goal.
    shortcuts: Option<(Bounds, f64)>,
}

impl Outlook {
    pub(super) fn toward(rules: &Rules<'_>, goal: Point) -> Self {
        let Rules { mesh, links, filter, tariff } = *rules;
        let mut outlook = Self { goal, rate: tariff.least_rate(), shortcuts: None };
        if links.is_empty() {
            return outlook;
        }
        let zero = mesh.to_working(Point::default()).flat();
        let may_undercut = |rate: f64, factor: f64| rate * factor < tariff.least;
        let all = links.shortcuts(&mesh.layout).iter();
        for link in all.take_while(|link| may_undercut(link.rate, filter.least_link_factor())) {
            let factor = filter.link_factor(link.kind);
            if may_undercut(link.rate, factor) {
                let ([from, to], slack) = (link.ends.map(|end| end + zero), link.slack_steps);
                let rest =
                    factor * link.cost_steps / tariff.unit() + outlook.rate * (to.distance(goal) - slack).max(0.0);
                let (starts, least) = outlook.shortcuts.unwrap_or((Bounds::EMPTY, f64::INFINITY));
                let margin = Point::new(slack, slack, 0.0);
                outlook.shortcuts = Some((starts.with(from - margin).with(from + margin), least.min(rest)));
            }
        }
        outlook
    }

    /// About how far a path between these ends walks at the least, which shortcuts make less than their distance.
    pub(super) fn walk_steps(&self, [start, goal]: [Point; 2]) -> f64 {
        let by_shortcut = self.by_shortcut(start, || 0.0).filter(|_| self.rate > 0.0);
        by_shortcut.unwrap_or(f64::INFINITY).min(start.distance(goal))
    }

    /// From anywhere within so many steps of a point.
    #[inline]
    pub(super) fn rest(&self, point: Point, slack_steps: f64) -> f64 {
        let walking = self.rate * point.distance(self.goal);
        (self.by_shortcut(point, || 0.0).map_or(walking, |rest| rest.min(walking)) - self.rate * slack_steps).max(0.0)
    }

    /// For the paths from a point that take a shortcut, but not before they have walked some steps.
    #[inline]
    pub(super) fn by_shortcut(&self, point: Point, first_steps: impl FnOnce() -> f64) -> Option<f64> {
        let (Bounds { low, high }, rest) = self.shortcuts?;
        let nearest = Point::new(point.x.clamp(low.x, high.x), point.y.clamp(low.y, high.y), 0.0);
        Some(self.rate * point.distance(nearest).max(first_steps()) + rest)
    }
}
