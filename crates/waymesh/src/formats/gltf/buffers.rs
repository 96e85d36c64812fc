//! The bytes of a glTF file's buffers, each loaded once, when geometry first needs it.
//!
//! A level may come from a stranger, so nothing is read from a network or from outside the level's own folder.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::document::Document;
use super::{damaged, item};
use crate::disk;
use crate::error::{Error, ErrorKind, Result};

pub(super) type Bytes = Rc<Vec<u8>>;

pub(super) struct Buffers<'a> {
    document: &'a Document,
    /// The GLB container's own buffer.
    binary: Option<&'a [u8]>,
    level_file: Option<&'a Path>,
    by_index: BTreeMap<usize, Bytes>,
    /// Many buffers may name one file.
    by_file: BTreeMap<PathBuf, Bytes>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(document: &'a Document, binary: Option<&'a [u8]>, level_file: Option<&'a Path>) -> Self {
        Self { document, binary, level_file, by_index: BTreeMap::new(), by_file: BTreeMap::new() }
    }

    pub(super) fn get(&mut self, index: usize) -> Result<Bytes> {
        if let Some(bytes) = self.by_index.get(&index) {
            return Ok(Rc::clone(bytes));
        }
        let bytes = match (&item(&self.document.buffers, index, "buffer")?.uri, self.binary) {
            (Some(uri), _) if uri.starts_with("data:") => Rc::new(decode_data(uri, index)?),
            (Some(uri), _) => self.read_file(uri)?,
            (None, Some(binary)) if index == 0 => Rc::new(binary.to_vec()),
            (None, _) => return Err(damaged(format!("buffer {index} has no data"))),
        };
        self.by_index.insert(index, Rc::clone(&bytes));
        Ok(bytes)
    }

    fn read_file(&mut self, uri: &str) -> Result<Bytes> {
        let Some(level_file) = self.level_file else {
            return Err(Error::format(format!(
                "the geometry is in another file, {uri:?}; open the level by its path, or export it as one GLB file"
            )));
        };
        let file = file_beside(level_file, uri)?;
        if let Some(bytes) = self.by_file.get(&file) {
            return Ok(Rc::clone(bytes));
        }
        let bytes = Rc::new(disk::read(&file)?);
        self.by_file.insert(file, Rc::clone(&bytes));
        Ok(bytes)
    }
}

fn decode_data(uri: &str, index: usize) -> Result<Vec<u8>> {
    match uri.split_once(',') {
        Some((header, data)) if header.ends_with(";base64") => STANDARD_NO_PAD
            .decode(data.trim_end_matches('='))
            .map_err(|cause| damaged(format!("buffer {index} is not base64 ({cause})"))),
        Some((_, data)) => Ok(percent_decode_str(data).collect()),
        None => Err(damaged(format!("buffer {index} has a data URI without data"))),
    }
}

fn file_beside(level_file: &Path, uri: &str) -> Result<PathBuf> {
    let elsewhere = || {
        Error::format(format!(
            "the buffer {uri:?} is not a file in the level's folder, and no other place is read; \
             move it there, or export the level as one GLB file"
        ))
    };
    let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let leads_down = |step| matches!(step, Component::Normal(_) | Component::CurDir);
    if name.contains(':') || !Path::new(&name).components().all(leads_down) {
        return Err(elsewhere());
    }
    let resolve = |name: &str| {
        level_file.parent().unwrap_or(level_file).join(name).canonicalize().map_err(|cause| {
            let message = format!("cannot read the buffer {uri:?}: {cause}; keep it beside the glTF file");
            Error::new(ErrorKind::Io(cause.kind()), message)
        })
    };
    // A symbolic link may still lead out.
    let (file, folder) = (resolve(&name)?, resolve(".")?);
    if file.starts_with(folder) && file.is_file() { Ok(file) } else { Err(elsewhere()) }
}
