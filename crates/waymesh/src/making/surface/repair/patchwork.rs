//! Faces that are being cut, removed and added, with a table of their edges that is always up to date.
//!
//! An edge has no direction here, and may have any number of faces. A removed face is collapsed in its place, so that
//! the others keep their numbers.

use hashbrown::HashMap;

use crate::base::geom::Point;
use crate::making::surface::edges::{Face, is_collapsed, sides};

/// The vertices at an edge's ends.
pub(super) type Edge = [u32; 2];

pub(super) struct Patchwork<'a> {
    pub positions: &'a [Point],
    faces: &'a mut Vec<Face>,
    users: HashMap<Edge, Users>,
    /// For each vertex, how many faces have it.
    valences: Vec<u32>,
}

/// The faces of one edge. Their exclusive or names the only one, or the other of two, and needs no list.
#[derive(Clone, Copy, Default)]
struct Users {
    count: u32,
    mixed: u32,
}

impl<'a> Patchwork<'a> {
    pub(super) fn new(positions: &'a [Point], faces: &'a mut Vec<Face>) -> Self {
        let count = faces.len();
        let (users, valences) = (HashMap::with_capacity(count * 3 / 2), vec![0; positions.len()]);
        let mut patchwork = Self { positions, faces, users, valences };
        (0..count as u32).for_each(|face| patchwork.count(face, 1));
        patchwork
    }

    /// The numbers of the faces that have not collapsed.
    pub(super) fn faces(&self) -> impl Iterator<Item = u32> {
        (0..self.faces.len() as u32).filter(|&face| !is_collapsed(self.face(face)))
    }

    pub(super) fn face(&self, face: u32) -> Face {
        self.faces[face as usize]
    }

    pub(super) fn points<const COUNT: usize>(&self, vertices: [u32; COUNT]) -> [Point; COUNT] {
        vertices.map(|vertex| self.positions[vertex as usize])
    }

    pub(super) fn length(&self, edge: Edge) -> f64 {
        let [from, to] = self.points(edge);
        from.distance(to)
    }

    pub(super) fn face_count(&self, edge: Edge) -> u32 {
        self.users(edge).count
    }

    pub(super) fn valence(&self, vertex: u32) -> u32 {
        self.valences[vertex as usize]
    }

    /// The face of an edge that has just one.
    pub(super) fn only_face(&self, edge: Edge) -> Option<u32> {
        Some(self.users(edge)).filter(|users| users.count == 1).map(|users| users.mixed)
    }

    /// The face across an edge of this one, if the edge has just the two.
    pub(super) fn other_face(&self, edge: Edge, face: u32) -> Option<u32> {
        Some(self.users(edge)).filter(|users| users.count == 2).map(|users| users.mixed ^ face)
    }

    /// A face's vertices in its own winding, with the one that is not on this edge last.
    pub(super) fn along(&self, face: u32, edge: Edge) -> Face {
        match self.face(face) {
            [a, b, c] if !edge.contains(&a) => [b, c, a],
            [a, b, c] if !edge.contains(&b) => [c, a, b],
            corners => corners,
        }
    }

    /// The edges that have just one face, each in that face's direction.
    pub(super) fn rim(&self) -> Vec<Edge> {
        let is_open = |users: &Users| users.count == 1;
        let mut faces: Vec<u32> = self.users.values().copied().filter(is_open).map(|users| users.mixed).collect();
        faces.sort_unstable();
        faces.dedup();
        faces.iter().flat_map(|&face| sides(self.face(face))).filter(|&edge| is_open(&self.users(edge))).collect()
    }

    pub(super) fn add(&mut self, corners: Face) -> u32 {
        let face = self.faces.len() as u32;
        self.faces.push(corners);
        self.count(face, 1);
        face
    }

    pub(super) fn replace(&mut self, face: u32, corners: Face) {
        self.count(face, -1);
        self.faces[face as usize] = corners;
        self.count(face, 1);
    }

    pub(super) fn remove(&mut self, face: u32) {
        self.replace(face, Face::default());
    }

    fn users(&self, edge: Edge) -> Users {
        self.users.get(&key(edge)).copied().unwrap_or_default()
    }

    fn count(&mut self, face: u32, change: i32) {
        if !is_collapsed(self.face(face)) {
            for edge in sides(self.face(face)) {
                let users = self.users.entry(key(edge)).or_default();
                *users = Users { count: users.count.wrapping_add_signed(change), mixed: users.mixed ^ face };
                let valence = &mut self.valences[edge[0] as usize];
                *valence = valence.wrapping_add_signed(change);
            }
        }
    }
}

/// The two faces that one becomes when its first side is led through a vertex.
pub(super) fn halves([from, to, tip]: Face, vertex: u32) -> [Face; 2] {
    [[from, vertex, tip], [vertex, to, tip]]
}

fn key([from, to]: Edge) -> Edge {
    [from.min(to), from.max(to)]
}
