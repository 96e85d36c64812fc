//! `waymesh crowd`: walks a file of agents over a mesh, tick by tick.

mod meters;
mod trace;

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use waymesh::crowd::{Crowd, State};
use waymesh::debug::Recording;
use waymesh::{NavMesh, Picture, Schedule};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::flags::PictureFlags;
use crate::output_file::{self, Content};
use crate::progress::Ticks;
use crate::wording::{Count, Rounded};
use meters::{MeterFlags, Meters, Readings};
use trace::Trace;

const EXAMPLE: &str = r#"A file of agents is a list, and each agent needs only "at":
  [{"at": [1,0,1], "to": [18,0,9], "radius": 0.5, "speed": 2, "acceleration": 8},
   {"at": [3,0,1], "patrol": [[3,0,1], [3,0,9]], "back_and_forth": true, "priority": 1},
   {"at": [5,0,1], "follow": 0, "stopping_distance": 1, "avoidance": "repulsion"},
   {"at": [7,0,1], "to": [9,0,9], "fit": true, "partial": true, "filter": {"cost": {"1": 4}, "avoid": [2]}}]
Also: to_any, path, urgent, height, margin, turn_rate, facing, goal_facing, paused, repulsion_range and repulsion_blend.
For a group: group, formation (line, column, box or wedge), files, spacing and slot.
For a vehicle: turn_radius and reverse. For a real person: pedestrian and time_gap.
A file of edits is a list too, with the steps of `waymesh edit`:
  [{"second": 1.5, "steps": [{"remove": "gate"}]}]"#;

/// Nearly four days at the usual rate. More is taken for a slip of the pen.
const MOST_TICKS: f64 = 1e7;

const MOST_THREADS: usize = 1024;

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// A JSON list of agents
    #[arg(value_name = "AGENTS.json")]
    agents: PathBuf,
    /// For how long they walk
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seconds: f64,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = 30.0, allow_hyphen_values = true)]
    rate: f64,
    /// Edit the mesh while they walk
    #[arg(long, value_name = "EDITS.json")]
    edits: Option<PathBuf>,
    /// Write each agent's position and state at each tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    meters: MeterFlags,
    /// Draw them: an .svg is an animation, and a .png the last frame with trails
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    picture_flags: PictureFlags,
    #[arg(help = "How many threads move the agents. The result never depends on it [default: all]")]
    #[arg(long, value_name = "COUNT", allow_hyphen_values = true)]
    threads: Option<usize>,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let ticks = arguments.ticks()?;
    arguments.check_outputs()?;
    let mut mesh = NavMesh::open(&arguments.mesh)?;
    // A wrong value is in a file, so there is no flag to hint at.
    let in_file = |error: waymesh::Error| Failure::Input(error.to_string());
    let mut schedule = arguments.edits.as_ref().map(Schedule::open).transpose().map_err(in_file)?;
    let mut crowd = Crowd::new(&mesh);
    crowd.set_parallel(arguments.start_threads()?);
    let agents = crowd.add_from_file(&arguments.agents).map_err(in_file)?.len();
    let mut meters = Meters::new(&arguments.meters, &crowd)?;
    let mut trace = arguments.trace.as_deref().map(|file| Trace::begin(file, agents, ticks)).transpose()?;
    let mut film = arguments.picture.as_deref().map(|file| (file, Recording::new(&crowd)));

    let (mut progress, mut stepping) = (Ticks::new(ticks), Duration::ZERO);
    for tick in 0..=ticks {
        if tick > 0 {
            if let Some(schedule) = &mut schedule {
                schedule.apply_until(&mut mesh, (tick - 1) as f64 / arguments.rate).map_err(in_file)?;
            }
            let started = Instant::now();
            crowd.step(&mesh, 1.0 / arguments.rate)?;
            stepping += started.elapsed();
            meters.record(&crowd, 1.0 / arguments.rate);
            if let Some((file, recording)) = &mut film {
                recording.add(&crowd, 1.0 / arguments.rate).map_err(|error| Failure::about(file, error))?;
            }
        }
        trace.iter_mut().try_for_each(|trace| trace.add(tick, &crowd))?;
        progress.reach(tick);
    }
    drop(progress);
    if let Some((file, recording)) = film {
        arguments.picture_flags.apply(Picture::of_recording(&recording))?.save(file)?;
    }
    trace.map_or(Ok(()), Trace::finish)?;

    let count = |state| crowd.agents().filter(|agent| agent.state() == state).count();
    console.answer(&Answer {
        agents,
        arrived: count(State::Arrived),
        moving: count(State::Moving),
        pending: count(State::Pending),
        idle: count(State::Idle),
        no_path: count(State::NoPath),
        blocked: crowd.agents().filter(|agent| agent.blocker().is_some()).count(),
        ticks,
        seconds: ticks as f64 / arguments.rate,
        step_seconds: stepping.as_secs_f64() / ticks.max(1) as f64,
        readings: meters.readings(),
    })
}

impl Arguments {
    fn check_outputs(&self) -> Outcome {
        let inputs = Vec::from_iter([&self.mesh, &self.agents].into_iter().chain(&self.edits).map(PathBuf::as_path));
        match &self.picture {
            Some(_) if self.picture == self.trace => Err(Failure::Usage("--picture and --trace name one file".into())),
            Some(file) => self.picture_flags.check_output(file, &inputs),
            None if self.picture_flags.is_empty() => Ok(()),
            None => Err(Failure::Usage("--level and --size need --picture".into())),
        }?;
        self.trace.iter().try_for_each(|file| output_file::check(file, Content::Other, &inputs))
    }

    /// As many as cover the time.
    fn ticks(&self) -> Outcome<u64> {
        let Self { seconds, rate, .. } = *self;
        if !(0.0..f64::INFINITY).contains(&seconds) {
            return Err(out_of_range("seconds", seconds, "a finite number, 0 or more"));
        }
        if !(1e-3..=1e6).contains(&rate) {
            return Err(out_of_range("rate", rate, "from 0.001 to 1,000,000"));
        }
        // A product that rounding has left just over a whole number is that number.
        let ticks = (seconds * rate * (1.0 - 1e-12)).ceil();
        if ticks > MOST_TICKS {
            let problem = format!("{seconds:?} seconds at a rate of {rate} are more than 10,000,000 ticks");
            return Err(Failure::Input(problem).with_hint("lower --seconds or --rate"));
        }
        Ok(ticks as u64)
    }

    /// Returns whether there is more than this one.
    fn start_threads(&self) -> Outcome<bool> {
        match self.threads {
            None | Some(0) => Ok(true),
            Some(1) => Ok(false),
            // Where the system gives no more threads, one gives the same result.
            Some(count @ ..=MOST_THREADS) => {
                Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build_global().is_ok())
            }
            Some(count) => Err(out_of_range("threads", count, "at most 1,024")),
        }
    }
}

fn out_of_range(flag: &str, value: impl fmt::Debug, allowed: &str) -> Failure {
    Failure::Input(format!("{flag} is {value:?}, but it must be {allowed}")).with_hint(format_args!("change --{flag}"))
}

#[derive(Serialize)]
struct Answer {
    agents: usize,
    arrived: usize,
    moving: usize,
    pending: usize,
    idle: usize,
    no_path: usize,
    /// Of those who are moving.
    blocked: usize,
    ticks: u64,
    seconds: f64,
    step_seconds: f64,
    #[serde(flatten)]
    readings: Readings,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "After {} s, {} of {} had arrived",
            Rounded(self.seconds),
            self.arrived,
            Count(self.agents, "agent")
        )?;
        let others = [
            ("moving", self.moving),
            ("blocked", self.blocked),
            ("pending", self.pending),
            ("idle", self.idle),
            ("no path", self.no_path),
        ];
        for (state, count) in others.into_iter().filter(|&(_, count)| count > 0) {
            write!(out, "\n  {state:9}{count}")?;
        }
        write!(
            out,
            "{}\n{}, of {:.3} ms each",
            self.readings,
            Count(self.ticks as usize, "step"),
            self.step_seconds * 1000.0
        )
    }
}
