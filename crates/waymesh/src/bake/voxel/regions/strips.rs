//! The monotone partition: strips that hold one unbroken run of each row that they cross.

use super::NO_REGION;
use crate::bake::voxel::OpenSpans;
use crate::bake::voxel::grid::{SOUTH, WEST};

#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub area: u8,
    /// What the caller wants in one region. Without groups, every strip is its own.
    pub group: Option<u32>,
    pub cells: u32,
}

/// Linked spans of one row that are alike.
struct Run {
    strip: Strip,
    west: i32,
    /// The like run that this one is linked to in the row before, and in the row after.
    partners: [Partner; 2],
    /// How many spans are linked to a like run in the row before.
    southward_links: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Partner {
    None,
    Only(u32),
    Several,
}

impl Partner {
    #[inline]
    fn add(&mut self, run: u32) {
        if *self != Self::Only(run) {
            *self = if *self == Self::None { Self::Only(run) } else { Self::Several };
        }
    }
}

/// Returns the strip of each span, and the strips.
pub(super) fn find(open: &OpenSpans, groups: Option<&[u32]>) -> (Vec<u32>, Vec<Strip>) {
    let (mut labels, runs) = find_runs(open, groups);
    let (mut strips, mut strip_of_run): (Vec<Strip>, Vec<u32>) = (Vec::new(), Vec::with_capacity(runs.len()));
    for (run, number) in runs.iter().zip(0..) {
        let strip = match run.partners[0] {
            Partner::Only(before) if continues(&runs[before as usize], run, number) => strip_of_run[before as usize],
            _ => {
                strips.push(Strip { cells: 0, ..run.strip });
                strips.len() as u32 - 1
            }
        };
        strips[strip as usize].cells += run.strip.cells;
        strip_of_run.push(strip);
    }
    labels.iter_mut().for_each(|label| *label = strip_of_run.get(*label as usize).copied().unwrap_or(NO_REGION));
    (labels, strips)
}

/// Whether two runs have only each other, and are linked wherever they lie side by side.
fn continues(before: &Run, run: &Run, number: u32) -> bool {
    let east = |run: &Run| run.west + run.strip.cells as i32;
    let side_by_side = east(before).min(east(run)) - before.west.max(run.west);
    before.partners[1] == Partner::Only(number) && run.southward_links as i32 == side_by_side
}

fn find_runs(open: &OpenSpans, groups: Option<&[u32]>) -> (Vec<u32>, Vec<Run>) {
    let (mut labels, mut runs) = (vec![NO_REGION; open.span_count()], Vec::<Run>::new());
    open.for_each_own(|cell, span| {
        let group = groups.map(|groups| groups[span]);
        let Some(area) = open.areas[span].filter(|_| group != Some(NO_REGION)) else { return };
        let like_run = |side: usize| {
            let label = *labels.get(open.links[span][side] as usize)?;
            runs.get(label as usize).filter(|run| run.strip.area == area && run.strip.group == group).map(|_| label)
        };
        let (west, south) = (like_run(WEST), like_run(SOUTH));
        let label = west.unwrap_or_else(|| {
            let strip = Strip { area, group, cells: 0 };
            runs.push(Run { strip, west: cell.x, partners: [Partner::None; 2], southward_links: 0 });
            runs.len() as u32 - 1
        });
        labels[span] = label;
        let run = &mut runs[label as usize];
        run.strip.cells += 1;
        if let Some(south) = south {
            run.southward_links += 1;
            run.partners[0].add(south);
            runs[south as usize].partners[1].add(label);
        }
    });
    (labels, runs)
}
