//! Which entities have left the world as queries see it, and which are back. A `Disabled` one counts as gone.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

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

/// Those that were enabled again. None of their components counts as changed by that.
pub(crate) type Back<'w, 's> = RemovedComponents<'w, 's, Disabled>;
