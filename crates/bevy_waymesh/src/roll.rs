//! Keeps each crowd's agents as the components have them.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::NavMesh;
use waymesh::crowd::AgentSettings;

use crate::agent::{NavAgent, NavHeightOffset, NavState, NavTurning, lift};
use crate::convert::{to_point, to_vec3};
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::roster::Role;
use crate::settings::NavSettings;
use crate::sites::{Site, Sites};
use crate::surface::{OnSurface, home_of};

pub(crate) fn dismiss(mut sites: Sites, agents: Query<Option<&OnSurface>, With<NavAgent>>, mut errors: Errors) {
    for Site { scope, navigation, .. } in sites.iter().filter(|site| site.navigation.is_ready()) {
        let Navigation { mesh, crowd, roster, .. } = navigation;
        roster.newcomers.clear();
        roster.retain(crowd, Role::Agent, |entity| agents.get(entity).is_ok_and(|mark| home_of(mark) == scope.home));
        errors.check(scope.home, crowd.set_mesh(mesh));
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Applicant {
    entity: Entity,
    agent: Ref<'static, NavAgent>,
    settings: Ref<'static, NavSettings>,
    mark: Option<&'static OnSurface>,
    offset: Option<&'static NavHeightOffset>,
    turning: Option<&'static NavTurning>,
    place: &'static GlobalTransform,
    transform: &'static Transform,
    state: &'static mut NavState,
}

pub(crate) fn admit(mut sites: Sites, mut agents: Query<Applicant>, mut errors: Errors) {
    for mut own in &mut agents {
        let navigation = sites.get(home_of(own.mark)).map(|site| site.navigation).filter(|own| own.is_ready());
        let id = navigation.as_ref().and_then(|navigation| navigation.roster.id_as(Role::Agent, own.entity));
        if id.is_none() {
            own.state.set_if_neq(NavState::default());
        }
        let outcome = match (navigation, id) {
            (Some(navigation), None) => own.join(navigation),
            (Some(navigation), Some(id)) if own.agent.is_changed() || own.settings.is_changed() => {
                navigation.crowd.set_settings(id, own.settings.laid_over(&own.agent.0))
            }
            _ => Ok(()),
        };
        errors.check(own.entity, outcome);
    }
}

impl ApplicantItem<'_, '_> {
    fn join(&mut self, Navigation { mesh, crowd, roster, .. }: &mut Navigation) -> waymesh::Result<()> {
        let settings = self.settings.laid_over(&self.agent.0);
        let feet = self.place.translation() - lift(self.offset, to_vec3(mesh.up()));
        if lacks_ground(mesh, feet, &settings) {
            return Ok(());
        }
        let id = crowd.add(to_point(feet), settings)?;
        roster.enrol(crowd, self.entity, id, Role::Agent);
        self.state.translation = Some(self.transform.translation);
        let forward = self.place.rotation() * *self.turning.copied().unwrap_or_default().forward();
        forward.try_normalize().map_or(Ok(()), |forward| crowd.set_facing(id, to_point(forward)))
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
