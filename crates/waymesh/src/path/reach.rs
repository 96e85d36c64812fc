//! All the ground within a cost of a place, as every view that a search has of it.

use super::exact::{ExactSearch, Flood, Rays, Root, View, is_between};
use super::ruled::{EvenSearch, WeightedSearch, Window};
use super::rules::Rules;
use crate::mesh::PolygonRef;
use crate::query::{Anchor, Spot};

/// A part of a polygon that a root sees.
#[derive(Clone, Copy, Debug)]
struct Sight {
    polygon: PolygonRef,
    root: Root,
    rays: Option<Rays>,
    /// The cost to its nearest point.
    nearest: f64,
}

/// Both lists are in the order of their polygons, and one of them is empty. Costs are in the search's units.
#[derive(Clone, Debug, Default)]
pub(crate) struct Views {
    /// From the exact search.
    sights: Vec<Sight>,
    /// From the search for unequal costs.
    windows: Vec<Window>,
    limit: f64,
}

impl Views {
    /// The limit is a cost as the caller counts it, in steps, and so are the answers.
    pub(crate) fn within(rules: &Rules<'_>, start: Spot, limit_steps: f64) -> Self {
        let (mesh, start, limit) = (rules.mesh, anchor(rules, start), limit_steps / rules.tariff.unit());
        if !rules.tariff.is_even || rules.tariff.least_rate() != 1.0 {
            let mut windows = WeightedSearch::flood(rules, &start, limit);
            windows.retain(|window| window.least_cost(rules) <= limit);
            windows.sort_by_key(|window| window.polygon);
            return Self { sights: Vec::new(), windows, limit };
        }
        let mut sights = Vec::new();
        let visit = |root: &Root, view: View, rays, nearest| {
            if nearest <= limit {
                sights.push(Sight { polygon: mesh.polygon_of(view.edge), root: *root, rays, nearest });
            }
        };
        let mut flood = Flood { limit_steps: limit, visit };
        if rules.tariff.is_plain(rules.links) {
            ExactSearch::default().flood(mesh, &start, &mut flood);
        } else {
            let mut search = EvenSearch::default();
            search.begin(rules, &start, None, &mut flood);
            while search.step(rules, &mut flood) {}
        }
        sights.sort_by_key(|sight| sight.polygon);
        Self { sights, windows: Vec::new(), limit }
    }

    /// Each polygon in the mesh's order, with the cost to its nearest point.
    pub(crate) fn polygons(&self, rules: &Rules<'_>) -> Vec<(PolygonRef, f64)> {
        let sights = self.sights.iter().map(|sight| (sight.polygon, sight.nearest));
        let windows = self.windows.iter().map(|window| (window.polygon, window.least_cost(rules)));
        let mut all: Vec<_> =
            sights.chain(windows).map(|(polygon, cost)| (polygon, cost * rules.tariff.unit())).collect();
        let place = |polygon: PolygonRef| rules.mesh.place_of(polygon);
        all.sort_by(|a, b| place(a.0).cmp(&place(b.0)).then(a.1.total_cmp(&b.1)));
        all.dedup_by_key(|&mut (polygon, _)| polygon);
        all
    }

    /// The cost to a spot, if that is within the limit.
    pub(crate) fn steps_to(&self, rules: &Rules<'_>, spot: Spot) -> Option<f64> {
        let Anchor { point, polygons, .. } = anchor(rules, spot);
        let sights = polygons.iter().flat_map(|&polygon| those_of(&self.sights, polygon, |sight| sight.polygon));
        let windows = polygons.iter().flat_map(|&polygon| those_of(&self.windows, polygon, |window| window.polygon));
        let seeing = sights.filter(|sight| sight.rays.is_none_or(|rays| is_between(rays, point - sight.root.point)));
        let lengths = seeing.map(|sight| sight.root.walked + (point - sight.root.point).length());
        let costs = lengths.chain(windows.map(|window| window.cost_to(rules, point.to_point())));
        costs.filter(|&cost| cost <= self.limit).min_by(f64::total_cmp).map(|cost| cost * rules.tariff.unit())
    }
}

fn those_of<T>(sorted: &[T], polygon: PolygonRef, polygon_of: impl Fn(&T) -> PolygonRef) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| polygon_of(item) < polygon)..];
    &rest[..rest.partition_point(|item| polygon_of(item) == polygon)]
}

fn anchor(rules: &Rules<'_>, spot: Spot) -> Anchor {
    let mut anchor = Anchor::default();
    anchor.place(rules.mesh, rules.filter, spot);
    anchor
}
