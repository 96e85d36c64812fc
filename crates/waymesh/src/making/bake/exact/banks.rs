//! Straight runs of the ground's edges, at which it drops or steps down. Bridges and ladders are found between two.

use super::faces::box_round;
use super::floors::Floor;
use super::ground::{Edge, Facets};
use super::outlines::{Chains, Outlines, Side, band, split};
use crate::base::geom::{Bounds, BoxTree, PlanPoint, Point};

/// A run of edges is one bank if it is straight to within this.
const STRAIGHT_STEPS: f64 = 1.5;

/// Each side of a crack may be off its edges, so the two may seem to overlap by this.
const SEEMING_OVERLAP_STEPS: f64 = 2.0 * STRAIGHT_STEPS;

#[derive(Clone, Copy)]
pub(super) struct Bank {
    pub ends: [Point; 2],
    /// In plan, with length 1.
    pub along: Point,
    pub floor: u32,
    /// The floor that it steps down to, unless it is a drop.
    pub below: Option<u32>,
}

pub(super) struct Banks {
    pub all: Vec<Bank>,
    tree: BoxTree,
}

impl Banks {
    pub(super) fn new(ground: &Facets, floors: &[Floor], is_bank: impl Fn(&&Edge) -> bool) -> Self {
        let floor_of = |facet: u32| ground.facets[facet as usize].floor;
        let side = |edge: &Edge| Side { ends: edge.ends, beyond: edge.beyond.facet().map(floor_of), tags: [0; 2] };
        let sides: Vec<_> =
            ground.edges.iter().filter(is_bank).map(|edge| (floor_of(edge.facet), side(edge))).collect();
        let (mut all, mut chains, mut ends) = (Vec::new(), Chains::default(), Vec::new());
        for (floor, sides) in Outlines::new(floors.len(), sides.iter().copied()).iter() {
            let add = |chain: &[Side]| {
                find_corners(chain, &mut ends);
                all.extend(ends.windows(2).map(|pair| {
                    let corners @ [start, end] = [chain[pair[0]].ends[0], chain[pair[1] - 1].ends[1]];
                    Bank {
                        ends: corners.map(PlanPoint::to_point).map(|at| floors[floor as usize].plane.over(at)),
                        along: (end - start).to_point() * (1.0 / (end - start).length()),
                        floor,
                        below: chain[0].beyond,
                    }
                }));
            };
            chains.visit(sides, |before, after| before.beyond == after.beyond, add);
        }
        let feet =
            |bank: &Bank| bank.ends.map(|end| bank.below.map_or(end, |below| floors[below as usize].plane.over(end)));
        Self { tree: BoxTree::new(all.iter().map(|bank| box_round(bank.ends.into_iter().chain(feet(bank))))), all }
    }

    /// Writes the numbers of those that may meet a box, with the feet of their steps.
    pub(super) fn find_meeting(&self, bounds: Bounds, near: &mut Vec<u32>) {
        near.clear();
        self.tree.visit_meeting(bounds, |other| near.push(other));
    }
}

/// Writes the places in a chain at which its straight runs begin and end.
fn find_corners(chain: &[Side], ends: &mut Vec<usize>) {
    let is_straight = |stretch: &[Side]| band(stretch, STRAIGHT_STEPS).is_some();
    ends.clear();
    ends.push(0);
    split(chain, 0..chain.len(), &is_straight, ends);
    // A run that is parallel to a chord may have been split anywhere.
    let mut kept = 0;
    for place in 1..ends.len() {
        if ends.get(place + 1).is_none_or(|&next| !is_straight(&chain[ends[kept]..next])) {
            kept += 1;
            ends[kept] = ends[place];
        }
    }
    ends.truncate(kept + 1);
}

impl Bank {
    /// All that is within a reach of it along each axis.
    pub(super) fn surroundings(&self, plan_steps: f64, height_steps: f64) -> Bounds {
        Bounds::at(self.ends[0]).with(self.ends[1]).grown(Point::new(plan_steps, plan_steps, height_steps))
    }

    /// How far a point is off its edge, away from the floor.
    pub(super) fn out_to(&self, point: Point) -> f64 {
        (point - self.ends[0]).cross(self.along).z
    }

    /// How far a point is along it, from its start.
    pub(super) fn along_to(&self, point: Point) -> f64 {
        self.along.dot(point - self.ends[0])
    }

    /// Whether another starts where this one ends, with ground between them and not a crack.
    pub(super) fn makes_tip_with(&self, next: &Self) -> bool {
        let is_wide = || self.out_to(next.ends[1]).max(next.out_to(self.ends[0])) < -SEEMING_OVERLAP_STEPS;
        self.ends[1].flat() == next.ends[0].flat()
            && self.along.cross(next.along).z > 0.0
            && (self.floor == next.floor || is_wide())
    }

    /// The stretch of another bank that is within a reach in front of this one, and at most so far beyond its ends.
    pub(super) fn front(&self, Self { ends, .. }: &Self, reach: f64, overhang: f64) -> Option<[Point; 2]> {
        let out = fractions_within(ends.map(|end| self.out_to(end)), [-SEEMING_OVERLAP_STEPS, reach], [0.0, 1.0])?;
        let span = [-overhang, self.along_to(self.ends[1]) + overhang];
        Some(fractions_within(ends.map(|end| self.along_to(end)), span, out)?.map(|fraction| between(*ends, fraction)))
    }

    /// The part of a stretch that is within a rise of this bank's nearest point. It does not depend on where the window
    /// cuts either of them.
    pub(super) fn level_with(&self, stretch: [Point; 2], rise_steps: f64) -> Option<[Point; 2]> {
        let (length, [start, end]) = (self.along_to(self.ends[1]), self.ends);
        let alongs = stretch.map(|point| self.along_to(point));
        let pieces = [
            ([f64::NEG_INFINITY, 0.0], [start.z; 2]),
            ([0.0, length], alongs.map(|along| between(self.ends, along / length).z)),
            ([length, f64::INFINITY], [end.z; 2]),
        ];
        let level = pieces.into_iter().filter_map(|(span, heights)| {
            let rises = [0, 1].map(|end| stretch[end].z - heights[end]);
            fractions_within(rises, [-rise_steps, rise_steps], fractions_within(alongs, span, [0.0, 1.0])?)
        });
        let fractions = level.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])?;
        Some(fractions.map(|fraction| between(stretch, fraction)))
    }
}

pub(super) fn between([start, end]: [Point; 2], fraction: f64) -> Point {
    start + (end - start) * fraction
}

/// The part of some fractions of the way from one value to another at which it is within bounds.
pub(super) fn fractions_within(
    [first, last]: [f64; 2],
    [low, high]: [f64; 2],
    [from, to]: [f64; 2],
) -> Option<[f64; 2]> {
    if first == last {
        return (low..=high).contains(&first).then_some([from, to]);
    }
    let [a, b] = [low, high].map(|bound| (bound - first) / (last - first));
    Some([from.max(a.min(b)), to.min(a.max(b))]).filter(|[from, to]| from < to)
}
