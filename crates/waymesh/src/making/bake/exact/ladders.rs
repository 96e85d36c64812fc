//! Finds the steps that follow each other too closely to be stairs. Else any wall with a few ledges could be climbed.
//!
//! From the foot of one step, the top of a later one may be higher by the climb, and by some more for the way between
//! them. One that is higher than that is in the agent's way, and becomes a wall.

use super::Settings;
use super::banks::{Bank, Banks, between, fractions_within};
use super::blockers::draw_wall;
use super::floors::Floor;
use super::ground::{Beyond, Edge, Facets};
use super::settings::CRACK_STEPS;
use crate::base::geom::{Bounds, Point, Stroke};

/// Two steps lead the same way if the cosine between them is above this.
const SAME_WAY_COSINE: f64 = 0.1;

/// The outlines of the new walls, each with the floor that it blocks.
pub(super) fn ladders(ground: &Facets, floors: &[Floor], settings: &Settings) -> Vec<(u32, Vec<Stroke>)> {
    let is_steep = |facet: u32| {
        let floor = ground.floor_of(facet, floors);
        floor.is_bridge() && floor.plane.slope.length() > settings.flight_slope
    };
    let is_step = |edge: &&Edge| match edge.beyond {
        Beyond::Level(other) => is_steep(edge.facet) || is_steep(other),
        _ => ground.steps_down(edge, floors),
    };
    let steps = Banks::new(ground, floors, is_step);
    let (mut walls, mut near) = (Vec::new(), Vec::new());
    for upper in &steps.all {
        let around = upper.surroundings(settings.flight_steps, settings.height_steps);
        let too_low = Point { z: upper.ends[0].z.max(upper.ends[1].z) - settings.climb_steps, ..around.high };
        steps.find_meeting(Bounds { high: too_low, ..around }, &mut near);
        if near.is_empty() {
            continue;
        }
        steps.find_meeting(around, &mut near);
        let earlier = near.iter().map(|&number| &steps.all[number as usize]).filter_map(|lower| {
            let is_same_way = lower.floor != upper.floor && lower.along.dot(upper.along) > SAME_WAY_COSINE;
            Some((lower, is_same_way.then(|| upper.front(lower, settings.flight_steps, 0.0))??))
        });
        // Without a step down from its own tread, the others are on ground that is not joined to it here.
        if earlier.clone().any(|(lower, _)| Some(lower.floor) == upper.below) {
            let mut strokes = Vec::new();
            for (below, ends) in earlier.filter_map(|(lower, ends)| Some((lower.below?, ends))) {
                let feet = ends.map(|end| floors[below as usize].plane.over(end));
                too_high(upper, feet, settings).into_iter().for_each(|ends| draw_wall(ends, &mut strokes));
            }
            walls.extend((!strokes.is_empty()).then_some((upper.floor, strokes)));
        }
    }
    walls
}

/// The stretch of a step that is too high over a stretch of the ground in front of it, and is not a storey above it.
fn too_high(step: &Bank, feet: [Point; 2], settings: &Settings) -> Option<[Point; 2]> {
    let tops = feet.map(|foot| between(step.ends, step.along_to(foot) / step.along_to(step.ends[1])));
    let rises = [0, 1].map(|end| tops[end].z - feet[end].z);
    let excess = [0, 1].map(|end| rises[end] - settings.flight_slope * step.out_to(feet[end]));
    let on_storey = fractions_within(rises, [0.0, settings.height_steps], [0.0, 1.0])?;
    let fractions = fractions_within(excess, [settings.climb_steps + CRACK_STEPS, f64::INFINITY], on_storey)?;
    Some(fractions.map(|fraction| between(tops, fraction)))
}
