//! Runs the pedestrian through those test cases of the RiMEA guideline that apply, and through doors of many widths.
//!
//! `cargo run --release --example rimea [PLOTS.svg]` prints the table of `docs/pedestrians.md`, and draws its plots.

mod cases;
mod plot;
mod scene;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Case | Expected | Found |\n|---|---|---|");
    let mut plots = Vec::new();
    for case in cases::ALL {
        let cases::Outcome { name, expected, found, plot } = case()?;
        println!("| {name} | {expected} | {found} |");
        plots.extend(plot);
    }
    Ok(std::env::args_os().nth(1).map_or(Ok(()), |file| std::fs::write(file, plot::sheet(&plots)))?)
}
