//! Meshes for wider agents, made from one bake.

use std::sync::Arc;

use super::NavMesh;
use crate::edit::{reach_of, wider_layout, wider_tiles};
use crate::error::{Error, Result};
use crate::geom::Arcs;
use crate::mesh::{Mesh, mix};

impl NavMesh {
    /// How far the mesh keeps from walls, in level units. It is 0 for polygons that were imported or drawn.
    pub fn radius(&self) -> f64 {
        self.mesh.layout.radius
    }

    /// The mesh for an agent with a larger radius, with this one's obstacles, areas and links. Every query works on it.
    ///
    /// It keeps from this mesh's walls by the difference of the radii, and by at most 2.2% of that more. It does not
    /// change when this one does, until [`Self::follow`] is called.
    ///
    /// # Errors
    /// If the radius is less than [`Self::radius`], or not finite.
    pub fn for_radius(&self, radius: f64) -> Result<Self> {
        let mut wider = Self::new(Mesh::empty(wider_layout(&self.mesh.layout, radius)?));
        wider.catalog.settings = self.settings_for(radius);
        wider.follow(self).map(|()| wider)
    }

    /// Brings a mesh from [`Self::for_radius`] up to date with its parent. Only the tiles near a change are made again,
    /// and with no change this costs nothing.
    ///
    /// # Errors
    /// If `parent` was made with other settings, or has a larger radius. This mesh then stays as it was.
    pub fn follow(&mut self, parent: &Self) -> Result<()> {
        let layout = wider_layout(&parent.mesh.layout, self.radius()).ok();
        if (layout, parent.settings_for(self.radius())) != (Some(self.mesh.layout), self.catalog.settings) {
            let message = "the parent is from another bake, or for a wider agent; make this mesh with its `for_radius`";
            return Err(Error::mismatch(message));
        }
        if !self.parent.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, &parent.mesh)) {
            let seen = self.parent.as_deref().filter(|seen| seen.layout == parent.mesh.layout);
            self.replace_bases(wider_tiles(&parent.mesh, seen, &self.mesh)?)?;
            self.parent = Some(Arc::clone(&parent.mesh));
        }
        if !self.overlay.follows_links(&parent.overlay) {
            let eroded_steps = reach_of((self.radius() - parent.radius()) / self.resolution(), Arcs::FINE);
            let changed =
                Arc::make_mut(&mut self.overlay).follow_links(&parent.overlay, &self.mesh.layout, eroded_steps);
            self.update_index(&changed);
        }
        self.catalog.unloaded = Arc::clone(&parent.catalog.unloaded);
        self.catalog.atlas = Arc::clone(&parent.catalog.atlas);
        Ok(())
    }

    /// Tells eroded tiles from those of a bake for the wider agent.
    fn settings_for(&self, radius: f64) -> Option<u64> {
        let is_wider = radius != self.radius();
        self.catalog.settings.map(|hash| if is_wider { mix(hash, self.radius().to_bits()) } else { hash })
    }
}
