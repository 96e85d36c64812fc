//! The path index: the graph of tangents between corners, with landmarks to steer a search over it.
//!
//! It holds just what the exact search would find out by sweeping the corners' shadows, so it changes no length. It
//! names corners by their numbers, so it serves only the mesh whose [key](key_of) it has.

mod graph;
mod landmarks;
mod search;

pub(crate) use landmarks::Distances;
pub(super) use search::{IndexSearch, anchor_at};

use crate::geom::PlanPoint;
use crate::mesh::{Bend, Mesh};

/// A straight walk from one corner to another, which grazes the walls of both.
#[derive(Clone, Copy, Debug)]
struct Tangent {
    offset: PlanPoint,
    to: u32,
    /// How a path that arrives along it can bend.
    bend: Bend,
}

#[derive(Debug)]
pub(crate) struct PathIndex {
    pub key: u64,
    /// Where the tangents of each corner begin: first those for a path that bends left there, and then right.
    pub starts: Vec<u32>,
    /// Those of one corner and bend are in order, from the wall outward.
    tangents: Vec<Tangent>,
    /// For each corner.
    pub distances: Vec<Distances>,
    /// What rounding those to single precision can add to a bound, in steps.
    slack: f32,
}

impl PathIndex {
    pub(crate) fn build(mesh: &Mesh) -> Self {
        let (starts, tangents) = graph::tangents(mesh);
        Self::new(mesh, starts, tangents, landmarks::measure(mesh))
    }

    /// Puts a stored index together again. Gives `None` if it is not one of this mesh.
    pub(crate) fn restore(
        mesh: &Mesh,
        key: u64,
        starts: Vec<u32>,
        targets: &[u32],
        distances: Vec<Distances>,
    ) -> Option<Self> {
        let fits = key == key_of(mesh)
            && (starts.len(), distances.len()) == (2 * mesh.corners.len() + 1, mesh.corners.len())
            && starts.is_sorted()
            && (starts[0], starts[starts.len() - 1] as usize) == (0, targets.len())
            && distances.iter().flat_map(|distances| distances.0).all(|distance| (0.0..f32::MAX).contains(&distance));
        let mut tangents = Vec::with_capacity(targets.len());
        for (list, ends) in fits.then_some(&starts)?.windows(2).enumerate() {
            let from = mesh.corners[list / 2].point;
            for &to in &targets[ends[0] as usize..ends[1] as usize] {
                tangents.push(graph::tangent(from, to, mesh.corners.get(to as usize)?)?);
            }
        }
        Some(Self::new(mesh, starts, tangents, distances))
    }

    fn new(mesh: &Mesh, starts: Vec<u32>, tangents: Vec<Tangent>, distances: Vec<Distances>) -> Self {
        let farthest = distances.iter().flat_map(|distances| distances.0).fold(0.0, f32::max);
        Self { key: key_of(mesh), starts, tangents, distances, slack: 8.0 * f32::EPSILON * farthest }
    }

    /// The corner that each tangent leads to.
    pub(crate) fn targets(&self) -> Vec<u32> {
        self.tangents.iter().map(|tangent| tangent.to).collect()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.tangents[..]) + size_of_val(&self.distances[..])
    }

    #[inline]
    fn tangents_from(&self, corner: u32, bend: Bend) -> &[Tangent] {
        let list = 2 * corner as usize + usize::from(bend == Bend::Right);
        &self.tangents[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// A hash of the tiles, of how they are joined, and of the order that the corners have.
fn key_of(mesh: &Mesh) -> u64 {
    let tiles = mesh.tiles().flat_map(|(_, linked)| {
        let twins = linked.edges.iter().map(|edge| u64::from(edge.twin.tile) << 32 | u64::from(edge.twin.edge));
        twins.chain([linked.fingerprint])
    });
    let corners =
        mesh.corners.iter().map(|corner| u64::from(corner.last_edge.tile) << 32 | u64::from(corner.last_edge.edge));
    tiles.chain(corners).fold(0, crate::mesh::mix)
}
