//! *Posts* are the nodes of the graphs on which paths with unequal costs are found: the ends of the portals, and points
//! along the longer ones. Each is joined to all the others of the polygons that it touches.

use super::rules::{Rules, Traversal};
use crate::base::geom::PlanPoint;
use crate::runtime::mesh::{EdgeRef, Mesh, PolygonRef};
use crate::runtime::query::Passable;

/// A portal is cut into no more pieces than this, however long it is.
const MOST_PIECES: f64 = 32.0;

/// How many times as close posts are between the most unequal costs.
const MOST_REFINEMENT: f64 = 4.0;

/// A mesh with fewer polygons than this has so few vertices that its posts must be closer, by up to so many times.
const MANY_POLYGONS: f64 = 2000.0;
const MOST_FINENESS: f64 = 1.5;

/// How many times as close as usual the posts of a mesh are.
pub(super) fn fineness(mesh: &Mesh) -> f64 {
    (MANY_POLYGONS / mesh.polygon_count() as f64).sqrt().clamp(1.0, MOST_FINENESS)
}

/// Where a post stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Site {
    /// At the start of this edge.
    Vertex(EdgeRef),
    Portal(EdgeRef),
}

impl Site {
    /// Calls `visit` with each polygon that is allowed and touches it. A vertex must be given by the first of its fan.
    #[inline]
    pub(super) fn polygons(self, rules @ &Rules { mesh, .. }: &Rules<'_>, mut visit: impl FnMut(PolygonRef)) {
        match self {
            Self::Vertex(first) => rules.clockwise_from(mesh, first).for_each(|edge| visit(mesh.polygon_of(edge))),
            Self::Portal(edge) => {
                [edge, mesh.edge(edge).twin].into_iter().for_each(|half| visit(mesh.polygon_of(half)));
            }
        }
    }
}

/// The posts between the ends of a portal that has these costs on its sides. A step aside matters more at a border.
#[inline]
pub(super) fn along(
    [start, end]: [PlanPoint; 2],
    [one, other]: [f64; 2],
    spacing_steps: f64,
) -> impl Iterator<Item = PlanPoint> {
    let refinement = if one == other { 1.0 } else { (one.max(other) / one.min(other)).sqrt().min(MOST_REFINEMENT) };
    let pieces = ((end - start).length() * refinement / spacing_steps + 1.0).min(MOST_PIECES) as u32;
    (1..pieces).map(move |piece| {
        start + PlanPoint::nearest_to((end - start).to_point() * (f64::from(piece) / f64::from(pieces)))
    })
}

/// A straight piece of a path from post to post.
#[derive(Clone, Debug)]
pub(super) struct Stride {
    pub polygon: PolygonRef,
    pub from: PlanPoint,
    pub to: Target,
}

/// What a stride ends at.
#[derive(Clone, Debug)]
pub(super) enum Target {
    Post(Site),
    Link(Traversal),
    Goal,
}
