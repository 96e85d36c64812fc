//! The battle of the `crowds` suite: the mean and the worst step, how soon all set off, and how soon they arrive.

use std::time::Duration;

use anyhow::Result;

use super::bake::target;
use crate::corpus::Corpus;
use crate::fight::{OurArmy, Outcome, fight};
use crate::peers::detour_army::DetourArmy;
use crate::report::{Figure, Report, Row};
use crate::scenes::battle::Battle;
use crate::scenes::crowds::STEP_SECONDS;

const CASES: [&str; 2] = ["battle, mean step", "battle, worst step"];
const DRILLED: &str = "battle, formations";
const DETOUR: &str = "detour-battle";
const TARGET: &str = "battle-target";

const MOST_SET_OFF_SECONDS: f64 = 0.5;
/// This fraction arrives within so many times the longest walk.
const ARRIVING_FRACTION: f64 = 0.99;
const MOST_WALKS: f64 = 1.75;
/// The battle is given up after so many.
const LONGEST_WALKS: f64 = 2.5;
const MOST_MEANS: f64 = 2.5;
/// With formations and vehicles, a step takes so many times as long at most.
const MOST_DRILLED: f64 = 1.3;

/// Our side does the same each time, so the least time of each step is free of what else the machine was doing.
const RUNS: usize = 3;

pub fn run(_: Option<&Corpus>, report: &mut Report) -> Result<()> {
    let wants = |report: &Report, peer| CASES.iter().any(|case| report.wants(case, peer));
    if !wants(report, DETOUR) && !wants(report, TARGET) && !report.wants(DRILLED, TARGET) {
        return Ok(());
    }
    let battle = &Battle::new();
    let walk_seconds = OurArmy::new(battle)?.longest_walk_seconds(battle)?;
    let ours = fight_ours(battle, walk_seconds)?;
    if report.wants(DRILLED, TARGET) {
        let drilled = fight_ours(&Battle { is_drilled: true, ..Battle::new() }, walk_seconds)?;
        let ([mean, worst], [plain, _]) = (times(&drilled), times(&ours));
        let result = format!("{mean:.2} ms against {plain:.2} ms, {worst:.1} ms at worst, {}", arrivals(&drilled));
        let ours = Figure { value: mean / plain, result };
        report.add(&Row { case: DRILLED, peer: TARGET, unit: "times", ours, theirs: target(MOST_DRILLED) })?;
    }
    if wants(report, TARGET) {
        add_targets(report, &ours, walk_seconds)?;
    }
    if wants(report, DETOUR) {
        let mut army = DetourArmy::new(battle)?;
        let theirs = fight(&mut army, battle, ours.steps.len() as u32)?;
        for (number, case) in CASES.into_iter().enumerate() {
            let ours = Figure { value: times(&ours)[number], result: arrivals(&ours) };
            let result = format!("{}, and {} wait for a path", arrivals(&theirs), army.waiting_count());
            let theirs = Figure { value: times(&theirs)[number], result };
            report.add(&Row { case, peer: DETOUR, unit: "ms", ours, theirs })?;
        }
    }
    Ok(())
}

fn fight_ours(battle: &Battle, walk_seconds: f64) -> Result<Outcome> {
    let once = || fight(&mut OurArmy::new(battle)?, battle, (LONGEST_WALKS * walk_seconds / STEP_SECONDS) as u32);
    let mut ours = once()?;
    for _ in 1..RUNS {
        ours.steps.iter_mut().zip(once()?.steps).for_each(|(least, time)| *least = time.min(*least));
    }
    Ok(ours)
}

fn add_targets(report: &mut Report, ours: &Outcome, walk_seconds: f64) -> Result<()> {
    let [mean, worst] = times(ours);
    let arrival = ours.arrival_seconds[(ARRIVING_FRACTION * ours.arrival_seconds.len() as f64).ceil() as usize - 1];
    let set_off = ours.set_off_seconds.iter().copied().fold(0.0, f64::max);
    let rows = [
        ("battle, worst step", "times", worst / mean, MOST_MEANS, format!("{worst:.2} ms against {mean:.2} ms")),
        ("battle, setting off", "s", set_off, MOST_SET_OFF_SECONDS, "the last unit".into()),
        (
            "battle, arriving",
            "times",
            arrival / walk_seconds,
            MOST_WALKS,
            format!("99% by {arrival:.0} s, a walk of {walk_seconds:.0} s"),
        ),
    ];
    rows.into_iter().try_for_each(|(case, unit, value, most, result)| {
        report.add(&Row { case, peer: TARGET, unit, ours: Figure { value, result }, theirs: target(most) })
    })
}

/// The mean and the worst, in milliseconds.
fn times(Outcome { steps, .. }: &Outcome) -> [f64; 2] {
    let (mean, worst) = (steps.iter().sum::<Duration>() / steps.len() as u32, steps.iter().copied().max());
    [mean, worst.unwrap_or_default()].map(|time| 1e3 * time.as_secs_f64())
}

fn arrivals(Outcome { arrival_seconds, steps, .. }: &Outcome) -> String {
    let count = arrival_seconds.iter().filter(|seconds| seconds.is_finite()).count();
    format!("{count} of {} arrive in {:.0} s", arrival_seconds.len(), steps.len() as f64 * STEP_SECONDS)
}
