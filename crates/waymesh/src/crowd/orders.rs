//! What the game can tell one agent.

use super::destination::Errand;
use super::ground::Ground;
use super::manner::Manner;
use super::member::Passage;
use super::roster::Entry;
use super::step::{land, look_at_target};
use super::vector::Vector;
use super::{AgentId, AgentSettings, Crowd, Destination, EventKind, State};
use crate::error::{Error, ErrorKind, Result};
use crate::geom::Point;

impl Crowd {
    /// Sends an agent to a point, on a patrol, or after another. It is [pending](State::Pending) until a step has planned
    /// its path. One that is on a link crosses it first. The destination that it already has changes nothing, so a game may
    /// give it every frame.
    ///
    /// # Errors
    /// If the agent or its target has been removed, it is a body or follows itself, a point is not finite, or a patrol has
    /// fewer than two.
    pub fn set_destination(&mut self, agent: AgentId, destination: impl Into<Destination>) -> Result<()> {
        let Destination(errand) = destination.into();
        let refuse =
            |problem: &str| Err(Error::new(ErrorKind::Setting("destination"), format!("agent {agent} {problem}")));
        let goal = match &errand {
            _ if self.roster.get(agent)?.is_body => return refuse("is a body, which only the game moves"),
            Errand::Follow(target) if *target == agent => return refuse("cannot follow itself"),
            Errand::Patrol { points, .. } if points.len() < 2 => {
                return refuse("needs two points or more for a patrol");
            }
            Errand::Follow(target) => self.roster.get(*target)?.position,
            Errand::Point(point) => self.in_plan("destination", *point)?,
            Errand::Patrol { points, .. } => {
                points.iter().try_for_each(|&point| self.in_plan("point of the patrol", point).map(drop))?;
                self.in_plan("point of the patrol", points[0])?
            }
        };
        let mut entry = self.roster.entry(agent)?;
        if entry.member.errand.as_ref().is_some_and(|own| own.is_same(&errand)) {
            return Ok(());
        }
        let member = &mut *entry.member;
        (member.errand, member.goal, member.reach) = (Some(errand), goal, member.settings.stopping_distance);
        entry.start_over();
        look_at_target(&mut self.roster, agent.slot);
        Ok(())
    }

    /// Makes an agent idle. One that is on a link crosses it first.
    ///
    /// # Errors
    /// If the agent has been removed.
    pub fn clear_destination(&mut self, agent: AgentId) -> Result<()> {
        let mut entry = self.roster.entry(agent)?;
        entry.member.errand = None;
        entry.start_over();
        Ok(())
    }

    /// A paused agent keeps its state and its path, and stands still whoever pushes.
    ///
    /// # Errors
    /// If the agent has been removed.
    pub fn set_paused(&mut self, agent: AgentId, is_paused: bool) -> Result<()> {
        self.roster.entry(agent).map(|entry| entry.member.is_paused = is_paused)
    }

    /// Changes an agent's settings. With another size or filter, it steps onto ground that it may be on, and plans again.
    ///
    /// # Errors
    /// If the agent has been removed, or a setting is out of range. The agent then stays as it was.
    pub fn set_settings(&mut self, agent: AgentId, settings: AgentSettings) -> Result<()> {
        settings.validate()?;
        let is_body = self.roster.get(agent)?.is_body;
        let class = self.classes.join(if settings.fits && !is_body { settings.radius } else { 0.0 })?;
        let mut entry = self.roster.entry(agent)?;
        let member = &mut *entry.member;
        let has_other_ground = class != member.class || settings.filter != member.settings.filter;
        let needs_path = has_other_ground || settings.partial != member.settings.partial;
        self.classes.leave(std::mem::replace(&mut member.class, class));
        (member.reach, member.settings) = (settings.stopping_distance, settings);
        if has_other_ground && !is_body {
            member.place(self.classes.mesh(class), member.position);
        }
        if member.passage == Passage::Waiting && !member.waits_at_links() {
            member.passage = Passage::Flying;
        }
        if needs_path && matches!(member.state, State::Moving | State::NoPath) {
            entry.ask_for_path();
        }
        Ok(())
    }

    /// Turns an agent at once. A direction straight up or down changes nothing.
    ///
    /// # Errors
    /// If the agent has been removed, or the direction is not finite.
    pub fn set_facing(&mut self, agent: AgentId, direction: impl Into<Point>) -> Result<()> {
        let facing = self.in_plan("direction", direction.into())?.flat().normalized().map(Vector::of);
        self.roster.entry(agent).map(|entry| entry.member.facing = facing.unwrap_or(entry.member.facing))
    }

    /// Says where the game has moved a body, or an agent whose [position it owns](AgentSettings::with_external_position).
    ///
    /// An agent gets there along the mesh, and keeps its path, if that comes within its radius of the point. Otherwise it
    /// takes the nearest ground and plans again. On a link, this changes nothing.
    ///
    /// # Errors
    /// If the agent has been removed, or the point is not finite.
    pub fn set_position(&mut self, agent: AgentId, position: impl Into<Point>) -> Result<()> {
        let position = self.in_plan("position", position.into())?;
        let mut entry = self.roster.entry(agent)?;
        let member = &mut *entry.member;
        let mesh = self.classes.mesh(member.class);
        let ground = Ground::new(&mesh.mesh, &member.settings.filter);
        if member.is_body {
            (member.moved, member.position) = (member.moved + Vector::of(position - member.position), position);
        } else if member.passage == Passage::Walking {
            let slid = member.spot.map(|spot| ground.slide(spot, Vector::of(position - member.position)));
            let is_near =
                |miss: Point| miss.flat().length() <= member.settings.radius && miss.z.abs() <= member.settings.height;
            if let Some(spot) = slid.filter(|&spot| is_near(ground.position_of(spot) - position)) {
                (member.spot, member.position) = (Some(spot), ground.position_of(spot));
                return Ok(());
            }
            member.place(mesh, position);
            if matches!(member.state, State::Moving | State::NoPath) {
                entry.ask_for_path();
            }
        }
        Ok(())
    }

    /// Puts an agent on the ground nearest to a point, at rest and off any link. It plans its way anew from there.
    ///
    /// # Errors
    /// If the agent has been removed, or the point is not finite.
    pub fn teleport(&mut self, agent: AgentId, position: impl Into<Point>) -> Result<()> {
        let position = self.in_plan("position", position.into())?;
        let mut entry = self.roster.entry(agent)?;
        let mesh = self.classes.mesh(entry.member.class);
        if entry.member.passage != Passage::Walking
            && let Some(link) = entry.member.route.crossing(mesh.mesh.layout.frame)
        {
            entry.tell(EventKind::LeftLink(link));
        }
        let member = &mut *entry.member;
        (member.position, member.velocity, member.moved) = (position, Vector::ZERO, Vector::ZERO);
        (member.passage, member.manner) = (Passage::Walking, Manner::default());
        if !member.is_body {
            member.place(mesh, position);
        }
        entry.start_over();
        Ok(())
    }

    /// Puts an agent at the end of the link that it waits at or is on.
    ///
    /// # Errors
    /// If the agent has been removed, or is at no link.
    pub fn finish_link(&mut self, agent: AgentId) -> Result<()> {
        let mut entry = self.roster.entry(agent)?;
        if entry.member.passage == Passage::Walking {
            let message = format!("agent {agent} is at no link; wait for the event that says that it has reached one");
            return Err(Error::new(ErrorKind::Setting("agent"), message));
        }
        land(&mut entry, &self.classes);
        Ok(())
    }
}

impl Entry<'_> {
    /// Drops its route for whatever its errand now is. One that is at a link does that when it lands.
    fn start_over(&mut self) {
        match self.member.errand {
            _ if self.member.passage != Passage::Walking => {}
            None => self.enter(State::Idle),
            Some(_) => {
                self.enter(State::Pending);
                self.ask_for_path();
            }
        }
    }
}
