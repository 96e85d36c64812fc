//! What a step takes for granted of a crowd, and so what one that has been read must show.

use super::CROWD;
use crate::api::NavMesh;
use crate::crowd::State;
use crate::crowd::destination::Errand;
use crate::crowd::ground::Ground;
use crate::crowd::member::{Member, Passage};
use crate::crowd::roster::Roster;
use crate::crowd::route::Route;
use crate::crowd::vector::Vector;
use crate::error::Result;
use crate::geom::Point;
use crate::mesh::Mesh;
use crate::query::{self, Passable, Spot};

/// No length or speed that comes of settings in range is above this.
const LARGEST: f64 = 1e31;

/// A body may cross all the space that can be measured in the shortest step.
const LARGEST_FOR_BODY: f64 = 1e110;

/// Height triangles, and the spots on them, may stray from their polygon by less than this.
const STRAY_STEPS: f64 = 4.0;

pub(super) fn check_roster(roster: &Roster, mesh: &NavMesh) -> Result<()> {
    if !has_sound_slots(roster) {
        return Err(CROWD.damaged("its handles or its queue are impossible"));
    }
    for (member, slot) in roster.members.iter().zip(0..) {
        let Some(member) = member else { continue };
        let fault = member.settings.validate().err().map(|error| error.to_string());
        if let Some(fault) = fault.as_deref().or_else(|| fault_of(member, mesh)) {
            return Err(CROWD.damaged(format_args!("agent {}: {fault}", roster.id_at(slot))));
        }
    }
    Ok(())
}

/// Each slot is in use, free or worn out, and all who wait for a path are in the queue.
fn has_sound_slots(Roster { members, generations, free_slots, queue, events: _ }: &Roster) -> bool {
    let counts = |slots: &mut dyn Iterator<Item = &u32>| {
        let mut counts = vec![0_u32; members.len()];
        for &slot in slots {
            *counts.get_mut(slot as usize)? += 1;
        }
        Some(counts)
    };
    let (Some(free), Some(queued)) = (counts(&mut free_slots.iter()), counts(&mut queue.iter())) else { return false };
    let is_sound = |(slot, member): (usize, &Option<Member>)| match member {
        Some(member) => generations[slot] < u32::MAX && free[slot] == 0 && (queued[slot] > 0 || !member.is_queued),
        None => free[slot] == u32::from(generations[slot] < u32::MAX),
    };
    generations.len() == members.len() && members.iter().enumerate().all(is_sound)
}

fn fault_of(member: &Member, mesh: &NavMesh) -> Option<&'static str> {
    let (frame, route) = (mesh.mesh.layout.frame, &member.route);
    let is_measurable = |point: Point| mesh.working_point("point", point).is_ok();
    let mut places = route.corners.iter().map(|corner| corner.point).chain([member.position, member.goal]);
    let has_sound_errand = match &member.errand {
        None => true,
        Some(Errand::Follow(_)) => !member.is_body,
        Some(Errand::Point(point)) => !member.is_body && is_measurable(*point),
        Some(Errand::Patrol { points, turns_back, reached }) => {
            let has_round =
                points.len() >= 2 && *reached < if *turns_back { 2 * (points.len() - 1) } else { points.len() };
            !member.is_body && has_round && points.iter().copied().all(is_measurable)
        }
    };
    if !places.all(|point| is_measurable(frame.plan_to_level(point))) {
        Some("a point is too far away")
    } else if !has_sound_errand {
        Some("its destination is impossible")
    } else if !is_sound_route(route, member.state == State::Moving) {
        Some("its path is impossible")
    } else if member.passage != Passage::Walking && route.crossing(frame).is_none() {
        Some("it is on a link that its path does not take")
    } else if !has_sound_motion(member) {
        Some("its motion is impossible")
    } else {
        None
    }
}

fn is_sound_route(Route { corners, next, is_complete: _ }: &Route, is_moving: bool) -> bool {
    let Some(last) = corners.last() else { return *next == 0 && !is_moving };
    let has_lengths = corners.iter().all(|corner| (0.0..=LARGEST_FOR_BODY).contains(&corner.left));
    is_moving && (1..=corners.len()).contains(next) && last.link.is_none() && has_lengths
}

fn has_sound_motion(member: &Member) -> bool {
    let (manner, most) = (&member.manner, if member.is_body { LARGEST_FOR_BODY } else { LARGEST });
    [member.velocity, member.moved, manner.intent, manner.escape.spot, manner.escape.velocity]
        .into_iter()
        .all(|vector: Vector| vector.length() <= most)
        && (member.facing.length() - 1.0).abs() < 1e-6
        && (0.0..=LARGEST).contains(&member.reach)
        && [manner.impatience, manner.conflict, manner.escape.share_left]
            .iter()
            .all(|share| (0.0..=1.0).contains(share))
        && [manner.stalled_seconds, manner.waited_seconds, manner.escape.pressed_seconds]
            .iter()
            .all(|seconds| (0.0..=LARGEST).contains(seconds))
        && (i16::MIN / 2..=0).contains(&manner.rank.nearness)
}

pub(super) fn is_on_its_polygon(mesh: &Mesh, Spot { polygon, point }: Spot) -> bool {
    let bounds = mesh.tile(polygon.tile).bounds.grown(STRAY_STEPS as i32);
    let is_within =
        |axis: usize| (f64::from(bounds.low[axis])..=f64::from(bounds.high[axis])).contains(&point.to_array()[axis]);
    (0..3).all(is_within) && query::pull_inside(mesh, polygon, point).distance(point.flat()) <= STRAY_STEPS
}

/// Whether a member may be at a spot, and is there unless it is on a link.
pub(super) fn stands_at(member: &Member, mesh: &Mesh, spot: Spot) -> bool {
    let filter = &member.settings.filter;
    filter.admits(mesh, spot.polygon)
        && (member.passage == Passage::Flying || Ground::new(mesh, filter).position_of(spot) == member.position)
}
