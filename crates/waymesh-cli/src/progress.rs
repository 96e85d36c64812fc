//! A bake as the user watches it: a progress bar if it takes long and there is a terminal, and then its warnings.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use waymesh::{Baker, Level, NavMesh, Progress, Report};

use crate::console;

/// A bake that is over sooner shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) fn bake(baker: &Baker, level: &Level, share: Option<(u32, u32)>) -> waymesh::Result<(NavMesh, Report)> {
    let style = ProgressStyle::with_template("Baking {wide_bar} {pos}/{len} tiles, {eta} left");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let started = Instant::now();
    let observer = |progress: Progress| {
        if started.elapsed() > PATIENCE {
            bar.update(|state| {
                state.set_len(progress.total as u64);
                // Threads report out of order.
                state.set_pos(state.pos().max(progress.done as u64));
            });
        }
        ControlFlow::Continue(())
    };
    let baked = match share {
        Some((number, count)) => baker.bake_share_with(level, number, count, observer),
        None => baker.bake_with(level, observer),
    };
    if bar.length().is_some() {
        bar.finish_and_clear();
    }
    baked.inspect(|(_, report)| report.warnings().iter().for_each(console::warning))
}
