//! Puts a mesh into a picture.

use super::{NavMesh, Wire};
use crate::draw::{Picture, Scene, Tint};

impl Picture {
    /// A picture of a mesh, with strong lines for its walls and faint ones between its polygons. The links
    /// that are switched on are violet, with an arrow if they lead one way.
    pub fn of_mesh(mesh: &NavMesh) -> Self {
        Self::new(mesh.scene())
    }
}

impl NavMesh {
    pub(crate) fn scene(&self) -> Scene {
        let mut scene = Scene { agent: self.agent().unwrap_or_default(), ..Scene::new(self.up()) };
        for polygon in self.polygons() {
            scene.ground.extend(polygon.triangles().map(|triangle| (triangle, Tint::Ground(polygon.area_id()))));
        }
        self.for_each_wire(|wire, ends| match wire {
            Wire::Wall => scene.walls.push(ends),
            Wire::Portal => scene.portals.push(ends),
            Wire::Link { is_one_way } => scene.links.push((ends, is_one_way)),
        });
        scene
    }
}
