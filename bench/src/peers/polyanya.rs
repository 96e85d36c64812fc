//! Exact paths with the polyanya crate, on meshes that have all of its precomputation.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use glam::Vec2;
use polyanya::{PolyanyaFile, Polygon, Vertex};

use crate::scenes::Pair;
use crate::scenes::flat::FlatMesh;

pub struct Mesh(polyanya::Mesh);

impl Mesh {
    pub fn open(file: &Path) -> Result<Self> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        Ok(Self::baked(PolyanyaFile::from_bytes(&bytes).try_into()?))
    }

    pub fn from_flat(flat: &FlatMesh) -> Result<Self> {
        let mut vertices: Vec<_> = flat.vertices.iter().map(|&point| Vertex::new(point.into(), Vec::new())).collect();
        for (index, polygon) in (0..).zip(&flat.polygons) {
            for &vertex in polygon {
                vertices[vertex as usize].polygons.push(index);
            }
        }
        let polygons = flat.polygons.iter().map(|polygon| Polygon::new(polygon.clone(), false)).collect();
        let mut mesh = polyanya::Mesh::new(vertices, polygons)?;
        mesh.reorder_neighbors_ccw_and_fix_corners();
        mesh.update_is_one_way();
        Ok(Self::baked(mesh))
    }

    /// Builds the tree that locates points, and labels the islands.
    fn baked(mut mesh: polyanya::Mesh) -> Self {
        mesh.bake();
        Self(mesh)
    }

    pub fn to_flat(&self) -> FlatMesh {
        let layer = &self.0.layers[0];
        FlatMesh {
            vertices: layer.vertices.iter().map(|vertex| vertex.coords.into()).collect(),
            polygons: layer.polygons.iter().map(|polygon| polygon.vertices.clone()).collect(),
        }
    }

    pub fn polygon_count(&self) -> usize {
        self.0.layers[0].polygons.len()
    }

    /// Locates both ends and finds the path. `None` if the goal is not reached.
    pub fn plan_length(&self, pair: &Pair) -> Option<f64> {
        let plan = |[x, _, z]: [f64; 3]| Vec2::new(x as f32, z as f32);
        self.0.path(plan(pair.from), plan(pair.to)).map(|path| path.length.into())
    }
}
