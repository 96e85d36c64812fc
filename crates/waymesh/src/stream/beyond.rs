//! Whether an answer could be another if the unloaded tiles were there.

use super::Catalog;
use crate::geom::Point;
use crate::mesh::{EdgeRef, Layout, Mesh, TileKey};

/// The tile over or under a point of the level. Far out, keys stop at the ends of their range.
pub(crate) fn tile_at(layout: &Layout, point: Point) -> TileKey {
    tile_under(layout, layout.frame.to_steps(point))
}

fn tile_under(layout: &Layout, steps: Point) -> TileKey {
    let index = |steps: f64| (steps.floor() as i64).checked_div_euclid(layout.tile_side.into()).unwrap_or(0);
    TileKey { north: index(steps.y), east: index(steps.x) }
}

impl Catalog {
    /// Whether a point of the level is over or under an unloaded tile, or its border.
    pub(crate) fn lacks(&self, mesh: &Mesh, point: Point) -> bool {
        let steps = mesh.layout.frame.to_steps(point);
        let around = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].map(|[x, y]| steps + Point::new(x, y, 0.0));
        around.into_iter().any(|steps| self.unloaded.contains(&tile_under(&mesh.layout, steps)))
    }

    /// Whether the ground of any of some islands goes on into an unloaded tile.
    pub(crate) fn continues(&self, mesh: &Mesh, is_wanted: impl Fn(u32) -> bool) -> bool {
        if self.unloaded.is_empty() {
            return false;
        }
        mesh.tiles().any(|(tile, linked)| {
            let is_missing = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|[east, north]| {
                self.unloaded.contains(&TileKey { north: linked.key.north + north, east: linked.key.east + east })
            });
            let mut edges = (0..linked.edges.len() as u32).map(|edge| EdgeRef { tile, edge });
            is_missing.contains(&true)
                && edges.any(|edge| {
                    mesh.edge(edge).twin == EdgeRef::FRONTIER
                        && is_missing[side_of(mesh, edge)]
                        && is_wanted(mesh.island_of(mesh.polygon_of(edge)))
                })
        })
    }
}

/// The side of its tile that a frontier lies on, counter-clockwise from the east. The tile is on its left.
fn side_of(mesh: &Mesh, frontier: EdgeRef) -> usize {
    let [start, end] = mesh.ends(frontier);
    match [(end.x - start.x).signum(), (end.y - start.y).signum()] {
        [_, 1] => 0,
        [-1, _] => 1,
        [_, -1] => 2,
        _ => 3,
    }
}
