//! One query from its two ends to its path: picks the search, runs it in as many pieces as asked, and finishes the result.

use super::corridor::{CorridorSearch, Funnel};
use super::drape::Draper;
use super::ends::{End, keep_heights, reachable_ends, stop_within};
use super::exact::{ExactSearch, Goal};
use super::index::{IndexSearch, anchor_at};
use super::route::Route;
use super::{Algorithm, Path, PathIndex, PathOptions, PathStatus};
use crate::mesh::{EdgeRef, Mesh, PolygonRef};
use crate::query::Anchor;

/// A mesh, with its index if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Searchable<'a> {
    pub mesh: &'a Mesh,
    pub index: Option<&'a PathIndex>,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    /// Both ends are in this polygon.
    Straight(PolygonRef),
    Exact,
    Indexed,
    Corridor,
}

#[derive(Clone, Copy, Debug)]
struct Query {
    ends: [End; 2],
    options: PathOptions,
    method: Method,
    /// What the path is if the search finds one.
    status: PathStatus,
}

/// All the memory that finding a path needs. It only grows, so a warm one allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct PathFinder {
    query: Option<Query>,
    anchors: [Anchor; 2],
    exact: ExactSearch,
    goal: Goal,
    indexed: IndexSearch,
    leg_anchors: [Anchor; 2],
    corridor: CorridorSearch,
    funnel: Funnel,
    route: Route,
    draper: Draper,
}

impl PathFinder {
    pub(crate) fn begin(&mut self, searchable: Searchable<'_>, ends: [End; 2], options: &PathOptions) {
        let mesh = searchable.mesh;
        self.query = None;
        let Some((ends, status)) = reachable_ends(mesh, ends, options) else { return };
        let [start, goal] = self.place(mesh, ends);
        let method = match (
            start.polygons.iter().find(|polygon| goal.polygons.contains(polygon)),
            options.algorithm,
            searchable.index,
        ) {
            (Some(&shared), ..) => Method::Straight(shared),
            (None, Algorithm::Exact, Some(_)) => Method::Indexed,
            (None, Algorithm::Exact, None) => Method::Exact,
            (None, ..) => Method::Corridor,
        };
        let [start, goal] = &self.anchors;
        match (method, searchable.index) {
            (Method::Exact, _) => {
                self.goal.reset(mesh, goal);
                self.exact.begin(mesh, start, &mut self.goal);
            }
            (Method::Indexed, Some(index)) => self.indexed.begin(mesh, index, [start, goal]),
            (Method::Corridor, _) => self.corridor.begin(mesh, options.algorithm, [start, goal]),
            _ => {}
        }
        self.query = Some(Query { ends, options: *options, method, status });
    }

    /// Runs for at most so many steps. Returns whether the search has ended.
    pub(crate) fn advance(&mut self, searchable: Searchable<'_>, budget: usize) -> bool {
        match (self.query.as_ref().map(|query| query.method), searchable.index) {
            (Some(Method::Exact), _) => self.exact.advance(searchable.mesh, &mut self.goal, budget),
            (Some(Method::Indexed), Some(index)) => self.indexed.advance(searchable.mesh, index, budget),
            (Some(Method::Corridor), _) => self.corridor.advance(searchable.mesh, budget),
            _ => true,
        }
    }

    /// Writes the result of a search that has ended.
    pub(crate) fn finish(&mut self, mesh: &Mesh, path: &mut Path) {
        path.reset(PathStatus::Unreachable);
        let Some(query) = self.query else { return };
        self.route.clear();
        let is_found = match query.method {
            Method::Exact => self.exact.unwind(mesh, &self.goal, &mut self.route),
            Method::Indexed => self.unwind_indexed(mesh, query.options.draping || query.options.range > 0.0),
            Method::Straight(_) | Method::Corridor => {
                self.corridor().map(|(_, _, last)| last).inspect(|&last| self.pull(mesh, last)).is_some()
            }
        };
        if is_found {
            self.write(mesh, &query, path);
        }
    }

    /// The status, the portals and the last polygon of a corridor search that has ended and found one.
    pub(crate) fn corridor(&mut self) -> Option<(PathStatus, &[EdgeRef], PolygonRef)> {
        let query = self.query?;
        self.funnel.portals.clear();
        let last = match query.method {
            Method::Straight(shared) => shared,
            _ => self.corridor.portals(&mut self.funnel.portals)?,
        };
        Some((query.status, &self.funnel.portals, last))
    }

    /// Writes the shortest path within a given corridor. The ends must be in its first and its last polygon.
    pub(crate) fn funnel(
        &mut self,
        mesh: &Mesh,
        ends: [End; 2],
        mut portals: &[EdgeRef],
        options: &PathOptions,
        path: &mut Path,
    ) {
        let [start, goal] = self.place(mesh, ends);
        let mut last = ends[1].spot.polygon;
        // An end that lies on a portal is on both sides of it already.
        while let Some((first, rest)) = portals.split_first()
            && start.polygons.contains(&mesh.polygon_of(mesh.edge(*first).twin))
        {
            portals = rest;
        }
        while let Some((&portal, rest)) = portals.split_last()
            && goal.polygons.contains(&mesh.polygon_of(portal))
        {
            (portals, last) = (rest, mesh.polygon_of(portal));
        }
        portals.clone_into(&mut self.funnel.portals);
        self.route.clear();
        self.pull(mesh, last);
        path.reset(PathStatus::Unreachable);
        self.write(
            mesh,
            &Query { ends, options: *options, method: Method::Corridor, status: PathStatus::Complete },
            path,
        );
    }

    fn place(&mut self, mesh: &Mesh, ends: [End; 2]) -> &[Anchor; 2] {
        self.anchors.iter_mut().zip(ends).for_each(|(anchor, end)| anchor.place(mesh, end.spot));
        &self.anchors
    }

    fn pull(&mut self, mesh: &Mesh, last: PolygonRef) {
        self.funnel.pull(mesh, self.anchors.each_ref().map(|anchor| anchor.point), last, &mut self.route);
    }

    /// The index knows no polygons, so for draping, each leg is found again by a search that has only to go straight.
    fn unwind_indexed(&mut self, mesh: &Mesh, with_polygons: bool) -> bool {
        let Some(corners) = self.indexed.corners() else { return false };
        let [from, to] = &mut self.leg_anchors;
        from.copy_from(&self.anchors[1]);
        corners.map(Some).chain([None]).all(|corner| {
            std::mem::swap(from, to);
            match corner {
                Some(corner) => anchor_at(mesh, corner, from),
                None => from.copy_from(&self.anchors[0]),
            }
            if !with_polygons {
                self.route.prepend(from.point, to.point, [to.polygons[0], from.polygons[0]].into_iter());
                return true;
            }
            self.goal.reset(mesh, to);
            self.exact.begin(mesh, from, &mut self.goal);
            self.exact.advance(mesh, &mut self.goal, usize::MAX);
            self.exact.unwind(mesh, &self.goal, &mut self.route)
        })
    }

    fn write(&mut self, mesh: &Mesh, &Query { ends, options, status, .. }: &Query, path: &mut Path) {
        self.route.lift(mesh, ends.map(|end| end.spot), self.anchors.each_ref().map(|anchor| anchor.is_remote));
        let corners = self.route.corners();
        let needs_surface = options.draping || options.range > 0.0;
        let [corners, points] =
            path.lines(corners, if needs_surface { self.draper.drape(mesh, &self.route) } else { corners });
        let is_cut = options.range > 0.0
            && stop_within([corners, points], ends[1].given, options.range / mesh.layout.frame.step());
        if !options.draping {
            points.clone_from(corners);
        }
        if options.own_heights {
            let ends_at_goal = status == PathStatus::Complete && !is_cut;
            [corners, points].into_iter().for_each(|line| keep_heights(line, ends, ends_at_goal));
        }
        path.settle(mesh, status);
    }
}
