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

/// Says which brushes of a Quake map are solid, for [`Level::open_with`](crate::Level::open_with). The others are
/// left out.
///
/// A face goes by its texture, by its entity's `classname` and `targetname`, and by the TrenchBroom groups and layer
/// that it is in. A brush is solid if any of its faces is, and a face is solid unless the first of these that applies
/// says otherwise:
///
/// 1. One of its names matches a [solid](Self::with_solid) pattern.
/// 2. One of its names matches a [passable](Self::with_passable) pattern.
/// 3. It belongs to a trigger, an illusion, a door, a lift, a train or a button, or is a liquid or a mark for the
///    compiler, such as `hint` or `skip`. Those are passable.
///
/// In a pattern, `*` stands for any text and `\*` for a star. The case of ASCII letters is ignored, and a texture
/// matches with or without its folders.
///
/// ```
/// let shut_doors_and_open_sky = waymesh::BrushRules::new().with_solid("func_door*").with_passable("sky*");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BrushRules {
    solid: Vec<String>,
    passable: Vec<String>,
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
    /// The rules for a level as a player finds it, with every door open.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the faces solid that have a name like this, whatever else is said of them.
    #[must_use]
    pub fn with_solid(mut self, pattern: impl Into<String>) -> Self {
        self.solid.push(pattern.into());
        self
    }

    /// Makes the faces passable that have a name like this.
    #[must_use]
    pub fn with_passable(mut self, pattern: impl Into<String>) -> Self {
        self.passable.push(pattern.into());
        self
    }

    /// Whether nothing was added to the defaults.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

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
