//! The flows and the densities that are measured while the crowd walks.

use std::fmt::{self, Display, Formatter};

use clap::Args;
use serde::Serialize;
use waymesh::Point;
use waymesh::crowd::{Crowd, DensityMeter, FlowMeter};

use crate::failure::Outcome;
use crate::flags::values;
use crate::wording::Rounded;

#[derive(Args)]
pub(super) struct MeterFlags {
    /// Count those who cross the line between two points. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = values::two_points, allow_hyphen_values = true)]
    flow: Vec<[Point; 2]>,
    /// Measure the density and the speed within an outline. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z:...", value_parser = values::outline, allow_hyphen_values = true)]
    density: Vec<values::Outline>,
}

pub(super) struct Meters {
    lines: Vec<FlowMeter>,
    areas: Vec<(DensityMeter, Sums)>,
}

/// Over the ticks at which anybody was in an area.
#[derive(Default)]
struct Sums {
    ticks: f64,
    density: f64,
    peak: f64,
    agents: f64,
    speed: f64,
}

impl Meters {
    pub(super) fn new(flags: &MeterFlags, crowd: &Crowd) -> Outcome<Self> {
        let lines = flags.flow.iter().map(|&[from, to]| FlowMeter::new(crowd, from, to));
        let areas = flags
            .density
            .iter()
            .map(|outline| Ok((DensityMeter::new(crowd, outline.iter().copied())?, Sums::default())));
        Ok(Self { lines: lines.collect::<Result<_, _>>()?, areas: areas.collect::<Outcome<_>>()? })
    }

    pub(super) fn record(&mut self, crowd: &Crowd, seconds: f64) {
        self.lines.iter_mut().for_each(|line| line.record(crowd, seconds));
        for (area, sums) in &mut self.areas {
            let now = area.measure(crowd);
            sums.ticks += f64::from(now.count > 0);
            (sums.density, sums.peak) = (sums.density + now.density, sums.peak.max(now.density));
            (sums.agents, sums.speed) = (sums.agents + now.count as f64, sums.speed + now.speed * now.count as f64);
        }
    }

    pub(super) fn readings(&self) -> Readings {
        let flow = |line: &FlowMeter| Flow {
            count: line.crossings().len(),
            first: line.crossings().first().copied(),
            last: line.crossings().last().copied(),
            flow: line.flow(),
            specific_flow: line.specific_flow(),
        };
        let density = |(_, sums): &(_, Sums)| Density {
            mean: sums.density / sums.ticks.max(1.0),
            peak: sums.peak,
            speed: sums.speed / sums.agents.max(1.0),
        };
        Readings { flows: self.lines.iter().map(flow).collect(), densities: self.areas.iter().map(density).collect() }
    }
}

#[derive(Serialize)]
pub(super) struct Readings {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flows: Vec<Flow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    densities: Vec<Density>,
}

#[derive(Serialize)]
struct Flow {
    count: usize,
    first: Option<f64>,
    last: Option<f64>,
    flow: Option<f64>,
    specific_flow: Option<f64>,
}

#[derive(Serialize)]
struct Density {
    mean: f64,
    peak: f64,
    speed: f64,
}

/// Each reading begins a new line.
impl Display for Readings {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (number, line) in self.flows.iter().enumerate() {
            write!(out, "\nLine {number}: {} crossed", line.count)?;
            line.last.iter().try_for_each(|&last| write!(out, " by {} s", Rounded(last)))?;
            if let Some((flow, specific)) = line.flow.zip(line.specific_flow) {
                write!(out, ", {} a second, or {} for each unit of its length", Rounded(flow), Rounded(specific))?;
            }
        }
        for (number, area) in self.densities.iter().enumerate() {
            let [mean, peak, speed] = [area.mean, area.peak, area.speed].map(Rounded);
            write!(out, "\nArea {number}: a density of {mean}, and {peak} at most, at a speed of {speed}")?;
        }
        Ok(())
    }
}
