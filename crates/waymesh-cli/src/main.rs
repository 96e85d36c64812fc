//! The `waymesh` program: reads the command line, runs one command, and turns its outcome into an exit code.

mod commands;
mod console;
mod courtyard;
mod failure;
mod flags;
mod output_file;
mod output_folder;
mod progress;
mod summary;
mod wording;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use console::Console;
use failure::Failure;

/// Bakes navigation meshes from levels, and finds exactly shortest paths on them.
#[derive(Parser)]
#[command(name = "waymesh", version, max_term_width = 120)]
#[command(after_help = "A point is X,Y,Z in the level's own units and axes. To see it all at work: waymesh demo")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON only, one value a line
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let mut console = Console::new(json);
    let outcome = command.run(&mut console);
    let flushed = console.flush();
    match outcome.and(flushed) {
        Ok(()) | Err(Failure::ReaderLeft) => ExitCode::SUCCESS,
        Err(Failure::Input(message)) => {
            console::error(message);
            ExitCode::from(1)
        }
        Err(Failure::Usage(message)) => {
            console::error(message);
            ExitCode::from(2)
        }
    }
}
