//! Points on portals, each with the least cost to it so far. A window lives for as long as it is the best way to one.
//!
//! They are closest near the query's ends, and their spacing grows with the query's length and with the distance from
//! it. So the error is a share of the path's cost at any scale, and a huge portal has only a few dozen.

use std::ops::Range;

use hashbrown::HashMap;

use crate::geom::{Point, nearest_on_segment};
use crate::mesh::EdgeRef;
use crate::path::ruled::rules::Rules;
use crate::path::ruled::transfers::{Source, within};

/// The closest spacing, as a share of the portal's length. It bounds the samples of a very short query.
const LEAST_SHARE: f64 = 1.0 / 4096.0;

/// How many times as close they are on the dearest ground.
const MOST_REFINEMENT: f64 = 4.0;

/// Slivers may lie between a portal and a station close behind it. So all of a tile's stations are looked at if they are
/// this few, and otherwise only those beside the portal.
const FEW_STATIONS: usize = 128;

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
    /// How far along the latest portal there must be a sample.
    stops: Vec<f64>,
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
        let fill = || {
            let [start, end] = ends.map(|end| end.to_point());
            let sides = [edge, mesh.edge(edge).twin].map(|half| mesh.polygon_of(half));
            let spacing = self.spacing.on_ground(rules.rate(sides[0]).max(rules.rate(sides[1])));
            let foot = |point| nearest_on_segment(start, end, point);
            let stations = sides.into_iter().flat_map(|polygon| {
                let (stations, offset) =
                    (rules.links.stations(mesh, polygon.tile), mesh.tile(polygon.tile).offset.plan());
                let count = stations.len();
                stations[if count <= FEW_STATIONS { 0..count } else { within(stations, polygon, 0.0, f64::INFINITY) }]
                    .iter()
                    .map(move |station| (station.point + offset).to_point())
            });
            let near = stations.filter(|&station| foot(station).distance(station) < spacing.gap_at(station, source));
            // A path to a point that is close behind the portal crosses close to its foot, and a little aside costs much.
            self.stops.clear();
            self.stops.extend(near.chain(spacing.ends).map(foot).chain([end]).map(|stop| stop.distance(start)));
            self.stops.sort_unstable_by(f64::total_cmp);
            spacing.fill([start, end], &self.stops, source, &mut self.all)
        };
        self.ranges.entry([half.tile, half.edge]).or_insert_with(fill).clone()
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

    fn gap_at(&self, point: Point, source: Source) -> f64 {
        let to_ends = point.distance(self.ends[0]).min(point.distance(self.ends[1]));
        // After a teleport, the path is shorter than the distance from its start.
        self.share * (self.scale_steps + to_ends.min(source.cost + point.distance(source.point)))
    }

    /// `stops` are distances from the start, in order, and the last is the end's.
    fn fill(&self, [start, end]: [Point; 2], stops: &[f64], source: Source, samples: &mut Vec<Sample>) -> Range<usize> {
        let (first, length) = (samples.len(), start.distance(end));
        let mut add = |point| samples.push(Sample { point, cost: f64::INFINITY, owner: u32::MAX });
        let mut at = 0.0;
        for &stop in stops {
            while at < stop.min(length) - 1.0 {
                let point = start + (end - start) * (at / length);
                let gap = self.gap_at(point, source).clamp(LEAST_SHARE * length, MOST_SHARE * length).max(1.0);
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
