//! Lists of starts and goals, as people type them and spreadsheets save them.
//!
//! A row is read or refused. Only the lines above the first pair can be passed over as a title or a header.

use std::path::Path;

use super::text::{self, Scanner};
use crate::disk;
use crate::error::{Error, Result};
use crate::geom::Point;

const COLUMNS: [&str; 6] =
    ["the start's x", "the start's y", "the start's z", "the goal's x", "the goal's y", "the goal's z"];

/// Reads a text file with a start and a goal on each line: six numbers, split by spaces, tabs, commas or semicolons.
///
/// Further columns, empty lines, comments after `#`, and a title or header above the first pair are passed over.
///
/// # Errors
/// If the file cannot be read, holds no pair, or has a row that does not begin with six finite numbers.
pub fn read_pairs(path: impl AsRef<Path>) -> Result<Vec<[Point; 2]>> {
    parse(&text::decode(&disk::read(path.as_ref())?)).map_err(|error| error.in_file(path))
}

fn parse(text: &str) -> Result<Vec<[Point; 2]>> {
    let (mut scanner, mut pairs) = (Scanner::new(text), Vec::new());
    while scanner.seek_word() {
        let cells = split(scanner.name());
        if !(cells.iter().all(|cell| cell.is_empty()) || pairs.is_empty() && is_heading(&cells)) {
            pairs.push(pair(&cells).map_err(|error| scanner.locate(error))?);
        }
        scanner.next_line();
    }
    if pairs.is_empty() {
        return Err(Error::format("the file has no pairs; write a start and a goal on each line, as in 0 0 0 5 0 8"));
    }
    Ok(pairs)
}

/// A comma divides cells unless something else already makes six numbers of the row.
fn split(row: &str) -> Vec<&str> {
    if row.contains(';') {
        return row.split(';').map(str::trim).collect();
    }
    let words: Vec<&str> = row.split_whitespace().collect();
    if words.len() >= COLUMNS.len() && words[..COLUMNS.len()].iter().all(|word| number(word).is_some()) {
        return words;
    }
    row.split(',').flat_map(|cell| cell.split_whitespace().chain(cell.trim().is_empty().then_some(""))).collect()
}

fn is_heading(cells: &[&str]) -> bool {
    cells.iter().filter(|cell| number(cell).is_some()).count() < 3 && number(cells[0]).is_none()
}

fn pair(cells: &[&str]) -> Result<[Point; 2]> {
    let coordinate = |column: usize| {
        let cell = cells.get(column).copied().unwrap_or_default();
        number(cell).filter(|number| number.is_finite()).ok_or_else(|| {
            Error::format(format!("expected a finite number for {}, but found {cell:?}", COLUMNS[column]))
        })
    };
    let point = |first| Ok(Point::new(coordinate(first)?, coordinate(first + 1)?, coordinate(first + 2)?));
    Ok([point(0)?, point(3)?])
}

fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim_matches('"');
    cell.parse().ok().or_else(|| (!cell.ends_with(',')).then(|| cell.replacen(',', ".", 1).parse().ok())?)
}
