//! A tile as the searches see it: in working coordinates, with its edges split at seams and joined across them.

use std::ops::Range;
use std::sync::Arc;

use super::lookup::TriangleLookup;
use super::seams::{Profiles, Seams};
use super::tile::{Tile, TileKey};
use crate::geom::{LatticeBox, LatticePoint, PlanPoint, Triangle};

/// An edge of a mesh: the tile's place in the mesh's table, and the edge's place in the linked tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct EdgeRef {
    pub tile: u32,
    pub edge: u32,
}

impl EdgeRef {
    /// What a wall has for a twin.
    pub(crate) const WALL: Self = Self { tile: u32::MAX, edge: 0 };
    /// What an edge toward a missing tile has for a twin.
    pub(crate) const FRONTIER: Self = Self { tile: u32::MAX, edge: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PolygonRef {
    pub tile: u32,
    pub polygon: u32,
}

/// A range of polygon ranks (see [`super::bridges`]) that may wrap round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ranks {
    pub first: u32,
    pub count: u32,
}

impl Ranks {
    pub(crate) const NONE: Self = Self { first: 0, count: 0 };
    pub(crate) const ALL: Self = Self { first: 0, count: u32::MAX };

    #[inline]
    pub(crate) fn contains(self, rank: u32) -> bool {
        rank.wrapping_sub(self.first) < self.count
    }

    /// All the other ranks.
    pub(crate) fn complement(self) -> Self {
        Self { first: self.first.wrapping_add(self.count), count: self.count.wrapping_neg() }
    }
}

/// All that a search reads of an edge, in half a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct HalfEdge {
    pub start: PlanPoint,
    /// The next edge of the same polygon, counter-clockwise.
    pub next: u32,
    /// The corner at `start`, or [`Self::NO_CORNER`].
    pub corner: u32,
    pub twin: EdgeRef,
    /// The goals for which it is worth crossing this edge. None are, for a wall.
    pub leads_to: Ranks,
}

impl HalfEdge {
    pub(crate) const NO_CORNER: u32 = u32::MAX;

    #[inline]
    pub(crate) fn twin(&self) -> Option<EdgeRef> {
        (self.twin.tile != EdgeRef::WALL.tile).then_some(self.twin)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct LinkedPolygon {
    pub edges: Range<u32>,
    /// Which of the pieces that the tile alone falls into it is in.
    pub part: u32,
    pub rank: u32,
}

/// All that locating a point reads of a height triangle, in one place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkedTriangle {
    pub corners: [LatticePoint; 3],
    pub polygon: u32,
}

/// A clone shares all of its arrays.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinkedTile {
    pub edges: Arc<[HalfEdge]>,
    pub edge_polygons: Arc<[u32]>,
    /// In the same order as the stored ones.
    pub polygons: Arc<[LinkedPolygon]>,
    /// The polygon numbers that are kept for this tile. It may need fewer.
    pub(super) numbers: Range<u32>,
    /// The label of each part's island.
    pub(super) islands: Arc<[u32]>,
    pub tile: Arc<Tile>,
    /// The tile's origin in working coordinates.
    pub offset: LatticePoint,
    pub bounds: LatticeBox,
    /// A copy, so that making a handle reads nothing of the stored tile.
    pub key: TileKey,
    pub fingerprint: u64,
    pub(super) triangle_lookup: TriangleLookup,
    /// In the same order as the stored ones.
    pub triangles: Arc<[LinkedTriangle]>,
    pub(super) profiles: Arc<Profiles>,
    pub(super) seams: Arc<Seams>,
}

impl LinkedTile {
    #[inline]
    pub(crate) fn lattice_triangle(&self, triangle: u32) -> [LatticePoint; 3] {
        self.triangles[triangle as usize].corners
    }

    #[inline]
    pub(crate) fn triangle(&self, triangle: u32) -> Triangle {
        let [a, b, c] = self.lattice_triangle(triangle);
        Triangle([a.to_point(), b.to_point(), c.to_point()])
    }
}
