//! Finds the nodes that a point sees, and so the tangents of a node.

use std::cmp::Ordering;

use super::graph::{Fan, Node, Tangent, TangentGraph};
use crate::base::geom::{LatticeBox, PlanPoint};
use crate::base::sort::LeanSort;
use crate::runtime::mesh::{Bend, HalfEdge, Mesh};
use crate::runtime::path::any_angle::{Aim, Cones, Rays, Root, Sightings, Sweep, View, is_between};
use crate::runtime::path::queue::Queue;
use crate::runtime::path::rules::Rules;
use crate::runtime::query::Anchor;

/// A point that sweeps the mesh, and the nodes that it has seen. One may be there twice.
#[derive(Debug, Default)]
pub(super) struct Viewpoint {
    pub point: PlanPoint,
    pub cones: Cones,
    corners: Seen,
    link_ends: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Seen(Vec<u32>);

impl Sightings for Seen {
    #[inline]
    fn see_corner<A: Aim>(&mut self, corner: u32, _: PlanPoint, _: &Root, _: View, _: &A, _: &mut Queue) {
        self.0.push(corner);
    }
}

impl Viewpoint {
    pub(super) fn reset(&mut self, point: PlanPoint) {
        self.point = point;
        self.cones.clear();
    }

    /// Lends `work` a sweep that keeps to the rules, and otherwise goes where the aim does.
    #[inline]
    pub(super) fn sweep<A: Aim>(
        &mut self,
        (rules, graph): (&Rules<'_>, &TangentGraph),
        aim: &mut A,
        work: impl FnOnce(&mut Sweep<'_, Lookout<'_, A>, Seen>),
    ) {
        let root = Root { number: 0, point: self.point, walked: 0.0 };
        let aim = &mut Lookout { rules, graph, aim, link_ends: &mut self.link_ends };
        work(&mut Sweep { mesh: rules.mesh, root, cones: &mut self.cones, aim, sightings: &mut self.corners });
    }

    /// The nodes that were seen since the last call.
    #[inline]
    pub(super) fn take_seen(&mut self) -> impl Iterator<Item = u32> {
        if !self.link_ends.is_empty() {
            self.corners.0.append(&mut self.link_ends);
        }
        self.corners.0.drain(..)
    }
}

/// Gives a sweep the graph's walls and corners, and notes the ends of links that it sees.
pub(super) struct Lookout<'a, A> {
    rules: &'a Rules<'a>,
    graph: &'a TangentGraph,
    aim: &'a mut A,
    link_ends: &'a mut Vec<u32>,
}

impl<A: Aim> Aim for Lookout<'_, A> {
    /// A link makes a way out of a dead end, so bridges count only in tiles that have none.
    #[inline]
    fn may_cross(&self, tile: u32, edge: &HalfEdge) -> bool {
        edge.twin().is_some_and(|twin| {
            (self.aim.may_cross(tile, edge) || !self.graph.link_ends.in_tile(tile).is_empty())
                && self.rules.admits_edge(twin)
        })
    }

    #[inline]
    fn through_portal(&self, root: &Root, rays: Rays, portal: [PlanPoint; 2]) -> Option<f64> {
        self.aim.through_portal(root, rays, portal)
    }

    fn through_point(&self, point: PlanPoint, walked: f64) -> Option<f64> {
        self.aim.through_point(point, walked)
    }

    #[inline(always)]
    fn see_polygon(&mut self, mesh: &Mesh, root: &Root, view: View, rays: Option<Rays>) -> bool {
        if !self.graph.link_ends.is_empty() {
            let stops = self.graph.link_ends.in_polygon(mesh.polygon_of(view.edge)).iter();
            let seen = stops.filter(|stop| rays.is_none_or(|rays| is_between(rays, stop.point - root.point)));
            self.link_ends.extend(seen.map(|stop| stop.node));
        }
        self.aim.see_polygon(mesh, root, view, rays)
    }

    #[inline(always)]
    fn corner_at(&mut self, tile: u32, edge: &HalfEdge) -> u32 {
        match edge.corner == HalfEdge::NO_CORNER && !self.rules.cost_model.excludes {
            true => HalfEdge::NO_CORNER,
            false => self.graph.corners.at(tile)[edge.next as usize],
        }
    }
}

/// The directions from a point toward a box, or `None` for all, if the point is in or beside it.
pub(super) fn directions(from: PlanPoint, place: LatticeBox) -> Option<Rays> {
    let LatticeBox { low, high } = place.grown(1);
    let [west, south, east, north] = [low[0] - from.x, low[1] - from.y, high[0] - from.x, high[1] - from.y];
    let is_outside = west > 0 || south > 0 || east < 0 || north < 0;
    let corners = [[west, south], [east, south], [east, north], [west, north]].map(|[x, y]| PlanPoint::new(x, y));
    let widen = |[right, left]: Rays, ray: PlanPoint| {
        [if right.cross(ray) < 0 { ray } else { right }, if left.cross(ray) > 0 { ray } else { left }]
    };
    is_outside.then(|| corners.into_iter().fold([corners[0]; 2], widen))
}

/// Whether any tangent of a node could run in one of these directions.
pub(super) fn faces(node: &Node, range: Rays) -> bool {
    let (first, last) = (node.corner.first_wall, node.corner.last_wall);
    let back = |wall| PlanPoint::default() - wall;
    node.corner.whole_turn || overlap([back(first), last], range) || overlap([first, back(last)], range)
}

#[inline]
fn overlap(one: Rays, other: Rays) -> bool {
    is_between(one, other[0]) || is_between(other, one[0])
}

/// All that can be seen in some directions, in any order.
struct Toward {
    range: Option<Rays>,
    /// Round the polygons that were entered.
    horizon: LatticeBox,
}

impl Aim for Toward {
    #[inline]
    fn may_cross(&self, _: u32, _: &HalfEdge) -> bool {
        true
    }

    #[inline]
    fn through_portal(&self, _: &Root, rays: Rays, _: [PlanPoint; 2]) -> Option<f64> {
        self.range.is_none_or(|range| overlap(range, rays)).then_some(0.0)
    }

    fn through_point(&self, _: PlanPoint, _: f64) -> Option<f64> {
        Some(0.0)
    }

    #[inline]
    fn see_polygon(&mut self, mesh: &Mesh, _: &Root, view: View, _: Option<Rays>) -> bool {
        let vertices = mesh.outline_of(mesh.polygon_of(view.edge)).iter().map(|edge| edge.start.at_height(0));
        self.horizon = self.horizon.union(LatticeBox::of(vertices));
        false
    }
}

/// The memory for finding a node's tangents.
#[derive(Debug, Default)]
pub(super) struct Eye {
    viewpoint: Viewpoint,
    anchor: Anchor,
    pub found: Fan<Vec<Tangent>>,
}

impl Eye {
    /// Finds the tangents of a node: afresh toward a change, and elsewhere as they were. Returns a box round the ground
    /// that it saw, and how many steps that took.
    pub(super) fn look(
        &mut self,
        rules: &Rules<'_>,
        graph: &TangentGraph,
        number: u32,
        change: LatticeBox,
    ) -> (LatticeBox, usize) {
        let node = &graph.nodes[number as usize];
        let (point, mut steps) = (node.corner.point, 1);
        let range = directions(point, change);
        let is_toward = |tangent: &Tangent| range.is_none_or(|range| is_between(range, tangent.offset));
        let mut aim = Toward { range, horizon: LatticeBox::of([point.at_height(0)]) };
        self.found.tangents.clear();
        let bends: &[_] = if node.corner.whole_turn { &[Bend::Anywhere] } else { &[Bend::Left, Bend::Right] };
        for &bend in bends {
            self.sweep(rules, graph, number, bend, &mut aim);
            let (tangents, old) = (&mut self.found.tangents, graph.fans[number as usize].side(bend));
            let first = tangents.len();
            let seen = self.viewpoint.take_seen().filter_map(|to| graph.tangent(point, to));
            tangents.extend(seen.filter(|tangent| node.graze(tangent.offset) == Some(bend) && is_toward(tangent)));
            tangents.extend(old.iter().filter(|tangent| !is_toward(tangent)));
            tangents[first..].lean_sort_unstable_by(|a, b| from_the_wall(bend, a, b).then(a.to.cmp(&b.to)));
            steps += (self.viewpoint.cones.len() + tangents.len() - first) / 3;
        }
        self.found.tangents.dedup_by_key(|tangent| tangent.to);
        let is_left = |tangent: &Tangent| node.graze(tangent.offset) != Some(Bend::Right);
        self.found.first_right = self.found.tangents.partition_point(is_left) as u32;
        (aim.horizon, steps)
    }

    /// What it has found, unless that is the same as before.
    pub(super) fn fan_unlike(&self, old: &Fan) -> Option<Fan> {
        let Fan { tangents, first_right } = &self.found;
        (old.tangents[..] != *tangents).then(|| Fan { tangents: tangents[..].into(), first_right: *first_right })
    }

    /// Sweeps the widest shadow that a corner can cast on one side, or all round the end of a link.
    fn sweep(&mut self, rules: &Rules<'_>, graph: &TangentGraph, number: u32, bend: Bend, aim: &mut Toward) {
        let corner = &graph.nodes[number as usize].corner;
        let landing = graph.link_ends.get(number).map(|end| rules.anchor(&end.terminal, &mut self.anchor));
        // The widest shadow is cast on one who comes along the other wall.
        let sight = PlanPoint::default() - if bend == Bend::Left { corner.first_wall } else { corner.last_wall };
        self.viewpoint.reset(corner.point);
        self.viewpoint.sweep((rules, graph), aim, |sweep| {
            match landing {
                Some(spot) => sweep.open_all(spot.iter().flat_map(|_| self.anchor.polygons.iter().copied())),
                None => sweep.open_shadow(corner, bend, sight),
            }
            while let Some(entry) = sweep.cones.queue.pop() {
                sweep.follow(entry.item());
            }
        });
    }
}

fn from_the_wall(bend: Bend, one: &Tangent, other: &Tangent) -> Ordering {
    match bend {
        Bend::Left => one.offset.cross(other.offset).cmp(&0),
        Bend::Right => other.offset.cross(one.offset).cmp(&0),
        Bend::Anywhere => Ordering::Equal,
    }
}
