//! A JSON list that people write, whose errors say which item is wrong and on which line.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::text;
use crate::error::{Error, Result};

/// What messages call the items of a list.
pub(crate) struct Wording {
    pub noun: &'static str,
    /// The number of the first item.
    pub first: usize,
    /// One item, as JSON.
    pub example: &'static str,
}

/// Where the items of a list are in their file.
pub(crate) struct Places {
    wording: Wording,
    /// The line on which each begins.
    lines: Vec<usize>,
}

impl Places {
    /// Puts an item's number and its line on an error.
    pub(crate) fn locate(&self, index: usize, error: Error) -> Error {
        error.within(format_args!("{} {}", self.wording.noun, self.wording.first + index)).at_line(self.lines[index])
    }
}

/// `read_item` is given the text of each item, which is sound JSON.
pub(crate) fn read_list<Item>(
    bytes: &[u8],
    wording: Wording,
    read_item: impl Fn(&str) -> Result<Item>,
) -> Result<(Vec<Item>, Places)> {
    let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let sources: Vec<&RawValue> = serde_json::from_str(&text).map_err(|error| {
        let (cause, column, Wording { noun, example, .. }) = (cause(&error), error.column(), &wording);
        Error::format(format!("{cause} at column {column}; the file must be a JSON list of {noun}s, as in [{example}]"))
            .at_line(error.line())
    })?;
    let places = Places { wording, lines: first_lines(&text, &sources) };
    let read = |(index, source): (usize, &&RawValue)| read_item(source.get()).map_err(|e| places.locate(index, e));
    Ok((sources.iter().enumerate().map(read).collect::<Result<_>>()?, places))
}

/// `choice` is what a message calls one of a fixed set of words.
pub(crate) fn parse<Value: DeserializeOwned>(source: &str, choice: &str) -> Result<Value> {
    serde_json::from_str(source)
        .map_err(|error| Error::format(cause(&error).replace("unknown variant", &format!("unknown {choice}"))))
}

/// The sources are slices of the text, in order.
fn first_lines(text: &str, sources: &[&RawValue]) -> Vec<usize> {
    let line_ends: Vec<_> = text.match_indices('\n').map(|(_, end)| end.as_ptr()).collect();
    sources.iter().map(|source| 1 + line_ends.partition_point(|&end| end < source.get().as_ptr())).collect()
}

/// The parser's message, without its own idea of the place.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    let plain = [
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u16", "expected a whole number from 0 to 65535"),
        ("expected u64", "expected a whole number, 0 or more"),
        ("expected usize", "expected a whole number, 0 or more"),
        ("expected f64", "expected a number"),
    ];
    plain.iter().fold(cause.to_owned(), |cause, (jargon, words)| cause.replace(jargon, words))
}
