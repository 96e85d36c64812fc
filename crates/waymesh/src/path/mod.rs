//! Shortest paths: the search in plan view, and the draping of its result over the surface.

mod drape;
mod estimate;
mod exact;
mod queue;
mod result;
mod route;

pub use result::{Path, PathStatus};

use crate::mesh::Mesh;
use crate::query::{Anchor, Spot};

/// All the memory that finding a path needs. It only grows, so a warm one allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct PathFinder {
    start: Anchor,
    goal: Anchor,
    search: exact::Scratch,
    route: route::Route,
    draper: drape::Draper,
}

impl PathFinder {
    pub(crate) fn find(&mut self, mesh: &Mesh, [start, goal]: [Spot; 2], drape: bool, path: &mut Path) {
        path.reset(PathStatus::Unreachable);
        if mesh.island_of(start.polygon) != mesh.island_of(goal.polygon) {
            return;
        }
        self.start.place(mesh, start);
        self.goal.place(mesh, goal);
        if !exact::search(mesh, &self.start, &self.goal, &mut self.search, &mut self.route) {
            return;
        }
        self.route.lift(mesh, [start, goal], [self.start.is_remote, self.goal.is_remote]);
        let points = drape.then(|| self.draper.drape(mesh, &self.route));
        path.complete(mesh, self.route.corners(), points);
    }
}
