//! What a mesh knows of the bake that it is from, and of the tiles of that bake that it does not hold.

mod beyond;
mod share;
mod sketch;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use share::{Share, check_shares};
pub(crate) use sketch::{Atlas, CELLS, Gate, Room, Sketch, Zone};

use crate::mesh::{Layout, TileKey};

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    /// A hash of the bake's settings, but for those in the layout. A mesh that was not baked has none.
    pub settings: Option<u64>,
    /// The tiles that exist and are not in the mesh.
    pub unloaded: Arc<BTreeSet<TileKey>>,
    /// What is known of some of those.
    pub atlas: Arc<Atlas>,
    /// Set while the mesh is as the bake of a share left it, but for tiles that have been unloaded.
    pub share: Option<Share>,
}

/// All that tiles must agree on to be in one mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Source {
    pub layout: Layout,
    pub settings: Option<u64>,
}

impl Source {
    /// What another source differs in, if anything, to follow the word "has".
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.layout, &other.layout);
        let differences = [
            (ours.agent != theirs.agent, "another agent"),
            (ours.frame.up() != theirs.frame.up(), "another up direction"),
            (ours != theirs, "another lattice, cell or tile size"),
            (self.settings != other.settings, "other settings or areas"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}
