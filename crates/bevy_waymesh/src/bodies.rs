//! Keeps each crowd's bodies: the entities with a [`NavBody`], and the agents of the other meshes that share its level.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
use waymesh::Point;

use crate::agent::{NavAgent, NavBody, NavHeightOffset, lift};
use crate::convert::{to_point, to_vec3};
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::roster::Role;
use crate::sites::{Site, Sites};
use crate::surface::{Home, OnSurface, home_of};

#[derive(Clone, Copy)]
struct Figure {
    feet: Point,
    radius: f64,
    height: f64,
}

type Body<'a> = (Entity, &'a NavBody, &'a GlobalTransform, Option<&'a NavHeightOffset>, Option<&'a OnSurface>);

pub(crate) fn place(mut sites: Sites, bodies: Query<Body, Without<NavAgent>>, mut errors: Errors) {
    let walkers = shared_walkers(&mut sites);
    for Site { scope, navigation, .. } in sites.iter().filter(|site| site.navigation.is_ready()) {
        let up = to_vec3(navigation.mesh.up());
        let own =
            bodies.iter().filter(|&(.., mark)| scope.takes(home_of(mark))).map(|(entity, body, place, offset, _)| {
                let feet = to_point(place.translation() - lift(offset, up));
                (entity, Figure { feet, radius: body.radius.into(), height: body.height.into() })
            });
        let guests = walkers.iter().filter(|(home, ..)| scope.shares_level && *home != scope.home);
        let figures = BTreeMap::from_iter(own.chain(guests.map(|&(_, entity, figure)| (entity, figure))));
        navigation.roster.retain(&mut navigation.crowd, Role::Body, |entity| figures.contains_key(&entity));
        for (entity, figure) in figures {
            errors.check(entity, figure.put(entity, navigation));
        }
    }
}

/// The agents of all meshes that share the level, if there are several of those.
fn shared_walkers(sites: &mut Sites) -> Vec<(Home, Entity, Figure)> {
    let (sharing, mut walkers) = (Vec::from_iter(sites.iter().filter(|site| site.scope.shares_level)), Vec::new());
    for Site { scope, navigation, .. } in sharing.iter().filter(|_| sharing.len() > 1) {
        walkers.extend(navigation.roster.agents().filter_map(|(entity, id)| {
            let view = navigation.crowd.agent(id).ok()?;
            let (radius, height) = (view.settings().radius(), view.settings().height());
            Some((scope.home, entity, Figure { feet: view.position(), radius, height }))
        }));
    }
    walkers
}

impl Figure {
    fn put(self, entity: Entity, Navigation { crowd, roster, .. }: &mut Navigation) -> waymesh::Result<()> {
        let Self { feet, radius, height } = self;
        let Some(id) = roster.id_as(Role::Body, entity) else {
            return crowd.add_body(feet, radius, height).map(|id| roster.enrol(crowd, entity, id, Role::Body));
        };
        crowd.set_position(id, feet)?;
        let settings = crowd.agent(id)?.settings();
        if (settings.radius(), settings.height()) == (radius, height) {
            return Ok(());
        }
        crowd.set_settings(id, settings.clone().with_radius(radius).with_height(height))
    }
}
