//! One step of the crowd: the game's moves in, and transforms and messages out.

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::crowd::{EventKind, State};

use crate::agent::{NavAgent, NavState};
use crate::convert::{to_point, to_vec3};
use crate::messages::{Arrived, Blocked, Errors, LeftLink, NoPath, Patrolled, QueuedAtLink, ReachedLink};
use crate::navigation::Navigation;

type Walker<'a> = (Entity, &'a NavAgent, &'a mut Transform, &'a mut NavState, Option<&'a ChildOf>);

pub(crate) fn step(
    time: Res<Time>,
    mut agents: Query<Walker>,
    parents: Query<&GlobalTransform>,
    mut navigation: ResMut<Navigation>,
    mut errors: Errors,
) {
    let navigation = &mut *navigation;
    let space = |child: Option<&ChildOf>| {
        child.and_then(|child| parents.get(child.parent()).ok()).map_or(Affine3A::IDENTITY, GlobalTransform::affine)
    };
    for (entity, agent, transform, state, child) in &agents {
        let has_moved = agent.0.has_external_position() || transform.translation != state.translation;
        if let Some(id) = navigation.agent_id(entity).filter(|_| has_moved) {
            let position = space(child).transform_point3(transform.translation);
            errors.check(entity, navigation.crowd.set_position(id, to_point(position)));
        }
    }
    errors.check(None, navigation.crowd.step(&navigation.mesh, time.delta_secs_f64()));

    let up = to_vec3(navigation.mesh.up());
    for (entity, agent, mut transform, mut state, child) in &mut agents {
        let Some(view) = navigation.agent_id(entity).and_then(|id| navigation.crowd.agent(id).ok()) else { continue };
        if !agent.0.has_external_position() {
            let to_local = space(child).inverse();
            let [facing, up] = [to_vec3(view.facing()), up].map(|direction| to_local.transform_vector3(direction));
            let translation = to_local.transform_point3(to_vec3(view.position()));
            transform.set_if_neq(transform.with_translation(translation).looking_to(facing, up));
        }
        state.set_if_neq(NavState {
            state: view.state(),
            velocity: to_vec3(view.velocity()),
            remaining_distance: view.remaining_distance() as f32,
            translation: transform.translation,
        });
    }
}

pub(crate) fn tell(
    navigation: Res<Navigation>,
    (mut arrived, mut no_path): (MessageWriter<Arrived>, MessageWriter<NoPath>),
    mut patrolled: MessageWriter<Patrolled>,
    (mut reached, mut left): (MessageWriter<ReachedLink>, MessageWriter<LeftLink>),
    (mut queued, mut blocked): (MessageWriter<QueuedAtLink>, MessageWriter<Blocked>),
) {
    for event in navigation.crowd.events() {
        let Some(entity) = navigation.entity(event.agent) else { continue };
        match event.kind {
            EventKind::Became(State::Arrived) => _ = arrived.write(Arrived { entity }),
            EventKind::Became(State::NoPath) => _ = no_path.write(NoPath { entity }),
            EventKind::Patrolled(point) => _ = patrolled.write(Patrolled { entity, point }),
            EventKind::ReachedLink(crossing) => _ = reached.write(ReachedLink { entity, crossing }),
            EventKind::LeftLink(crossing) => _ = left.write(LeftLink { entity, crossing }),
            EventKind::QueuedAtLink(crossing) => _ = queued.write(QueuedAtLink { entity, crossing }),
            EventKind::Blocked(by) => _ = blocked.write(Blocked { entity, by: navigation.entity(by) }),
            _ => {}
        }
    }
}
