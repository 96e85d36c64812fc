//! Which entities have left the world as queries see it, and which are back. A `Disabled` one counts as gone.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::GlobalTransform;

use crate::surface::OnSurface;

type JustDisabled<C> = (With<C>, With<Disabled>, Added<Disabled>);

/// Those that have lost a component since the system last ran, or were disabled with it.
#[derive(SystemParam)]
pub(crate) struct Gone<'w, 's, C: Component> {
    removed: RemovedComponents<'w, 's, C>,
    disabled: Query<'w, 's, Entity, JustDisabled<C>>,
}

impl<C: Component> Gone<'_, '_, C> {
    pub(crate) fn read(&mut self) -> Vec<Entity> {
        self.removed.read().chain(self.disabled.iter()).collect()
    }
}

/// Those that were enabled again or taken off their surface. None of their components counts as changed by that.
#[derive(SystemParam)]
pub(crate) struct Back<'w, 's> {
    enabled: RemovedComponents<'w, 's, Disabled>,
    unmarked: RemovedComponents<'w, 's, OnSurface>,
}

impl Back<'_, '_> {
    pub(crate) fn read(&mut self) -> Vec<Entity> {
        self.enabled.read().chain(self.unmarked.read()).collect()
    }
}

/// Those whose component, place or surface has changed.
pub(crate) type Touched<C> = Or<(Changed<C>, Changed<GlobalTransform>, Changed<OnSurface>)>;
