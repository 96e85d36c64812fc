//! Measures the peak memory of a job, in a child process that does nothing else, and the heap of this one.

use std::io::{Read, Write, stdin};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use waymesh::{Level, Method, NavMesh};

use crate::ours;
use crate::scenes::terrain::Terrain;
use crate::scenes::{Cells, growing};

/// Set only for the child: to the number of threads that it bakes the terrain with, to a growing level, or to one of the two jobs below.
const CHILD_VARIABLE: &str = "WAYMESH_BENCH_CHILD";
const INDEX_JOB: &str = "index";
const READING_JOB: &str = "reading";
/// Its `VmHWM` starts afresh in the child, whereas `getrusage` would inherit the parent's peak.
const STATUS_FILE: &str = "/proc/self/status";

pub const IS_MEASURABLE: bool = cfg!(target_os = "linux");

/// The peak resident megabytes, of a million bytes each, of a process that generates and bakes the terrain.
pub fn terrain_peak_megabytes(threads: usize) -> Result<f64> {
    Ok(ask_child(&threads.to_string(), &[])?[1])
}

/// The most megabytes that baking a [growing level](growing::named) adds to a process that holds it.
pub fn growing_megabytes(kind: &str, size: u32, method: Method) -> Result<f64> {
    Ok(ask_child(&format!("{kind} {size} {}", method.name()), &[])?[1])
}

/// The seconds that building a mesh's index takes on one thread, and the most megabytes that it adds to the process.
pub fn index_cost(mesh: &NavMesh) -> Result<[f64; 2]> {
    ask_child(INDEX_JOB, &mesh.to_bytes())
}

/// The most megabytes that reading a level's text adds to a process that holds it.
pub fn reading_megabytes(text: &str) -> Result<f64> {
    Ok(ask_child(READING_JOB, text.as_bytes())?[1])
}

/// The bytes of the heap that are in use, where the C library tells. A counting allocator would slow every race.
pub fn heap_bytes() -> Option<usize> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: it takes no arguments, and only reads the allocator's own records.
        let heap = unsafe { libc::mallinfo2() };
        Some(heap.uordblks + heap.hblkhd)
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    None
}

fn ask_child(job: &str, input: &[u8]) -> Result<[f64; 2]> {
    let mut command = Command::new(env::current_exe()?);
    command.env(CHILD_VARIABLE, job).env("RAYON_NUM_THREADS", "1").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn()?;
    child.stdin.take().context("the child has no input")?.write_all(input)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "the process that measures memory ended with {}", output.status);
    let answer = String::from_utf8(output.stdout)?;
    let (seconds, megabytes) = answer.trim().split_once(' ').context("the child gave no answer")?;
    Ok([seconds.parse()?, megabytes.parse()?])
}

/// The job, if this process is the child.
pub fn child_job() -> Option<String> {
    env::var(CHILD_VARIABLE).ok()
}

/// Does the job, and prints its seconds and its megabytes.
pub fn run_as_child(job: &str) -> Result<()> {
    let (started, before);
    let mut bytes = Vec::new();
    stdin().read_to_end(&mut bytes)?;
    if job == READING_JOB {
        (before, started) = (megabytes("VmRSS:")?, Instant::now());
        Level::from_bytes(&bytes)?;
    } else if job == INDEX_JOB {
        let mesh = NavMesh::from_bytes(&bytes)?;
        (before, started) = (megabytes("VmRSS:")?, Instant::now());
        ensure!(mesh.with_index().index_size().is_some(), "no index was built");
    } else if let [kind, size, method] = job.split(' ').collect::<Vec<_>>()[..] {
        let scene = growing::named(kind, size.parse()?);
        (before, started) = (megabytes("VmRSS:")?, Instant::now());
        ours::bake(&ours::default_baker(scene.agent).with_method(method.parse()?), &scene.soup)?;
    } else {
        (before, started) = (0.0, Instant::now());
        let scene = Terrain::WHOLE.scene();
        ours::bake(&ours::baker(scene.agent, Cells::DEMO).with_threads(job.parse()?), &scene.soup)?;
    }
    println!("{} {}", started.elapsed().as_secs_f64(), megabytes("VmHWM:")? - before);
    Ok(())
}

fn megabytes(field: &str) -> Result<f64> {
    let status = fs::read_to_string(STATUS_FILE)?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"));
    Ok(kibibytes.with_context(|| format!("{STATUS_FILE} has no {field}"))?.trim().parse::<f64>()? * 1024.0 / 1e6)
}
