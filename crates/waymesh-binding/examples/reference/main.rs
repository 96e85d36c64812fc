//! Writes the bytes that every binding must give too: `reference FOLDER`. `scripts/reference` runs it.
//!
//! | File | Holds |
//! |---|---|
//! | `level.obj`, `floors.obj` | A level to bake, and polygons to import |
//! | `mesh.wm` | The level, baked with a `tile_size` of 8 |
//! | `trips.txt` | A start and a goal on each line, as six numbers between blanks |
//! | `cases.txt` | On each line a job, the file with its bytes, and settings: `path 31.bin margin:number=0.5 arcs:flag=true` |
//!
//! `jobs.rs` says what each job does, and `value.rs` how each type is written.

mod cases;
mod jobs;
mod value;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;

use crate::jobs::Scene;
use crate::value::Value;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: reference FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    let scene = Scene::write(&folder)?;
    let mut list = String::new();
    for (job, types, cases) in cases::all() {
        let cases: Vec<Vec<Value>> = cases.iter().map(|case| Value::list(case, &types)).collect::<Outcome<_>>()?;
        if let Some((name, _)) = types.iter().find(|(name, _)| !cases.iter().any(|case| is_last(case, name))) {
            return Err(format!("no case of `{job}` ends with `{name}`").into());
        }
        for case in [Vec::new()].into_iter().chain(cases) {
            let file = format!("{}.bin", list.lines().count());
            std::fs::write(folder.join(&file), telling_bytes(&scene, job, &case)?)?;
            writeln!(list, "{job} {file}{}", String::from_iter(case.iter().map(|value| format!(" {value}"))))?;
        }
    }
    Ok(std::fs::write(folder.join("cases.txt"), list)?)
}

fn is_last(case: &[Value], name: &str) -> bool {
    case.last().is_some_and(|value| value.name == name)
}

/// A case's bytes, if they would show that a binding has lost its last setting.
fn telling_bytes(scene: &Scene, job: &str, case: &[Value]) -> Outcome<Vec<u8>> {
    let bytes = scene.run(job, case)?;
    match case {
        [others @ .., last] if !cases::WITHOUT_EFFECT.contains(&last.name) && bytes == scene.run(job, others)? => {
            Err(format!("`{last}` changes nothing in `{job}`").into())
        }
        _ => Ok(bytes),
    }
}
