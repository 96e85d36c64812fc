//! Brings the graph's nodes up to date with some tiles, and marks those that may see the difference as stale.
//!
//! What a point sees depends on nothing but the walls. So only the lines that meet a wall or a node that has come or
//! gone can change, however much of the tile was made again.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::eye::{directions, faces};
use super::graph::{Node, Plot, TangentGraph};
use crate::geom::{LatticeBox, PlanPoint};
use crate::mesh::{Corner, EdgeRef, HalfEdge, Mesh, TileKey};
use crate::path::index::landmarks::Landmarks;
use crate::path::index::register::{Identity, height_at, recognize};
use crate::path::rules::Rules;
use crate::query::Passable;

/// For each tile, a box round the changes that begin in it.
struct Changes<'a> {
    mesh: &'a Mesh,
    boxes: BTreeMap<TileKey, LatticeBox>,
}

impl Changes<'_> {
    fn add(&mut self, points: &[PlanPoint]) {
        let key = self.mesh.layout.tile_under(points[0].to_point() + self.mesh.origin());
        let own = self.boxes.entry(key).or_insert(LatticeBox::EMPTY);
        *own = own.union(LatticeBox::of(points.iter().map(|point| point.at_height(0))));
    }
}

/// The corners of some tiles, each once.
#[derive(Default)]
struct Corners {
    nodes: Vec<Node>,
    /// By the edge that a fan begins with, its place in `nodes` if it is a corner.
    places: HashMap<EdgeRef, Option<u32>>,
    fan: Vec<EdgeRef>,
}

impl TangentGraph {
    /// The keys must be in order, and be those of all the tiles that have changed and of their neighbours.
    pub(in crate::path::index) fn survey(&mut self, rules: &Rules<'_>, keys: &[TileKey], landmarks: &mut Landmarks) {
        let (mesh, mut corners, mut old_nodes) = (rules.mesh, Corners::default(), Vec::new());
        let mut changes = Changes { mesh, boxes: BTreeMap::new() };
        let old_plots: Vec<_> = keys.iter().map(|&key| self.plots.take(key).unwrap_or_default()).collect();
        let mut new_plots = Vec::with_capacity(keys.len());
        for (&key, old) in keys.iter().zip(old_plots) {
            let slot = mesh.slot_of(key);
            let (places, walls) = slot.map(|slot| corners.find(rules, slot)).unwrap_or_default();
            compare_walls(&old.walls, &walls, &mut changes);
            old_nodes.extend(old.corners.iter().filter(|&&node| node != HalfEdge::NO_CORNER));
            new_plots.extend(slot.map(|slot| (slot, places, walls)));
        }
        let numbers = self.number_corners(old_nodes, &corners.nodes, landmarks, &mut changes);
        for (slot, places, walls) in new_plots {
            let corners = places.iter().map(|place| place.map_or(HalfEdge::NO_CORNER, |own| numbers[own as usize]));
            self.plots.put(mesh, slot, Plot { corners: corners.collect(), walls: walls.into() });
        }

        let turnover = self.link_ends.survey(rules, keys, &mut self.numbers, landmarks);
        for &(number, point) in &turnover.come {
            let corner = Corner { point, whole_turn: true, ..Corner::default() };
            self.set_node(number, Some(Node { corner, height: 0, is_link_end: true }));
        }
        turnover.gone.iter().for_each(|&(number, _)| self.set_node(number, None));
        turnover.come.iter().chain(&turnover.gone).for_each(|&(_, point)| changes.add(&[point]));
        changes.boxes.into_values().for_each(|change| self.mark_stale(change));
    }

    /// Returns the number of each corner. Those that were there before keep theirs, and their tangents.
    fn number_corners(
        &mut self,
        mut old_numbers: Vec<u32>,
        corners: &[Node],
        landmarks: &mut Landmarks,
        changes: &mut Changes<'_>,
    ) -> Vec<u32> {
        old_numbers.sort_unstable();
        old_numbers.dedup();
        let mut old = old_numbers.into_iter().map(|number| (identity(&self.nodes[number as usize]), number)).collect();
        let known = recognize(&mut old, corners.iter().map(identity));
        for (gone, number) in old {
            changes.add(&gone.plan[..1]);
            self.set_node(number, None);
            self.numbers.give_back(number, landmarks);
        }
        let number = |(&node, known): (&Node, Option<u32>)| {
            known.inspect(|&number| self.nodes[number as usize] = node).unwrap_or_else(|| {
                let number = self.numbers.take(landmarks);
                changes.add(&[node.corner.point]);
                self.set_node(number, Some(node));
                number
            })
        };
        corners.iter().zip(known).map(number).collect()
    }

    fn mark_stale(&mut self, change: LatticeBox) {
        let may_see = |&number: &u32| {
            let node = &self.nodes[number as usize];
            directions(node.corner.point, change).is_none_or(|range| faces(node, range))
        };
        for number in self.onlookers(change.grown(1)).filter(may_see).collect::<Vec<_>>() {
            self.stale.entry(number).and_modify(|earlier| *earlier = earlier.union(change)).or_insert(change);
        }
    }
}

impl Corners {
    /// Returns the place of the corner at the start of each edge of a tile, by the next edge's number, and the tile's walls.
    fn find(&mut self, rules: &Rules<'_>, tile: u32) -> (Vec<Option<u32>>, Vec<Identity>) {
        let (&Rules { mesh, filter, tariff, .. }, edges) = (rules, &rules.mesh.tile(tile).edges);
        let (mut places, mut walls) = (vec![None; edges.len()], Vec::new());
        for (edge, own) in (0..).map(|edge| EdgeRef { tile, edge }).zip(edges.iter()) {
            if !filter.admits(mesh, mesh.polygon_of(edge)) {
                continue;
            }
            if filter.twin(mesh, edge).is_none() {
                let [start, end] = mesh.ends(edge);
                walls.push(Identity { plan: [start, end, PlanPoint::default()], height: height_at(mesh, edge) });
            }
            if tariff.excludes || own.corner != HalfEdge::NO_CORNER {
                places[own.next as usize] = self.at(rules, edge);
            }
        }
        (places, walls)
    }

    fn at(&mut self, &Rules { mesh, filter, .. }: &Rules<'_>, edge: EdgeRef) -> Option<u32> {
        let beside_wall = filter.first_of_fan(mesh, edge);
        let mesh_corner = || mesh.corners.get(mesh.edge(edge).corner as usize).copied();
        let first = beside_wall.or_else(|| Some(mesh_corner()?.last_edge))?;
        *self.places.entry(first).or_insert_with(|| {
            self.fan.clear();
            self.fan.extend(filter.clockwise_from(mesh, first));
            let corner = match beside_wall {
                Some(_) => Corner::between_walls(mesh, mesh.previous(first), &self.fan)?,
                // Ground that winds round a vertex more than once has no walls there, and its fan may begin anywhere.
                None => Corner { first_wall: PlanPoint::default(), last_wall: PlanPoint::default(), ..mesh_corner()? },
            };
            let edges = if beside_wall.is_some() { &self.fan[..1] } else { &self.fan };
            let height = edges.iter().map(|&edge| height_at(mesh, edge)).min()?;
            self.nodes.push(Node { corner, height, is_link_end: false });
            Some(self.nodes.len() as u32 - 1)
        })
    }
}

fn identity(Node { corner, height, .. }: &Node) -> Identity {
    Identity { plan: [corner.point, corner.first_wall, corner.last_wall], height: *height }
}

fn compare_walls(old: &[Identity], new: &[Identity], changes: &mut Changes<'_>) {
    if old != new {
        let mut gone = old.iter().map(|&wall| (wall, ())).collect();
        let known = recognize(&mut gone, new.iter().copied());
        let come = new.iter().zip(known).filter(|(_, known)| known.is_none()).map(|(&wall, _)| wall);
        gone.into_iter().map(|(wall, ())| wall).chain(come).for_each(|wall| changes.add(&wall.plan[..2]));
    }
}
