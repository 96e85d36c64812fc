//! A* over the gates of sketches. Each gate keeps the one way to it that promises the most.

use std::sync::Arc;

use hashbrown::HashMap;

use super::beam::{Beam, crossing};
use super::course::{Course, Stop};
use super::world::{Entrance, GateRef, Setting, World, ZoneRef};
use crate::base::geom::{MAX_SPAN, PlanPoint, Point, Vector, least};
use crate::runtime::mesh::Mark;
use crate::runtime::path::ends::End;
use crate::runtime::path::heuristic::Heuristic;
use crate::runtime::path::queue::{Entry, Queue, spend};
use crate::runtime::path::rules::{CostModel, Rules};
use crate::runtime::query::{Spot, pull_inside};
use crate::runtime::stream::Catalog;

/// What is left to pay counts for more by up to this fraction. Every way has small detours that the straight line knows
/// nothing of, and without this a long search would try all of a wide belt.
const MOST_GREED: f64 = 0.1;

/// The way may be too long by as much, so a journey across fewer tiles than this is less greedy in proportion.
const LONG_TILES: f64 = 100.0;

/// Leaving a zone takes as long as so many steps of a search.
const STEPS: usize = 8;

/// How a way leaves a zone.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Gate(usize),
    /// To this zone and this point, for this fare.
    Link(ZoneRef, Vector, f64),
    Goal,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    zone: ZoneRef,
    exit: Exit,
    beam: Beam,
    /// Its place in `promises`.
    node: usize,
    previous: Option<usize>,
}

/// What a journey has found. Costs are the caller's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub cost: f64,
    /// Where it first leaves the loaded ground, if it starts on that, and its cost from there.
    pub departure: Option<(Spot, f64)>,
}

#[derive(Debug, Default)]
pub(crate) struct Journey {
    world: World,
    cost_model: CostModel,
    heuristic: Heuristic,
    greed: f64,
    start: Option<(ZoneRef, Vector)>,
    goal: Option<(ZoneRef, Vector)>,
    legs: Vec<Leg>,
    queue: Queue,
    /// For each node, the least whole cost that a way to it has promised. It is negative once the node has been left.
    promises: Vec<f64>,
    /// The goal is node 0, gates have the odd ones, and ways over links the rest. These are by their records' addresses.
    link_nodes: HashMap<[usize; 2], usize>,
    entrances: Vec<Entrance>,
    course: Course,
}

impl Journey {
    /// Each end is a point in working coordinates, with the ground that it has snapped to unless its own is not loaded.
    pub(crate) fn begin(&mut self, rules: &Rules<'_>, catalog: &Catalog, ends: [(Point, Option<End>); 2]) {
        let unknown = (catalog.atlas.len() < catalog.unloaded.len()).then(Mark::default);
        self.cost_model =
            CostModel::of_marks(rules.mesh.marks().chain(catalog.atlas.marks()).chain(unknown), rules.filter);
        let rules = &Rules { cost_model: self.cost_model, ..*rules };
        self.world.reset(rules.mesh);
        self.legs.clear();
        self.queue.clear();
        self.promises.clear();
        self.link_nodes.clear();
        let [start, goal] = ends.map(|(point, end)| match end {
            Some(end) => self.world.zone_under(rules.mesh, catalog, end.spot),
            None => self.world.locate((rules, catalog), (point, true), || None),
        });
        (self.start, self.goal) = (start, goal);
        self.course.stops.clear();
        if let (Some((zone, point)), Some((_, goal))) = (start, goal) {
            self.greed =
                MOST_GREED * least(point.distance(goal) / f64::from(rules.mesh.layout.tile_side) / LONG_TILES, 1.0);
            let [x, y] = [goal.x, goal.y].map(|steps| steps.clamp(-f64::from(MAX_SPAN), f64::from(MAX_SPAN)) as i32);
            self.heuristic.aim(rules, PlanPoint::new(x, y), false);
            self.enter((rules, catalog), (zone, None), Beam::at(point, 0.0, 0.0), None);
        }
    }

    /// Runs for about the steps of the budget, and takes them off it. Returns whether the search has ended.
    pub(crate) fn advance(&mut self, rules: &Rules<'_>, catalog: &Catalog, budget: &mut usize) -> bool {
        let rules = &Rules { cost_model: self.cost_model, ..*rules };
        spend(budget, || {
            let number = self.queue.pop().filter(|_| self.course.stops.is_empty())?.item() as usize;
            let Leg { zone, exit, beam, node, .. } = self.legs[number];
            if std::mem::replace(&mut self.promises[node], -1.0) < 0.0 {
                return Some(1);
            }
            match exit {
                Exit::Goal => self.unwind((rules, catalog), number),
                Exit::Gate(gate) => self.pass((rules, catalog), (zone.tile, gate), beam, number),
                Exit::Link(beyond, point, fare) => {
                    let landed = Beam::at(point, beam.cost_to(beam.apex) + fare, 0.0);
                    self.enter((rules, catalog), (beyond, None), landed, Some(number));
                }
            }
            Some(STEPS + std::mem::take(&mut self.world.steps))
        })
    }

    /// `None` if the search has found no way.
    pub(crate) fn outcome(&self, rules: &Rules<'_>) -> Option<Outcome> {
        let (mesh, stops) = (rules.mesh, &self.course.stops);
        let (whole, unit) = (stops.last()?.cost, self.cost_model.unit() * mesh.layout.frame.step());
        let loaded = stops.iter().position(|stop| self.world.tiles[stop.zone.tile].slot.is_none());
        let departure =
            loaded.and_then(|count| stops[..count].last()).and_then(|&Stop { zone, point, cost, .. }| {
                let near = |polygon| Spot { polygon, point: pull_inside(mesh, polygon, point.at_height(0.0)) };
                let gap = |spot: &Spot| point.distance(spot.point.into());
                let nearest = self.world.polygons_of(mesh, zone).map(near).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
                Some((Spot { point: mesh.lift(nearest.polygon, nearest.point), ..nearest }, unit * (whole - cost)))
            });
        Some(Outcome { cost: unit * whole, departure })
    }

    /// Makes the course that of the way that ends with a leg, and straightens it.
    fn unwind(&mut self, setting: Setting<'_>, last: usize) {
        let (stops, mut point) = (&mut self.course.stops, self.legs[last].beam.apex);
        for &Leg { zone, exit, beam, .. } in
            std::iter::successors(Some(&self.legs[last]), |leg| Some(&self.legs[leg.previous?]))
        {
            point = crossing(beam.door, beam.apex, point);
            let gate = if let Exit::Gate(gate) = exit { Some(gate) } else { None };
            stops.push(Stop { zone, gate, point, cost: beam.cost_to(point) });
        }
        stops.extend(self.start.map(|(zone, point)| Stop { zone, gate: None, point, cost: 0.0 }));
        stops.reverse();
        self.course.straighten(&mut self.world, setting);
    }

    /// Goes through a gate of a tile, into each zone that lies beyond it.
    fn pass(&mut self, setting: Setting<'_>, gate: GateRef, beam: Beam, leg: usize) {
        let mut entrances = std::mem::take(&mut self.entrances);
        self.world.list_beyond(setting, gate, &mut entrances);
        for &(zone, gate, ends) in &entrances {
            self.enter(setting, (zone, Some(gate)), beam.narrowed(ends), Some(leg));
        }
        self.entrances = entrances;
    }

    /// Comes into a zone, by one of its gates or at a point, and goes on to each way out of it.
    fn enter(
        &mut self,
        setting @ (rules, _): Setting<'_>,
        (zone, entrance): (ZoneRef, Option<usize>),
        beam: Beam,
        previous: Option<usize>,
    ) {
        let (met, side_steps) = (self.world.tiles[zone.tile].clone(), f64::from(rules.mesh.layout.tile_side));
        let (Some(room), Some((goal_zone, goal))) = (met.sketch.rooms().nth(zone.zone), self.goal) else { return };
        let Some(rate) = Some(met.rate_of(rules, room.zone)).filter(|rate| rate.is_finite()) else { return };
        let beam = beam.into_ground(rate, goal);
        if zone == goal_zone {
            let beam = Beam::at(goal, beam.cost_on_to(goal), rate);
            self.offer(Leg { zone, exit: Exit::Goal, beam, node: 0, previous }, beam.cost_to(goal), 0.0);
        }
        for gate in room.gates.clone().filter(|&gate| Some(gate) != entrance) {
            let node = 1 + 2 * (met.first_gate + gate);
            if self.promises.get(node).is_some_and(|&promise| promise < 0.0) {
                continue;
            }
            let onward = beam.on_to(met.ends_of(&met.sketch.gates[gate], side_steps), goal);
            let point = crossing(onward.door, onward.apex, goal);
            let through = |entrance| [(entrance, crossing(beam.door, beam.apex, point)), (gate, point)];
            let beam = onward.with_detour(entrance.map_or(0.0, |own| met.detour(&room, through(own), side_steps)));
            self.offer(
                Leg { zone, exit: Exit::Gate(gate), beam, node, previous },
                beam.cost_to(point),
                self.rest(point, goal),
            );
        }
        self.board_links(setting, (zone, goal), beam, previous);
    }

    fn board_links(
        &mut self,
        setting @ (rules, _): Setting<'_>,
        (zone, goal): (ZoneRef, Vector),
        beam: Beam,
        previous: Option<usize>,
    ) {
        let (mesh, key) = (rules.mesh, self.world.tiles[zone.tile].key);
        for record in rules.links.records_in(key) {
            let ways = record
                .ways(Some)
                .enumerate()
                .filter(|(_, (from, _))| record.tiles_near(&mesh.layout, *from).any(|own| own == key));
            for (way, (from, to)) in ways {
                let mut locate =
                    |end| self.world.locate(setting, (mesh.to_working(end), false), || record.land(mesh, end));
                if let Some(fare) = rules.fare(record, from.distance(to) / mesh.layout.frame.step())
                    && let Some((_, start)) = locate(from).filter(|own| own.0 == zone)
                    && let Some((beyond, end)) = locate(to)
                {
                    let (count, cost) = (self.link_nodes.len(), beam.cost_on_to(start));
                    let node = 2 + 2 * *self.link_nodes.entry([Arc::as_ptr(record).addr(), way]).or_insert(count);
                    let (exit, beam) = (Exit::Link(beyond, end, fare), Beam::at(start, cost, 0.0));
                    self.offer(Leg { zone, exit, beam, node, previous }, cost + fare, self.rest(end, goal));
                }
            }
        }
    }

    fn rest(&self, point: Vector, goal: Vector) -> f64 {
        least(self.heuristic.rate * point.distance(goal), self.heuristic.by_shortcut(point.at_height(0.0)))
    }

    fn offer(&mut self, leg: Leg, cost: f64, rest: f64) {
        self.promises.resize(self.promises.len().max(leg.node + 1), f64::INFINITY);
        if cost + rest < self.promises[leg.node] {
            self.promises[leg.node] = cost + rest;
            self.queue.push(Entry::new(cost + (1.0 + self.greed) * rest, self.legs.len() as u32));
            self.legs.push(leg);
        }
    }
}
