//! Searches over polygons, which give a corridor: A*, Dijkstra's and greedy best-first.
//!
//! A polygon is entered once, at one point of one portal: where the straight line to the goal crosses it, or else at
//! its nearer end. That keeps lengths close to those of the taut path, but the corridor is not always the best one.

mod funnel;

pub(super) use funnel::Funnel;

use super::Algorithm;
use super::queue::{Entry, Queue};
use super::table::Table;
use crate::geom::PlanPoint;
use crate::mesh::{Destination, EdgeRef, Mesh, PolygonRef};
use crate::query::Anchor;

/// A position relative to the goal, in steps. Single precision is enough to choose a corridor.
#[derive(Clone, Copy, Debug)]
struct Offset(f32, f32);

impl Offset {
    #[inline]
    fn new(point: PlanPoint, goal: PlanPoint) -> Self {
        Self((point.x - goal.x) as f32, (point.y - goal.y) as f32)
    }

    #[inline]
    fn distance(self, other: Self) -> f32 {
        ((self.0 - other.0) * (self.0 - other.0) + (self.1 - other.1) * (self.1 - other.1)).sqrt()
    }

    /// The point of a portal through which the walk from here to the goal, or to its mirror image, is shortest.
    #[inline]
    fn best_crossing(self, start: Self, end: Self) -> Self {
        let along = Self(end.0 - start.0, end.1 - start.1);
        // Each of the two points as how far it is along the portal and how far off it, times the portal's length.
        let [own, goal] = [Self(self.0 - start.0, self.1 - start.1), Self(-start.0, -start.1)]
            .map(|to| (along.0 * to.0 + along.1 * to.1, (along.0 * to.1 - along.1 * to.0).abs()));
        let weight = own.1 / (own.1 + goal.1 + f32::MIN_POSITIVE);
        let share = (own.0 + (goal.0 - own.0) * weight) / (along.0 * along.0 + along.1 * along.1 + f32::MIN_POSITIVE);
        let share = if share > 0.0 { share } else { 0.0 };
        let share = if share < 1.0 { share } else { 1.0 };
        Self(start.0 + along.0 * share, start.1 + along.1 * share)
    }
}

const GOAL: Offset = Offset(0.0, 0.0);

/// Stands for the length of a polygon that has been left, so that nothing lowers it again.
const CLOSED: f64 = -1.0;

/// A way into a polygon.
#[derive(Clone, Copy, Debug)]
struct Step {
    polygon: PolygonRef,
    /// The edge that was crossed, in the polygon before. A start has none.
    portal: EdgeRef,
    point: Offset,
    walked: f32,
    previous: u32,
}

#[derive(Debug, Default)]
pub(super) struct CorridorSearch {
    steps: Vec<Step>,
    queue: Queue,
    /// For each polygon, the least estimate of a whole path through it.
    estimates: Table,
    /// How much the length so far and the distance left count in the queue.
    weights: [f32; 2],
    goal: PlanPoint,
    goal_polygons: Vec<PolygonRef>,
    destination: Destination,
    last_step: Option<u32>,
}

impl CorridorSearch {
    pub(super) fn begin(&mut self, mesh: &Mesh, algorithm: Algorithm, [start, goal]: [&Anchor; 2]) {
        self.weights = match algorithm {
            Algorithm::Exact | Algorithm::AStar => [1.0, 1.0],
            Algorithm::Dijkstra => [1.0, 0.0],
            Algorithm::Greedy => [0.0, 1.0],
        };
        self.steps.clear();
        self.queue.clear();
        self.estimates.reset(mesh.number_count());
        self.goal_polygons.clone_from(&goal.polygons);
        (self.goal, self.destination, self.last_step) = (goal.point, mesh.destination(goal.polygons[0]), None);
        for &polygon in &start.polygons {
            // Nothing may enter these again, so that the start is on no portal of the corridor.
            self.estimates.lower(mesh.number_of(polygon), 0.0);
            self.queue.push(Entry::new(0.0, self.steps.len() as u32));
            let point = Offset::new(start.point, goal.point);
            self.steps.push(Step { polygon, portal: EdgeRef::WALL, point, walked: 0.0, previous: u32::MAX });
        }
    }

    /// Runs for at most so many steps. Returns whether the search has ended.
    pub(super) fn advance(&mut self, mesh: &Mesh, budget: usize) -> bool {
        (0..budget).any(|_| !self.step(mesh))
    }

    #[inline]
    fn step(&mut self, mesh: &Mesh) -> bool {
        let Some(number) = self.queue.pop().map(Entry::item) else { return false };
        let Step { polygon, point, walked, .. } = self.steps[number as usize];
        if !self.estimates.lower(mesh.number_of(polygon), CLOSED) {
            return true;
        }
        if self.goal_polygons.contains(&polygon) {
            self.last_step = Some(number);
            return false;
        }
        let edges = &mesh.tile(polygon.tile).edges[..];
        for portal in mesh.edges_of(polygon) {
            let edge = &edges[portal.edge as usize];
            if !self.destination.lies_beyond(polygon.tile, edge) {
                continue;
            }
            let beyond = mesh.polygon_of(edge.twin);
            let key = mesh.number_of(beyond);
            if self.estimates.get(key) <= 0.0 {
                continue;
            }
            let crossing = point.best_crossing(
                Offset::new(edge.start, self.goal),
                Offset::new(edges[edge.next as usize].start, self.goal),
            );
            let (walked, left) = (walked + point.distance(crossing), crossing.distance(GOAL));
            if self.estimates.lower(key, (walked + left).into()) {
                self.queue.push(Entry::new(
                    (self.weights[0] * walked + self.weights[1] * left).into(),
                    self.steps.len() as u32,
                ));
                self.steps.push(Step { polygon: beyond, portal, point: crossing, walked, previous: number });
            }
        }
        true
    }

    /// Writes the corridor's portals in walking order, each as an edge of the polygon before it. Returns its last polygon.
    pub(super) fn portals(&self, portals: &mut Vec<EdgeRef>) -> Option<PolygonRef> {
        let last = &self.steps[self.last_step? as usize];
        let steps = std::iter::successors(Some(last), |step| self.steps.get(step.previous as usize));
        portals.clear();
        portals.extend(steps.map(|step| step.portal).filter(|&portal| portal != EdgeRef::WALL));
        portals.reverse();
        Some(last.polygon)
    }
}
