//! Finds the row that heads a table, since a title may stand above it.

use super::cells::cell_at;
use super::columns::Table;
use super::content::{heads_ids, holds_ids, is_id};
use super::headings::is_identifying;
use std::cmp::Reverse;

pub const HEADER_WITHIN_ROWS: usize = 30;
// These bound the search in a file that is no table.
const SEARCHED_ROWS: usize = 2 * HEADER_WITHIN_ROWS;
const MAX_SEARCHED_COLUMNS: usize = 100;
const MAX_SEARCHED_CHARS: usize = 300;
const HEADING_BYTES_BELOW: usize = 100;

/// What marks a header, beside the usual headings.
#[derive(Clone, Copy)]
pub struct HeaderSigns<'a> {
    /// Knows a platform's table, whose headings may be in any language.
    pub is_export: fn(Table) -> bool,
    /// The headings that the teacher gave.
    pub named: &'a [&'a str],
}

/// What speaks for a row as the header. The greatest is the likeliest, so the fields' order matters.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    named_headings: usize,
    /// Zero unless it heads a platform's export.
    export_columns: usize,
    known_headings: usize,
    heads_ids: bool,
}

impl Evidence {
    /// Whether more speaks for it than the look of the cells below.
    pub fn is_by_headings(&self) -> bool {
        self.named_headings + self.export_columns + self.known_headings > 0
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct HeaderGuess {
    pub evidence: Evidence,
    pub row: Reverse<usize>,
}

pub fn find_header(
    rows: impl Iterator<Item = Vec<String>>,
    signs: HeaderSigns,
) -> Option<HeaderGuess> {
    let first_rows = Vec::from_iter(rows.take(SEARCHED_ROWS).map(searched_cells));
    let mut guesses = Vec::new();
    for (row, header) in first_rows.iter().enumerate().take(HEADER_WITHIN_ROWS) {
        let rows = &first_rows[row + 1..];
        guesses.push(HeaderGuess {
            evidence: evidence_for(Table { header, rows }, signs),
            row: Reverse(row),
        });
    }
    let best = guesses.into_iter().max();
    best.filter(|best| best.evidence != Evidence::default())
}

fn evidence_for(table: Table, signs: HeaderSigns) -> Evidence {
    let mut columns = 0..table.header.len();
    let is_export = (signs.is_export)(table);
    Evidence {
        named_headings: signs
            .named
            .iter()
            .flat_map(|it| table.column_headed(it))
            .count(),
        export_columns: if is_export { columns.len() } else { 0 },
        known_headings: count_known_headings(table),
        heads_ids: columns.any(|column| heads_ids(table, column)),
    }
}

/// The "Student" of a column of roles is no heading, and stands in a row with an id.
fn count_known_headings(table: Table) -> usize {
    let short = table
        .header
        .iter()
        .filter(|it| it.len() < HEADING_BYTES_BELOW);
    let known = short.filter(|cell| is_identifying(cell)).count();
    let mut with_id = (0..table.header.len()).filter(|&it| is_id(cell_at(table.header, it)));
    if known == 1 && with_id.any(|it| table.rows.is_empty() || holds_ids(table, it)) {
        return 0;
    }
    known
}

fn searched_cells(row: Vec<String>) -> Vec<String> {
    let cells = row.iter().take(MAX_SEARCHED_COLUMNS);
    cells
        .map(|cell| cell.chars().take(MAX_SEARCHED_CHARS).collect())
        .collect()
}
