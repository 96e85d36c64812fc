//! The walls that face an agent, as limits on its velocity. With them, avoidance looks for room where there is some.
//! They are no guarantee: the slide along the mesh is.

use super::ground::Ground;
use super::orca::Limit;
use super::vector::Vector;
use crate::mesh::PolygonRef;
use crate::query::{Passable, Spot};

/// How many polygons an agent looks through, which bounds the work for one that is very fast or a step that is very long.
const MOST_POLYGONS: usize = 64;

/// Adds a limit for each wall that the agent could run straight into within so many seconds.
pub(super) fn add_walls(
    ground: Ground<'_>,
    spot: Spot,
    [speed, seconds]: [f64; 2],
    polygons: &mut Vec<PolygonRef>,
    limits: &mut Vec<Limit>,
) {
    let (mesh, point, reach_steps) = (ground.mesh, Vector::of(spot.point), speed * seconds / ground.step);
    polygons.clear();
    polygons.push(spot.polygon);
    let mut done = 0;
    while let Some(&polygon) = polygons.get(done) {
        done += 1;
        let outline = mesh.outline_of(polygon);
        for (edge, next) in outline.iter().zip(outline[1..].iter().chain(outline)) {
            let (along, own) =
                (Vector::of((next.start - edge.start).to_point()), point - Vector::of(edge.start.to_point()));
            let (depth, squared) = (along.cross(own), along.squared());
            if depth * depth >= reach_steps * reach_steps * squared {
                continue;
            }
            let (length, progress) = (squared.sqrt(), along.dot(own));
            let beside = (-progress).max(progress - squared) / length;
            if depth < -length || beside > reach_steps {
                continue;
            }
            let beyond = edge.twin().map(|twin| mesh.polygon_of(twin));
            match beyond.filter(|&beyond| ground.filter.is_none_or(|filter| filter.admits(mesh, beyond))) {
                Some(beyond) if polygons.len() < MOST_POLYGONS && !polygons.contains(&beyond) => polygons.push(beyond),
                None if beside < 0.0 => {
                    let least = -(depth / length).max(0.0) * ground.step / seconds;
                    limits.push(Limit { normal: along.left() * (1.0 / length), least });
                }
                _ => {}
            }
        }
    }
}
