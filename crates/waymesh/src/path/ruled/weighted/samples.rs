//! Points on portals, each with the least cost to it so far. A window lives for as long as it is the best way to one.
//!
//! They are closest near the query's ends, and their spacing grows with the query's length and with the distance from
//! it. So the error is a share of the path's cost at any scale, and a huge portal has only a few dozen.

use std::ops::Range;

use hashbrown::HashMap;

use crate::geom::{Point, nearest_on_segment};
use crate::mesh::EdgeRef;
use crate::path::ruled::rules::Rules;
use crate::path::ruled::transfers::Source;

/// The closest spacing, as a share of the portal's length. It bounds the samples of a very short query.
const LEAST_SHARE: f64 = 1.0 / 4096.0;

/// How many times as close they are on the dearest ground.
const MOST_REFINEMENT: f64 = 4.0;

/// The widest spacing. A portal's ends alone would not do, since all the ways round a vertex tie there.
const MOST_SHARE: f64 = 1.0 / 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub point: Point,
    pub cost: f64,
    /// The window that has that cost.
    pub owner: u32,
}

/// How far apart samples are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spacing {
    ends: [Point; 2],
    /// The length of the query in steps.
    scale_steps: f64,
    /// The spacing is this share of the scale and of the distance to the nearer end.
    share: f64,
}

#[derive(Debug, Default)]
pub(super) struct Samples {
    pub all: Vec<Sample>,
    /// By the tile and the number of the portal's half that runs east, or else north.
    ranges: HashMap<[u32; 2], Range<usize>>,
    spacing: Spacing,
}

impl Samples {
    pub(super) fn reset(&mut self, spacing: Spacing) {
        self.all.clear();
        self.ranges.clear();
        self.spacing = spacing;
    }

    /// The samples of a portal, in order along it. Its two halves have the same. The first source to ask shapes them.
    #[inline]
    pub(super) fn on(&mut self, rules: &Rules<'_>, edge: EdgeRef, source: Source) -> Range<usize> {
        let mesh = rules.mesh;
        let [start, end] = mesh.ends(edge);
        let (half, ends) = if start < end { (edge, [start, end]) } else { (mesh.edge(edge).twin, [end, start]) };
        let entry = self.ranges.entry([half.tile, half.edge]);
        let fill = || {
            let [one, other] = [edge, mesh.edge(edge).twin].map(|half| rules.rate(mesh.polygon_of(half)));
            self.spacing.on_ground(one.max(other)).fill(ends.map(|end| end.to_point()), source, &mut self.all)
        };
        entry.or_insert_with(fill).clone()
    }
}

impl Spacing {
    /// For paths that are within a fraction of a percent of the cheapest.
    pub(crate) fn fine(ends: [Point; 2], scale_steps: f64) -> Self {
        Self { ends, scale_steps, share: 1.0 / 16.0 }
    }

    /// For the searches that give up cost for time.
    pub(crate) fn coarse(ends: [Point; 2], scale_steps: f64) -> Self {
        Self { ends, scale_steps, share: 1.0 / 2.0 }
    }

    /// A step between samples matters more on dear ground.
    fn on_ground(self, rate: f64) -> Self {
        Self { share: self.share / rate.sqrt().clamp(1.0, MOST_REFINEMENT), ..self }
    }

    fn fill(&self, [start, end]: [Point; 2], source: Source, samples: &mut Vec<Sample>) -> Range<usize> {
        let (first, length) = (samples.len(), start.distance(end));
        let mut add = |point| samples.push(Sample { point, cost: f64::INFINITY, owner: u32::MAX });
        // The point nearest to each end is where a path that only touches the portal would.
        let foot = |point| nearest_on_segment(start, end, point).distance(start);
        let (one, other) = (foot(self.ends[0]), foot(self.ends[1]));
        let mut at = 0.0;
        for stop in [one.min(other), one.max(other), length] {
            while at < stop.min(length) - 1.0 {
                let point = start + (end - start) * (at / length);
                let to_ends = point.distance(self.ends[0]).min(point.distance(self.ends[1]));
                // After a teleport, the path is shorter than the distance from its start.
                let away = to_ends.min(source.cost + point.distance(source.point));
                let gap =
                    (self.share * (self.scale_steps + away)).clamp(LEAST_SHARE * length, MOST_SHARE * length).max(1.0);
                add(point);
                at += (stop - at) / ((stop - at) / gap).ceil();
            }
        }
        if at == 0.0 {
            add(start);
        }
        add(end);
        first..samples.len()
    }
}
