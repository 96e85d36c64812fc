//! Which brushes of a Quake map an agent cannot walk through.

use crate::error::Result;
use crate::level::unknown_name;

/// Classes that have no substance, or that move out of the way.
const PASSABLE_CLASSES: [&str; 8] = [
    "trigger_*",
    "*illusionary",
    "func_door*",
    "func_plat",
    "func_train",
    "func_button",
    "func_areaportal",
    "func_water",
];

/// Liquids, and marks for the map's compiler.
const PASSABLE_TEXTURES: [&str; 8] = [r"\**", "!*", "hint", "hintskip", "skip", "trigger", "origin", "areaportal"];

/// Lava, slime, water, mist and origin, among the content flags of Quake 2 and 3.
const PASSABLE_CONTENTS: i64 = 8 | 16 | 32 | 64 | 1 << 24;

/// The caller's patterns, as [`ReadOptions`](crate::ReadOptions) describes them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BrushRules {
    pub solid: Vec<String>,
    pub passable: Vec<String>,
}

/// What the rules say of one name. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    #[default]
    Unmentioned,
    Passable,
    Solid,
}

impl BrushRules {
    pub(super) fn judge_entity(&self, class: &str, names: &[&str]) -> Verdict {
        self.judge(names, PASSABLE_CLASSES.iter().any(|pattern| matches(pattern, class)))
    }

    pub(super) fn judge_texture(&self, texture: &str, contents: i64) -> Verdict {
        let names = spellings(texture);
        let is_listed = PASSABLE_TEXTURES.iter().any(|pattern| matches(pattern, names[1]));
        self.judge(&names, is_listed || contents & PASSABLE_CONTENTS != 0)
    }

    fn judge(&self, names: &[&str], is_passable_by_default: bool) -> Verdict {
        let mention = |patterns: &[String]| patterns.iter().any(|pattern| matches_any(pattern, names));
        if mention(&self.solid) {
            Verdict::Solid
        } else if is_passable_by_default || mention(&self.passable) {
            Verdict::Passable
        } else {
            Verdict::Unmentioned
        }
    }

    /// Refuses a plain name that the map does not have, for it is likely misspelt. With a star, it may fit other maps.
    pub(super) fn check<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
        let mut plain = self.solid.iter().chain(&self.passable).filter(|pattern| !pattern.contains('*'));
        let Some(unknown) = plain.find(|pattern| !names.clone().any(|name| matches_any(pattern, &spellings(name))))
        else {
            return Ok(());
        };
        Err(unknown_name(unknown, std::collections::BTreeSet::from_iter(names).into_iter()))
    }
}

/// With and without its folders.
fn spellings(texture: &str) -> [&str; 2] {
    [texture, texture.rsplit('/').next().unwrap_or(texture)]
}

fn matches_any(pattern: &str, names: &[&str]) -> bool {
    names.iter().any(|name| matches(pattern, name))
}

fn matches(pattern: &str, name: &str) -> bool {
    let (mut pattern, mut name) = (pattern.as_bytes(), name.as_bytes());
    // Only the last star ever needs to take more of the name.
    let mut after_star: Option<(&[u8], &[u8])> = None;
    loop {
        (pattern, name) = match (pattern, name, after_star) {
            ([], [], _) => return true,
            ([b'*', rest @ ..], ..) => *after_star.insert((rest, name)),
            ([b'\\', b'*', rest @ ..], [b'*', name @ ..], _) => (rest, name),
            ([wanted, rest @ ..], [found, name @ ..], _)
                if wanted.eq_ignore_ascii_case(found) && !pattern.starts_with(br"\*") =>
            {
                (rest, name)
            }
            (.., Some((rest, [_, name @ ..]))) => *after_star.insert((rest, name)),
            _ => return false,
        };
    }
}
