//! A* over [posts](crate::runtime::path::posts) with no index. They are made as the search comes to them, as far apart as suits the
//! length of the query.

use std::ops::Range;

use crate::base::geom::PlanPoint;
use crate::runtime::mesh::{EdgeRef, Mark, PolygonRef};
use crate::runtime::path::any_angle::NONE;
use crate::runtime::path::buckets::{Buckets, TAKEN_FRACTION};
use crate::runtime::path::edge_table::EdgeTable;
use crate::runtime::path::posts::{Site, Stride, Target, along, fineness};
use crate::runtime::path::queue::Entry;
use crate::runtime::path::rules::Rules;
use crate::runtime::path::transfers::{Source, Transfer, Transfers};
use crate::runtime::query::{Anchor, Passable};

/// How many times the spacing of the posts goes into the length of the query.
const SPACINGS: f64 = 32.0;

/// Near an end, the spacing is this fraction of the distance to it, down to this fraction of the usual one.
const NEAR_FRACTION: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
struct Node {
    point: PlanPoint,
    cost: f64,
    /// An estimate of what is left to pay.
    rest: f64,
    /// The node before, and the polygon between them. For a link's far end, it is the number of the transfer.
    way: Way,
    /// `None` for the start and for a link's far end.
    site: Option<Site>,
}

type Way = (u32, PolygonRef);

/// The nodes at the start of an edge and along it, once they have been made.
#[derive(Clone, Debug, Default)]
struct EdgeNodes {
    vertex: Option<u32>,
    portal: Option<Range<u32>>,
    /// Only for a polygon's first edge.
    polygon: Option<Cell>,
}

/// A polygon's places in `members`, and what a step costs there.
#[derive(Clone, Debug)]
struct Cell {
    members: Range<u32>,
    rate: f64,
}

#[derive(Debug, Default)]
pub(super) struct PostSearch {
    nodes: Vec<Node>,
    edges: EdgeTable<EdgeNodes>,
    members: Vec<u32>,
    /// An entry's item is its place in `queued`, which has the node and its cost then.
    queue: Buckets,
    queued: Vec<(u32, f64)>,
    transfers: Transfers<Way>,
    taken: Vec<Transfer<Way>>,
    spacing_steps: f64,
    /// Of what seems to be most of the ground: that with no area id, or what both ends are on if that is dearer.
    usual_rate: f64,
    goal: Anchor,
    best: Option<Way>,
    best_cost: f64,
}

impl PostSearch {
    pub(super) fn begin(&mut self, rules: &Rules<'_>, [start, goal]: [&Anchor; 2]) {
        self.nodes.clear();
        self.edges.reset(rules.mesh);
        self.members.clear();
        self.queue.clear();
        self.queued.clear();
        self.transfers.reset(rules, Some(goal.point), false);
        self.taken.clear();
        self.goal.copy_from(goal);
        self.spacing_steps =
            (self.transfers.heuristic.least_walk(start.point) / (SPACINGS * fineness(rules.mesh))).max(1.0);
        let [first, last] = [start, goal].map(|end| rules.rate(end.polygons[0]));
        self.usual_rate = first.min(last).max(rules.filter.cost_of(Mark::default()) / rules.cost_model.unit());
        (self.best, self.best_cost) = (None, f64::INFINITY);
        self.open(rules, start, 0.0, NONE);
    }

    /// Takes one entry from a queue, and returns how many steps that was. `None` if the search has ended.
    #[inline]
    pub(super) fn step(&mut self, rules: &Rules<'_>) -> Option<usize> {
        let (post, link) = (self.queue.peek(), self.transfers.peek());
        let next = post.min(link);
        if next == Entry::LAST || next.exceeds(self.best_cost) {
            return None;
        }
        if next == link {
            if let Some(transfer) = self.transfers.take(rules) {
                let landing = std::mem::take(&mut self.transfers.landing);
                self.open(rules, &landing, transfer.cost, self.taken.len() as u32);
                self.transfers.landing = landing;
                self.taken.push(transfer);
            }
            return Some(Transfers::<Way>::STEPS);
        }
        self.queue.pop();
        let (number, cost) = self.queued[post.item() as usize];
        let Node { site: Some(site), way: (_, behind), cost: least, .. } = self.nodes[number as usize] else {
            return Some(1);
        };
        if least < cost {
            return Some(1);
        }
        // The node before had a straighter way to all in the polygon between them.
        site.polygons(rules, |polygon| {
            if polygon != behind {
                self.cross(rules, number, polygon);
            }
        });
        self.nodes[number as usize].cost *= TAKEN_FRACTION;
        Some(3)
    }

    /// Writes the strides of the path that was found, from last to first, and returns its cost.
    pub(super) fn unwind(&self, strides: &mut Vec<Stride>) -> Option<f64> {
        let mut later = self.best.map(|way| (way, Target::Goal));
        while let Some(((number, polygon), to)) = later {
            let Node { point, way, site, .. } = self.nodes[number as usize];
            strides.push(Stride { polygon, from: point, to });
            let over_link = || {
                self.taken.get(way.0 as usize).map(|transfer| (transfer.way, Target::Link(transfer.traversal.clone())))
            };
            later = site.map(|site| (way, Target::Post(site))).or_else(over_link);
        }
        self.best.map(|_| self.best_cost)
    }

    pub(super) fn spacing_steps(&self) -> f64 {
        self.spacing_steps
    }

    fn open(&mut self, rules: &Rules<'_>, anchor: &Anchor, cost: f64, transfer: u32) {
        let number = self.nodes.len() as u32;
        self.nodes.push(Node { point: anchor.point, cost, rest: 0.0, way: (transfer, anchor.polygons[0]), site: None });
        anchor.polygons.iter().for_each(|&polygon| self.cross(rules, number, polygon));
    }

    /// Goes from a node to all that a polygon of its holds.
    #[inline]
    fn cross(&mut self, rules: &Rules<'_>, from: u32, polygon: PolygonRef) {
        let Node { point, cost, .. } = self.nodes[from as usize];
        let first = self.edges.first_of(rules.mesh, polygon);
        let Cell { members, rate } =
            self.edges.values[first].polygon.clone().unwrap_or_else(|| self.fill(rules, polygon, first));
        let cost_to = |target: PlanPoint| cost + rate * (target - point).length();
        if self.goal.polygons.contains(&polygon) && cost_to(self.goal.point) < self.best_cost {
            (self.best, self.best_cost) = (Some((from, polygon)), cost_to(self.goal.point));
        }
        if !rules.links.is_empty() {
            let source = Source { point: point.to_point(), cost };
            self.transfers.see(rules, (polygon, source, (from, polygon)), self.best_cost, |end| Some(cost_to(end)));
        }
        for &member in &self.members[members.start as usize..members.end as usize] {
            let node = &mut self.nodes[member as usize];
            if node.cost > cost && cost_to(node.point) < node.cost {
                (node.cost, node.way) = (cost_to(node.point), (from, polygon));
                self.queue.push(Entry::new(node.cost + node.rest, self.queued.len() as u32));
                self.queued.push((member, node.cost));
            }
        }
    }

    /// Lists the nodes of a polygon whose first edge has this place, and makes those that are new.
    fn fill(&mut self, rules: &Rules<'_>, polygon: PolygonRef, first: usize) -> Cell {
        let (rate, first_member) = (rules.rate(polygon), self.members.len() as u32);
        for (place, edge) in (first..).zip(rules.mesh.edges_of(polygon)) {
            let EdgeNodes { vertex, portal, .. } = self.edges.values[place].clone();
            let vertex = vertex.or_else(|| self.add_vertex(rules, edge));
            let portal = portal.unwrap_or_else(|| self.add_portal(rules, edge, rate));
            self.members.extend(vertex.into_iter().chain(portal));
        }
        self.edges.values[first].polygon.insert(Cell { members: first_member..self.members.len() as u32, rate }).clone()
    }

    /// A vertex that is the end of no portal has no post.
    fn add_vertex(&mut self, rules: &Rules<'_>, edge: EdgeRef) -> Option<u32> {
        let mesh = rules.mesh;
        let first = rules.first_of_fan(mesh, edge).unwrap_or(edge);
        rules.twin(mesh, first)?;
        let number = self.nodes.len() as u32;
        rules.clockwise_from(mesh, first).for_each(|edge| self.edges.at(mesh, edge).vertex = Some(number));
        self.add_node(mesh.edge(edge).start, Site::Vertex(first), mesh.polygon_of(edge));
        Some(number)
    }

    fn add_portal(&mut self, rules: &Rules<'_>, edge: EdgeRef, rate: f64) -> Range<u32> {
        let (mesh, first) = (rules.mesh, self.nodes.len() as u32);
        let Some(twin) = rules.twin(mesh, edge) else { return first..first };
        let beyond = mesh.polygon_of(twin);
        let (ends, start) = (mesh.ends(edge), self.nodes[0].point);
        let to_ends =
            ends.into_iter().flat_map(|own| [own - start, own - self.goal.point]).map(|way| way.dot(way)).min();
        let spacing_steps = (NEAR_FRACTION * (to_ends.unwrap_or(0) as f64).sqrt())
            .clamp(NEAR_FRACTION * self.spacing_steps, self.spacing_steps);
        // A step aside in mud costs as much as one at its border.
        let rates = [rate.max(rules.rate(beyond)), rate.min(rules.rate(beyond)).min(self.usual_rate)];
        for point in along(ends, rates, spacing_steps) {
            self.add_node(point, Site::Portal(edge), beyond);
        }
        self.edges.at(mesh, twin).portal.insert(first..self.nodes.len() as u32).clone()
    }

    #[inline]
    fn add_node(&mut self, point: PlanPoint, site: Site, polygon: PolygonRef) {
        let rest = self.transfers.heuristic.rest(point.to_point());
        self.nodes.push(Node { point, cost: f64::INFINITY, rest, way: (NONE, polygon), site: Some(site) });
    }
}
