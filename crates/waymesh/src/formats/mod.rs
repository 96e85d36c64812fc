//! Other programs' files.
//!
//! A file's kind comes from its content first, and then from its ending. No content makes a reader panic or hang.

mod edits;
mod gltf;
pub(crate) mod json;
pub(crate) mod moving_ai;
pub(crate) mod obj;
mod pairs;
pub(crate) mod polyanya;
mod quake;
mod text;

use std::path::Path;

use crate::disk;
use crate::error::{Error, ErrorKind, Result};
use crate::geom::renumber_by_use;
use crate::level::Level;
use crate::surface::Surface;
pub(crate) use edits::Script;
pub use pairs::read_pairs;
pub use quake::BrushRules;

impl Level {
    /// Reads an OBJ, glTF, GLB or Quake `.map` file. Textures and materials' properties are ignored.
    ///
    /// A glTF file's buffers are read from its own folder or below, and from nowhere else.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if a file cannot be read. [`Format`](crate::ErrorKind::Format) if it is damaged,
    /// is of another kind, or has no triangles. [`Geometry`](crate::ErrorKind::Geometry) for an index out of range or
    /// an impossible transform or brush. [`TooLarge`](crate::ErrorKind::TooLarge) if it is beyond a limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &BrushRules::new())
    }

    /// Reads a Quake map, with other rules than the default for which of its brushes are solid.
    ///
    /// # Errors
    ///
    /// As [`Level::open`]. [`UnknownName`](crate::ErrorKind::UnknownName) if a pattern without a star fits no name in
    /// the map, or if there is any pattern and the file is a level of another kind.
    pub fn open_with(path: impl AsRef<Path>, rules: &BrushRules) -> Result<Self> {
        let path = path.as_ref();
        read_level(&disk::read(path)?, Some(path), rules).map_err(|error| error.in_file(path))
    }

    /// Reads the content of a file that [`Level::open`] reads, without touching the disk.
    ///
    /// # Errors
    ///
    /// As [`Level::open`]. A glTF file that keeps its buffers in other files is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, &BrushRules::new())
    }

    /// Reads the content of a Quake map, with other rules than the default for which of its brushes are solid.
    ///
    /// # Errors
    ///
    /// As [`Level::open_with`].
    pub fn from_bytes_with(bytes: &[u8], rules: &BrushRules) -> Result<Self> {
        read_level(bytes, None, rules)
    }

    /// The triangles as the text of an OBJ file, to the last bit. Names, area ids and blocking are not written.
    pub fn to_obj(&self) -> String {
        let (used, triangles) = renumber_by_use(self.positions(), self.indices());
        obj::write(&used, &triangles)
    }

    /// Writes [`Level::to_obj`] to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. An older file of that name is then left as it was.
    pub fn save_obj(&self, path: impl AsRef<Path>) -> Result<()> {
        disk::write(path.as_ref(), self.to_obj().as_bytes())
    }
}

impl Surface {
    /// The text of an OBJ file, to the last bit. Vertices and faces keep their order.
    pub fn to_obj(&self) -> String {
        obj::write(self.vertices(), self.faces())
    }

    /// Writes [`Surface::to_obj`] to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// As [`Level::save_obj`].
    pub fn save_obj(&self, path: impl AsRef<Path>) -> Result<()> {
        disk::write(path.as_ref(), self.to_obj().as_bytes())
    }
}

/// `path` says where the bytes came from: its ending is a hint, and its folder may hold further files.
pub(crate) fn read_level(bytes: &[u8], path: Option<&Path>, rules: &BrushRules) -> Result<Level> {
    if let Some(kind) = finished_mesh_kind(bytes) {
        return Err(Error::format(format!("this is {kind}, not a level; use the OBJ or glTF file it was made from")));
    }
    let level = if gltf::is_binary(bytes) {
        refuse_rules(rules).and_then(|()| gltf::read_binary(bytes, path))
    } else {
        read_text(bytes, path, rules)
    }?;
    if level.triangle_count() == 0 {
        return Err(Error::format("the file has no triangles; export the level's faces, not just points or lines"));
    }
    Ok(level)
}

/// For a file that is no Quake map.
pub(crate) fn refuse_rules(rules: &BrushRules) -> Result<()> {
    let problem = "only a Quake map has brushes to make solid or passable; skip the parts of another level by name";
    if rules.is_default() { Ok(()) } else { Err(Error::new(ErrorKind::UnknownName, problem)) }
}

fn finished_mesh_kind(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"WAYMESH\0") {
        Some("a baked Waymesh mesh")
    } else if moving_ai::is_map(bytes) {
        Some("a grid, which can be imported as it is")
    } else {
        polyanya::is_mesh(bytes).then_some("a Polyanya mesh, which can be imported as it is")
    }
}

fn read_text(bytes: &[u8], path: Option<&Path>, rules: &BrushRules) -> Result<Level> {
    let text = text::decode(bytes);
    if quake::is_map(&text) {
        return quake::read(&text, rules);
    }
    refuse_rules(rules)?;
    let ending = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        _ if text.trim_start().is_empty() => Err(Error::format("the file is empty, so it has no triangles")),
        _ if gltf::is_json(&text) => gltf::read_json(&text, None, path),
        _ if obj::is_obj(&text) => obj::read(&text),
        Some("obj") => obj::read(&text),
        Some("map") => quake::read(&text, rules),
        Some("gltf") => gltf::read_json(&text, None, path),
        Some("glb") => gltf::read_binary(bytes, path),
        _ => Err(Error::format("found no triangles in a format that can be read; export the level as OBJ or glTF")),
    }
}
