//! Has obstacles, areas and links follow their entities. All of a frame's changes are one edit of each mesh.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
use waymesh::{Edit, NavMesh};

use crate::convert::to_vec3;
use crate::editors::{Editor, Key, Wish};
use crate::ledger::Ledger;
use crate::messages::Errors;
use crate::navigation::Navigation;
use crate::presence::{Back, Gone, Touched};
use crate::sites::{PerSite, Site, Sites};
use crate::surface::{Home, OnSurface, home_of};

/// For all meshes together.
#[derive(Resource, Default)]
pub(crate) struct Editors(Ledger<Key, (Editor, GlobalTransform, Home)>);

type Placed<'a, C> = (Entity, &'a C, &'a GlobalTransform, Option<&'a OnSurface>);

/// A system that reads one of the components. `kind` is what errors call it.
#[expect(clippy::type_complexity, reason = "it is a system's parameters")]
pub(crate) fn collect<C: Component + Copy>(
    kind: &'static str,
    editor: fn(C) -> Editor,
) -> impl FnMut(Query<Placed<C>>, Query<Placed<C>, Touched<C>>, Gone<C>, Back, ResMut<Editors>) {
    move |all, touched, mut gone, mut back, mut editors| {
        gone.read().into_iter().for_each(|entity| editors.0.set(Key(entity, kind), None));
        for (entity, &component, &transform, mark) in touched.iter().chain(all.iter_many(back.read())) {
            editors.0.set(Key(entity, kind), Some((editor(component), transform, home_of(mark))));
        }
    }
}

/// Those of one mesh.
#[derive(Default)]
pub(crate) struct Edits {
    wishes: Ledger<Key, Wish>,
    /// The making of each that the mesh holds.
    made: BTreeMap<Key, Edit>,
    /// What the mesh refused, and whether the game has been told. A link may yet get ground under its ends.
    refused: BTreeMap<Key, bool>,
    /// Of the mesh, when it was last edited.
    generation: u64,
    revision: u64,
}

pub(crate) fn apply(mut sites: Sites, mut all: PerSite<Edits>, mut editors: ResMut<Editors>, mut errors: Errors) {
    let changed = editors.0.take_changed();
    sites.each_with(&mut all, |Site { scope, navigation, .. }, edits| {
        let is_new_mesh = edits.generation != navigation.generation;
        if is_new_mesh {
            *edits = Edits { generation: navigation.generation, ..Edits::default() };
        }
        for key in is_new_mesh.then(|| editors.0.keys()).into_iter().flatten().chain(changed.iter().copied()) {
            let placed = editors.0.get(key).filter(|&&(.., home)| scope.takes(home));
            let wish = placed.map(|(editor, transform, _)| editor.wish(key, transform, to_vec3(navigation.mesh.up())));
            edits.wishes.set(key, wish);
        }
        if navigation.is_ready() && (edits.wishes.has_changes() || edits.revision != navigation.revision) {
            edits.make(navigation, &mut errors);
        }
    });
}

impl Edits {
    fn make(&mut self, navigation: &mut Navigation, errors: &mut Errors) {
        let changed = self.wishes.take_changed();
        self.refused.retain(|key, _| !changed.contains(key));
        let mut has_changed = self.try_making(&changed, &mut navigation.mesh).unwrap_or_else(|_| {
            self.refused.extend(changed.iter().map(|&key| (key, false)));
            true
        });
        for (key, is_told) in std::mem::take(&mut self.refused) {
            let Err(cause) = self.try_making(&BTreeSet::from([key]), &mut navigation.mesh) else {
                has_changed = true;
                continue;
            };
            // It must not stay where its entity was before.
            self.made.remove(&key);
            if navigation.mesh.has(key) {
                errors.check(key.0, navigation.mesh.edit(Edit::remove(key)));
            }
            if !is_told && !navigation.is_baking {
                errors.report(key.0, cause);
            }
            self.refused.insert(key, is_told || !navigation.is_baking);
        }
        if has_changed {
            navigation.note_change();
        }
        self.revision = navigation.revision;
    }

    /// Makes all of them or none. Returns whether there was anything to do.
    fn try_making(&mut self, keys: &BTreeSet<Key>, mesh: &mut NavMesh) -> waymesh::Result<bool> {
        let steps = Vec::from_iter(keys.iter().flat_map(|&key| self.steps(key, mesh)));
        if steps.is_empty() {
            return Ok(false);
        }
        mesh.edit_all(steps)?;
        for &key in keys {
            match self.wishes.get(key) {
                Some(wish) => self.made.insert(key, wish.making.clone()),
                None => self.made.remove(&key),
            };
        }
        Ok(true)
    }

    fn steps(&self, key: Key, mesh: &NavMesh) -> Vec<Edit> {
        let Some(Wish { making, switches }) = self.wishes.get(key) else {
            return Vec::from_iter(mesh.has(key).then(|| Edit::remove(key)));
        };
        Some(making)
            .filter(|&making| self.made.get(&key) != Some(making))
            .into_iter()
            .chain(switches)
            .cloned()
            .collect()
    }
}
