//! Refuses an output before any work is spent on it. The library does the writing, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::failure::{Failure, Outcome};

/// What a command is about to write.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Mesh,
    TileSet,
    Other,
}

impl Content {
    /// Whether a file is known to be of this kind already.
    fn is_in(self, file: &Path) -> bool {
        let mut start = [0; 8];
        File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && match self {
                Self::Mesh => waymesh::NavMesh::recognizes(&start),
                Self::TileSet => waymesh::NavMesh::recognizes_detour(&start),
                Self::Other => false,
            }
    }
}

/// Fails if `output` cannot be written, or if writing it would destroy one of the `inputs`, a file that they refer to,
/// or data that may belong to another file.
pub(crate) fn check(output: &Path, content: Content, inputs: &[&Path]) -> Outcome {
    let is_referred_to = || inputs.iter().flat_map(waymesh::referenced_files).any(|file| is_same_file(&file, output));
    let problem = match fs::metadata(output) {
        Err(_) => return check_folder(output),
        Ok(older) if older.is_dir() => "this is a folder; name a file in it",
        // A device or a pipe is written to as it is.
        Ok(older) if !older.is_file() => return Ok(()),
        Ok(_) if inputs.iter().any(|input| is_same_file(input, output)) => {
            "the output would replace the input; give it another name"
        }
        Ok(older) if older.permissions().readonly() => "the file is read-only; make it writable, or name another",
        Ok(older) if older.len() == 0 || content.is_in(output) => return check_folder(output),
        Ok(_) if is_referred_to() => "the output would replace a file that the input refers to; give it another name",
        Ok(_) if ending(output) == "bin" => {
            "the file holds other data, perhaps a glTF scene's buffer; give the output another name, or delete this"
        }
        Ok(_) => return check_folder(output),
    };
    Err(Failure::in_file(output, problem))
}

/// The file's ending in lower case, or nothing.
pub(crate) fn ending(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A file with no name on the disk that the output is for. It is gone when the program ends, however that comes about.
pub(crate) fn scratch_beside(output: &Path) -> Outcome<File> {
    let target = fs::canonicalize(output).unwrap_or_else(|_| output.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let problem = |cause: io::Error| match folder.is_dir() {
        true => format!("cannot write in the folder {}: {}; name another", folder.display(), cause.kind()),
        false => format!("there is no folder {}; make it first", folder.display()),
    };
    tempfile::tempfile_in(folder).map_err(|cause| Failure::in_file(output, problem(cause)))
}

/// The comparison opens both files, which a pipe would not survive.
fn is_same_file(input: &Path, output: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

/// Only making a file shows for certain that one can be made.
fn check_folder(output: &Path) -> Outcome {
    scratch_beside(output).map(drop)
}
