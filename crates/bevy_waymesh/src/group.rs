//! Groups that move in formation, and keeping each crowd's as the components have them.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use waymesh::crowd::{AgentId, Formation, GroupId};

use crate::agent::{NavAgent, NavState};
use crate::convert::given;
use crate::destination::NavDestination;
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::roster::Role;
use crate::sites::{Site, Sites};
use crate::surface::{OnSurface, home_of};

/// Moves the agents that are [in it](InGroup) with one order: the [`NavDestination`] of this entity, which is where its
/// middle goes. Like an agent, it has a [`NavState`] and the messages `Arrived` and `NoPath`.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(NavState)]
pub struct NavGroup {
    /// How its members move and stand.
    pub formation: NavFormation,
    /// See [`Formation::with_spacing`].
    pub spacing: Option<f32>,
    /// See [`Formation::with_swapping`].
    pub swaps: bool,
}

impl Default for NavGroup {
    fn default() -> Self {
        Self::new(NavFormation::default())
    }
}

impl NavGroup {
    /// A group with the usual spacing, whose members swap slots.
    pub const fn new(formation: NavFormation) -> Self {
        Self { formation, spacing: None, swaps: true }
    }

    fn to_formation(&self) -> Formation {
        let formation = match &self.formation {
            NavFormation::AsTheyStand => Formation::as_they_stand(),
            NavFormation::Line => Formation::line(),
            NavFormation::Column => Formation::column(),
            NavFormation::Files(count) => Formation::files(*count),
            NavFormation::Square => Formation::square(),
            NavFormation::Wedge => Formation::wedge(),
            NavFormation::Slots(slots) => Formation::slots(slots.iter().map(|slot| slot.to_array().map(f64::from))),
        };
        given(formation.with_swapping(self.swaps), self.spacing, Formation::with_spacing)
    }
}

/// The shape of a [`NavGroup`].
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum NavFormation {
    /// As its members stand when it first sets off.
    #[default]
    AsTheyStand,
    /// All abreast.
    Line,
    /// Each behind the other.
    Column,
    /// So many abreast.
    Files(u32),
    /// A filled box.
    Square,
    /// A filled triangle, with its tip ahead.
    Wedge,
    /// The game's own, each as how far it is to the right of the group's middle, and how far ahead.
    Slots(Vec<Vec2>),
}

/// Makes an agent a member of a [`NavGroup`] on the same mesh. While it has a [`NavDestination`] of its own, it follows that.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[relationship(relationship_target = GroupMembers)]
pub struct InGroup(#[entities] pub Entity);

/// The entities that are [in](InGroup) this group.
#[derive(Component, Reflect, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Debug, Default)]
#[relationship_target(relationship = InGroup)]
pub struct GroupMembers(Vec<Entity>);

type Group<'a> = (Entity, Ref<'a, NavGroup>, Option<&'a GroupMembers>, Option<&'a OnSurface>, &'a mut NavState);

/// A group is in its crowd only while it has members there. An empty one would arrive all by itself.
pub(crate) fn muster(
    mut sites: Sites,
    mut groups: Query<Group, Without<NavAgent>>,
    mixed: Query<Entity, (With<NavGroup>, With<NavAgent>)>,
    followers: Query<Option<&OnSurface>, Without<NavDestination>>,
    mut errors: Errors,
) {
    mixed.iter().for_each(|entity| errors.report(entity, "it is an agent, so its NavGroup needs an entity of its own"));
    for Site { scope, navigation, .. } in sites.iter() {
        let has_left = |&entity: &Entity| !groups.get(entity).is_ok_and(|(.., mark, _)| home_of(mark) == scope.home);
        let left = Vec::from_iter(navigation.roster.groups.keys().copied().filter(has_left));
        left.into_iter().for_each(|entity| disband(navigation, entity));
    }
    for (entity, group, members, mark, mut state) in &mut groups {
        let Some(Site { navigation, .. }) = sites.get(home_of(mark)) else { continue };
        let mut agents = Vec::new();
        for member in members.into_iter().flat_map(|members| members.iter()) {
            match followers.get(member).map(home_of) {
                Ok(home) if home == home_of(mark) => agents.extend(navigation.roster.id_as(Role::Agent, member)),
                Ok(_) => errors.report(member, format_args!("it is on another mesh than its group, {entity}")),
                Err(_) => {}
            }
        }
        if agents.is_empty() {
            disband(navigation, entity);
            state.set_if_neq(NavState::default());
        } else {
            errors.check(entity, form(navigation, entity, &group).and_then(|id| fill(navigation, id, &agents)));
        }
    }
}

fn disband(Navigation { crowd, roster, .. }: &mut Navigation, entity: Entity) {
    // The game may have removed it from the crowd itself.
    let _ = roster.groups.remove(&entity).map(|id| crowd.remove_group(id));
}

fn form(navigation: &mut Navigation, entity: Entity, group: &Ref<NavGroup>) -> waymesh::Result<GroupId> {
    let Navigation { crowd, roster, .. } = navigation;
    let Some(&id) = roster.groups.get(&entity) else {
        let id = crowd.add_group(group.to_formation())?;
        roster.groups.insert(entity, id);
        roster.newcomers.insert(entity);
        return Ok(id);
    };
    // Setting the same one again would deal out the slots anew.
    if group.is_changed() && *crowd.group(id)?.formation() != group.to_formation() {
        crowd.set_formation(id, group.to_formation())?;
    }
    Ok(id)
}

fn fill(Navigation { crowd, .. }: &mut Navigation, id: GroupId, agents: &[AgentId]) -> waymesh::Result<()> {
    if crowd.group(id)?.members().eq(agents.iter().copied()) {
        return Ok(());
    }
    let wanted = HashSet::<_>::from_iter(agents);
    let leaving = Vec::from_iter(crowd.group(id)?.members().filter(|member| !wanted.contains(member)));
    leaving.into_iter().try_for_each(|member| crowd.clear_destination(member))?;
    agents.iter().try_for_each(|&agent| crowd.join_group(agent, id))
}
