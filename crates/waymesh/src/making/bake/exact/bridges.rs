//! Finds the floors that the level lacks: over cracks, over gaps, and over steep patches that are no higher than a step.
//!
//! A bridge spans two edges of the ground that face each other, and are within the climb of each other. So it is judged
//! from floor to floor, whatever faces lie between. It is a floor like any other, and what stands on it blocks it.

use super::Settings;
use super::banks::{Bank, Banks, between};
use super::faces::{Faces, snapped};
use super::floors::{Floor, Kind};
use super::ground::{Beyond, Edge, Facets};
use super::settings::CRACK_STEPS;
use crate::base::geom::{Plane, Point, Stroke, hull};
use crate::base::sort::LeanSort;
use crate::making::bake::marks::Surface;

/// A bridge reaches this far onto its banks, which is more than they are off the true edges.
const OVERLAP_STEPS: f64 = 3.0;

/// Two banks face each other if the cosine between them is below this. The corner of a square hole stays open.
const FACING_COSINE: f64 = -0.1;

/// A bridge that would rise more than this for each step across is level instead.
const STEEPEST_SLOPE: f64 = 3.0;

/// A bank that has so many others round it looks no farther. The gaps beside it are among those, and there would else
/// be a bridge from each cobble to every other within reach.
const CROWD: f64 = 12.0;

/// The stretches of two banks that are across from each other. Both run the way of the first.
#[derive(Clone, Copy)]
struct Gap([[Point; 2]; 2]);

pub(super) fn bridges(ground: &Facets, floors: &[Floor], faces: &Faces, settings: &Settings) -> Vec<Floor> {
    let banks = Banks::new(ground, floors, |edge| edge.beyond == Beyond::Drop || ground.steps_down(edge, floors));
    spanning(&banks, floors, faces, settings)
}

/// Bridges over the small holes that are left where bridges meet, as over a crack that ends at a kerb.
pub(super) fn patches(ground: &Facets, floors: &[Floor], faces: &Faces, settings: &Settings) -> Vec<Floor> {
    let is_bank = |edge: &&Edge| edge.beyond == Beyond::Drop && ground.floor_of(edge.facet, floors).is_bridge();
    spanning(&Banks::new(ground, floors, is_bank), floors, faces, &Settings { steep_steps: 0.0, ..*settings })
}

fn spanning(banks: &Banks, floors: &[Floor], faces: &Faces, settings: &Settings) -> Vec<Floor> {
    let reach = settings.gap_steps.max(settings.steep_steps);
    let (mut pairs, mut near) = (Vec::new(), Vec::new());
    // Between two steps there is ground all the way, so one bank of each pair is a drop.
    for (bank, number) in banks.all.iter().zip(0..).filter(|(bank, _)| bank.below.is_none()) {
        let length = bank.ends[0].distance(bank.ends[1]);
        let mut within = length.clamp(reach / 16.0, reach);
        loop {
            banks.find_meeting(bank.surroundings(within, settings.climb_steps), &mut near);
            if within == reach || near.len() as f64 > CROWD * (1.0 + length / within) {
                break;
            }
            within = reach.min(2.0 * within);
        }
        pairs
            .extend(near.iter().filter(|&&other| other != number).map(|&other| [other.min(number), other.max(number)]));
    }
    pairs.lean_sort_unstable();
    pairs.dedup();
    let mut builder = Builder { floors, faces, settings, bridges: Vec::new() };
    pairs.into_iter().for_each(|pair| builder.span(pair.map(|bank| &banks.all[bank as usize])));
    builder.bridges
}

impl Gap {
    fn new([one, other]: [&Bank; 2], reach: f64, climb: f64) -> Option<Self> {
        let facing = |bank: &Bank, across: &Bank| across.level_with(across.front(bank, reach, reach)?, climb);
        let (own, [last, first]) = (facing(one, other)?, facing(other, one)?);
        Some(Self([own, [first, last]]))
    }

    /// The points on both banks at a fraction of the way along.
    fn rung(self, fraction: f64) -> [Point; 2] {
        self.0.map(|ends| between(ends, fraction))
    }

    fn part(self, fractions: [f64; 2]) -> Self {
        Self(self.0.map(|ends| fractions.map(|fraction| between(ends, fraction))))
    }
}

struct Builder<'a> {
    floors: &'a [Floor],
    faces: &'a Faces,
    settings: &'a Settings,
    bridges: Vec<Floor>,
}

impl Builder<'_> {
    fn span(&mut self, banks @ [one, other]: [&Bank; 2]) {
        if one.along.dot(other.along) > FACING_COSINE || one.makes_tip_with(other) || other.makes_tip_with(one) {
            return;
        }
        let Settings { gap_steps, steep_steps, climb_steps, .. } = *self.settings;
        let narrow = Gap::new(banks, gap_steps, climb_steps);
        self.bridges.extend(narrow.map(|gap| self.bridge(banks, gap)));
        let is_wide = |gap: &Gap| narrow.is_none() || gap.0[1].iter().any(|&end| one.out_to(end) > gap_steps);
        let Some(gap) = Gap::new(banks, steep_steps, climb_steps).filter(is_wide) else { return };

        let length = gap.0.iter().map(|[start, end]| start.distance(*end)).fold(1.0, f64::max);
        let count = (length / steep_steps.max(self.settings.height_steps / 8.0)).ceil();
        let mut run = None;
        for place in (0..=count as u32).map(f64::from) {
            if place < count && self.is_steep_patch(gap.rung((place + 0.5) / count)) {
                run = run.or(Some(place));
            } else if let Some(first) = run.take() {
                let bridge = self.bridge(banks, gap.part([first / count, place / count]));
                self.bridges.push(Floor { kind: Kind::SlopeBridge, ..bridge });
            }
        }
    }

    /// Whether there is something underfoot all the way from one point to another, and some of it is too steep.
    fn is_steep_patch(&self, rung @ [one, other]: [Point; 2]) -> bool {
        let [low, high] =
            [one.z.max(other.z) - self.settings.climb_steps, one.z.min(other.z) + self.settings.climb_steps];
        let top_at = |fraction: f64| {
            let mut top = None;
            self.faces.visit_over(Point { z: low, ..between(rung, fraction) }, high, |face, height| {
                let found = Some((height, face.surface == Surface::Steep));
                if face.doubled_area() > 0.0 && found > top {
                    top = found;
                }
            });
            top.map(|(_, is_steep)| is_steep)
        };
        top_at(0.5) == Some(true) && top_at(0.2).is_some() && top_at(0.8).is_some()
    }

    fn bridge(&self, banks: [&Bank; 2], gap: Gap) -> Floor {
        let middles = gap.rung(0.5);
        let upper = usize::from(middles[1].z > middles[0].z);
        let (bank, foot) = (banks[upper], middles[1 - upper]);
        let Floor { mut plane, area, .. } = self.floors[bank.floor as usize];
        if bank.out_to(foot) > 2.0 * CRACK_STEPS {
            plane = Plane { through: middles[upper], slope: bank.along * plane.slope.dot(bank.along) };
            let across = plane.rise_to(foot) / bank.out_to(foot);
            plane.slope =
                plane.slope + bank.along.cross(Point::Z) * if across.abs() <= STEEPEST_SLOPE { across } else { 0.0 };
        }
        let square =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| Point::new(x, y, 0.0) * OVERLAP_STEPS);
        let within = |at: Point| {
            Point::new(at.x.clamp(0.0, self.faces.window.high.x), at.y.clamp(0.0, self.faces.window.high.y), 0.0)
        };
        let corners =
            gap.0.as_flattened().iter().flat_map(|&end| square.map(|by| snapped(within(end + by)).to_point()));
        let mut outline = Vec::new();
        Stroke::draw(hull(&corners.collect::<Vec<_>>()).into_iter().rev().map(snapped), 0, &mut outline);
        Floor { kind: Kind::GapBridge, ..Floor::new(plane, area, outline) }
    }
}
