//! Refuses an output before any work is spent on it. The library does the writing, whole or not at all,
//! but for a file that is too long to be held in memory.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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
    let target = follow_links(output);
    let folder = folder_of(&target);
    let problem = match tempfile::tempfile_in(folder) {
        Ok(_) => return Ok(()),
        Err(_) if !folder.is_dir() => format!("there is no folder {}; make it first", folder.display()),
        Err(cause) => format!("cannot write in the folder {}: {}; name another", folder.display(), cause.kind()),
    };
    Err(Failure::in_file(output, problem))
}

fn follow_links(file: &Path) -> PathBuf {
    fs::canonicalize(file).unwrap_or_else(|_| file.to_owned())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A text file that is written line by line, and takes its name only once it is whole.
pub(crate) struct Stream {
    output: PathBuf,
    writer: BufWriter<File>,
    /// A device or a pipe has none. It is removed if the stream is dropped.
    temporary: Option<TempPath>,
}

impl Stream {
    pub(crate) fn create(output: &Path) -> Outcome<Self> {
        let (file, temporary) = Self::open(output).map_err(|cause| cannot_write(output, &cause))?;
        Ok(Self { output: output.to_owned(), writer: BufWriter::with_capacity(1 << 16, file), temporary })
    }

    fn open(output: &Path) -> io::Result<(File, Option<TempPath>)> {
        let older = fs::metadata(output).ok();
        if older.as_ref().is_some_and(|older| !older.is_file()) {
            return Ok((File::create(output)?, None));
        }
        let target = follow_links(output);
        let made =
            tempfile::Builder::new().prefix(".waymesh-").make_in(folder_of(&target), |name| File::create_new(name));
        let (file, temporary) = made?.into_parts();
        // Some file systems have no permissions, which is no reason to refuse the work.
        let _ = older.map(|older| file.set_permissions(older.permissions()));
        Ok((file, Some(temporary)))
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Outcome {
        writeln!(self.writer, "{text}").map_err(|cause| cannot_write(&self.output, &cause))
    }

    pub(crate) fn finish(self) -> Outcome {
        let Self { output, writer, temporary } = self;
        let finish = || {
            let file = writer.into_inner()?;
            let Some(temporary) = temporary else { return Ok(()) };
            file.sync_data()?;
            drop(file);
            Ok(temporary.persist(follow_links(&output))?)
        };
        finish().map_err(|cause| cannot_write(&output, &cause))
    }
}

fn cannot_write(output: &Path, cause: &io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Failure::in_file(output, format_args!("cannot write the file: {cause}")),
    }
}
