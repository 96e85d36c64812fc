//! The `.map` levels of Quake, its kin and TrenchBroom. Each solid brush becomes an object with a closed surface.
//!
//! The reader is our own, because a brush that encloses nothing finite must be told by its line, and real files need
//! the leniency of `text`.

mod groups;
mod rules;
mod syntax;
mod tokens;

use super::text;
use crate::error::{Error, Result};
use crate::geom::Point;
use crate::level::{HalfSpace, Level, Names, Soup, add_brush};
use groups::Groups;
pub(super) use rules::BrushRules;
use rules::Verdict;
pub(super) use syntax::is_map;
use syntax::{Brush, Entity};

/// The name that all curved patches go by.
const PATCH: &str = "patchDef";

pub(super) fn read(text: &str, rules: &BrushRules) -> Result<Level> {
    let entities = syntax::entities(text)?;
    let groups = Groups::among(&entities);
    let names_of = |entity| groups.names_of(entity).map_err(at(text, entity.offset));
    let names: Vec<_> = entities.iter().map(names_of).collect::<Result<_>>()?;
    rules.check(names.iter().flatten().copied().chain(entities.iter().flat_map(textures)).chain([PATCH]))?;

    let mut reader = Reader { text, rules, soup: Soup::default(), object_ends: Vec::new(), names: Names::default() };
    entities.iter().zip(&names).try_for_each(|(entity, names)| reader.entity(entity, names))?;
    if reader.soup.indices.is_empty() {
        let count: usize = entities.iter().map(|entity| entity.brushes.len()).sum();
        return Err(Error::format(format!(
            "the map has no triangles: of its {count} brushes, none is solid and encloses anything"
        )));
    }
    Ok(Level::assemble(reader.soup, reader.object_ends, reader.names)?.with_up(Point::Z))
}

fn textures<'a>(entity: &Entity<'a>) -> impl Iterator<Item = &'a str> + Clone {
    let faces = entity.brushes.iter().flat_map(|brush| &brush.faces);
    faces.map(|face| face.texture).chain(entity.patches.iter().map(|patch| patch.texture))
}

/// Puts the line of an offset on an error.
fn at(text: &str, offset: usize) -> impl Fn(Error) -> Error {
    move |error| error.at_line(text::line_at(text, offset))
}

struct Reader<'a> {
    text: &'a str,
    rules: &'a BrushRules,
    soup: Soup,
    object_ends: Vec<usize>,
    names: Names,
}

impl Reader<'_> {
    fn entity(&mut self, entity: &Entity, names: &[&str]) -> Result<()> {
        let (rules, start) = (self.rules, self.soup.indices.len());
        let verdict = rules.judge_entity(entity.property("classname").unwrap_or_default(), names);
        let is_solid = |texture, contents| verdict.max(rules.judge_texture(texture, contents)) != Verdict::Passable;
        for brush in &entity.brushes {
            if brush.faces.iter().any(|face| is_solid(face.texture, face.contents)) {
                self.brush(brush).map_err(at(self.text, brush.offset))?;
            }
        }
        if rules.judge_texture(PATCH, 0) != Verdict::Passable
            && let Some(patch) = entity.patches.iter().find(|patch| is_solid(patch.texture, 0))
        {
            return Err(at(self.text, patch.offset)(Error::format(format!(
                "curved patches cannot be read; export the level as OBJ, or make \"{PATCH}\" passable to leave them out"
            ))));
        }
        names.iter().for_each(|name| self.names.add(name, start..self.soup.indices.len()));
        Ok(())
    }

    /// A face whose points are on one line is passed over, as the compilers do.
    fn brush(&mut self, brush: &Brush) -> Result<()> {
        let faces = brush.faces.iter().filter_map(|face| Some((HalfSpace::behind(face.points)?, face.texture)));
        let (planes, textures): (Vec<_>, Vec<_>) = faces.unzip();
        let mut end = self.soup.indices.len();
        for (count, texture) in add_brush(&mut self.soup, &planes)?.into_iter().zip(textures) {
            self.names.add(texture, end..end + count);
            end += count;
        }
        self.object_ends.push(end);
        Ok(())
    }
}
