//! Keeps the crowd's members and their orders as the components have them.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::NavMesh;
use waymesh::crowd::{AgentId, AgentSettings, Destination};

use crate::agent::{NavAgent, NavBody, NavDestination, NavPaused, NavState};
use crate::convert::{to_point, to_vec3};
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::presence::Gone;

/// Those who have joined the crowd in this frame, and have no orders yet.
#[derive(Resource, Default)]
pub(crate) struct Newcomers(EntityHashSet);

pub(crate) fn dismiss(mut agents: Gone<NavAgent>, mut bodies: Gone<NavBody>, mut navigation: ResMut<Navigation>) {
    agents.read().into_iter().chain(bodies.read()).for_each(|entity| navigation.dismiss(entity));
}

type Walker<'a> = (Entity, Ref<'a, NavAgent>, &'a GlobalTransform, &'a Transform, &'a mut NavState);

pub(crate) fn admit(
    mut agents: Query<Walker>,
    bodies: Query<(Entity, Ref<NavBody>, &GlobalTransform), Without<NavAgent>>,
    (mut navigation, mut newcomers): (ResMut<Navigation>, ResMut<Newcomers>),
    mut refused: Local<EntityHashSet>,
    mut errors: Errors,
) {
    if !navigation.is_ready() {
        return;
    }
    let navigation = &mut *navigation;
    errors.check(None, navigation.crowd.set_mesh(&navigation.mesh));
    // They are tried again only when their settings change.
    refused.retain(|&entity| {
        agents.get(entity).is_ok_and(|agent| !agent.1.is_changed())
            || bodies.get(entity).is_ok_and(|body| !body.1.is_changed())
    });
    let mut joined = Vec::new();
    for (entity, agent, place, transform, mut state) in agents.iter_mut().filter(|agent| !refused.contains(&agent.0)) {
        match navigation.agent_id(entity) {
            Some(id) if agent.is_changed() => {
                errors.check(entity, navigation.crowd.set_settings(id, agent.0.clone()));
            }
            Some(_) => {}
            None if lacks_ground(&navigation.mesh, place.translation(), &agent.0) => {}
            None => {
                state.translation = transform.translation;
                let added = navigation.crowd.add(to_point(place.translation()), agent.0.clone());
                if let (Ok(id), Some(forward)) = (&added, (place.rotation() * Vec3::NEG_Z).try_normalize()) {
                    errors.check(entity, navigation.crowd.set_facing(*id, to_point(forward)));
                }
                joined.push((entity, added));
            }
        }
    }
    for (entity, body, place) in bodies.iter().filter(|body| !refused.contains(&body.0)) {
        let (position, radius, height) = (to_point(place.translation()), body.radius.into(), body.height.into());
        let Some(id) = navigation.agent_id(entity) else {
            joined.push((entity, navigation.crowd.add_body(position, radius, height)));
            continue;
        };
        let resized =
            navigation.crowd.agent(id).map(|view| view.settings().clone().with_radius(radius).with_height(height));
        if let (true, Ok(settings)) = (body.is_changed(), resized) {
            errors.check(entity, navigation.crowd.set_settings(id, settings));
        }
        errors.check(entity, navigation.crowd.set_position(id, position));
    }
    for (entity, added) in joined {
        if let Some(id) = errors.check(entity, added) {
            navigation.enrol(entity, id);
            newcomers.0.insert(entity);
        } else {
            refused.insert(entity);
        }
    }
}

/// Whether an agent's own part of the level is yet to come: no ground is under it, nor within a step or two of its feet.
/// A position that cannot be used is for the crowd to refuse.
fn lacks_ground(mesh: &NavMesh, feet: Vec3, agent: &AgentSettings) -> bool {
    let (point, up) = (to_point(feet), to_vec3(mesh.up()));
    let (Ok(None), Ok(nearest)) = (mesh.floor_under(point, f64::INFINITY), mesh.nearest(point)) else { return false };
    // The mesh ends short of the walls that an agent may be put against.
    let reach = 2.0 * agent.radius() + mesh.agent().map_or(0.0, |own| 2.0 * own.radius());
    nearest.map(|ground| to_vec3(ground.point()) - feet).is_none_or(|way| {
        f64::from(way.reject_from_normalized(up).length()) > reach || f64::from(way.dot(up)) > agent.height() / 2.0
    })
}

type Orders<'a> = (Entity, Option<Ref<'a, NavDestination>>, Has<NavPaused>, &'a mut NavState);

pub(crate) fn give_orders(
    mut agents: Query<Orders, With<NavAgent>>,
    waiting: Query<(), (With<NavAgent>, Allow<Disabled>)>,
    mut navigation: ResMut<Navigation>,
    mut newcomers: ResMut<Newcomers>,
    mut errors: Errors,
) {
    for (entity, destination, is_paused, mut state) in &mut agents {
        let Some(id) = navigation.agent_id(entity) else { continue };
        let Ok(view) = navigation.crowd.agent(id) else { continue };
        let has_destination = view.destination().is_some();
        errors.check(entity, navigation.crowd.set_paused(id, is_paused));
        let follows_newcomer =
            matches!(destination.as_deref(), Some(NavDestination::Follow(target)) if newcomers.0.contains(target));
        // It sets out once the one whom it follows has joined.
        let is_early = matches!(destination.as_deref(), Some(&NavDestination::Follow(target))
            if waiting.contains(target) && navigation.agent_id(target).is_none());
        match destination.filter(|_| !is_early) {
            Some(destination) if destination.is_changed() || newcomers.0.contains(&entity) || follows_newcomer => {
                send(&mut navigation, id, &destination).unwrap_or_else(|cause| errors.report(entity, cause));
            }
            None if has_destination => {
                errors.check(entity, navigation.crowd.clear_destination(id));
            }
            _ => continue,
        }
        // Otherwise the game would see it as arrived for one more frame, and might send it off again.
        state.state = navigation.crowd.agent(id).map_or(state.state, |view| view.state());
    }
    newcomers.0.clear();
}

fn send(navigation: &mut Navigation, agent: AgentId, destination: &NavDestination) -> Result<(), String> {
    let destination = match destination {
        NavDestination::Point(point) => to_point(*point).into(),
        NavDestination::PatrolLoop(points) => Destination::patrol_loop(points.iter().copied().map(to_point)),
        NavDestination::PatrolBackAndForth(points) => {
            Destination::patrol_back_and_forth(points.iter().copied().map(to_point))
        }
        NavDestination::Follow(target) => Destination::follow(
            navigation
                .agent_id(*target)
                .ok_or_else(|| format!("it follows {target}, which has no NavAgent or NavBody"))?,
        ),
    };
    navigation.crowd.set_destination(agent, destination).map_err(|cause| cause.to_string())
}
