//! Passes the destinations of agents and groups on to their crowds.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec3;
use waymesh::Point;
use waymesh::crowd::{AgentId, Crowd, Destination, GroupId, State};

use crate::agent::{NavAgent, NavPaused, NavState};
use crate::convert::{given, to_point};
use crate::destination::{NavDestination, NavFacing, NavField, NavUrgent};
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::roster::{Role, Roster};
use crate::sites::{Site, Sites};
use crate::surface::{OnSurface, home_of};

/// What is wrong, as a sentence about the entity.
type Outcome<Value = ()> = Result<Value, Box<dyn std::error::Error>>;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Orders {
    entity: Entity,
    destination: Option<Ref<'static, NavDestination>>,
    facing: Option<Ref<'static, NavFacing>>,
    urgent: Option<Ref<'static, NavUrgent>>,
    is_paused: Has<NavPaused>,
    mark: Option<&'static OnSurface>,
    state: &'static mut NavState,
}

#[derive(Clone, Copy)]
enum Mover {
    Agent(AgentId),
    Group(GroupId),
}

pub(crate) fn give(
    mut sites: Sites,
    mut movers: Query<Orders>,
    agents: Query<(), (With<NavAgent>, Allow<Disabled>)>,
    mut lost_facings: RemovedComponents<NavFacing>,
    mut errors: Errors,
) {
    let lost_facings = EntityHashSet::from_iter(lost_facings.read());
    for mut orders in &mut movers {
        let Some(Site { navigation, .. }) = sites.get(home_of(orders.mark)) else { continue };
        let Navigation { crowd, roster, .. } = navigation;
        let Some(mover) = Mover::of(orders.entity, roster).filter(|mover| mover.state(crowd).is_some()) else {
            continue;
        };
        if let Mover::Agent(id) = mover {
            errors.check(orders.entity, crowd.set_paused(id, orders.is_paused));
        }
        // It sets out once the one whom it follows has joined.
        let is_early = orders.target().is_some_and(|target| agents.contains(target) && roster.id(target).is_none());
        let outcome = match orders.destination.as_deref().filter(|_| !is_early) {
            Some(destination) if orders.are_new(roster) || lost_facings.contains(&orders.entity) => {
                orders.send(mover, destination, crowd, roster)
            }
            Some(_) => Ok(()),
            None => mover.halt(crowd),
        };
        errors.check(orders.entity, outcome);
        // Otherwise the game would see it as arrived for one more frame, and might send it off again.
        if let Some(state) = mover.state(crowd).filter(|state| !matches!(state, State::Arrived | State::NoPath)) {
            let state = orders.state.with_state(state);
            orders.state.set_if_neq(state);
        }
    }
}

impl Mover {
    fn of(entity: Entity, roster: &Roster) -> Option<Self> {
        roster
            .id_as(Role::Agent, entity)
            .map(Self::Agent)
            .or_else(|| roster.groups.get(&entity).copied().map(Self::Group))
    }

    /// `None` if the game has removed it from the crowd itself.
    fn state(self, crowd: &Crowd) -> Option<State> {
        match self {
            Self::Agent(id) => crowd.agent(id).ok().map(|agent| agent.state()),
            Self::Group(id) => crowd.group(id).ok().map(|group| group.state()),
        }
    }

    /// A member of a group goes on with that.
    fn halt(self, crowd: &mut Crowd) -> Outcome {
        match self {
            Self::Agent(id) if crowd.agent(id).map(|own| own.destination().is_some() && own.group().is_none())? => {
                crowd.clear_destination(id)?;
            }
            Self::Group(id) if crowd.group(id)?.state() != State::Idle => crowd.clear_group_destination(id)?,
            _ => {}
        }
        Ok(())
    }
}

impl OrdersItem<'_, '_> {
    fn target(&self) -> Option<Entity> {
        match self.destination.as_deref() {
            Some(&NavDestination::Follow(target)) => Some(target),
            _ => None,
        }
    }

    fn are_new(&self, roster: &Roster) -> bool {
        self.destination.as_ref().is_some_and(Ref::is_changed)
            || self.facing.as_ref().is_some_and(Ref::is_changed)
            || self.urgent.as_ref().is_some_and(Ref::is_changed)
            || self.target().into_iter().chain([self.entity]).any(|entity| roster.newcomers.contains(&entity))
    }

    fn send(&self, mover: Mover, destination: &NavDestination, crowd: &mut Crowd, roster: &Roster) -> Outcome {
        let facing = self.facing.as_ref().map(|facing| to_point(facing.0));
        if let (NavDestination::Field(NavField(Some(field))), Mover::Agent(id), None) = (destination, mover, facing) {
            return Ok(crowd.set_field(id, field)?);
        }
        let destination = given(searched(destination, roster)?, facing, |own, facing: Point| own.facing(facing));
        let destination = if self.urgent.is_some() { destination.urgent() } else { destination };
        Ok(match mover {
            Mover::Agent(id) => crowd.set_destination(id, destination),
            Mover::Group(id) => crowd.set_group_destination(id, destination),
        }?)
    }
}

fn searched(destination: &NavDestination, roster: &Roster) -> Outcome<Destination> {
    let points = |points: &[Vec3]| Vec::from_iter(points.iter().copied().map(to_point));
    Ok(match destination {
        NavDestination::Point(point) => to_point(*point).into(),
        NavDestination::AnyOf(goals) => Destination::any_of(points(goals)),
        NavDestination::Through(stops) => Destination::through(points(stops)),
        NavDestination::PatrolLoop(stops) => Destination::patrol_loop(points(stops)),
        NavDestination::PatrolBackAndForth(stops) => Destination::patrol_back_and_forth(points(stops)),
        NavDestination::Follow(target) => Destination::follow(
            roster
                .id(*target)
                .ok_or_else(|| format!("it follows {target}, which has no NavAgent or NavBody on its mesh"))?,
        ),
        NavDestination::Goals(goals) => Destination::any_of(goals.iter().cloned()),
        NavDestination::Path(path) => Destination::path(path),
        NavDestination::Field(NavField(None)) => {
            return Err("its NavField is empty, as it is after loading a scene".into());
        }
        NavDestination::Field(_) => return Err("a field is not for a group or a NavFacing; use AnyOf or Goals".into()),
    })
}
