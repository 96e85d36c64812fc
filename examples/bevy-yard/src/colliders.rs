//! Avian's colliders as level geometry.

use avian3d::prelude::Collider;
use bevy_waymesh::GeometrySource;
use bevy_waymesh::waymesh::Part;

pub struct Colliders;

impl GeometrySource for Colliders {
    type Shape = Collider;

    fn parts(collider: &Collider) -> Vec<Part> {
        // A half-space or a line has no triangles.
        let Ok(mesh) = collider.trimesh_builder().build() else { return Vec::new() };
        // Avian has applied the entity's scale, which the plugin applies too.
        let vertices: Vec<_> = mesh.vertices.iter().map(|&vertex| (vertex / collider.scale()).to_array()).collect();
        vec![Part::from_triangles(&vertices, &mesh.indices)]
    }
}
