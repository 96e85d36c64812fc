//! Measures the peak memory of a bake, in a child process that does nothing else.

use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::ours;
use crate::scenes::Cells;
use crate::scenes::terrain::Terrain;

/// Set only for the child, to its number of threads.
const CHILD_VARIABLE: &str = "WAYMESH_BENCH_CHILD_THREADS";
/// Its `VmHWM` starts afresh in the child, whereas `getrusage` would inherit the parent's peak.
const STATUS_FILE: &str = "/proc/self/status";

pub const IS_MEASURABLE: bool = cfg!(target_os = "linux");

/// The peak resident megabytes, of a million bytes each, of a process that generates and bakes the terrain.
pub fn terrain_peak_megabytes(threads: usize) -> Result<f64> {
    let mut child = Command::new(env::current_exe()?);
    let output = child.env(CHILD_VARIABLE, threads.to_string()).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the process that bakes the terrain ended with {}", output.status);
    let kibibytes: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}

/// The threads to bake with, if this process is the child.
pub fn child_threads() -> Result<Option<usize>> {
    Ok(env::var(CHILD_VARIABLE).ok().map(|threads| threads.parse()).transpose()?)
}

/// Bakes the terrain, and prints this process's peak in kibibytes.
pub fn run_as_child(threads: usize) -> Result<()> {
    let scene = Terrain::WHOLE.scene();
    ours::bake(&ours::baker(scene.agent, Cells::DEMO).with_threads(threads), &scene.soup)?;
    let status = fs::read_to_string(STATUS_FILE)?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.with_context(|| format!("{STATUS_FILE} gives no peak"))?);
    Ok(())
}
