//! All the polygons that a place is joined to under rules, at any cost. It is what islands are to the plain search.

use crate::runtime::links::Station;
use crate::runtime::mesh::{Mesh, PolygonRef};
use crate::runtime::path::rules::Rules;
use crate::runtime::path::table::Table;
use crate::runtime::path::transfers::within;
use crate::runtime::query::{Anchor, Passable};

#[derive(Debug, Default)]
pub(super) struct Spread {
    /// In the order that they were reached.
    polygons: Vec<PolygonRef>,
    /// How many of them have been left.
    done: usize,
    /// Has a length for each polygon that was reached.
    reached: Table,
    /// It finds the polygons from which the place can be reached.
    is_backward: bool,
    landing: Anchor,
}

impl Spread {
    pub(super) fn begin(&mut self, mesh: &Mesh, start: &Anchor, is_backward: bool) {
        self.polygons.clear();
        self.reached.reset(mesh.number_count());
        (self.done, self.is_backward) = (0, is_backward);
        start.polygons.iter().for_each(|&polygon| self.reach(mesh, polygon));
    }

    /// Goes on from one polygon, unless none is left.
    pub(super) fn step(&mut self, rules: &Rules<'_>) -> bool {
        let (mesh, Some(&polygon)) = (rules.mesh, self.polygons.get(self.done)) else { return false };
        self.done += 1;
        for twin in mesh.edges_of(polygon).filter_map(|edge| rules.twin(mesh, edge)) {
            self.reach(mesh, mesh.polygon_of(twin));
        }
        let stations = rules.links.stations(mesh, polygon.tile);
        for Station { terminal, .. } in &stations[within(stations, polygon, 0.0, f64::INFINITY)] {
            let is_open = if self.is_backward { terminal.arrives() } else { terminal.departs() };
            if is_open
                && rules.fare(&terminal.record, 0.0).is_some()
                && rules.alight(terminal, &mut self.landing).is_some()
            {
                (0..self.landing.polygons.len()).for_each(|index| self.reach(mesh, self.landing.polygons[index]));
            }
        }
        true
    }

    pub(super) fn holds(&self, mesh: &Mesh, polygon: PolygonRef) -> bool {
        self.reached.get(mesh.number_of(polygon)).is_finite()
    }

    fn reach(&mut self, mesh: &Mesh, polygon: PolygonRef) {
        if self.reached.lower(mesh.number_of(polygon), 0.0) {
            self.polygons.push(polygon);
        }
    }
}
