//! A* over the tangents, with both ends attached only as far as the path needs (after Shen, Cheema, Harabor and
//! Stuckey, "Euclidean Pathfinding with Compressed Path Databases", IJCAI 2020).
//!
//! Three queues hold lower bounds on the whole path: the start's cones, the goal's cones, and the corners. The least
//! is always taken, so the search ends as soon as no piece of a shorter path can be left.

use super::PathIndex;
use super::landmarks::GoalDistances;
use crate::geom::PlanPoint;
use crate::mesh::{Bend, Mesh};
use crate::path::exact::{Aim, Cones, Goal, NONE, Root, Sightings, Sweep, View};
use crate::path::queue::{Entry, Queue};
use crate::path::table::Table;
use crate::query::Anchor;

/// How many of the goal's cones are followed before anything else, to learn its distances to the landmarks.
const FIRST_LOOK: usize = 24;

/// A way to a corner.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    walked: f64,
    point: PlanPoint,
    sight: PlanPoint,
    corner: u32,
    bend: Bend,
    /// [`NONE`] if the start sees the corner.
    previous: u32,
}

/// The part of the search that is on the graph.
#[derive(Debug, Default)]
struct Walks {
    arrivals: Vec<Arrival>,
    queue: Queue,
    from_start: Table,
    /// The latest arrival at each corner that has one.
    latest: Vec<u32>,
    to_goal: Table,
    goal: PlanPoint,
    goal_distances: GoalDistances,
    best_length: f64,
    /// The last arrival of the best path, or [`NONE`] if that is straight.
    best_arrival: u32,
}

/// The sweep from one end, which is aimed at the other.
#[derive(Debug, Default)]
struct End {
    root: Root,
    cones: Cones,
    other: Goal,
}

#[derive(Debug, Default)]
pub(crate) struct IndexSearch {
    start: End,
    goal: End,
    walks: Walks,
}

impl IndexSearch {
    pub(crate) fn begin(&mut self, mesh: &Mesh, index: &PathIndex, [start, goal]: [&Anchor; 2]) {
        self.walks.reset(mesh, goal.point);
        self.goal.reset(mesh, goal, start);
        self.start.reset(mesh, start, goal);
        let mut attach = Attach::<true> { mesh, index, walks: &mut self.walks };
        self.goal.sweep(mesh, &mut attach).open_all(goal.polygons.iter().copied());
        for _ in 0..FIRST_LOOK {
            self.goal.step(mesh, &mut attach);
        }
        self.share_best();
        self.start
            .sweep(mesh, &mut Attach::<false> { mesh, index, walks: &mut self.walks })
            .open_all(start.polygons.iter().copied());
    }

    /// Runs for at most so many steps. Returns whether the search has ended.
    pub(crate) fn advance(&mut self, mesh: &Mesh, index: &PathIndex, budget: usize) -> bool {
        (0..budget).any(|_| !self.step(mesh, index))
    }

    #[inline]
    fn step(&mut self, mesh: &Mesh, index: &PathIndex) -> bool {
        self.share_best();
        let (start, goal, corner) =
            (self.start.cones.queue.peek(), self.goal.cones.queue.peek(), self.walks.queue.peek());
        let least = start.min(goal).min(corner);
        if least == Entry::LAST || least.exceeds(self.walks.best_length) {
            return false;
        }
        let walks = &mut self.walks;
        if least == corner {
            walks.leave_corner(index);
        } else if least == goal {
            self.goal.step(mesh, &mut Attach::<true> { mesh, index, walks });
        } else {
            self.start.step(mesh, &mut Attach::<false> { mesh, index, walks });
        }
        true
    }

    /// Lets all three parts know the shortest path that any has found. One that an end finds is straight.
    #[inline]
    fn share_best(&mut self) {
        self.walks.offer(self.start.other.best_length.min(self.goal.other.best_length), NONE);
        (self.start.other.best_length, self.goal.other.best_length) = (self.walks.best_length, self.walks.best_length);
    }

    /// The corners of the shortest path from last to first, or `None` if there is no path.
    pub(crate) fn corners(&self) -> Option<impl Iterator<Item = u32>> {
        let arrival = |number: u32| self.walks.arrivals.get(number as usize);
        let arrivals = std::iter::successors(arrival(self.walks.best_arrival), move |later| arrival(later.previous));
        self.walks.best_length.is_finite().then(|| arrivals.map(|arrival| arrival.corner))
    }
}

impl End {
    fn reset(&mut self, mesh: &Mesh, own: &Anchor, other: &Anchor) {
        self.root = Root { number: 0, point: own.point, walked: 0.0 };
        self.cones.clear();
        self.other.reset(mesh, other);
    }

    #[inline]
    fn sweep<'a, S>(&'a mut self, mesh: &'a Mesh, sightings: &'a mut S) -> Sweep<'a, Goal, S> {
        Sweep { mesh, root: self.root, cones: &mut self.cones, aim: &mut self.other, sightings }
    }

    fn step(&mut self, mesh: &Mesh, sightings: &mut impl Sightings) {
        if let Some(entry) = self.cones.queue.pop() {
            self.sweep(mesh, sightings).follow(entry.item());
        }
    }
}

/// Joins the corners that an end sees to the graph.
struct Attach<'a, const IS_GOAL: bool> {
    mesh: &'a Mesh,
    index: &'a PathIndex,
    walks: &'a mut Walks,
}

impl<const IS_GOAL: bool> Sightings for Attach<'_, IS_GOAL> {
    #[inline]
    fn see_corner<A: Aim>(&mut self, corner: u32, point: PlanPoint, root: &Root, _: View, _: &A, _: &mut Queue) {
        let (walks, sight) = (&mut *self.walks, point - root.point);
        let length = sight.length();
        if !IS_GOAL {
            if let Some(bend) = self.mesh.corners[corner as usize].bend(sight) {
                walks.arrive(self.index, Arrival { walked: length, point, sight, corner, bend, previous: NONE });
            }
        } else if walks.to_goal.lower(corner, length) {
            walks.goal_distances.narrow(&self.index.distances[corner as usize], length as f32);
            walks.offer(walks.from_start.get(corner) + length, walks.latest[corner as usize]);
        }
    }
}

impl Walks {
    fn reset(&mut self, mesh: &Mesh, goal: PlanPoint) {
        self.arrivals.clear();
        self.queue.clear();
        self.from_start.reset(mesh.corners.len());
        self.to_goal.reset(mesh.corners.len());
        self.latest.resize(self.latest.len().max(mesh.corners.len()), NONE);
        self.goal_distances.reset();
        (self.goal, self.best_length, self.best_arrival) = (goal, f64::INFINITY, NONE);
    }

    #[inline]
    fn offer(&mut self, length: f64, last_arrival: u32) {
        if length < self.best_length {
            (self.best_length, self.best_arrival) = (length, last_arrival);
        }
    }

    #[inline(always)]
    fn arrive(&mut self, index: &PathIndex, arrival: Arrival) {
        let Arrival { walked, corner, point, .. } = arrival;
        let straight_on = walked + (self.goal - point).length();
        if straight_on > self.best_length || !self.from_start.lower(corner, walked) {
            return;
        }
        let number = self.arrivals.len() as u32;
        self.arrivals.push(arrival);
        self.latest[corner as usize] = number;
        self.offer(walked + self.to_goal.get(corner), number);
        let by_landmarks =
            walked + f64::from(self.goal_distances.bound(&index.distances[corner as usize]) - index.slack);
        self.queue.push(Entry::new(if by_landmarks > straight_on { by_landmarks } else { straight_on }, number));
    }

    /// Takes the best arrival on along every tangent that keeps the path taut.
    fn leave_corner(&mut self, index: &PathIndex) {
        let Some(previous) = self.queue.pop().map(Entry::item) else { return };
        let Arrival { walked, point, sight, corner, bend, .. } = self.arrivals[previous as usize];
        if self.latest[corner as usize] != previous {
            return;
        }
        let side = match bend {
            Bend::Left => 1,
            Bend::Right => -1,
            Bend::Anywhere => 0,
        };
        for tangent in
            index.tangents_from(corner, bend).iter().take_while(|tangent| side * sight.cross(tangent.offset) >= 0)
        {
            let (walked, point) = (walked + tangent.offset.length(), point + tangent.offset);
            self.arrive(
                index,
                Arrival { walked, point, sight: tangent.offset, corner: tangent.to, bend: tangent.bend, previous },
            );
        }
    }
}

/// Puts an anchor on a corner.
pub(crate) fn anchor_at(mesh: &Mesh, corner: u32, anchor: &mut Anchor) {
    let corner = &mesh.corners[corner as usize];
    (anchor.point, anchor.is_remote, anchor.is_inside) = (corner.point, false, false);
    anchor.polygons.clear();
    anchor.polygons.extend(mesh.fan(corner).map(|edge| mesh.polygon_of(edge)));
}
