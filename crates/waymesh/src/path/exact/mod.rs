//! The exact any-angle search, after Polyanya (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a
//! Navigation Mesh", IJCAI 2017).
//!
//! The start is swept, and so is the shadow of each corner that a shortest path could bend round, all from one queue.

mod estimate;
mod flood;
mod goal;
mod sweep;

pub(super) use estimate::is_between;
pub(super) use flood::Flood;
pub(super) use goal::Goal;
pub(super) use sweep::{Aim, Cones, NONE, Rays, Root, Sightings, Sweep, View};

use super::queue::{Entry, Queue};
use super::route::Route;
use super::table::Table;
use crate::mesh::{Bend, HalfEdge, Mesh};
use crate::query::Anchor;

/// Marks a queue item as a root. Without it, an item is a cone.
const ROOT: u32 = 1 << 31;

/// A root with how it was reached.
#[derive(Clone, Copy, Debug)]
struct Turn {
    root: Root,
    corner: u32,
    /// `None` for the start.
    arrival: Option<(View, Bend)>,
}

#[derive(Debug, Default)]
pub(super) struct ExactSearch {
    cones: Cones,
    turns: Vec<Turn>,
    /// For each corner of the mesh, the length of the shortest walk to it so far.
    shortest: Table,
}

/// Makes roots of the corners that are seen.
struct Turns<'a> {
    mesh: &'a Mesh,
    turns: &'a mut Vec<Turn>,
    shortest: &'a mut Table,
}

impl Sightings for Turns<'_> {
    #[inline]
    fn see_corner(&mut self, edge: &HalfEdge, root: &Root, view: View, aim: &impl Aim, queue: &mut Queue) {
        let sight = edge.start - root.point;
        let walked = root.walked + sight.length();
        // Even a path that cannot bend here rules out every longer one that could.
        if self.shortest.lower(edge.corner, walked)
            && let Some(bend) = self.mesh.corners[edge.corner as usize].bend(sight)
            && let Some(estimate) = aim.through_point(edge.start, walked)
        {
            let root = Root { number: self.turns.len() as u32, point: edge.start, walked };
            queue.push(Entry::new(estimate, root.number | ROOT));
            self.turns.push(Turn { root, corner: edge.corner, arrival: Some((view, bend)) });
        }
    }
}

impl ExactSearch {
    pub(super) fn begin(&mut self, mesh: &Mesh, start: &Anchor, aim: &mut impl Aim) {
        let Self { cones, turns, shortest } = self;
        let root = Root { number: 0, point: start.point, walked: 0.0 };
        cones.clear();
        turns.clear();
        turns.push(Turn { root, corner: NONE, arrival: None });
        shortest.reset(mesh.corners.len());
        Sweep { mesh, root, cones, aim, sightings: &mut Turns { mesh, turns, shortest } }
            .open_all(start.polygons.iter().copied());
    }

    /// Takes one entry from the queue, unless none is left that could lead to a path within the length.
    #[inline]
    pub(super) fn step(&mut self, mesh: &Mesh, aim: &mut impl Aim, length: f64) -> bool {
        let Self { cones, turns, shortest } = self;
        let Some(item) = cones.queue.pop().filter(|entry| !entry.exceeds(length)).map(Entry::item) else {
            return false;
        };
        let Turn { root, corner, arrival } =
            turns[if item & ROOT == 0 { cones.root_of(item) } else { item & !ROOT } as usize];
        if shortest.get(corner) < root.walked {
            return true;
        }
        let shadow = arrival
            .filter(|_| item & ROOT != 0)
            .map(|(view, bend)| (bend, root.point - turns[view.root as usize].root.point));
        let mut sweep = Sweep { mesh, root, cones, aim, sightings: &mut Turns { mesh, turns, shortest } };
        match shadow {
            Some((bend, sight)) => sweep.open_shadow(&mesh.corners[corner as usize], bend, sight),
            None => sweep.follow(item),
        }
        true
    }

    /// Runs a whole search with no goal.
    pub(super) fn flood(&mut self, mesh: &Mesh, start: &Anchor, aim: &mut impl Aim) {
        self.begin(mesh, start, aim);
        while self.step(mesh, aim, f64::INFINITY) {}
    }

    /// Runs for at most so many steps. Returns whether the search has ended.
    pub(super) fn advance(&mut self, mesh: &Mesh, goal: &mut Goal, budget: usize) -> bool {
        (0..budget).any(|_| !self.step(mesh, goal, goal.best_length))
    }

    /// Each corner that was seen, with the length of the shortest walk to it.
    pub(super) fn corner_distances(&self) -> impl Iterator<Item = (u32, f64)> {
        self.shortest.entries()
    }

    /// Puts the path to the goal before what the route has. Returns whether there is one.
    pub(super) fn unwind(&self, mesh: &Mesh, goal: &Goal, route: &mut Route) -> bool {
        let (mut end, mut last_view) = (goal.point, goal.best_view);
        while let Some(view) = last_view {
            let turn = &self.turns[view.root as usize];
            route.prepend(turn.root.point, end, self.cones.trail(mesh, view));
            (end, last_view) = (turn.root.point, turn.arrival.map(|(view, _)| view));
        }
        goal.best_view.is_some()
    }
}
