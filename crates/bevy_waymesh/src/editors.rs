//! The components that edit a mesh: obstacles, areas and links.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::{Area, Edit, Link, Name};

use crate::convert::{given, to_point};
use crate::shape::NavShape;

/// Takes away the ground where the agent would touch a shape. It costs far less than a bake, and nobody can stand on it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct NavObstacle(pub NavShape);

/// Gives the ground within a shape an area id or flags, which filters go by.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct NavArea {
    /// It is not grown by the agent's radius.
    pub shape: NavShape,
    /// With `None`, the ground keeps its own.
    pub id: Option<u8>,
    /// What they mean is up to the game. Changing them carves nothing.
    pub flags: u16,
}

impl NavArea {
    /// An area that gives the ground an id.
    pub const fn with_id(shape: NavShape, id: u8) -> Self {
        Self { shape, id: Some(id), flags: 0 }
    }

    /// An area that gives the ground flags.
    pub const fn with_flags(shape: NavShape, flags: u16) -> Self {
        Self { shape, id: None, flags }
    }
}

/// A way that is not a walk, such as a jump or a ladder. It starts at its entity, whose bits are its id.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct NavLink {
    /// Where it ends, in the entity's own space.
    pub to: Vec3,
    /// Whether it cannot be taken back.
    pub is_one_way: bool,
    /// A number by which a filter avoids it or changes its cost.
    pub kind: u8,
    /// As a length of plain ground. With `None`, it is the link's own length.
    pub cost: Option<f32>,
    /// Makes it lead from anywhere on one edge to the point as far along another. Each is the vector from one end of
    /// the edge to the other, in the entity's own space. The first has the entity in its middle, and the second `to`.
    pub edges: Option<[Vec3; 2]>,
    /// See [`Link::with_crossings`].
    pub crossings: Option<u16>,
    /// Makes it a jump, whose top is so many world units over its higher end.
    pub arc: Option<f32>,
    /// See [`Link::with_snap`].
    pub snap: Option<f32>,
    /// Bits that a filter avoids or requires.
    pub flags: u16,
    /// Its switch. Nobody takes it while that is off.
    pub is_enabled: bool,
}

impl NavLink {
    /// A link that runs both ways.
    pub const fn both_ways(to: Vec3) -> Self {
        Self {
            to,
            is_one_way: false,
            kind: 0,
            cost: None,
            edges: None,
            crossings: None,
            arc: None,
            snap: None,
            flags: 0,
            is_enabled: true,
        }
    }

    /// A link that cannot be taken back.
    pub const fn one_way(to: Vec3) -> Self {
        Self { is_one_way: true, ..Self::both_ways(to) }
    }

    /// The same between two [edges](Self::edges), such as a ledge and the ground below it.
    #[must_use]
    pub const fn with_edges(self, at_start: Vec3, at_end: Vec3) -> Self {
        Self { edges: Some([at_start, at_end]), ..self }
    }

    /// The same as a [jump](Self::arc).
    #[must_use]
    pub const fn with_arc(self, height: f32) -> Self {
        Self { arc: Some(height), ..self }
    }

    /// The same with [flags](Self::flags).
    #[must_use]
    pub const fn with_flags(self, flags: u16) -> Self {
        Self { flags, ..self }
    }

    fn placed(&self, transform: &GlobalTransform) -> Link {
        let place = |point: Vec3| to_point(transform.transform_point(point));
        let ends = |middle: Vec3, edge: Vec3| [middle - edge / 2.0, middle + edge / 2.0].map(place);
        let link = match self.edges {
            Some([at_start, at_end]) => Link::between_edges(ends(Vec3::ZERO, at_start), ends(self.to, at_end)),
            None => Link::new(place(Vec3::ZERO), place(self.to)),
        };
        let link = given(link.with_one_way(self.is_one_way).with_kind(self.kind), self.cost, Link::with_cost);
        let link = given(link, self.crossings, Link::with_crossings);
        given(given(link, self.arc, Link::with_arc), self.snap, Link::with_snap)
    }
}

/// What an entity asks of a mesh.
#[derive(PartialEq)]
pub(crate) struct Wish {
    /// Adds it, with no flags and switched on.
    pub making: Edit,
    /// Follow that. When only these change, nothing is carved or placed again.
    pub switches: Vec<Edit>,
}

/// Any of the three components.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Editor {
    Obstacle(NavObstacle),
    Area(NavArea),
    Link(NavLink),
}

/// An entity, and which of its components is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub Entity, pub &'static str);

impl From<Key> for Name {
    fn from(Key(entity, kind): Key) -> Self {
        format!("{kind} of entity {entity}").into()
    }
}

impl Editor {
    pub(crate) fn wish(self, key: Key, transform: &GlobalTransform, up: Vec3) -> Wish {
        let (making, switches) = match self {
            Self::Obstacle(NavObstacle(shape)) => (Edit::obstacle(key, shape.volume(transform, up)), Vec::new()),
            Self::Area(NavArea { shape, id, flags }) => {
                let area = given(Area::new(shape.volume(transform, up)), id, Area::with_id);
                (Edit::area(key, area), vec![Edit::flags(key, flags)])
            }
            Self::Link(link) => (
                Edit::link(key, link.placed(transform).with_id(key.0.to_bits())),
                vec![Edit::flags(key, link.flags), Edit::enable(key, link.is_enabled)],
            ),
        };
        Wish { making, switches }
    }
}
