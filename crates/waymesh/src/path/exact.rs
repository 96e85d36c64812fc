//! The exact any-angle search, after Polyanya (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a
//! Navigation Mesh", IJCAI 2017).
//!
//! A *root* is the start or a corner, with the length of a path to it. A *cone* is what a root sees through one portal.
//! Each side of a cone is an integer ray from its root, so every decision about what is seen is the sign of a cross
//! product, and there is no epsilon. A cone sees the vertices on its sides, and needs width to go on.

use std::ops::Range;

use super::estimate::through_portal;
use super::queue::{Entry, Queue};
use super::route::Route;
use crate::geom::PlanPoint;
use crate::mesh::{Corner, ELSEWHERE, EdgeRef, HalfEdge, Mesh, PolygonRef};
use crate::query::Anchor;

const NONE: u32 = u32::MAX;

/// Marks a queue item as a root. Without it, an item is a cone.
const ROOT: u32 = 1 << 31;

/// How a root came to see a polygon.
#[derive(Clone, Copy, Debug)]
struct View {
    root: u32,
    /// The cone that entered the polygon, or [`NONE`] if the root touches it.
    cone: u32,
    /// An edge of the polygon: the one that the cone came through, if there is a cone.
    edge: EdgeRef,
}

#[derive(Clone, Copy, Debug)]
struct Root {
    point: PlanPoint,
    /// The length of the path to here, in steps.
    walked: f64,
    /// [`NONE`] for the start.
    corner: u32,
    seen_by: View,
}

#[derive(Clone, Copy, Debug)]
struct Cone {
    /// The right side and the left, less than half a turn apart.
    rays: [PlanPoint; 2],
    root: u32,
    /// The cone that this one is a part of, one polygon nearer to the root.
    parent: u32,
    /// The portal, as an edge of the polygon that the cone enters.
    entrance: EdgeRef,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    roots: Vec<Root>,
    cones: Vec<Cone>,
    queue: Queue,
    /// For each corner of the mesh, the shortest walk to it so far. Infinite, but for those in `reached`.
    shortest: Vec<f64>,
    reached: Vec<u32>,
}

/// Writes the shortest route between two anchors. Returns whether there is one.
pub(super) fn search(mesh: &Mesh, start: &Anchor, goal: &Anchor, scratch: &mut Scratch, route: &mut Route) -> bool {
    route.clear();
    if let Some(&shared) = start.polygons.iter().find(|polygon| goal.polygons.contains(polygon)) {
        route.prepend(start.point, goal.point, std::iter::once(shared));
        return true;
    }
    scratch.reset(mesh.corners.len());
    let home = goal.polygons[0];
    let goal_edges = goal.polygons.iter().flat_map(|&polygon| mesh.edges_of(polygon)).map(|edge| edge.edge);
    let mut search = Search {
        mesh,
        scratch,
        goal: goal.point,
        goal_polygons: &goal.polygons,
        goal_edges: goal_edges.clone().min().unwrap_or(0)..goal_edges.max().map_or(0, |last| last + 1),
        goal_tile: home.tile,
        goal_rank: mesh.tile(home.tile).polygons[home.polygon as usize].rank,
        best_length: f64::INFINITY,
        best_view: None,
    };
    search.open_start(start);
    search.run();
    search.best_view.inspect(|&view| search.unwind(view, route)).is_some()
}

impl Scratch {
    fn reset(&mut self, corner_count: usize) {
        self.roots.clear();
        self.cones.clear();
        self.queue.clear();
        self.reached.drain(..).for_each(|corner| self.shortest[corner as usize] = f64::INFINITY);
        self.shortest.resize(self.shortest.len().max(corner_count), f64::INFINITY);
    }
}

struct Search<'a> {
    mesh: &'a Mesh,
    scratch: &'a mut Scratch,
    goal: PlanPoint,
    goal_polygons: &'a [PolygonRef],
    /// Holds the numbers of all their edges, so that most other polygons are told apart at a glance.
    goal_edges: Range<u32>,
    goal_tile: u32,
    goal_rank: u32,
    /// The shortest whole path so far, and how it sees the goal.
    best_length: f64,
    best_view: Option<View>,
}

impl Search<'_> {
    fn open_start(&mut self, start: &Anchor) {
        let nowhere = View { root: NONE, cone: NONE, edge: EdgeRef::WALL };
        self.scratch.roots.push(Root { point: start.point, walked: 0.0, corner: NONE, seen_by: nowhere });
        for edge in start.polygons.iter().filter_map(|&polygon| self.mesh.edges_of(polygon).next()) {
            self.radiate(0, edge, |_| 1, PlanPoint::default());
        }
    }

    fn run(&mut self) {
        while let Some(entry) = self.scratch.queue.pop().filter(|entry| !entry.exceeds(self.best_length)) {
            match entry.item() {
                item if item & ROOT == 0 => self.follow_cone(item),
                item => self.open_corner(item & !ROOT),
            }
        }
    }

    /// Whether a shorter path to this root's corner has been found since.
    #[inline]
    fn is_outdated(&self, root: &Root) -> bool {
        self.scratch.shortest.get(root.corner as usize).is_some_and(|&shortest| shortest < root.walked)
    }

    #[inline]
    fn goal_rank_in(&self, tile: u32) -> u32 {
        if tile == self.goal_tile { self.goal_rank } else { ELSEWHERE }
    }

    /// Carries a cone on from polygon to polygon, until it splits or ends.
    fn follow_cone(&mut self, mut number: u32) {
        let mut cone = self.scratch.cones[number as usize];
        let root = self.scratch.roots[cone.root as usize];
        if self.is_outdated(&root) {
            return;
        }
        while let Some(next) = self.cross_polygon(&cone, number, &root) {
            (cone, number) = (next, self.scratch.cones.len() as u32);
            self.scratch.cones.push(next);
        }
    }

    /// Looks at the far side of the polygon that a cone enters, from right to left. The ends of the entrance were seen
    /// from the polygon before. If just one part of the cone goes on, that is returned, to save a trip through the queue.
    #[inline(always)]
    fn cross_polygon(&mut self, cone: &Cone, number: u32, root: &Root) -> Option<Cone> {
        let Cone { rays: [right, left], entrance, .. } = *cone;
        let view = View { root: cone.root, cone: number, edge: entrance };
        if self.goal_edges.contains(&entrance.edge) {
            let to_goal = self.goal - root.point;
            if right.cross(to_goal) >= 0 && left.cross(to_goal) <= 0 && self.see_goal(root, view) {
                return None;
            }
        }
        let edges = &self.mesh.tile(entrance.tile).edges[..];
        let after = |edge: &HalfEdge| &edges[edge.next as usize];
        let goal_rank = self.goal_rank_in(entrance.tile);

        // Find the first edge that ends within the cone or beyond it. The entrance starts on the left, so one does.
        let mut edge = after(&edges[entrance.edge as usize]);
        let mut next = after(edge);
        while let side @ ..=0 = right.cross(next.start - root.point) {
            if side == 0 {
                self.see_vertex(next, root, view);
            }
            (edge, next) = (next, after(next));
        }

        let part = |rays, edge: &HalfEdge| Cone { rays, root: cone.root, parent: number, entrance: edge.twin };
        let (mut part_right, mut is_alone) = (right, true);
        let mut side = left.cross(next.start - root.point);
        while side < 0 {
            let ray = next.start - root.point;
            if edge.leads_to.contains(goal_rank) {
                self.queue_cone(part([part_right, ray], edge), [edge.start, next.start], root);
                is_alone = false;
            }
            self.see_vertex(next, root, view);
            (part_right, edge, next) = (ray, next, after(next));
            side = left.cross(next.start - root.point);
        }

        let (mut before, mut on_ray) = (edge, next);
        while side == 0 && before.next != entrance.edge {
            self.see_vertex(on_ray, root, view);
            (before, on_ray) = (on_ray, after(on_ray));
            side = left.cross(on_ray.start - root.point);
        }
        let last = edge.leads_to.contains(goal_rank).then(|| part([part_right, left], edge))?;
        if is_alone {
            return Some(last);
        }
        self.queue_cone(last, [edge.start, next.start], root);
        None
    }

    #[inline]
    fn queue_cone(&mut self, cone: Cone, portal: [PlanPoint; 2], root: &Root) {
        let rest = through_portal(cone.rays, portal.map(|end| end - root.point), self.goal - root.point);
        if root.walked + rest < self.best_length {
            self.scratch.queue.push(Entry::new(root.walked + rest, self.scratch.cones.len() as u32));
            self.scratch.cones.push(cone);
        }
    }

    /// Returns whether the goal is in the viewed polygon. If so, the caller must be able to see it.
    #[inline]
    fn see_goal(&mut self, root: &Root, view: View) -> bool {
        if !self.goal_polygons.contains(&self.mesh.polygon_of(view.edge)) {
            return false;
        }
        let length = root.walked + (self.goal - root.point).length();
        if length < self.best_length {
            (self.best_length, self.best_view) = (length, Some(view));
        }
        true
    }

    /// Queues the start of an edge, if it is a corner that a shortest path could bend round.
    #[inline]
    fn see_vertex(&mut self, edge: &HalfEdge, root: &Root, view: View) {
        let Some(shortest) = self.scratch.shortest.get_mut(edge.corner as usize) else { return };
        let sight = edge.start - root.point;
        let walked = root.walked + sight.length();
        if walked >= *shortest {
            return;
        }
        // Even a path that cannot bend here rules out every longer one that could.
        if std::mem::replace(shortest, walked).is_infinite() {
            self.scratch.reached.push(edge.corner);
        }
        if bend_at(&self.mesh.corners[edge.corner as usize], sight).is_some() {
            let estimate = walked + (self.goal - edge.start).length();
            self.scratch.queue.push(Entry::new(estimate, self.scratch.roots.len() as u32 | ROOT));
            self.scratch.roots.push(Root { point: edge.start, walked, corner: edge.corner, seen_by: view });
        }
    }

    /// Opens the shadow that a corner casts from the root before it.
    fn open_corner(&mut self, number: u32) {
        let (mesh, root) = (self.mesh, self.scratch.roots[number as usize]);
        if self.is_outdated(&root) {
            return;
        }
        let corner = &mesh.corners[root.corner as usize];
        let sight = root.point - self.scratch.roots[root.seen_by.root as usize].point;
        let clockwise = |edge| mesh.twin(edge).map(|twin| mesh.next(twin));
        match bend_at(corner, sight) {
            Some(Bend::Left) => {
                let mut polygon = Some(corner.last_edge);
                while let Some(edge) = polygon {
                    self.radiate(number, edge, |ray| sight.cross(ray), sight);
                    polygon = clockwise(edge).filter(|_| sight.cross(mesh.ends(edge)[1] - root.point) > 0);
                }
            }
            Some(Bend::Right) => {
                let mut polygon = Some(corner.first_edge);
                while let Some(edge) = polygon {
                    let before = self.radiate(number, edge, |ray| ray.cross(sight), sight);
                    polygon = before.twin().filter(|_| (before.start - root.point).cross(sight) > 0);
                }
            }
            Some(Bend::Anywhere) => {
                let mut polygon = Some(corner.last_edge);
                while let Some(edge) = polygon {
                    self.radiate(number, edge, |_| 1, sight);
                    polygon = clockwise(edge).filter(|&next| next != corner.last_edge);
                }
            }
            None => {}
        }
    }

    /// Looks round a polygon that a root touches, at all directions for which `depth` is not negative. Cones are cut
    /// at `limit`, the direction in which it is zero. Returns the edge before `first`.
    #[inline]
    fn radiate(&mut self, number: u32, first: EdgeRef, depth: impl Fn(PlanPoint) -> i64, limit: PlanPoint) -> HalfEdge {
        let root = self.scratch.roots[number as usize];
        let view = View { root: number, cone: NONE, edge: first };
        let is_done = self.goal_edges.contains(&first.edge) && self.see_goal(&root, view);
        let edges = &self.mesh.tile(first.tile).edges[..];
        let goal_rank = self.goal_rank_in(first.tile);
        let mut edge = &edges[first.edge as usize];
        loop {
            let next = &edges[edge.next as usize];
            let ends = [edge.start - root.point, next.start - root.point];
            let depths = ends.map(&depth);
            if depths[0] >= 0 && !is_done {
                self.see_vertex(edge, &root, view);
            }
            let is_seen = depths[0].max(depths[1]) > 0 && ends[0].cross(ends[1]) > 0;
            if is_seen && !is_done && edge.leads_to.contains(goal_rank) {
                let rays = [0, 1].map(|end| if depths[end] >= 0 { ends[end] } else { limit });
                self.queue_cone(
                    Cone { rays, root: number, parent: NONE, entrance: edge.twin },
                    [edge.start, next.start],
                    &root,
                );
            }
            if edge.next == first.edge {
                return *edge;
            }
            edge = next;
        }
    }

    fn unwind(&self, mut view: View, route: &mut Route) {
        let Scratch { roots, cones, .. } = &*self.scratch;
        let mut end = self.goal;
        while let Some(root) = roots.get(view.root as usize) {
            let trail = std::iter::successors(cones.get(view.cone as usize), |cone| cones.get(cone.parent as usize));
            let edges = std::iter::once(view.edge).chain(trail.map(|cone| self.mesh.edge(cone.entrance).twin));
            route.prepend(root.point, end, edges.map(|edge| self.mesh.polygon_of(edge)));
            (end, view) = (root.point, root.seen_by);
        }
    }
}

#[derive(Clone, Copy)]
enum Bend {
    Left,
    Right,
    Anywhere,
}

/// Which way a taut path that arrives in this direction can bend at a corner. It can only if it grazes the walls.
#[inline]
fn bend_at(corner: &Corner, sight: PlanPoint) -> Option<Bend> {
    let (first, last) = (sight.cross(corner.first_wall), sight.cross(corner.last_wall));
    if corner.whole_turn {
        (sight != PlanPoint::default()).then_some(Bend::Anywhere)
    } else if last > 0 && first >= 0 {
        Some(Bend::Left)
    } else if first < 0 && last <= 0 {
        Some(Bend::Right)
    } else {
        None
    }
}
