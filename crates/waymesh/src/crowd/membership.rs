//! [`Crowd`]: making one, and who is in it.

use std::collections::BTreeMap;
use std::fmt;

use super::group::Group;
use super::member::Member;
use super::plan::Planner;
use super::roster::Roster;
use super::sizes::Classes;
use super::step::Scratch;
use super::{AgentId, AgentSettings, AgentView, Event, GroupId};
use crate::api::NavMesh;
use crate::error::{Error, Result};
use crate::geom::Point;

/// Agents that walk on one mesh and keep out of each other's way.
///
/// The same calls give the same results, bit for bit, on any platform and any number of threads. A clone is a whole
/// copy, to go back to.
#[derive(Clone)]
pub struct Crowd {
    pub(super) classes: Classes,
    pub(super) roster: Roster,
    pub(super) groups: BTreeMap<GroupId, Group>,
    /// Those of the last step.
    pub(super) events: Vec<Event>,
    pub(super) budget: usize,
    /// The steps of search that have been taken beyond the budget.
    pub(super) debt: usize,
    pub(super) planner: Planner,
    /// Until then, the game is taken to be loading, and nothing is put off.
    pub(super) has_stepped: bool,
    pub(super) is_parallel: bool,
    pub(super) scratch: Scratch,
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new(mesh: &NavMesh) -> Self {
        Self {
            classes: Classes::new(mesh),
            roster: Roster::default(),
            groups: BTreeMap::new(),
            events: Vec::new(),
            budget: 10_000,
            debt: 0,
            planner: Planner::default(),
            has_stepped: false,
            is_parallel: true,
            scratch: Scratch::default(),
        }
    }

    /// How many [steps of search](crate::Search::advance) each step of the crowd may spend on planning. A longer search
    /// goes on in the next. Default: 10,000, which is about a millisecond.
    ///
    /// # Errors
    /// If it is 0.
    pub fn set_budget(&mut self, steps: usize) -> Result<()> {
        if steps == 0 {
            return Err(Error::setting("budget", steps, "1 or more"));
        }
        self.budget = steps;
        Ok(())
    }

    /// Whether a large crowd moves on all the threads of rayon's current pool. It changes no result. Default: it does.
    pub fn set_parallel(&mut self, is_parallel: bool) {
        self.is_parallel = is_parallel;
    }

    /// The mesh as the crowd last saw it.
    pub fn mesh(&self) -> &NavMesh {
        self.classes.mesh(0)
    }

    /// Adds an idle agent, on the ground that is nearest to a point. If there is none, or the point's tile is not
    /// loaded, it waits there until that changes.
    ///
    /// # Errors
    /// If the point is not finite, or a setting is out of range.
    pub fn add(&mut self, position: impl Into<Point>, settings: AgentSettings) -> Result<AgentId> {
        let position = self.in_plan("position", position.into())?;
        settings.validate()?;
        let settings = settings.completed(self.mesh().agent());
        let class = self.class_for(&settings)?;
        let mut member = Member::new(settings, class, None, position);
        member.place(self.classes.mesh(class), position);
        Ok(self.roster.add(member))
    }

    /// Adds an upright cylinder that agents avoid and can follow, such as the player. It need not be on the mesh, and
    /// moves only when the game [says so](Self::set_position).
    ///
    /// # Errors
    /// As for [`Self::add`].
    pub fn add_body(&mut self, position: impl Into<Point>, radius: f64, height: f64) -> Result<AgentId> {
        let position = self.in_plan("position", position.into())?;
        let settings = AgentSettings::default().with_radius(radius).with_height(height);
        settings.validate()?;
        Ok(self.roster.add(Member { is_body: true, ..Member::new(settings, 0, None, position) }))
    }

    /// Removes an agent or a body.
    ///
    /// # Errors
    /// [`StaleHandle`](crate::ErrorKind::StaleHandle) if it has been removed already.
    pub fn remove(&mut self, agent: AgentId) -> Result<()> {
        self.roster.get(agent)?;
        self.roster.remove(agent).map(|member| self.classes.leave(member.class))
    }

    /// An agent or a body.
    ///
    /// # Errors
    /// [`StaleHandle`](crate::ErrorKind::StaleHandle) if it has been removed.
    pub fn agent(&self, agent: AgentId) -> Result<AgentView<'_>> {
        self.roster.get(agent).map(|member| self.view(agent, member))
    }

    /// All agents and bodies. Until one or a group is removed, they are in the order in which they were added.
    pub fn agents(&self) -> impl Iterator<Item = AgentView<'_>> {
        let known = self.roster.present().filter(|(_, member)| !member.is_guide);
        known.map(|(slot, member)| self.view(self.roster.id_at(slot), member))
    }

    /// What happened in the last step, and through the calls before it, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(super) fn class_for(&mut self, settings: &AgentSettings) -> Result<usize> {
        self.classes.join(settings, self.steps_at_once())
    }

    /// How much work on a wider mesh is not put off.
    pub(super) fn steps_at_once(&self) -> usize {
        if self.has_stepped { self.budget } else { usize::MAX }
    }

    pub(super) fn view<'a>(&'a self, id: AgentId, member: &'a Member) -> AgentView<'a> {
        AgentView { id, member, mesh: self.classes.mesh(member.class) }
    }

    /// `role` is what an error calls the point.
    pub(super) fn in_plan(&self, role: &str, point: Point) -> Result<Point> {
        self.mesh().working_point(role, point).map(|_| self.mesh().mesh.layout.frame.to_plan(point))
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Crowd").field("agents", &self.agents().count()).finish_non_exhaustive()
    }
}
