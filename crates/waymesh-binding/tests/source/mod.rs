//! Finds names in source text. Each language's formatter keeps the layout that this relies on.

use std::collections::BTreeSet;
use std::path::Path;

/// As Rust spells them.
pub(crate) type Names = BTreeSet<String>;

pub(crate) struct Source {
    pub text: String,
}

impl Source {
    /// All files with an ending, in a folder of the checkout and below it.
    pub(crate) fn read(folder: &str, ending: &str) -> Self {
        let mut text = String::new();
        let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|own| own == ending) {
                text += &std::fs::read_to_string(path).unwrap().replace('\r', "");
            }
        }
        Self { text }
    }

    /// What stands between each start and the next end.
    pub(crate) fn blocks(&self, start: &str, end: &str) -> Self {
        let blocks = self.text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap_or(rest));
        Self { text: Vec::from_iter(blocks).join("\n") }
    }

    pub(crate) fn words(&self) -> BTreeSet<String> {
        self.code().flat_map(words).map(String::from).collect()
    }

    pub(crate) fn first_words(&self) -> Vec<String> {
        self.code().filter_map(|line| words(line).next()).map(snake_case).collect()
    }

    /// The word after each mark, in the lines that begin with some text.
    pub(crate) fn words_after(&self, mark: &str, beginning: &str) -> Names {
        let rests = self.code().filter(|line| line.starts_with(beginning)).flat_map(|line| line.split(mark).skip(1));
        rests.filter_map(|rest| words(rest).next()).map(snake_case).collect()
    }

    /// The word before each line's first mark.
    pub(crate) fn words_before(&self, mark: &str) -> Names {
        self.code().filter_map(|line| words(line.split_once(mark)?.0).last()).map(snake_case).collect()
    }

    pub(crate) fn quoted(&self) -> Names {
        self.code().flat_map(|line| line.split('"').skip(1).step_by(2)).map(String::from).collect()
    }

    /// The lines that are not comments.
    fn code(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter(|line| !["//", "/*", "* "].iter().any(|mark| line.trim_start().starts_with(mark)))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

fn snake_case(name: &str) -> String {
    let lowered = name.char_indices().map(|(place, letter)| match letter.is_uppercase() && place > 0 {
        true => format!("_{}", letter.to_lowercase()),
        false => letter.to_lowercase().to_string(),
    });
    lowered.collect()
}
