//! The names that an entity goes by. TrenchBroom saves a group or a layer as an entity, which its members point to.

use hashbrown::HashMap;

use super::syntax::Entity;
use crate::error::{Error, Result};

/// How deep groups may lie in each other. It also ends a circle of them.
const DEEPEST: usize = 256;

/// Marks a layer that TrenchBroom does not hand to the compiler. It serves as a name for all such layers.
const OMITTED: &str = "_tb_layer_omit_from_export";

/// What the names need of a group or a layer.
struct Group<'a> {
    name: Option<&'a str>,
    is_omitted: bool,
    parent: Option<&'a str>,
}

impl<'a> Group<'a> {
    fn of(entity: &Entity<'a>) -> Self {
        Self {
            name: entity.property("_tb_name"),
            is_omitted: entity.property(OMITTED) == Some("1"),
            parent: entity.property("_tb_group").or_else(|| entity.property("_tb_layer")),
        }
    }
}

pub(super) struct Groups<'a>(HashMap<&'a str, Group<'a>>);

impl<'a> Groups<'a> {
    pub(super) fn among(entities: &[Entity<'a>]) -> Self {
        Self(entities.iter().filter_map(|entity| Some((entity.property("_tb_id")?, Group::of(entity)))).collect())
    }

    /// Its class, its target name, and the groups and the layer that it is or lies in.
    pub(super) fn names_of(&self, entity: &Entity<'a>) -> Result<Vec<&'a str>> {
        let mut names: Vec<_> = ["classname", "targetname"].iter().filter_map(|key| entity.property(key)).collect();
        let own = Group::of(entity);
        for (depth, group) in std::iter::successors(Some(&own), |group| self.0.get(group.parent?)).enumerate() {
            if depth > DEEPEST {
                let problem = format!("the entity's groups lie in each other, or over {DEEPEST} deep; ungroup it");
                return Err(Error::format(problem));
            }
            names.extend(group.name.into_iter().chain(group.is_omitted.then_some(OMITTED)));
        }
        Ok(names)
    }
}
