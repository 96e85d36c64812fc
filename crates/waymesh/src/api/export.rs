//! A mesh in other programs' formats, and back from Detour's.

use std::path::Path;

use super::{NavMesh, Triangles};
use crate::disk;
use crate::edit::Edit;
use crate::error::Result;
use crate::formats::{detour, gltf, obj};
use crate::links::Record;

impl NavMesh {
    /// Its [triangles](Self::triangles) as the text of an OBJ file.
    pub fn to_obj(&self) -> String {
        let Triangles { vertices, indices } = self.triangles();
        obj::write(&vertices, &indices)
    }

    /// Its [triangles](Self::triangles) as the content of a GLB file, in single precision.
    ///
    /// # Errors
    /// If they do not fit the format's 4 GB, or the range of its numbers.
    pub fn to_glb(&self) -> Result<Vec<u8>> {
        let Triangles { vertices, indices } = self.triangles();
        gltf::write(&vertices, &indices)
    }

    /// The content of a tile set that RecastDemo opens, and whose tiles `dtNavMesh::addTile` takes. It has y up,
    /// 32-bit references, and an off-mesh connection for each crossing of a link.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for what Detour cannot hold: an area id or a link's kind over 63, a link
    /// between tiles that do not touch, or too many polygons. [`Geometry`](crate::ErrorKind::Geometry) for an empty mesh.
    pub fn to_detour(&self) -> Result<Vec<u8>> {
        detour::export(&self.mesh, self.overlay.links.all().into_iter().map(|link| (&*link.record, link.is_enabled)))
    }

    /// Writes [`Self::to_obj`] to a file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_obj(&self, path: impl AsRef<Path>) -> Result<()> {
        disk::write(path.as_ref(), self.to_obj().as_bytes())
    }

    /// Writes [`Self::to_glb`] to a file, whole or not at all.
    ///
    /// # Errors
    /// As for that, or if the file cannot be written.
    pub fn save_glb(&self, path: impl AsRef<Path>) -> Result<()> {
        disk::write(path.as_ref(), &self.to_glb()?)
    }

    /// Writes [`Self::to_detour`] to a file, whole or not at all.
    ///
    /// # Errors
    /// As for that, or if the file cannot be written.
    pub fn save_detour(&self, path: impl AsRef<Path>) -> Result<()> {
        disk::write(path.as_ref(), &self.to_detour()?)
    }

    /// A connection with an end off the mesh does nothing in Detour, and is left out.
    pub(super) fn from_detour(bytes: &[u8]) -> Result<Self> {
        let detour::Imported { mesh, links } = detour::import(bytes)?;
        let mut edits = Vec::new();
        for (number, (link, is_enabled)) in links.into_iter().enumerate() {
            let (record, name) = (Record::of(link, &mesh.layout)?, format!("connection-{number}"));
            if record.crossings().flatten().all(|end| record.land(&mesh, end).is_some()) {
                edits.extend([Edit::link(name.as_str(), link), Edit::enable(name.as_str(), is_enabled)]);
            }
        }
        let mut mesh = Self::new(mesh);
        mesh.edit_all(edits).map(|()| mesh)
    }
}
