//! Refuses an output before any work is spent on it. The library does the writing, whole or not at all.

use std::fs;
use std::path::Path;

use crate::failure::{Failure, Outcome};

/// Fails if `output` cannot be written, or if writing it would destroy one of the `inputs`.
pub(crate) fn check(output: &Path, inputs: &[&Path]) -> Outcome {
    match fs::metadata(output) {
        Ok(older) if older.is_dir() => Err(Failure::in_file(output, "this is a folder; name a file in it")),
        // A device or a pipe is written to as it is.
        Ok(older) if !older.is_file() => Ok(()),
        Ok(_) if inputs.iter().any(|input| is_same_file(input, output)) => {
            Err(Failure::in_file(output, "the output would replace the input; give it another name"))
        }
        Ok(older) if older.permissions().readonly() => {
            Err(Failure::in_file(output, "the file is read-only; make it writable, or name another"))
        }
        _ => check_folder(output),
    }
}

/// The file's ending in lower case, or nothing.
pub(crate) fn ending(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The comparison opens both files, which a pipe would not survive.
fn is_same_file(input: &Path, output: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

/// Only making a file shows for certain that one can be made.
fn check_folder(output: &Path) -> Outcome {
    let target = fs::canonicalize(output).unwrap_or_else(|_| output.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let problem = match tempfile::tempfile_in(folder) {
        Ok(_) => return Ok(()),
        Err(_) if !folder.is_dir() => format!("there is no folder {}; make it first", folder.display()),
        Err(cause) => format!("cannot write in the folder {}: {}; name another", folder.display(), cause.kind()),
    };
    Err(Failure::in_file(output, problem))
}
