//! Obstacles, areas and links that follow their entities. All of a frame's changes are one edit of the mesh.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::{Area, Edit, Link, Name};

use crate::convert::{to_point, to_vec3};
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::presence::{Back, Gone};
use crate::shape::NavShape;

/// Takes away the ground where the agent would touch a shape. It costs far less than a bake, and nobody can stand on it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct NavObstacle(pub NavShape);

/// Gives the ground within a shape an area id or flags, which filters go by.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct NavArea {
    /// It is not grown by the agent's radius.
    pub shape: NavShape,
    /// With `None`, the ground keeps its own.
    pub id: Option<u8>,
    /// What they mean is up to the game.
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
#[derive(Component, Clone, Copy, Debug, PartialEq)]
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
}

impl NavLink {
    /// A link that runs both ways.
    pub const fn both_ways(to: Vec3) -> Self {
        Self { to, is_one_way: false, kind: 0, cost: None }
    }

    /// A link that cannot be taken back.
    pub const fn one_way(to: Vec3) -> Self {
        Self { is_one_way: true, ..Self::both_ways(to) }
    }
}

pub(crate) trait Editor: Component {
    const KIND: &'static str;

    fn edit(&self, key: Key, transform: &GlobalTransform, up: Vec3) -> Edit;
}

impl Editor for NavObstacle {
    const KIND: &'static str = "obstacle";

    fn edit(&self, key: Key, transform: &GlobalTransform, up: Vec3) -> Edit {
        Edit::obstacle(key, self.0.volume(transform, up))
    }
}

impl Editor for NavArea {
    const KIND: &'static str = "area";

    fn edit(&self, key: Key, transform: &GlobalTransform, up: Vec3) -> Edit {
        let area = Area::new(self.shape.volume(transform, up)).with_flags(self.flags);
        Edit::area(key, self.id.into_iter().fold(area, Area::with_id))
    }
}

impl Editor for NavLink {
    const KIND: &'static str = "link";

    fn edit(&self, key: Key, transform: &GlobalTransform, _: Vec3) -> Edit {
        let link = Link::new(to_point(transform.translation()), to_point(transform.transform_point(self.to)));
        let link = link.with_one_way(self.is_one_way).with_kind(self.kind).with_id(key.0.to_bits());
        Edit::link(key, self.cost.map(f64::from).into_iter().fold(link, Link::with_cost))
    }
}

/// An entity, and which of its components is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(Entity, &'static str);

impl From<Key> for Name {
    fn from(Key(entity, kind): Key) -> Self {
        format!("{kind} of entity {entity}").into()
    }
}

#[derive(Resource, Default)]
pub(crate) struct Edits {
    wanted: BTreeMap<Key, Edit>,
    changed: BTreeSet<Key>,
    /// What the mesh refused, and whether the game has been told. A link may yet get ground under its ends.
    refused: BTreeMap<Key, bool>,
    /// Of the mesh, when it was last edited.
    revision: u64,
}

pub(crate) fn collect<C: Editor>(
    all: Query<(Entity, Ref<C>, Ref<GlobalTransform>)>,
    (mut gone, mut back): (Gone<C>, Back),
    navigation: Res<Navigation>,
    mut generation: Local<u64>,
    mut edits: ResMut<Edits>,
) {
    for key in gone.read().into_iter().map(|entity| Key(entity, C::KIND)) {
        edits.wanted.remove(&key);
        edits.changed.insert(key);
    }
    let is_new_mesh = std::mem::replace(&mut *generation, navigation.generation) != navigation.generation;
    let touched = all.iter().filter(|(_, editor, place)| is_new_mesh || editor.is_changed() || place.is_changed());
    for (entity, editor, transform) in touched.chain(all.iter_many(back.read())) {
        let key = Key(entity, C::KIND);
        let edit = editor.edit(key, &transform, to_vec3(navigation.mesh.up()));
        // Physics writes the transforms of things that stand still.
        if is_new_mesh || edits.wanted.get(&key) != Some(&edit) {
            edits.wanted.insert(key, edit);
            edits.changed.insert(key);
        }
    }
}

pub(crate) fn apply(mut edits: ResMut<Edits>, mut navigation: ResMut<Navigation>, mut errors: Errors) {
    if !navigation.is_ready() || edits.changed.is_empty() && edits.revision == navigation.revision {
        return;
    }
    let Edits { wanted, changed, refused, revision } = &mut *edits;
    refused.retain(|key, _| !changed.contains(key));
    let (is_baking, mesh, mut has_changed) = (navigation.is_baking, &mut navigation.mesh, false);
    changed.retain(|&key| wanted.contains_key(&key) || mesh.has(key));
    let edit = |key: &Key| wanted.get(key).cloned().unwrap_or_else(|| Edit::remove(*key));
    if !changed.is_empty() {
        has_changed = true;
        if mesh.edit_all(changed.iter().map(edit)).is_err() {
            refused.extend(changed.iter().map(|&key| (key, false)));
        }
    }
    refused.retain(|key, is_told| {
        let Err(cause) = mesh.edit(edit(key)) else {
            has_changed = true;
            return false;
        };
        // It must not stay where its entity was before.
        if mesh.has(*key) {
            errors.check(key.0, mesh.edit(Edit::remove(*key)));
        }
        if !is_baking && !std::mem::replace(is_told, true) {
            errors.report(key.0, cause);
        }
        true
    });
    changed.clear();
    if has_changed {
        navigation.note_change();
    }
    *revision = navigation.revision;
}
