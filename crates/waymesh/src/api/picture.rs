//! Puts a mesh into a picture, through the same views that any user has.

use super::{EdgeKind, NavMesh};
use crate::draw::{Picture, Scene};

impl Picture {
    /// A picture of a mesh, with strong lines for its walls and faint ones between its polygons.
    pub fn of_mesh(mesh: &NavMesh) -> Self {
        let mut scene = Scene { agent: mesh.agent().unwrap_or_default(), ..Scene::new(mesh.up()) };
        for polygon in mesh.polygons() {
            scene.ground.extend(polygon.triangles().map(|triangle| (triangle, polygon.area_id())));
            for edge in polygon.edges() {
                match edge.kind {
                    EdgeKind::Wall | EdgeKind::Frontier => scene.walls.push([edge.start, edge.end]),
                    EdgeKind::Portal(neighbor) if neighbor < polygon.id() => scene.portals.push([edge.start, edge.end]),
                    EdgeKind::Portal(_) => {}
                }
            }
        }
        Self::new(scene)
    }
}
