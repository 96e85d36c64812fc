//! The nearest point of a mesh's surface, in three dimensions. Ties go to the first triangle, whatever the trees' shape.

use crate::geom::Point;
use crate::mesh::{Mesh, PolygonRef};

/// A point on a polygon's surface, in working coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub polygon: PolygonRef,
    pub point: Point,
}

pub(crate) fn nearest(mesh: &Mesh, point: Point, limit_steps: f64) -> Option<Spot> {
    nearest_where(mesh, point, limit_steps, |_| true)
}

pub(crate) fn nearest_where(
    mesh: &Mesh,
    point: Point,
    limit_steps: f64,
    accept: impl Fn(PolygonRef) -> bool,
) -> Option<Spot> {
    let mut best: Option<((u32, u32), Point)> = None;
    mesh.tile_tree.visit_near(point, limit_steps * limit_steps, &mut |tile, limit| {
        let linked = mesh.tile(tile);
        linked.triangle_tree.visit_near(point, limit, &mut |triangle, limit| {
            if !accept(PolygonRef { tile, polygon: linked.triangle_polygons[triangle as usize] }) {
                return limit;
            }
            let Some(near) = linked.triangle(triangle).nearest(point, limit) else { return limit };
            let squared = (near - point).dot(near - point);
            if squared < limit || (squared == limit && best.is_none_or(|(holder, _)| (tile, triangle) < holder)) {
                best = Some(((tile, triangle), near));
                return squared;
            }
            limit
        })
    });
    let ((tile, triangle), point) = best?;
    Some(Spot { polygon: PolygonRef { tile, polygon: mesh.tile(tile).triangle_polygons[triangle as usize] }, point })
}
