//! Finds the corners: the vertices with more than half a turn of ground round them, where alone a shortest path bends.
//!
//! A vertex is a fan of polygons, never a position. Two fans that touch at a point are two vertices.

use super::{EdgeRef, Mesh};
use crate::geom::PlanPoint;

/// The ground at a corner runs counter-clockwise from its first wall to its last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub point: PlanPoint,
    /// The direction in which the first wall leaves the corner.
    pub first_wall: PlanPoint,
    /// The direction in which the last wall leaves the corner.
    pub last_wall: PlanPoint,
    /// The edge that starts at the corner, in the polygon beside the first wall.
    pub first_edge: EdgeRef,
    /// The edge that starts at the corner, in the polygon beside the last wall.
    pub last_edge: EdgeRef,
    /// The ground makes a whole turn or more, as at the end of a wall of no thickness, so directions alone do not
    /// tell where in the fan something is.
    pub whole_turn: bool,
}

/// Which way a taut path turns at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bend {
    Left,
    Right,
    Anywhere,
}

impl Corner {
    /// How a path that arrives in this direction can bend here. It can only if it grazes the walls.
    #[inline]
    pub(crate) fn bend(&self, sight: PlanPoint) -> Option<Bend> {
        let (first, last) = (sight.cross(self.first_wall), sight.cross(self.last_wall));
        if self.whole_turn {
            (sight != PlanPoint::default()).then_some(Bend::Anywhere)
        } else if last > 0 && first >= 0 {
            Some(Bend::Left)
        } else if first < 0 && last <= 0 {
            Some(Bend::Right)
        } else {
            None
        }
    }
}

impl Mesh {
    /// The edges that start at a corner, clockwise from its last wall.
    #[inline]
    pub(crate) fn fan(&self, corner: &Corner) -> impl Iterator<Item = EdgeRef> + use<'_> {
        self.clockwise_from(corner.last_edge)
    }

    /// The edges that start where this one does, as far as a wall or once round.
    #[inline]
    pub(crate) fn clockwise_from(&self, first: EdgeRef) -> impl Iterator<Item = EdgeRef> + Clone {
        let clockwise =
            move |&edge: &EdgeRef| self.twin(edge).map(|twin| self.next(twin)).filter(|&next| next != first);
        std::iter::successors(Some(first), clockwise)
    }
}

pub(super) fn find_corners(mesh: &mut Mesh) {
    let mut seen: Vec<_> = mesh.tiles.iter().map(|linked| vec![false; linked.edges.len()]).collect();
    let mut fan = Vec::new();
    // Fans that end at walls come first, each from its last wall. What is left then goes all the way round.
    for at_walls in [true, false] {
        for tile in 0..mesh.tiles.len() as u32 {
            for before in (0..mesh.tile(tile).edges.len() as u32).map(|edge| EdgeRef { tile, edge }) {
                let last_edge = mesh.next(before);
                if mesh.twin(before).is_none() != at_walls || seen[tile as usize][last_edge.edge as usize] {
                    continue;
                }
                fan.clear();
                fan.extend(mesh.clockwise_from(last_edge));
                fan.iter().for_each(|edge| seen[edge.tile as usize][edge.edge as usize] = true);
                if let Some(corner) = corner_of(mesh, before, &fan) {
                    for edge in &fan {
                        mesh.tiles[edge.tile as usize].edges[edge.edge as usize].corner = mesh.corners.len() as u32;
                    }
                    mesh.corners.push(corner);
                }
            }
        }
    }
}

/// `before` is the edge that ends where the fan begins.
fn corner_of(mesh: &Mesh, before: EdgeRef, fan: &[EdgeRef]) -> Option<Corner> {
    let [behind, point] = mesh.ends(before);
    let last_wall = behind - point;
    let (mut first_wall, mut half_turns) = (last_wall, 0);
    for &edge in fan {
        first_wall = mesh.ends(edge)[1] - point;
        let side = last_wall.cross(first_wall);
        let in_second_half = side > 0 || (side == 0 && last_wall.dot(first_wall) < 0);
        // No polygon spans more than half a turn, so none is skipped.
        half_turns += usize::from(in_second_half != (half_turns % 2 == 1));
    }
    let bends = match mesh.twin(before) {
        None => half_turns > 1 || (half_turns == 1 && last_wall.cross(first_wall) != 0),
        Some(_) => half_turns > 2,
    };
    let (first_edge, last_edge) = (fan[fan.len() - 1], fan[0]);
    bends.then_some(Corner { point, first_wall, last_wall, first_edge, last_edge, whole_turn: half_turns > 1 })
}
