//! One query from its two ends to its path: picks the search, runs it in as many pieces as asked, and finishes the result.

use super::corridor::{CorridorSearch, Funnel};
use super::drape::Draper;
use super::ends::{End, reachable_ends};
use super::exact::{ExactSearch, Goal};
use super::index::{IndexSearch, anchor_at};
use super::route::Route;
use super::ruled::{Errand, RuledSearch, Rules, Tariff};
use super::writer::PathWriter;
use super::{Algorithm, Path, PathIndex, PathOptions, PathStatus};
use crate::links::Network;
use crate::mesh::{EdgeRef, Mesh, PolygonRef};
use crate::query::{Anchor, Everywhere};

/// A mesh with its links, and its index if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Searchable<'a> {
    pub mesh: &'a Mesh,
    pub links: &'a Network,
    pub index: Option<&'a PathIndex>,
}

impl<'a> Searchable<'a> {
    fn rules(self, options: &'a PathOptions, tariff: Tariff) -> Rules<'a> {
        Rules { mesh: self.mesh, links: self.links, filter: &options.filter, tariff }
    }
}

#[derive(Clone, Copy, Debug)]
enum Method {
    /// Both ends are in this polygon.
    Straight(PolygonRef),
    Exact,
    Indexed,
    Corridor,
    /// Links or the filter matter. All the other methods know nothing of them, and nor does the index.
    Ruled,
}

#[derive(Clone, Copy, Debug)]
struct Query {
    errand: Errand,
    method: Method,
    tariff: Tariff,
}

/// All the memory that finding a path needs. It only grows, so a warm one allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct PathFinder {
    query: Option<Query>,
    /// How far each end was snapped, in level units.
    moved: [f64; 2],
    options: PathOptions,
    ruled: RuledSearch,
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
        let tariff = Tariff::of(mesh, &options.filter);
        (self.query, self.moved) = (None, ends.map(|end| end.moved(mesh)));
        self.options.clone_from(options);
        if !tariff.is_plain(searchable.links) {
            let errand = Errand { ends, status: PathStatus::Complete };
            self.ruled.begin(&searchable.rules(options, tariff), &errand, options);
            self.query = Some(Query { errand, method: Method::Ruled, tariff });
            return;
        }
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
        self.query = Some(Query { errand: Errand { ends, status }, method, tariff });
    }

    /// Runs for at most so many steps. Returns whether the search has ended.
    pub(crate) fn advance(&mut self, searchable: Searchable<'_>, budget: usize) -> bool {
        let Some(Query { errand, method, tariff }) = &mut self.query else { return true };
        match (method, searchable.index) {
            (Method::Exact, _) => self.exact.advance(searchable.mesh, &mut self.goal, budget),
            (Method::Indexed, Some(index)) => self.indexed.advance(searchable.mesh, index, budget),
            (Method::Corridor, _) => self.corridor.advance(searchable.mesh, budget),
            (Method::Ruled, _) => {
                self.ruled.advance(&searchable.rules(&self.options, *tariff), errand, &self.options, budget)
            }
            _ => true,
        }
    }

    /// Writes the result of a search that has ended.
    pub(crate) fn finish(&mut self, searchable: Searchable<'_>, path: &mut Path) {
        path.reset(PathStatus::Unreachable);
        path.moved = Some(self.moved);
        let (mesh, Some(Query { errand, method, tariff })) = (searchable.mesh, self.query) else { return };
        self.route.clear();
        let is_found = match method {
            Method::Exact => self.exact.unwind(mesh, &self.goal, &mut self.route),
            Method::Indexed => self.unwind_indexed(mesh, self.options.draping || self.options.range > 0.0),
            Method::Straight(_) | Method::Corridor => {
                self.corridor(mesh).map(|(_, _, last)| last).inspect(|&last| self.pull(mesh, last)).is_some()
            }
            Method::Ruled => self.ruled.has_path(),
        };
        if !is_found {
            return;
        }
        let mut writer = PathWriter::new(mesh, errand.ends, &self.options, &mut self.draper, path);
        if let Method::Ruled = method {
            self.ruled.write(&searchable.rules(&self.options, tariff), &errand, &mut writer);
        } else {
            let are_remote = self.anchors.each_ref().map(|anchor| anchor.is_remote);
            self.route.lift(mesh, errand.ends.map(|end| end.spot), are_remote);
            writer.walk(&self.route, tariff.least);
        }
        writer.finish(errand.status);
    }

    /// The status, the portals and the last polygon of a corridor search that has ended and found one, with no links.
    pub(crate) fn corridor(&mut self, mesh: &Mesh) -> Option<(PathStatus, &[EdgeRef], PolygonRef)> {
        let query = self.query?;
        self.funnel.portals.clear();
        let last = match query.method {
            Method::Straight(shared) => shared,
            Method::Ruled => self.ruled.corridor(mesh, &mut self.funnel.portals)?,
            _ => self.corridor.portals(&mut self.funnel.portals)?,
        };
        Some((query.errand.status, &self.funnel.portals, last))
    }

    /// Writes the cheapest path within a given corridor, which the filter must allow. The ends must be in its first and its
    /// last polygon.
    pub(crate) fn funnel(
        &mut self,
        searchable: Searchable<'_>,
        ends: [End; 2],
        portals: &[EdgeRef],
        options: &PathOptions,
        path: &mut Path,
    ) {
        let tariff = Tariff::of(searchable.mesh, &options.filter);
        self.options.clone_from(options);
        self.moved = ends.map(|end| end.moved(searchable.mesh));
        self.ruled.adopt(&searchable.rules(options, tariff), ends, portals);
        let errand = Errand { ends, status: PathStatus::Complete };
        self.query = Some(Query { errand, method: Method::Ruled, tariff });
        self.finish(searchable, path);
    }

    fn place(&mut self, mesh: &Mesh, ends: [End; 2]) -> &[Anchor; 2] {
        self.anchors.iter_mut().zip(ends).for_each(|(anchor, end)| anchor.place(mesh, Everywhere, end.spot));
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
}
