//! Joins triangles into patches, across the edges that have exactly one face in each direction.
//!
//! Without one of its triangles a patch would have an unmatched edge, so it is closed or open as a whole. Edges are
//! matched by counting, with no search, so a vertex with a million edges costs no more than a million vertices.

use super::weld::{HalfEdge, Welded};

/// Disjoint sets of triangles. A patch is known by its first triangle.
pub(super) struct Patches {
    parents: Vec<u32>,
    /// Meaningful for a patch's first triangle only.
    open: Vec<bool>,
}

impl Patches {
    /// Also returns the half-edges of the junctions: edges with faces in both directions, and more than two in all.
    pub(super) fn find(object: &Welded) -> (Self, Vec<HalfEdge>) {
        let triangles = 0..object.triangle_count();
        let open = triangles.clone().map(|triangle| object.corners(triangle).is_none()).collect();
        let mut patches = Self { parents: triangles.collect(), open };
        let mut crowded_edges = Vec::new();
        let mut star = Star { edges: Vec::new(), slots: vec![0; object.vertex_limit()] };
        for half_edges in Buckets::new(object).iter() {
            star.gather(object, half_edges);
            let mut settled = true;
            for edge in &star.edges {
                match edge.counts {
                    [1, 1] => patches.join(edge.last[0] / 3, edge.last[1] / 3),
                    _ => settled = false,
                }
            }
            for &half_edge in if settled { &[] } else { half_edges } {
                match star.counts(object, half_edge) {
                    [1, 1] => {}
                    [0, _] | [_, 0] => patches.open(half_edge / 3),
                    _ => crowded_edges.push(half_edge),
                }
            }
        }
        (patches, crowded_edges)
    }

    pub(super) fn patch_of(&mut self, mut triangle: u32) -> u32 {
        loop {
            let parent = self.parents[triangle as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[triangle as usize] = grandparent;
            triangle = grandparent;
        }
    }

    pub(super) fn is_open(&mut self, triangle: u32) -> bool {
        let patch = self.patch_of(triangle);
        self.open[patch as usize]
    }

    /// Opens the patch that the triangle is in.
    pub(super) fn open(&mut self, triangle: u32) {
        let patch = self.patch_of(triangle);
        self.open[patch as usize] = true;
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.patch_of(one), self.patch_of(other));
        let (first, second) = (one.min(other), one.max(other));
        self.parents[second as usize] = first;
        self.open[first as usize] |= self.open[second as usize];
    }
}

/// An object's half-edges, grouped by their lower vertex with a counting sort.
struct Buckets {
    half_edges: Vec<HalfEdge>,
    /// Where each vertex's half-edges start, and where the last one's end.
    starts: Vec<u32>,
}

impl Buckets {
    fn new(object: &Welded) -> Self {
        let mut starts = vec![0; object.vertex_limit() + 1];
        for_each_half_edge(object, |_, lower| starts[lower] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut half_edges = vec![0; total as usize];
        for_each_half_edge(object, |half_edge, lower| {
            starts[lower] -= 1;
            half_edges[starts[lower] as usize] = half_edge;
        });
        Self { half_edges, starts }
    }

    fn iter(&self) -> impl Iterator<Item = &[HalfEdge]> {
        self.starts.windows(2).map(|bounds| &self.half_edges[bounds[0] as usize..bounds[1] as usize])
    }
}

/// Visits each half-edge, with its lower vertex.
fn for_each_half_edge(object: &Welded, mut visit: impl FnMut(HalfEdge, usize)) {
    for triangle in 0..object.triangle_count() {
        if let Some([a, b, c]) = object.corners(triangle) {
            visit(3 * triangle, a.min(b) as usize);
            visit(3 * triangle + 1, b.min(c) as usize);
            visit(3 * triangle + 2, c.min(a) as usize);
        }
    }
}

/// The edges from one vertex to higher ones.
struct Star {
    edges: Vec<Edge>,
    /// For each higher vertex, its place in `edges`. Stale places are never cleared: they point at another vertex.
    slots: Vec<u32>,
}

struct Edge {
    higher: u32,
    /// How many half-edges run up the edge, and how many down.
    counts: [u32; 2],
    /// One half-edge of each direction that has any.
    last: [HalfEdge; 2],
}

impl Star {
    fn gather(&mut self, object: &Welded, half_edges: &[HalfEdge]) {
        self.edges.clear();
        for &half_edge in half_edges {
            let [from, to] = object.ends(half_edge);
            let (higher, direction) = (from.max(to), usize::from(from > to));
            let slot = &mut self.slots[higher as usize];
            if self.edges.get(*slot as usize).is_none_or(|edge| edge.higher != higher) {
                *slot = self.edges.len() as u32;
                self.edges.push(Edge { higher, counts: [0; 2], last: [0; 2] });
            }
            let edge = &mut self.edges[*slot as usize];
            edge.counts[direction] += 1;
            edge.last[direction] = half_edge;
        }
    }

    /// The counts of the edge that a gathered half-edge lies on.
    fn counts(&self, object: &Welded, half_edge: HalfEdge) -> [u32; 2] {
        let [from, to] = object.ends(half_edge);
        self.edges[self.slots[from.max(to) as usize] as usize].counts
    }
}
