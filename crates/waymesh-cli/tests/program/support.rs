//! A folder to run the program in, and the small levels that it starts with.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;
use tempfile::TempDir;

/// A 10 by 10 floor, and apart from it a 4 by 4 one.
const FLOORS: &str = "o hall\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4
o porch\nv 20 0 0\nv 20 0 4\nv 24 0 4\nv 24 0 0\nf 5 6 7 8\n";

/// An L of area 64 with its inner corner at (4, 0, 4), and an island of area 2.
const ELL: &str = "v 0 0 0\nv 0 0 10\nv 4 0 10\nv 4 0 4\nv 10 0 4\nv 10 0 0\nf 1 2 3 4 5 6
v -9 0 0\nv -9 0 2\nv -7 0 0\nf 7 8 9\n";

pub(crate) struct Folder(TempDir);

impl Folder {
    /// Holds `floors.obj` and `ell.obj`.
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("floors.obj", FLOORS);
        folder.write("ell.obj", ELL);
        folder
    }

    /// Also holds `ell.wm`.
    pub(crate) fn with_mesh() -> Self {
        let folder = Self::new();
        folder.text("import ell.obj -o ell.wm");
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The program, with arguments split at spaces, and as if it were not run through Cargo.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_waymesh"));
        command.current_dir(&self.0).env_remove("CARGO_PKG_NAME").args(arguments.split_whitespace());
        command
    }

    /// The output of a command that must succeed, with no warning.
    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        let done = self.command(arguments).assert().success().stderr("");
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// The command must fail with this exit code, print no answer, and have `named` in its message.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, code: i32, named: &str) {
        let done = self.command(arguments).assert().code(code).stdout("");
        let message = String::from_utf8_lossy(&done.get_output().stderr);
        let error = String::from_iter(message.split_inclusive('\n').skip_while(|line| line.starts_with("warning:")));
        assert!(error.starts_with("error:") && error.contains(named), "{arguments}: {message}");
    }
}

#[track_caller]
pub(crate) fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= tolerance, "{value} is not {expected}");
}
