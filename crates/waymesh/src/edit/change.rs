//! The steps that change a mesh, as the caller gives them.

use super::shape::Role;
use super::{Area, Name, Volume};
use crate::geom::Point;

/// One change to a mesh, for [`NavMesh::edit`](crate::NavMesh::edit). `docs/editing.md` is the guide.
///
/// Adding something under a name that is in use replaces what had it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit(pub(super) Change);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Shape(Name, Role, Volume),
    Shift(Name, Point),
    Flags(Name, u16),
    Remove(Name),
    Clear,
}

impl Edit {
    /// Takes away the ground where the mesh's agent would touch a volume.
    pub fn obstacle(name: impl Into<Name>, volume: Volume) -> Self {
        Self(Change::Shape(name.into(), Role::Obstacle, volume))
    }

    /// Paints the ground within a volume, which is not grown by the agent's radius.
    pub fn area(name: impl Into<Name>, area: Area) -> Self {
        Self(Change::Shape(name.into(), Role::Area { id: area.id, flags: area.flags }, area.volume))
    }

    /// Moves what has this name by an offset.
    pub fn shift(name: impl Into<Name>, offset: impl Into<Point>) -> Self {
        Self(Change::Shift(name.into(), offset.into()))
    }

    /// Gives an area other flags. Nothing is carved, and handles and the path index stay good.
    pub fn flags(name: impl Into<Name>, flags: u16) -> Self {
        Self(Change::Flags(name.into(), flags))
    }

    /// Removes what has this name. The mesh is then as if it had never been added.
    pub fn remove(name: impl Into<Name>) -> Self {
        Self(Change::Remove(name.into()))
    }

    /// Removes everything that has a name.
    pub fn clear() -> Self {
        Self(Change::Clear)
    }
}
