//! Reads and writes whole files. A write that fails leaves an older file of that name as it was.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// As many as Linux follows. The system has refused a loop of links before this matters.
const MOST_LINKS: usize = 40;

/// Reads a file or a pipe to its end.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    refuse_device(path).and_then(|()| fs::read(path)).map_err(|cause| Error::io("read", path, &cause))
}

/// Writes whole or not at all. A symbolic link is followed, and a device or pipe is written to, not replaced.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let outcome = match fs::metadata(path) {
        // A rename would succeed even on a file that its owner has made read-only.
        Ok(older) if older.is_file() && older.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Ok(older) if older.is_file() => replace(&follow_links(path), bytes, Some(older.permissions())),
        Ok(_) => fs::write(path, bytes),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => replace(&follow_links(path), bytes, None),
        Err(cause) => Err(cause),
    };
    outcome.map_err(|cause| Error::io("write", path, &cause))
}

/// A device may have no end.
#[cfg(unix)]
fn refuse_device(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::FileTypeExt;

    let kind = fs::metadata(path)?.file_type();
    if kind.is_char_device() || kind.is_block_device() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is a device; name a file or a pipe"));
    }
    Ok(())
}

#[cfg(not(unix))]
fn refuse_device(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let (file, temporary) = create_beside(path)?;
    fill(file, bytes, permissions).and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
        // The first error is the one worth reporting.
        let _ = fs::remove_file(&temporary);
    })
}

/// A rename is atomic only within one file system, which the same folder ensures.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0_u64;
    loop {
        let temporary = path.with_file_name(format!(".waymesh-{attempt}.tmp"));
        match OpenOptions::new().write(true).create_new(true).open(&temporary) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            outcome => return Ok((outcome?, temporary)),
        }
    }
}

/// Takes the file, so that it is closed before it is renamed.
fn fill(mut file: File, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    if let Some(permissions) = permissions {
        // Some file systems have no permissions, which is no reason to lose the work.
        let _ = file.set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.sync_data()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mesh");
        write(&path, b"the older file").unwrap();
        write(&path, b"newer").unwrap();
        assert_eq!(read(&path).unwrap(), b"newer");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_survives() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mesh");
        write(&path, b"older").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write(&path, b"newer").unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::PermissionDenied));
        assert_eq!(read(&path).unwrap(), b"older");
    }

    #[test]
    fn errors_name_the_file_that_was_asked_for() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing").join("mesh");
        assert_eq!(write(&path, b"").unwrap_err().file(), Some(&*path));
        assert_eq!(read(&path).unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("target", &link).unwrap();
        for content in [b"first", b"again"] {
            write(&link, content).unwrap();
            assert!(link.is_symlink());
            assert_eq!(read(&folder.path().join("target")).unwrap(), content);
        }
    }
}
