//! A flat mesh of convex polygons, and how its triangles are merged into larger ones.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::Soup;

/// A power of two, about a micrometre, which both sides hold exactly on a map some hundreds of metres wide.
const COMMON_STEP: f32 = 1.0 / 1_048_576.0;

/// From one vertex to another.
type Edge = (u32, u32);

pub struct FlatMesh {
    /// Each is the x and z of a point at height 0.
    pub vertices: Vec<[f32; 2]>,
    /// Convex and counter-clockwise.
    pub polygons: Vec<Vec<u32>>,
}

impl FlatMesh {
    /// Rounds the vertices, so that a nearly straight angle is convex for both sides or for neither.
    pub fn rounded(mut self) -> Self {
        for coordinate in self.vertices.as_flattened_mut() {
            *coordinate = (*coordinate / COMMON_STEP).round() * COMMON_STEP;
        }
        self
    }

    /// Joins neighbours wherever the result is convex and has no more vertices than this, longest shared edge first.
    pub fn merged(mut self, most_vertices: usize) -> Self {
        let mut owners = self.owners();
        for (start, end) in self.shared_edges_longest_first(&owners) {
            let (kept, absorbed) = (owners[&(start, end)], owners[&(end, start)]);
            let union: Vec<u32> =
                outline_from(&self.polygons[kept], end).chain(outline_from(&self.polygons[absorbed], start)).collect();
            if kept != absorbed && union.len() <= most_vertices && self.is_convex(&union) {
                owners.extend(edges(&union).map(|edge| (edge, kept)));
                self.polygons[kept] = union;
                self.polygons[absorbed].clear();
            }
        }
        self.polygons.retain(|polygon| !polygon.is_empty());
        self
    }

    /// Triangles that face up.
    pub fn to_soup(&self) -> Soup {
        let fan =
            |polygon: &Vec<u32>| polygon[1..].windows(2).map(|pair| [polygon[0], pair[1], pair[0]]).collect::<Vec<_>>();
        Soup {
            vertices: self.vertices.iter().map(|&[x, z]| [x, 0.0, z]).collect(),
            triangles: self.polygons.iter().flat_map(fan).collect(),
        }
    }

    /// For each edge of each polygon, the polygon beyond it.
    pub fn neighbours(&self) -> Vec<Vec<Option<usize>>> {
        let owners = self.owners();
        self.polygons
            .iter()
            .map(|polygon| edges(polygon).map(|(start, end)| owners.get(&(end, start)).copied()).collect())
            .collect()
    }

    fn owners(&self) -> BTreeMap<Edge, usize> {
        self.polygons
            .iter()
            .enumerate()
            .flat_map(|(index, polygon)| edges(polygon).map(move |edge| (edge, index)))
            .collect()
    }

    fn shared_edges_longest_first(&self, owners: &BTreeMap<Edge, usize>) -> Vec<Edge> {
        let is_shared = |&(start, end): &Edge| start < end && owners.contains_key(&(end, start));
        let length = |&(start, end): &Edge| self.point(start).distance(self.point(end));
        let mut shared: Vec<Edge> = owners.keys().copied().filter(is_shared).collect();
        shared.sort_by(|first, second| length(second).total_cmp(&length(first)));
        shared
    }

    /// Straight angles are allowed, but not an outline that doubles back.
    fn is_convex(&self, polygon: &[u32]) -> bool {
        let sides: Vec<DVec2> = edges(polygon).map(|(start, end)| self.point(end) - self.point(start)).collect();
        sides.iter().zip(sides.iter().cycle().skip(1)).all(|(side, &next)| {
            let turn = side.perp_dot(next);
            turn > 0.0 || (turn == 0.0 && side.dot(next) > 0.0)
        })
    }

    fn point(&self, vertex: u32) -> DVec2 {
        Vec2::from(self.vertices[vertex as usize]).as_dvec2()
    }
}

fn edges(polygon: &[u32]) -> impl Iterator<Item = Edge> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The vertices from `first` round, without the one before `first`.
fn outline_from(polygon: &[u32], first: u32) -> impl Iterator<Item = u32> {
    polygon.iter().copied().cycle().skip_while(move |&vertex| vertex != first).take(polygon.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_triangles(far_vertex: [f32; 2]) -> FlatMesh {
        let vertices = vec![[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], far_vertex];
        FlatMesh { vertices, polygons: vec![vec![0, 1, 2], vec![1, 3, 2]] }
    }

    #[test]
    fn neighbours_merge_only_into_a_convex_polygon() {
        assert_eq!(two_triangles([1.0, 1.0]).merged(4).polygons, [[2, 0, 1, 3]]);
        assert_eq!(two_triangles([3.0, -1.0]).merged(4).polygons.len(), 2);
    }
}
