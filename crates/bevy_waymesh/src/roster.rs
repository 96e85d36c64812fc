//! Which entity is which agent, body or group of a crowd. The maps are ordered, so that every run changes the crowd alike.

use std::collections::BTreeMap;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use waymesh::crowd::{AgentId, Crowd, GroupId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Agent,
    /// Also an agent of another mesh.
    Body,
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    members: BTreeMap<Entity, (AgentId, Role)>,
    entities: BTreeMap<u64, Entity>,
    pub groups: BTreeMap<Entity, GroupId>,
    /// The members and groups that have joined in this frame, and have no orders yet.
    pub newcomers: EntityHashSet,
}

impl Roster {
    pub(crate) fn id(&self, entity: Entity) -> Option<AgentId> {
        self.members.get(&entity).map(|&(id, _)| id)
    }

    pub(crate) fn id_as(&self, role: Role, entity: Entity) -> Option<AgentId> {
        self.members.get(&entity).filter(|(_, own)| *own == role).map(|&(id, _)| id)
    }

    pub(crate) fn entity(&self, id: AgentId) -> Option<Entity> {
        self.entities.get(&id.to_bits()).copied()
    }

    pub(crate) fn agents(&self) -> impl Iterator<Item = (Entity, AgentId)> {
        self.members.iter().filter(|(_, (_, role))| *role == Role::Agent).map(|(&entity, &(id, _))| (entity, id))
    }

    /// In place of any other role that the entity had.
    pub(crate) fn enrol(&mut self, crowd: &mut Crowd, entity: Entity, id: AgentId, role: Role) {
        if let Some((former, _)) = self.members.insert(entity, (id, role)) {
            self.forget(crowd, former);
        }
        self.entities.insert(id.to_bits(), entity);
        self.newcomers.insert(entity);
    }

    /// Takes out of the crowd those of a role who do not stay.
    pub(crate) fn retain(&mut self, crowd: &mut Crowd, role: Role, stays: impl Fn(Entity) -> bool) {
        let leaving = self.members.iter().filter(|&(&entity, &(_, own))| own == role && !stays(entity));
        for (entity, id) in Vec::from_iter(leaving.map(|(&entity, &(id, _))| (entity, id))) {
            self.members.remove(&entity);
            self.forget(crowd, id);
        }
    }

    fn forget(&mut self, crowd: &mut Crowd, id: AgentId) {
        self.entities.remove(&id.to_bits());
        // The game may have removed it from the crowd itself.
        let _ = crowd.remove(id);
    }
}
