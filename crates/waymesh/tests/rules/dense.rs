//! Costs from Dijkstra's search over a dense graph: points all along every portal, each joined to all the others of the two
//! polygons that it lies between. Two points of one portal are so joined at the cost of its cheaper side. The map must be flat.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use waymesh::{EdgeKind, NavMesh, Point, PolygonId};

pub(crate) struct DenseGraph<'a> {
    mesh: &'a NavMesh,
    numbers: HashMap<PolygonId, usize>,
    /// Each polygon's cost and nodes.
    polygons: Vec<(f64, Vec<usize>)>,
    /// Each node's point, polygons, and links with their costs.
    nodes: Vec<Node>,
}

struct Node {
    point: Point,
    polygons: Vec<usize>,
    links: Vec<(usize, f64)>,
}

impl<'a> DenseGraph<'a> {
    /// `costs` has one for each area id.
    pub(crate) fn new(mesh: &'a NavMesh, costs: &[f64]) -> Self {
        Self::with_spacing(mesh, costs, 0.1)
    }

    pub(crate) fn with_spacing(mesh: &'a NavMesh, costs: &[f64], spacing: f64) -> Self {
        let numbers = mesh.polygons().map(|polygon| polygon.id()).zip(0..).collect();
        let polygons = mesh.polygons().map(|polygon| (costs[usize::from(polygon.area_id())], vec![])).collect();
        let mut graph = Self { mesh, numbers, polygons, nodes: vec![] };
        for (number, polygon) in mesh.polygons().enumerate() {
            for edge in polygon.edges() {
                let EdgeKind::Portal(beyond) = edge.kind else { continue };
                let (beyond, count) = (graph.numbers[&beyond], (edge.start.distance(edge.end) / spacing).ceil());
                for step in (0..=count as u32).filter(|_| beyond > number) {
                    graph.add(edge.start + (edge.end - edge.start) * (f64::from(step) / count), vec![number, beyond]);
                }
            }
        }
        graph
    }

    /// Returns the node's number.
    pub(crate) fn add_point(&mut self, point: Point) -> usize {
        self.add(point, vec![self.numbers[&self.mesh.nearest(point).unwrap().unwrap().polygon()]])
    }

    pub(crate) fn add_link(&mut self, ends: [Point; 2], cost: f64, one_way: bool) {
        let [from, to] = ends.map(|end| self.add_point(end));
        self.nodes[from].links.push((to, cost));
        self.nodes[to].links.extend((!one_way).then_some((from, cost)));
    }

    /// The cost to each node.
    pub(crate) fn costs_from(&self, start: usize) -> Vec<f64> {
        let (mut costs, mut queue) = (vec![f64::INFINITY; self.nodes.len()], BinaryHeap::from([Reverse((0, start))]));
        costs[start] = 0.0;
        while let Some(Reverse((bits, number))) = queue.pop() {
            let (cost, node) = (f64::from_bits(bits), &self.nodes[number]);
            if cost > costs[number] {
                continue;
            }
            let walks = node.polygons.iter().map(|&polygon| &self.polygons[polygon]).flat_map(|(rate, others)| {
                others.iter().map(move |&other| (other, rate * node.point.distance(self.nodes[other].point)))
            });
            for (other, step) in walks.chain(node.links.iter().copied()) {
                if cost + step < costs[other] {
                    costs[other] = cost + step;
                    queue.push(Reverse((costs[other].to_bits(), other)));
                }
            }
        }
        costs
    }

    fn add(&mut self, point: Point, polygons: Vec<usize>) -> usize {
        polygons.iter().for_each(|&polygon| self.polygons[polygon].1.push(self.nodes.len()));
        self.nodes.push(Node { point, polygons, links: vec![] });
        self.nodes.len() - 1
    }
}
