//! A step of the whole crowd: the mesh, then plans, then every agent's move, and last what came of them.

use super::destination::Errand;
use super::ground::Classes;
use super::member::{Body, News, Passage};
use super::motion::{Mover, Scene};
use super::neighbours::Grid;
use super::planner::Planner;
use super::roster::{Entry, Roster};
use super::{Crowd, EventKind, State, changes};
use crate::api::NavMesh;
use crate::error::{Error, Result};
use crate::parallel;

/// A longer step is made in pieces, since avoidance needs to look round this often.
const LONGEST_SECONDS: f64 = 0.11;

/// The pieces grow longer once there are this many, so that no step takes without end.
const MOST_PIECES: f64 = 100.0;

/// How many agents are one piece of work for a thread.
const CHUNK: usize = 128;

/// A follower plans again when its target has moved by this share of the way that is left, or by its own radius.
const DRIFT_SHARE: f64 = 0.15;

/// A follower stops at this many times the sum of the radii.
const FOLLOWING_ROOM: f64 = 1.25;

/// Memory that a step needs, and that no result depends on.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    planner: Planner,
    bodies: Vec<Body>,
    grid: Grid,
    movers: Vec<Mover>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crowd {
    /// Moves every agent on by so many seconds, on the mesh as it is now. [`Self::events`] then tells what happened.
    ///
    /// Agents that the mesh has changed under step onto the nearest ground, and those whose paths it has changed under
    /// plan again. With 0 seconds that is all that happens, besides planning. A long step is made in pieces.
    ///
    /// # Errors
    /// If the time is negative or more than a year, or the mesh has another up direction than the crowd's had.
    pub fn step(&mut self, mesh: &NavMesh, seconds: f64) -> Result<()> {
        if !(0.0..=3.2e7).contains(&seconds) {
            return Err(Error::setting("seconds", seconds, "from 0 to a year"));
        }
        self.set_mesh(mesh)?;
        let pieces = (seconds / LONGEST_SECONDS).ceil().clamp(1.0, MOST_PIECES);
        self.roster.events.reserve(2 * self.roster.members.len());
        self.roster.queue.reserve(self.roster.members.len());
        for piece in 0..pieces as usize {
            self.look_at_targets(if piece == 0 { seconds } else { 0.0 });
            self.plan();
            // A shorter time moves nobody, and dividing by it could overflow.
            if seconds > 1e-12 {
                self.advance(seconds / pieces);
            }
        }
        self.events.clear();
        self.events.reserve(2 * self.roster.members.len());
        self.events.append(&mut self.roster.events);
        Ok(())
    }

    /// Takes up a changed mesh at once, as [`Self::step`] would. That is for placing agents on ground that is new.
    ///
    /// # Errors
    /// If the mesh has another up direction than the crowd's had.
    pub fn set_mesh(&mut self, mesh: &NavMesh) -> Result<()> {
        if self.classes.is_current(mesh) {
            return Ok(());
        }
        if mesh.up() != self.mesh().up() {
            return Err(Error::mismatch("the mesh has another up direction than the crowd's; make a new crowd for it"));
        }
        let classes = self.classes.renewed(mesh)?;
        changes::move_over(&mut self.roster, &self.classes, &classes);
        let old = std::mem::replace(&mut self.classes, classes);
        if old.mesh(0).radius() != mesh.radius() {
            // Which agents are wider than the mesh allows for has changed.
            let fitting = self.agents().filter(|agent| agent.settings().fits);
            let fitting: Vec<_> = fitting.map(|agent| (agent.id(), agent.settings().clone())).collect();
            fitting.into_iter().try_for_each(|(agent, settings)| self.set_settings(agent, settings))?;
        }
        Ok(())
    }

    /// Gives followers their goals, and bodies the velocity that the game has moved them with over so many seconds.
    fn look_at_targets(&mut self, seconds: f64) {
        for slot in self.roster.slots() {
            match &mut self.roster.members[slot as usize] {
                Some(body) if body.is_body && seconds > 1e-12 => {
                    body.velocity = std::mem::take(&mut body.moved) * (1.0 / seconds);
                }
                Some(member) if matches!(member.errand, Some(Errand::Follow(_))) => {
                    look_at_target(&mut self.roster, slot);
                }
                _ => {}
            }
        }
    }

    fn plan(&mut self) {
        let paid = self.debt.min(self.budget);
        let spent = self.scratch.planner.run(&mut self.roster, &self.classes, self.budget - paid);
        self.debt = self.debt - paid + spent.saturating_sub(self.budget - paid);
    }

    fn advance(&mut self, seconds: f64) {
        let (Scratch { bodies, grid, movers, .. }, members) = (&mut self.scratch, &mut self.roster.members);
        let present = members.iter().zip(0..).filter_map(|(member, slot)| Some((member.as_ref()?, slot)));
        bodies.clear();
        bodies.reserve(members.len());
        bodies.extend(present.filter(|(member, _)| member.takes_room()).map(|(member, slot)| member.body(slot)));
        grid.fill(bodies);

        let scene = Scene { classes: &self.classes, grid, seconds };
        movers.resize_with(members.len().div_ceil(CHUNK), Mover::default);
        parallel::for_chunks(members, CHUNK, movers, self.is_parallel, |first, members, mover| {
            for (member, slot) in members.iter_mut().zip(first as u32..) {
                member.iter_mut().for_each(|member| mover.advance(&scene, member, slot));
            }
        });
        for slot in self.roster.slots() {
            if let Some(mut entry) = self.roster.entry_at(slot).filter(|entry| entry.member.news != News::None) {
                act_on_news(&mut entry, &self.classes);
            }
        }
    }
}

pub(super) fn look_at_target(roster: &mut Roster, slot: u32) {
    let Some(Errand::Follow(target)) = roster.members[slot as usize].as_ref().and_then(|member| member.errand.as_ref())
    else {
        return;
    };
    let target = roster.find(*target).map(|target| (target.position, target.settings.radius));
    let Some(mut entry) = roster.entry_at(slot).filter(|entry| entry.member.passage == Passage::Walking) else {
        return;
    };
    let member = &mut *entry.member;
    let Some((position, radius)) = target else {
        member.errand = None;
        return entry.enter(State::Idle);
    };
    member.reach = member.settings.stopping_distance + FOLLOWING_ROOM * (member.settings.radius + radius);
    let allowed = (DRIFT_SHARE * member.route.left_from(member.position)).max(member.settings.radius);
    if member.is_queued || position.distance(member.goal) > allowed {
        member.goal = position;
        entry.ask_for_path();
    }
}

fn act_on_news(entry: &mut Entry<'_>, classes: &Classes) {
    let frame = classes.mesh(0).mesh.layout.frame;
    let member = &mut *entry.member;
    match std::mem::take(&mut member.news) {
        News::None => {}
        News::Lost => entry.ask_for_path(),
        // The route that has ended was not the latest that it asked for.
        News::ReachedEnd if member.is_queued => {}
        News::ReachedEnd if !member.route.is_complete => entry.enter(State::NoPath),
        News::ReachedEnd => match member.errand.as_mut().and_then(|errand| errand.pass_point().zip(errand.point())) {
            Some((passed, next)) => {
                member.goal = frame.to_plan(next);
                entry.tell(EventKind::Patrolled(passed));
                entry.ask_for_path();
            }
            None => entry.enter(State::Arrived),
        },
        // The link may be gone, which the new path will tell.
        News::ReachedLink if member.is_queued => {}
        News::ReachedLink => {
            member.passage = if member.waits_at_links() { Passage::Waiting } else { Passage::Flying };
            member.route.crossing(frame).into_iter().for_each(|link| entry.tell(EventKind::ReachedLink(link)));
        }
        News::Landed => land(entry, classes),
    }
}

/// Puts an agent at the end of its link. The mesh or its destination may have changed on the way, so it plans again.
pub(super) fn land(entry: &mut Entry<'_>, classes: &Classes) {
    let member = &mut *entry.member;
    let mesh = classes.mesh(member.class);
    let Some(link) = member.route.crossing(mesh.mesh.layout.frame) else { return };
    let end = member.route.ahead()[1];
    member.passage = Passage::Walking;
    member.place(mesh, end.point);
    // Another link may start just where this one ends.
    member.route.next += if end.link.is_some() { 1 } else { 2 };
    member.velocity = member.velocity.at_most(member.settings.speed);
    entry.tell(EventKind::LeftLink(link));
    match entry.member.errand {
        Some(_) => entry.ask_for_path(),
        None => entry.enter(State::Idle),
    }
}
