//! glTF 2.0, as JSON or as a GLB container: the triangles of the default scene, in their places.
//!
//! The reader is our own, on `serde`. It needs transforms in doubles, quantised positions, and files whose textures
//! are missing or use unknown extensions, and it must check every offset before it is used.

mod accessor;
mod buffers;
mod document;
mod draco;
mod mesh;
mod meshopt;
mod scene;
mod source;
mod write;

use crate::error::{Error, Result};
use crate::level::Level;
use buffers::Buffers;
use document::Document;
pub(super) use source::Source;
pub(crate) use write::write;

const HEADER_BYTES: usize = 12;

/// Extensions that change geometry, and are read.
const SUPPORTED: [&str; 5] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
];

/// An extension with one of these in its name has no bearing on geometry.
const IRRELEVANT: [&str; 8] = ["texture", "material", "image", "light", "technique", "animation", "audio", "xmp"];

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"asset\"")
}

pub(super) fn read_binary(bytes: &[u8], source: Source) -> Result<Level> {
    let (Some(version), Some(length), true) = (word(bytes, 4), word(bytes, 8), is_binary(bytes)) else {
        return Err(damaged("it does not start with a GLB header"));
    };
    if version != 2 {
        return Err(Error::format(format!("this is GLB version {version}; export the level as glTF 2.0")));
    }
    let mut chunks = bytes.get(HEADER_BYTES..length).ok_or_else(|| {
        let found = bytes.len();
        Error::format(format!("the file has {found} bytes, but its header says {length}; copy or export it again"))
    })?;
    let json = take_chunk(&mut chunks, b"JSON").ok_or_else(|| damaged("its JSON chunk is missing or cut short"))?;
    // Some exporters pad with zeros instead of spaces.
    read_json(super::text::decode(json).trim_end_matches('\0'), take_chunk(&mut chunks, b"BIN\0"), source)
}

/// `binary` is the GLB container's own buffer.
pub(super) fn read_json(json: &str, binary: Option<&[u8]>, source: Source) -> Result<Level> {
    let document: Document = serde_json::from_str(json).map_err(damaged)?;
    let is_known = |name: &str| SUPPORTED.contains(&name) || IRRELEVANT.iter().any(|word| name.contains(word));
    if let Some(name) = document.extensions_required.iter().find(|name| !is_known(name)) {
        return Err(Error::format(format!(
            "the file requires the extension {name}, which cannot be read; export the level without it"
        )));
    }
    scene::read(&document, &mut Buffers::new(&document, binary, source))
}

fn word(bytes: &[u8], offset: usize) -> Option<usize> {
    bytes.get(offset..)?.first_chunk().map(|&word| u32::from_le_bytes(word) as usize)
}

fn take_chunk<'a>(chunks: &mut &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    let length = word(chunks, 0)?;
    let (chunk, rest) = chunks[4..].strip_prefix(kind)?.split_at_checked(length)?;
    *chunks = rest;
    Some(chunk)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::format(format!("the file is not valid glTF 2.0: {cause}; export it again"))
}

/// Follows one of the file's references. `kind` names the list, in the singular.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| damaged(format!("it refers to {kind} {index}, but has only {}", list.len())))
}
