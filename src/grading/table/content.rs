//! Tells a column of ids or names by what it holds, where its heading is not known.

use super::cells::{cell_at, simplified, unwrapped};
use super::columns::Table;
use crate::text;
use std::collections::HashSet;

/// A number with fewer digits is a score, a seat or a row's number.
const MIN_ID_DIGITS: usize = 4;
const MAX_NAME_CHARS: usize = 60;
const NAME_PUNCTUATION: &str = " ,.-'’·";
/// In a longer list, more names would repeat.
const SAMPLED_ROWS: usize = 30;
/// Leaves room for a row of totals, a guest and a slip.
const MIN_FITTING_PERCENT: usize = 66;
/// Given names repeat, but not as the names of courses and classes do.
const MIN_DISTINCT_NAMES_PERCENT: usize = 60;

/// A student number, a login with one in it, or an address. No date, and no decimal.
pub fn is_id(cell: &str) -> bool {
    let cell = unwrapped(cell);
    let is_address = cell.contains('@') && !cell.contains([' ', ',', ';', '|']);
    let parts = Vec::from_iter(cell.split(['-', '/', '_']));
    let is_date = parts.len() == 3 && parts.iter().all(|part| part.len() <= 4);
    let is_numbered = parts.concat().bytes().all(|it| it.is_ascii_alphanumeric())
        && cell.bytes().filter(u8::is_ascii_digit).count() >= MIN_ID_DIGITS;
    is_address || (is_numbered && !is_date)
}

pub fn holds_ids(table: Table, column: usize) -> bool {
    share_of_distinct(table, column, is_id) >= MIN_FITTING_PERCENT
}

/// Whether the header has a word in this column, with ids right below it.
pub fn heads_ids(table: Table, column: usize) -> bool {
    let heading = cell_at(table.header, column);
    let mut filled = table.rows.iter().filter(|row| !is_blank(row));
    !simplified(heading).is_empty()
        && !is_id(heading)
        && filled.next().is_some_and(|row| is_id(cell_at(row, column)))
        && holds_ids(table, column)
}

pub fn holds_names(table: Table, column: usize) -> bool {
    share_of_distinct(table, column, is_name) >= MIN_DISTINCT_NAMES_PERCENT
}

/// Such as `Ada Lin` and `王小明`, and not `Lin`.
pub fn holds_whole_names(table: Table, column: usize) -> bool {
    share_of_distinct(table, column, is_whole_name) >= MIN_DISTINCT_NAMES_PERCENT
}

fn is_name(cell: &str) -> bool {
    (2..=MAX_NAME_CHARS).contains(&cell.chars().count())
        && cell.starts_with(char::is_alphabetic)
        && cell
            .chars()
            .all(|c| c.is_alphabetic() || NAME_PUNCTUATION.contains(c))
}

fn is_whole_name(cell: &str) -> bool {
    is_name(cell) && (cell.contains(' ') || cell.chars().any(text::is_han))
}

/// How many different cells of the column fit, in percent of the rows.
fn share_of_distinct(table: Table, column: usize, fits: fn(&str) -> bool) -> usize {
    let rows = table.rows.iter().filter(|row| !is_blank(row));
    let rows = Vec::from_iter(rows.take(SAMPLED_ROWS));
    let cells = rows.iter().map(|row| unwrapped(cell_at(row, column)));
    let fitting: HashSet<String> = cells.filter(|cell| fits(cell)).collect();
    100 * fitting.len() / rows.len().max(1)
}

fn is_blank(row: &[String]) -> bool {
    row.iter().all(|cell| cell.trim().is_empty())
}
