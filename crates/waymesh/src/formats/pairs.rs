//! Lists of starts and goals, as people type them and spreadsheets save them.
//!
//! A row is read or refused. Only the lines above the first pair can be passed over as a title or a header.

use std::path::Path;

use super::text;
use crate::disk;
use crate::error::{Error, Result};
use crate::geom::Point;

const COLUMNS: [&str; 6] =
    ["the start's x", "the start's y", "the start's z", "the goal's x", "the goal's y", "the goal's z"];

/// What a spreadsheet writes in place of a number that it could not work out. These are no comments.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// Reads a text file with a start and a goal on each line: six numbers, split by spaces, tabs, commas or semicolons.
///
/// Further columns, empty lines, comments after `#`, and a title or header above the first pair are passed over.
///
/// # Errors
/// If the file cannot be read, holds no pair, has a row that does not begin with six finite numbers, or has a header
/// that names the axes in another order.
pub fn read_pairs(path: impl AsRef<Path>) -> Result<Vec<[Point; 2]>> {
    parse(&text::decode(&disk::read(path.as_ref())?)).map_err(|error| error.in_file(path))
}

fn parse(text: &str) -> Result<Vec<[Point; 2]>> {
    let (mut header, mut pairs) = (None, Vec::new());
    for (line, row) in text::numbered_lines(text) {
        let cells = split(without_comment(row));
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if pairs.is_empty() && is_heading(&cells) {
            header = Some((line, cells));
            continue;
        }
        if let Some((line, labels)) = header.take().filter(|(_, labels)| labels.len() == cells.len()) {
            check_order(&labels).map_err(|error| error.at_line(line))?;
        }
        pairs.push(pair(&cells).map_err(|error| error.at_line(line))?);
    }
    if pairs.is_empty() {
        return Err(Error::format("the file has no pairs; write a start and a goal on each line, as in 0 0 0 5 0 8"));
    }
    Ok(pairs)
}

fn without_comment(row: &str) -> &str {
    let starts_comment = |&at: &usize| !SPREADSHEET_ERRORS.iter().any(|error| row[at..].starts_with(error));
    row.match_indices('#').map(|(at, _)| at).find(starts_comment).map_or(row, |at| &row[..at])
}

/// Empty cells are kept, so that a missing number is noticed and no later column moves into its place.
fn split(row: &str) -> Vec<&str> {
    let (before_semicolon, _) = row.split_once(';').unwrap_or((row, ""));
    let words: Vec<&str> = before_semicolon.split_whitespace().collect();
    // A decimal comma has a digit on each side, and is the only one in its word.
    let has_dividing_comma = |word: &&str| word.starts_with(',') || word.ends_with(',') || word.split(',').count() > 2;
    if words.iter().take(COLUMNS.len()).any(has_dividing_comma) {
        split_at(row, ',')
    } else if row.contains(';') && words.len() < COLUMNS.len() {
        split_at(row, ';')
    } else if words.len() > COLUMNS.len() || words.iter().all(|word| number(word).is_none()) {
        split_at(row, '\t')
    } else {
        // With no column to spare, a run of tabs can only be there for the looks.
        words
    }
}

fn split_at(row: &str, divider: char) -> Vec<&str> {
    row.split(divider).flat_map(|cell| cell.split_whitespace().chain(cell.trim().is_empty().then_some(""))).collect()
}

/// A row that begins with a number, or has a point's worth of them, was meant as a pair.
fn is_heading(cells: &[&str]) -> bool {
    let is_value = |cell: &&&str| number(cell).is_some() || SPREADSHEET_ERRORS.contains(cell);
    cells.first().filter(is_value).is_none() && cells.iter().filter(is_value).count() < 3
}

/// Columns are read by position, so a header that names the axes must agree.
fn check_order(labels: &[&str]) -> Result<()> {
    let axes: Vec<Option<char>> = labels.iter().map(|label| axis_named(label)).collect();
    if axes.iter().flatten().count() < COLUMNS.len() || axes.starts_with(&['x', 'y', 'z', 'x', 'y', 'z'].map(Some)) {
        return Ok(());
    }
    let order = "the first six columns must be the start's x, y and z, and then the goal's";
    Err(Error::format(format!("the header names other columns, but {order}; move them, or take the header out")))
}

/// As in `x1`, `startX` or `x_goal`.
fn axis_named(label: &str) -> Option<char> {
    let mut letters = label.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
    [letters.next_back(), letters.next()].into_iter().flatten().find(|letter| ('x'..='z').contains(letter))
}

fn pair(cells: &[&str]) -> Result<[Point; 2]> {
    let coordinate = |column: usize| {
        let cell = cells.get(column).copied().unwrap_or_default();
        number(cell).filter(|number| number.is_finite()).ok_or_else(|| not_a_number(COLUMNS[column], cell))
    };
    let point = |first| Ok(Point::new(coordinate(first)?, coordinate(first + 1)?, coordinate(first + 2)?));
    Ok([point(0)?, point(3)?])
}

fn not_a_number(column: &str, cell: &str) -> Error {
    let found = if cell.is_empty() { "nothing".to_owned() } else { text::quote(cell) };
    Error::format(format!("expected a finite number for {column}, but found {found}; a row needs six numbers"))
}

/// Takes quotes, a decimal comma and a typographic minus.
fn number(cell: &str) -> Option<f64> {
    let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    cell.parse().or_else(|_| cell.replace(',', ".").replace('\u{2212}', "-").parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_pair_gives_the_same_one() {
        let texts = [
            "1.5 0 -2 4 5.25 6",
            "  1.5   0 -2\t\t4 5.25 6  # a note; with, commas,\r\n\r\n",
            "1.5,0,-2,4,5.25,6,99,north; then east",
            "1.5, 0, -2, 4, 5.25, 6",
            "1.5,0,-2 4,5.25,6",
            "1,5;0;-2;4;5,25;6\n;;;;;",
            "1,5\t0\t\u{2212}2\t4\t5,25\t6\t7",
            "\"1.5\",\"0\",\"-2\",\"4\",\"5.25\",\"6\"",
            "Routes of May 2031\r\rsx,sy,sz,gx,gy,gz,length\r+15e-1,0,-2,4,5.25,6,7\r",
            "start x;start y;start z;goal x;goal y;goal z\n1.5;0;-2;4;5.25;6",
            "# 9 9 9 9 9 9\n1.5 0 -2 4 5.25 6",
        ];
        for text in texts {
            assert_eq!(parse(text).unwrap(), [[Point::new(1.5, 0.0, -2.0), Point::new(4.0, 5.25, 6.0)]], "{text:?}");
        }
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        let cases = [
            ("1 2 3 4 5", 1, "the goal's z"),
            ("O.5 2 3 4 5 6\n1 2 3 4 5 6", 1, "\"O.5\""),
            ("1 2 3 4 5 6\r\n\r\nnan 2 3 4 5 6", 3, "\"nan\""),
            ("1 2 3 4 5 6\rtotal", 2, "\"total\""),
            ("#DIV/0!,2,3,4,5,6\n1,2,3,4,5,6", 1, "#DIV/0!"),
            ("1,,3,4,5,6,7", 1, "the start's y"),
            ("1\t\t3\t4\t5\t6\t7\t8", 1, "the start's y"),
            ("1,5 0 2,5 3 4", 1, "the goal's z"),
            ("\"1,5\",2,3,4,5,6", 1, "the start's x"),
            ("x1,z1,y1,x2,z2,y2\n1,2,3,4,5,6", 1, "header"),
            (",x1,y1,z1,x2,y2,z2\n0,1,2,3,4,5,6", 1, "header"),
            ("\tx1\ty1\tz1\tx2\ty2\tz2\n0\t1\t2\t3\t4\t5\t6", 1, "header"),
        ];
        for (text, line, named) in cases {
            let error = parse(text).unwrap_err();
            assert!(error.line() == Some(line) && error.to_string().contains(named), "{text:?}: {error}");
        }
    }
}
