//! The mesh and the crowd that all systems share.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use waymesh::crowd::{AgentId, Crowd};
use waymesh::{Builder, NavMesh};

/// The navmesh as it is now, for paths and other queries, and the crowd that walks on it.
#[derive(Resource, Debug)]
pub struct Navigation {
    pub(crate) mesh: NavMesh,
    pub(crate) crowd: Crowd,
    pub(crate) is_baking: bool,
    is_ready: bool,
    /// How often the whole mesh was replaced, which loses its edits.
    pub(crate) generation: u64,
    /// How often it changed in any way.
    pub(crate) revision: u64,
    agents: EntityHashMap<AgentId>,
    entities: HashMap<u64, Entity>,
}

impl Default for Navigation {
    fn default() -> Self {
        let mesh = Builder::new().build().expect("no floors make the empty mesh");
        let (crowd, agents, entities) = (Crowd::new(&mesh), EntityHashMap::new(), HashMap::new());
        Self { mesh, crowd, is_baking: false, is_ready: false, generation: 0, revision: 0, agents, entities }
    }
}

impl Navigation {
    /// The mesh, which is empty until it is [ready](Self::is_ready). A clone is a cheap snapshot for another thread.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// Whether there has been any ground yet. Agents, obstacles and links wait for that.
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// Whether the level has changed in ways that the mesh does not show yet.
    pub fn is_baking(&self) -> bool {
        self.is_baking
    }

    /// The crowd, for what [`NavState`](crate::NavState) does not tell, such as the corners ahead of an agent.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The crowd, for what no component does, such as [`Crowd::finish_link`] and [`Crowd::set_budget`].
    pub fn crowd_mut(&mut self) -> &mut Crowd {
        &mut self.crowd
    }

    /// What the crowd calls an entity, once it has joined as an agent or a body.
    pub fn agent_id(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity).copied()
    }

    /// The entity that the crowd calls so.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(&agent.to_bits()).copied()
    }

    pub(crate) fn enrol(&mut self, entity: Entity, agent: AgentId) {
        self.agents.insert(entity, agent);
        self.entities.insert(agent.to_bits(), entity);
    }

    pub(crate) fn dismiss(&mut self, entity: Entity) {
        if let Some(agent) = self.agents.remove(&entity) {
            self.entities.remove(&agent.to_bits());
            // The game may have removed it from the crowd itself.
            let _ = self.crowd.remove(agent);
        }
    }

    pub(crate) fn replace_mesh(&mut self, mesh: NavMesh) {
        // A crowd keeps to one up direction. Its members join the new one by themselves.
        if mesh.up() != self.crowd.mesh().up() {
            self.crowd = Crowd::new(&mesh);
            self.agents.clear();
            self.entities.clear();
        }
        self.mesh = mesh;
        self.generation += 1;
        self.note_change();
    }

    pub(crate) fn note_change(&mut self) {
        self.revision += 1;
        self.is_ready |= self.mesh.polygon_count() > 0;
    }
}
