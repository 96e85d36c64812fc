//! The part of a search that takes links: it notes the stations that the search sees, and says where they lead.

use std::ops::Range;

use hashbrown::HashMap;

use super::rules::{Outlook, Rules};
use crate::geom::{PlanPoint, Point};
use crate::links::Station;
use crate::mesh::PolygonRef;
use crate::path::queue::{Entry, Queue};
use crate::path::table::Table;
use crate::query::{Anchor, Everywhere, Passable, Spot};

/// Where a search looks from, and what it has paid to get there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub point: Point,
    pub cost: f64,
}

/// A way to a station. `W` is how the search that found it can trace it back.
#[derive(Clone, Copy, Debug)]
struct Boarding<W> {
    tile: u32,
    station: u32,
    cost: f64,
    way: W,
}

/// A link as a path takes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub ends: [Spot; 2],
    pub fare: f64,
    pub id: u64,
    pub kind: u8,
    pub is_reversed: bool,
}

/// A link that has been taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transfer<W> {
    pub way: W,
    /// The anchor that it starts from.
    pub boarded_at: PlanPoint,
    pub ride: Ride,
    /// Of the whole path to its far end.
    pub cost: f64,
}

#[derive(Debug)]
pub(super) struct Transfers<W> {
    pub outlook: Outlook,
    /// The far end of the link that was taken last.
    pub landing: Anchor,
    /// For each tile that was met, the key in `costs` of its first station.
    first_keys: HashMap<u32, u32>,
    key_count: u32,
    costs: Table,
    boardings: Vec<Boarding<W>>,
    queue: Queue,
}

impl<W> Default for Transfers<W> {
    fn default() -> Self {
        let (outlook, landing, first_keys, costs, queue) = Default::default();
        Self { outlook, landing, first_keys, key_count: 0, costs, boardings: Vec::new(), queue }
    }
}

impl<W: Copy> Transfers<W> {
    pub(super) fn reset(&mut self, outlook: Outlook) {
        (self.outlook, self.key_count) = (outlook, 0);
        self.first_keys.clear();
        self.costs.reset(0);
        self.boardings.clear();
        self.queue.clear();
    }

    /// The estimate of the link that is to be taken next.
    #[inline]
    pub(super) fn peek(&self) -> Entry {
        self.queue.peek()
    }

    /// Notes the stations of a polygon that could lie on a path within the bound. `cost_to` gives the whole cost to a
    /// point of the polygon, or `None` if the source does not see it.
    pub(super) fn see(
        &mut self,
        rules: &Rules<'_>,
        (polygon, source, way): (PolygonRef, Source, W),
        bound: f64,
        cost_to: impl Fn(PlanPoint) -> Option<f64>,
    ) {
        let stations = rules.links.stations(rules.mesh, polygon.tile);
        let (offset, least_rate) = (rules.mesh.tile(polygon.tile).offset.plan(), rules.tariff.least_rate());
        let reach_steps = if least_rate > 0.0 { (bound - source.cost) / least_rate } else { f64::INFINITY };
        let near = within(stations, polygon, source.point.x - f64::from(offset.x), reach_steps);
        if near.is_empty() {
            return;
        }
        let first_key = self.first_key(polygon.tile, stations);
        for (station, number) in stations[near.clone()].iter().zip(near.start as u32..) {
            let (point, key) = (station.point + offset, first_key + number);
            let least = source.cost + least_rate * point.to_point().distance(source.point);
            if least >= self.costs.get(key) || least > bound {
                continue;
            }
            if let Some(cost) = cost_to(point).filter(|&cost| self.costs.lower(key, cost))
                && let Some(estimate) = self.rest_from(rules, station).map(|rest| cost + rest)
                && estimate <= bound
            {
                self.queue.push(Entry::new(estimate, self.boardings.len() as u32));
                self.boardings.push(Boarding { tile: polygon.tile, station: number, cost, way });
            }
        }
    }

    /// Takes the next link, and anchors its far end in `landing`. `None` if that has no ground, or was reached for less.
    pub(super) fn take(&mut self, rules: &Rules<'_>) -> Option<Transfer<W>> {
        let Boarding { tile, station: number, cost, way } = self.boardings[self.queue.pop()?.item() as usize];
        let (mesh, stations) = (rules.mesh, rules.links.stations(rules.mesh, tile));
        let (station, key) = (&stations[number as usize], self.first_key(tile, stations) + number);
        if self.costs.get(key) < cost {
            return None;
        }
        let [from, to] = [station.record.land(mesh, station.ends[0])?, land(rules, station, &mut self.landing)?];
        let fare = rules.fare(&station.record, from.point.distance(to.point))?;
        let link = &station.record.link;
        let ride = Ride { ends: [from, to], fare, id: link.id, kind: link.kind, is_reversed: station.is_reversed };
        let boarded_at = station.point + mesh.tile(tile).offset.plan();
        self.is_worth_landing(rules, cost + fare).then_some(Transfer { way, boarded_at, ride, cost: cost + fare })
    }

    /// The far end is a station too, so it knows whether the search has been there.
    fn is_worth_landing(&self, rules: &Rules<'_>, cost: f64) -> bool {
        let polygon = self.landing.polygons[0];
        let Some(&first_key) = self.first_keys.get(&polygon.tile) else { return true };
        let stations = rules.links.stations(rules.mesh, polygon.tile);
        let place = (polygon.polygon, self.landing.point - rules.mesh.tile(polygon.tile).offset.plan());
        let found = stations.binary_search_by_key(&place, |station| (station.polygon, station.point));
        // Between avoided polygons, a vertex may be several places, of which a walk reaches only one.
        let is_one_place = self.landing.polygons.len() == 1 || !rules.tariff.excludes;
        !(is_one_place && found.is_ok_and(|number| self.costs.get(first_key + number as u32) <= cost))
    }

    /// The least cost to the goal over a station's link, or `None` if that cannot be taken.
    fn rest_from(&self, rules: &Rules<'_>, station: &Station) -> Option<f64> {
        let [from, to] = station.departs().then(|| station.ends.map(|end| rules.mesh.to_working(end).flat()))?;
        let slack_steps = station.record.snap.sideways;
        let fare = rules.fare(&station.record, (from.distance(to) - 2.0 * slack_steps).max(0.0))?;
        Some(fare + self.outlook.rest(to, slack_steps))
    }

    fn first_key(&mut self, tile: u32, stations: &[Station]) -> u32 {
        *self.first_keys.entry(tile).or_insert_with(|| {
            self.key_count += stations.len() as u32;
            self.costs.make_room(self.key_count as usize);
            self.key_count - stations.len() as u32
        })
    }
}

/// Anchors the far end of a station's link. `None` if no ground that is allowed touches it.
pub(super) fn land(rules: &Rules<'_>, station: &Station, anchor: &mut Anchor) -> Option<Spot> {
    let spot = station.record.land(rules.mesh, station.ends[1])?;
    anchor.place(rules.mesh, Everywhere, spot);
    anchor.polygons.retain(|&polygon| rules.filter.admits(rules.mesh, polygon));
    (!anchor.polygons.is_empty()).then_some(spot)
}

/// The stations of a polygon that are at most so many steps east or west of a place in the tile.
pub(super) fn within(stations: &[Station], polygon: PolygonRef, east: f64, reach_steps: f64) -> Range<usize> {
    let place = |station: &Station| (station.polygon, f64::from(station.point.x));
    let first = stations.partition_point(|station| place(station) < (polygon.polygon, east - reach_steps));
    first..first + stations[first..].partition_point(|station| place(station) <= (polygon.polygon, east + reach_steps))
}
