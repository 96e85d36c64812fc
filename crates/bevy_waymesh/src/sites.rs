//! The main mesh and those of the surfaces, as one list for the systems to go through.

use std::collections::HashMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::messages::{Errors, MeshChanged};
use crate::navigation::Navigation;
use crate::source::MeshSource;
use crate::surface::{Home, NavSurface, OnSurface, Scope, SurfaceNavigation};

/// One mesh, with where it comes from and what counts on it.
pub(crate) struct Site<'a> {
    pub scope: Scope,
    pub source: &'a MeshSource,
    /// Since the system last ran.
    pub is_source_new: bool,
    pub navigation: &'a mut Navigation,
}

/// What a system remembers of each mesh.
pub(crate) type PerSite<'s, State> = Local<'s, HashMap<Home, State>>;

#[derive(SystemParam)]
pub(crate) struct Sites<'w, 's> {
    source: Res<'w, MeshSource>,
    navigation: ResMut<'w, Navigation>,
    surfaces: Query<'w, 's, (Entity, Ref<'static, NavSurface>, &'static mut SurfaceNavigation)>,
}

impl Sites<'_, '_> {
    pub(crate) fn iter(&mut self) -> impl Iterator<Item = Site<'_>> {
        let main = main_site(&self.source, &mut self.navigation);
        std::iter::once(main).chain(self.surfaces.iter_mut().map(surface_site))
    }

    pub(crate) fn get(&mut self, home: Home) -> Option<Site<'_>> {
        match home {
            None => Some(main_site(&self.source, &mut self.navigation)),
            Some(surface) => self.surfaces.get_mut(surface).ok().map(surface_site),
        }
    }

    /// Goes through the meshes, each with its state, and forgets the states of those that have gone.
    pub(crate) fn each_with<State: Default>(
        &mut self,
        states: &mut HashMap<Home, State>,
        mut visit: impl FnMut(Site<'_>, &mut State),
    ) {
        states.retain(|home, _| home.is_none_or(|surface| self.surfaces.contains(surface)));
        for site in self.iter() {
            let state = states.entry(site.scope.home).or_default();
            visit(site, state);
        }
    }
}

fn main_site<'a>(source: &'a Res<MeshSource>, navigation: &'a mut Navigation) -> Site<'a> {
    Site { scope: Scope::MAIN, source, is_source_new: source.is_changed(), navigation }
}

fn surface_site<'a>((entity, surface, own): (Entity, Ref<'a, NavSurface>, Mut<'a, SurfaceNavigation>)) -> Site<'a> {
    let (is_source_new, surface) = (surface.is_changed(), surface.into_inner());
    let scope = Scope { home: Some(entity), shares_level: surface.shares_level };
    Site { scope, source: &surface.source, is_source_new, navigation: own.into_inner() }
}

/// A surface that was disabled has missed changes, and one that is removed must not leave its mesh behind.
pub(crate) fn renew(
    mut surfaces: Query<&mut NavSurface>,
    mut enabled: RemovedComponents<Disabled>,
    abandoned: Query<Entity, (With<SurfaceNavigation>, Without<NavSurface>)>,
    mut commands: Commands,
) {
    for entity in enabled.read() {
        surfaces.get_mut(entity).into_iter().for_each(|mut surface| surface.set_changed());
    }
    abandoned.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<SurfaceNavigation>());
}

pub(crate) fn check_marks(
    marks: Query<(Entity, &OnSurface), Changed<OnSurface>>,
    surfaces: Query<(), (With<NavSurface>, Allow<Disabled>)>,
    mut errors: Errors,
) {
    for (entity, OnSurface(surface)) in marks.iter().filter(|(_, mark)| !surfaces.contains(mark.0)) {
        errors.report(entity, format_args!("it is on {surface}, which has no NavSurface"));
    }
}

pub(crate) fn announce(mut sites: Sites, mut told: PerSite<u64>, mut messages: MessageWriter<MeshChanged>) {
    sites.each_with(&mut told, |Site { scope, navigation, .. }, told| {
        if std::mem::replace(told, navigation.revision) != navigation.revision {
            messages.write(MeshChanged { surface: scope.home });
        }
    });
}
