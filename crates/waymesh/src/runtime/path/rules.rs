//! What a filter and the links come to on one mesh: what ground and links cost.
//!
//! Costs here are in steps over the cheapest ground, so that with equal costs they are plain lengths.

use std::sync::Arc;

use crate::base::geom::Point;
use crate::runtime::links::{Network, Record, Terminal};
use crate::runtime::mesh::{EdgeRef, Mark, Mesh, PolygonRef};
use crate::runtime::query::{Anchor, Everywhere, Filter, Passable, Spot};

/// Ground that costs less than this is as good as free, and cannot serve as the unit.
const LEAST_UNIT: f64 = 1e-12;

/// What a filter makes of the kinds of ground that a mesh has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostModel {
    /// The cost of the cheapest ground that is allowed.
    pub least: f64,
    /// And of the dearest.
    pub most: f64,
    /// All ground that is allowed costs the same.
    pub is_even: bool,
    /// Some ground is avoided.
    pub excludes: bool,
}

impl Default for CostModel {
    fn default() -> Self {
        Self { least: 1.0, most: 1.0, is_even: true, excludes: false }
    }
}

impl CostModel {
    #[inline]
    pub(crate) fn of(mesh: &Mesh, filter: &Filter) -> Self {
        if filter.ignores_ground() { Self::default() } else { Self::of_marks(mesh.marks(), filter) }
    }

    pub(super) fn of_marks(marks: impl Iterator<Item = Mark>, filter: &Filter) -> Self {
        let (mut least, mut most, mut excludes) = (f64::INFINITY, 0.0_f64, false);
        for cost in marks.map(|mark| filter.cost_of(mark)) {
            match cost.is_finite() {
                true => (least, most) = (least.min(cost), most.max(cost)),
                false => excludes = true,
            }
        }
        Self { least: least.min(most), most, is_even: least >= most, excludes }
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
    pub cost_model: CostModel,
}

impl<'a> Rules<'a> {
    pub(crate) fn new(mesh: &'a Mesh, links: &'a Network, filter: &'a Filter) -> Self {
        Self { mesh, links, filter, cost_model: CostModel::of(mesh, filter) }
    }

    /// What a step in a polygon costs. Infinite if it is avoided.
    #[inline]
    pub(crate) fn rate(&self, polygon: PolygonRef) -> f64 {
        self.filter.cost_of(self.mesh.mark(polygon)) / self.cost_model.unit()
    }

    /// Whether the polygon of an edge is allowed.
    #[inline(always)]
    pub(super) fn admits_edge(&self, edge: EdgeRef) -> bool {
        !self.cost_model.excludes || self.filter.admits(self.mesh, self.mesh.polygon_of(edge))
    }

    /// What a link costs between ends that are so far apart, or `None` if it is avoided.
    #[inline]
    pub(super) fn fare(&self, record: &Record, span_steps: f64) -> Option<f64> {
        let (factor, flags) = (self.filter.link_factor(record.link.kind), record.link.flags);
        let is_allowed = factor.is_finite() && (flags == 0 || self.filter.allows_flags(flags));
        is_allowed.then(|| factor * record.cost_steps(&self.mesh.layout, span_steps) / self.cost_model.unit())
    }

    /// Whether all that walks and links join can be reached from each other, as far as the rules tell at a glance.
    pub(super) fn keeps_islands(&self) -> bool {
        !self.cost_model.excludes
            && (self.links.is_empty() || self.links.are_two_way() && self.filter.allows_all_links())
    }

    /// Anchors a link's end. `None` if no ground that is allowed touches it.
    pub(super) fn anchor(&self, terminal: &Terminal, anchor: &mut Anchor) -> Option<Spot> {
        self.land(&terminal.record, terminal.ends[0], anchor)
    }

    /// The same for an end that is given as a point of the level.
    pub(super) fn land(&self, record: &Record, end: Point, anchor: &mut Anchor) -> Option<Spot> {
        let spot = record.land(self.mesh, end)?;
        anchor.place(self.mesh, Everywhere, spot);
        anchor.polygons.retain(|&polygon| self.filter.admits(self.mesh, polygon));
        (!anchor.polygons.is_empty()).then_some(spot)
    }

    /// Anchors the other end of a link. Most lie inside one polygon, whose station there tells all.
    pub(super) fn alight(&self, terminal: &Terminal, landing: &mut Anchor) -> Option<Spot> {
        let Some((tile, station)) =
            self.links.far_station(self.mesh, terminal).filter(|(_, station)| station.is_inside)
        else {
            return self.land(&terminal.record, terminal.ends[1], landing);
        };
        let spot = station.spot(self.mesh, tile);
        landing.assume(spot);
        landing.point = station.point + self.mesh.tile(tile).offset.plan();
        self.filter.admits(self.mesh, spot.polygon).then_some(spot)
    }

    /// Takes a link from one of its ends, which has this ground, and anchors the other. `None` if it is avoided, or that
    /// has no ground.
    pub(super) fn traversal(&self, terminal: &Terminal, from: Spot, landing: &mut Anchor) -> Option<Traversal> {
        let (&Terminal { ref record, is_reversed, .. }, to) = (terminal, self.alight(terminal, landing)?);
        let fare = self.fare(record, from.point.distance(to.point))?;
        Some(Traversal { ends: [from, to], fare, record: Arc::clone(record), is_reversed })
    }

    /// To the caller, no path costs less than this for each unit between its ends.
    pub(crate) fn least_cost(&self) -> f64 {
        let cheapest = if self.links.is_empty() { None } else { self.links.shortcuts(&self.mesh.layout).first() };
        cheapest.map_or(f64::INFINITY, |link| link.rate * self.filter.least_link_factor()).min(self.cost_model.least)
    }
}

/// A link as a path takes it.
#[derive(Clone, Debug)]
pub(crate) struct Traversal {
    pub ends: [Spot; 2],
    pub fare: f64,
    pub record: Arc<Record>,
    pub is_reversed: bool,
}

/// As the filter, but it looks at no polygon if none is avoided.
impl Passable for &Rules<'_> {
    #[inline(always)]
    fn admits(self, mesh: &Mesh, polygon: PolygonRef) -> bool {
        !self.cost_model.excludes || self.filter.admits(mesh, polygon)
    }

    #[inline(always)]
    fn twin(self, mesh: &Mesh, edge: EdgeRef) -> Option<EdgeRef> {
        if self.cost_model.excludes { self.filter.twin(mesh, edge) } else { mesh.twin(edge) }
    }
}
