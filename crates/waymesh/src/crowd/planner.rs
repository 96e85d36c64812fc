//! Finds the paths that agents have asked for, in turn and within a budget for each step.
//!
//! A search always runs to its end, and what it overdraws is owed by the next steps. So no search is ever half done,
//! and a crowd can be saved at any step. Those in the queue who stand near one that has just got its path, and have the
//! same goal, join that path in place of a search of their own.

use super::State;
use super::ground::{Classes, Ground};
use super::member::{Member, Passage};
use super::roster::{Entry, Roster};
use super::route::Route;
use super::vector::Vector;
use crate::api::Search;
use crate::path::{Path, PathOptions};
use crate::query::RayCaster;

/// A search is counted in pieces of this many steps. The first piece also pays for its ends and its result.
const PIECE_STEPS: usize = 32;

/// What looking at so many in the queue, and joining a path, count as.
const LOOKS_PER_STEP: usize = 16;
const JOINING_STEPS: usize = 8;

/// How far down the queue a path is offered.
const MOST_LOOKS: usize = 1024;

/// An agent joins the path of one who is within this share of the length that it walks, which bounds its detour.
const JOINING_SHARE: f64 = 0.1;

#[derive(Debug, Default)]
pub(super) struct Planner {
    search: Search,
    path: Path,
    caster: RayCaster,
}

impl Planner {
    /// Returns how many steps of search it has taken: about the allowance, or fewer if the queue ends.
    pub(super) fn run(&mut self, roster: &mut Roster, classes: &Classes, allowance: usize) -> usize {
        let mut spent = 0;
        while spent < allowance
            && let Some(slot) = roster.queue.pop_front()
        {
            let Some(mut entry) = roster.entry_at(slot).filter(|entry| entry.member.is_queued) else { continue };
            entry.member.is_queued = false;
            // One that is on a link asks again when it lands.
            if entry.member.errand.is_some() && entry.member.passage == Passage::Walking {
                spent += self.plan(&mut entry, classes);
                spent += self.share(roster, classes, slot, allowance.saturating_sub(spent));
            }
        }
        spent
    }

    fn plan(&mut self, entry: &mut Entry<'_>, classes: &Classes) -> usize {
        let member = &mut *entry.member;
        let (mesh, mut spent) = (classes.mesh(member.class), PIECE_STEPS);
        let frame = mesh.mesh.layout.frame;
        let options = PathOptions::default().with_draping(false).with_partial(member.settings.partial);
        let options = options.with_filter(member.settings.filter.clone());
        let begin = |spot| self.search.begin(mesh, mesh.location_of(spot), frame.plan_to_level(member.goal), &options);
        member.route.clear();
        if let Some(Ok(())) = member.spot.map(begin) {
            while !self.search.advance(PIECE_STEPS, &mut self.path) {
                spent += PIECE_STEPS;
            }
            member.route.take(&self.path, frame);
        }
        set_off(entry);
        spent
    }

    fn share(&mut self, roster: &mut Roster, classes: &Classes, slot: u32, allowance: usize) -> usize {
        let Some(leader) = roster.members[slot as usize].take() else { return 0 };
        let (mut joined, mut looks) = (0, 0);
        // The ground's costs may make a straight walk to the path dear.
        if leader.route.is_complete && leader.route.corners.len() > 1 && leader.settings.filter.has_even_costs() {
            let ground = Ground::new(&classes.mesh(leader.class).mesh, &leader.settings.filter);
            let (range, mut kept) = (JOINING_SHARE * leader.route.walked_length(), 0);
            while looks < roster.queue.len().min(MOST_LOOKS) && joined * JOINING_STEPS < allowance {
                let next = roster.queue[looks];
                looks += 1;
                let entry = roster.entry_at(next).filter(|entry| may_join(entry.member, &leader, range));
                joined += usize::from(entry.is_some());
                if !entry.is_some_and(|mut entry| self.join(&mut entry, &leader.route, ground)) {
                    roster.queue[kept] = next;
                    kept += 1;
                }
            }
            roster.queue.drain(kept..looks);
        }
        roster.members[slot as usize] = Some(leader);
        joined * JOINING_STEPS + looks / LOOKS_PER_STEP
    }

    /// Heads for the second corner of the route if it can be seen, or else for the first. Returns whether it does.
    fn join(&mut self, entry: &mut Entry<'_>, route: &Route, ground: Ground<'_>) -> bool {
        let (member, last) = (&mut *entry.member, if route.corners[1].link.is_some() { 1 } else { 2 });
        let Some(spot) = member.spot else { return false };
        let mut sees = |corner: usize| ground.sees(&mut self.caster, spot, route.corners[corner].point);
        // Behind a wall from the route's start, or on another storey, it may have a far shorter way of its own.
        if !sees(0) {
            return false;
        }
        let Some(corner) = (1..=last.min(route.corners.len() - 1)).rfind(|&corner| sees(corner)) else { return false };
        member.route.join(member.position, route, corner);
        member.is_queued = false;
        set_off(entry);
        true
    }
}

fn may_join(member: &Member, leader: &Member, range: f64) -> bool {
    member.goal == leader.goal
        && member.is_queued
        && member.errand.is_some()
        && (member.class, member.passage) == (leader.class, Passage::Walking)
        && Vector::of(member.position - leader.position).length() <= range
        && member.settings.filter == leader.settings.filter
}

fn set_off(entry: &mut Entry<'_>) {
    (entry.member.is_doubtful, entry.member.manner.record) = (false, f64::INFINITY);
    if entry.member.state == State::Pending {
        entry.member.route.make_room();
    }
    let Member { route, state, position, reach, settings, .. } = &*entry.member;
    // One that has come as near as it can does not set off again for every change of the mesh.
    let is_no_better = *state == State::NoPath
        && !route.is_complete
        && !route.has_link()
        && route.left_from(*position) <= reach + settings.radius;
    entry.enter(if route.corners.len() > 1 && !is_no_better { State::Moving } else { State::NoPath });
}
