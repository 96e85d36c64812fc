//! A yardstick for paths with costs: Dijkstra's search over points all along every portal, each joined to all the others
//! of the two polygons that it lies between. It is slow, knows no links, and is never timed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use anyhow::{Context, Result};
use glam::DVec2;
use waymesh::{EdgeKind, NavMesh, Point, PolygonId};

use crate::scenes::Pair;

pub struct DenseGraph<'a> {
    mesh: &'a NavMesh,
    numbers: HashMap<PolygonId, usize>,
    /// Each polygon's cost and nodes.
    polygons: Vec<(f64, Vec<usize>)>,
    /// Each node's place and polygons.
    nodes: Vec<(DVec2, [usize; 2])>,
}

impl<'a> DenseGraph<'a> {
    /// `costs` has one for each area id.
    pub fn new(mesh: &'a NavMesh, costs: &[f64], spacing: f64) -> Self {
        let numbers = mesh.polygons().map(|polygon| polygon.id()).zip(0..).collect();
        let polygons = mesh.polygons().map(|polygon| (costs[usize::from(polygon.area_id())], Vec::new())).collect();
        let mut graph = Self { mesh, numbers, polygons, nodes: Vec::new() };
        for (number, polygon) in mesh.polygons().enumerate() {
            for edge in polygon.edges() {
                let EdgeKind::Portal(beyond) = edge.kind else { continue };
                let (sides, [start, end]) = ([number, graph.numbers[&beyond]], [edge.start, edge.end].map(flat));
                let count = (start.distance(end) / spacing).ceil();
                for step in (0..=count as u32).filter(|_| sides[0] < sides[1]) {
                    sides.iter().for_each(|&side| graph.polygons[side].1.push(graph.nodes.len()));
                    graph.nodes.push((start.lerp(end, f64::from(step) / count), sides));
                }
            }
        }
        graph
    }

    /// `None` if there is no path.
    pub fn cost(&self, pair: &Pair) -> Result<Option<f64>> {
        let ((start, first), (goal, last)) = (self.locate(pair.from)?, self.locate(pair.to)?);
        let (mut costs, mut queue) = (vec![f64::INFINITY; self.nodes.len()], BinaryHeap::new());
        let (mut best, mut next) = (f64::INFINITY, Some((0.0, start, [first; 2])));
        while let Some((cost, point, sides)) = next.filter(|&(cost, ..)| cost < best) {
            for side in sides {
                let (rate, others) = &self.polygons[side];
                if side == last {
                    best = best.min(cost + rate * point.distance(goal));
                }
                for &other in others {
                    let onward = cost + rate * point.distance(self.nodes[other].0);
                    if onward < costs[other] {
                        costs[other] = onward;
                        queue.push(Reverse((onward.to_bits(), other)));
                    }
                }
            }
            let current =
                std::iter::from_fn(|| queue.pop()).find(|&Reverse((bits, node))| costs[node].to_bits() == bits);
            next = current.map(|Reverse((_, node))| (costs[node], self.nodes[node].0, self.nodes[node].1));
        }
        Ok(best.is_finite().then_some(best))
    }

    fn locate(&self, point: [f64; 3]) -> Result<(DVec2, usize)> {
        let place = self.mesh.nearest(point)?.context("the mesh is empty")?;
        Ok((flat(place.point()), self.numbers[&place.polygon()]))
    }
}

fn flat(point: Point) -> DVec2 {
    DVec2::new(point.x, point.z)
}
