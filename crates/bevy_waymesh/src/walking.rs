//! One step of each crowd: the game's moves in, and transforms and messages out.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Affine3A, Vec3};
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::crowd::{AgentId, AgentView, Crowd, EventKind, GroupView, State};

use crate::agent::{NavAgent, NavHeightOffset, NavState, NavTurning, lift};
use crate::convert::{to_point, to_vec3};
use crate::messages::{Arrived, Blocked, Errors, LeftLink, NoPath, Patrolled, QueuedAtLink, ReachedLink};
use crate::navigation::Navigation;
use crate::sites::{Site, Sites};
use crate::surface::{OnSurface, home_of};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Walker {
    transform: &'static mut Transform,
    state: &'static mut NavState,
    child: Option<&'static ChildOf>,
    offset: Option<&'static NavHeightOffset>,
    turning: Option<&'static NavTurning>,
    mark: Option<&'static OnSurface>,
}

pub(crate) fn step(
    time: Res<Time>,
    mut sites: Sites,
    mut walkers: Query<Walker, With<NavAgent>>,
    parents: Query<&GlobalTransform>,
    mut errors: Errors,
) {
    let space = |child: Option<&ChildOf>| {
        child.and_then(|child| parents.get(child.parent()).ok()).map_or(Affine3A::IDENTITY, GlobalTransform::affine)
    };
    for Site { scope, navigation: Navigation { mesh, crowd, roster, .. }, .. } in sites.iter() {
        // One that the game has just put on another mesh leaves this one later in the frame.
        let is_here = |walker: &WalkerItem| home_of(walker.mark) == scope.home;
        let up = to_vec3(mesh.up());
        for (entity, id) in roster.agents() {
            if let Some(walker) = walkers.get_mut(entity).ok().filter(is_here) {
                errors.check(entity, walker.report_move(crowd, id, space(walker.child), up));
            }
        }
        errors.check(scope.home, crowd.step(mesh, time.delta_secs_f64()));
        for (entity, id) in roster.agents() {
            if let (Some(mut walker), Ok(view)) = (walkers.get_mut(entity).ok().filter(is_here), crowd.agent(id)) {
                walker.follow(view, space(walker.child).inverse(), up);
            }
        }
    }
}

impl WalkerItem<'_, '_> {
    fn report_move(&self, crowd: &mut Crowd, id: AgentId, to_world: Affine3A, up: Vec3) -> waymesh::Result<()> {
        let is_external = crowd.agent(id).is_ok_and(|view| view.settings().has_external_position());
        if !is_external && Some(self.transform.translation) == self.state.translation {
            return Ok(());
        }
        crowd.set_position(id, to_point(to_world.transform_point3(self.transform.translation) - lift(self.offset, up)))
    }

    fn follow(&mut self, view: AgentView, to_local: Affine3A, up: Vec3) {
        let (is_external, facing) = (view.settings().has_external_position(), to_vec3(view.facing()));
        let turning = self.turning.copied().unwrap_or(if is_external { NavTurning::Game } else { NavTurning::FORWARD });
        let origin = (!is_external).then(|| to_vec3(view.position()) + lift(self.offset, up));
        let old = *self.transform;
        let translation = origin.map_or(old.translation, |origin| to_local.transform_point3(origin));
        let rotation = turning.rotation(to_local.transform_vector3(facing), to_local.transform_vector3(up));
        self.transform.set_if_neq(Transform { translation, rotation: rotation.unwrap_or(old.rotation), ..old });
        self.state.set_if_neq(NavState {
            velocity: to_vec3(view.velocity()),
            facing,
            remaining_distance: view.remaining_distance() as f32,
            translation: Some(translation),
            ..self.state.with_state(view.state())
        });
    }
}

/// A crowd has no events for groups, so their states are compared.
pub(crate) fn watch_groups(
    mut sites: Sites,
    mut states: Query<&mut NavState>,
    (mut arrived, mut no_path): (MessageWriter<Arrived>, MessageWriter<NoPath>),
) {
    for Site { navigation, .. } in sites.iter() {
        for (&entity, &id) in &navigation.roster.groups {
            let (Ok(mut state), Ok(group)) = (states.get_mut(entity), navigation.crowd.group(id)) else { continue };
            match Some(group.state()).filter(|&now| now != state.state) {
                Some(State::Arrived) => _ = arrived.write(Arrived { entity }),
                Some(State::NoPath) => _ = no_path.write(NoPath { entity }),
                _ => {}
            }
            state.set_if_neq(NavState {
                facing: to_vec3(group.facing()),
                remaining_distance: remaining_distance(&group, to_vec3(navigation.mesh.up())),
                ..NavState::default().with_state(group.state())
            });
        }
    }
}

fn remaining_distance(group: &GroupView, up: Vec3) -> f32 {
    let starts = group.position().into_iter().chain(group.corners());
    starts.zip(group.corners()).map(|(from, to)| to_vec3(to - from).reject_from_normalized(up).length()).sum()
}

pub(crate) fn tell(
    mut sites: Sites,
    (mut arrived, mut no_path): (MessageWriter<Arrived>, MessageWriter<NoPath>),
    mut patrolled: MessageWriter<Patrolled>,
    (mut reached, mut left): (MessageWriter<ReachedLink>, MessageWriter<LeftLink>),
    (mut queued, mut blocked): (MessageWriter<QueuedAtLink>, MessageWriter<Blocked>),
) {
    for Site { navigation, .. } in sites.iter() {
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
}
