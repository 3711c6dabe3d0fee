//! The columns that say who a row is about.

use super::cells::cell_at;
use super::columns::Table;
use super::content::{holds_ids, holds_names, holds_whole_names};
use super::headings;
use crate::error::{Error, Result, bail, error};
use crate::text;
use std::collections::HashSet;

const MAX_GUESSED_COLUMNS: usize = 100;

/// The headings that the teacher gave.
#[derive(Clone, Copy, Default)]
pub struct NamedColumns<'a> {
    pub id: Option<&'a str>,
    /// That of the whole name, or those of the given name and the family name.
    pub names: &'a [String],
}

impl<'a> NamedColumns<'a> {
    pub fn headings(&self) -> Vec<&'a str> {
        let names = self.names.iter().map(String::as_str);
        names.chain(self.id).collect()
    }
}

#[derive(Clone)]
pub struct PersonColumns {
    /// The platform's own numbers for people, which its downloads carry too.
    pub platform_id: Option<usize>,
    /// Best first.
    pub ids: Vec<usize>,
    pub full_name: Option<usize>,
    pub given_name: Option<usize>,
    pub family_name: Option<usize>,
    pub team: Option<usize>,
}

impl PersonColumns {
    pub fn by_headings(table: Table, platform_id: Option<usize>) -> Self {
        let mut ids = table.columns(headings::IDS);
        ids.retain(|&column| Some(column) != platform_id);
        let mut columns = Self {
            platform_id,
            ids,
            full_name: table.column(headings::NAMES),
            given_name: table.column(headings::GIVEN_NAMES),
            family_name: table.column(headings::FAMILY_NAMES),
            team: table.column(headings::TEAMS),
        };
        if let (Some(name), Some(given), None) =
            (columns.full_name, columns.given_name, columns.family_name)
            && is_family_name(table, name, given)
        {
            columns.family_name = columns.full_name.take();
        }
        columns
    }

    pub fn apply(&mut self, table: Table, named: NamedColumns) -> Result<()> {
        if let Some(heading) = named.id {
            let column = named_column(table, heading)?;
            self.ids.retain(|&other| other != column);
            self.ids.insert(0, column);
        }
        let columns = named.names.iter().map(|it| named_column(table, it));
        match columns.collect::<Result<Vec<_>>>()?[..] {
            [] => {}
            [whole] => self.set_names(Some(whole), None, None),
            [given, family] => self.set_names(None, Some(given), Some(family)),
            _ => bail!("give --roster-name once, or twice: for the given and the family name"),
        }
        Ok(())
    }

    /// Finds what the headings did not tell, and returns what was guessed, in words.
    pub fn guess_by_content(&mut self, table: Table) -> Result<Vec<String>> {
        let grades = table.column(headings::GRADES);
        let taken = Vec::from_iter(self.identifying().chain(self.team).chain(grades));
        let mut free = Vec::from_iter(0..table.header.len().min(MAX_GUESSED_COLUMNS));
        free.retain(|column| !taken.contains(column));
        let mut guesses = Vec::new();
        if let Some(column) = self.guess_ids(table, &free)? {
            guesses.push(format!("{} for the ids", heading_of(table, column)));
        }
        let names = self.guess_names(table, &free);
        if let [column] = names[..]
            && let Some(rival) = free
                .iter()
                .find(|&&it| lists_in_another_order(table, column, it))
        {
            return Err(rivals(table, [column, *rival], "names", "--roster-name"));
        }
        if !names.is_empty() {
            let headings = Vec::from_iter(names.iter().map(|&it| heading_of(table, it)));
            guesses.push(format!("{} for the names", headings.join(" and ")));
        }
        Ok(guesses)
    }

    /// Files are named for student numbers, so a column of addresses is not enough.
    fn guess_ids(&mut self, table: Table, free: &[usize]) -> Result<Option<usize>> {
        if !self.ids.iter().all(|&it| holds_addresses(table, it)) {
            return Ok(None);
        }
        let mut fitting = free.to_vec();
        fitting.retain(|&column| holds_ids(table, column));
        if !fitting.iter().all(|&it| holds_addresses(table, it)) {
            fitting.retain(|&column| !holds_addresses(table, column));
        }
        let Some(&column) = fitting.first() else {
            return Ok(None);
        };
        if let Some(&rival) = fitting.iter().find(|&&it| disagree(table, column, it)) {
            return Err(rivals(table, [column, rival], "ids", "--roster-id"));
        }
        self.ids.push(column);
        Ok(Some(column))
    }

    fn guess_names(&mut self, table: Table, free: &[usize]) -> Vec<usize> {
        let mut fitting = free.to_vec();
        fitting.retain(|&column| holds_names(table, column));
        match (self.full_name, self.given_name, self.family_name) {
            (None, None, None) => {
                let Some(&first) = fitting.first() else {
                    return Vec::new();
                };
                if holds_whole_names(table, first) || !fitting.contains(&(first + 1)) {
                    self.full_name = Some(first);
                    return vec![first];
                }
                // Work is matched to a name in either order.
                self.set_names(None, Some(first), Some(first + 1));
                vec![first, first + 1]
            }
            (None, Some(half), None) | (None, None, Some(half))
                if !holds_whole_names(table, half) =>
            {
                let other = fitting.into_iter().find(|it| it.abs_diff(half) == 1);
                self.set_names(None, self.given_name.or(other), self.family_name.or(other));
                Vec::from_iter(other)
            }
            _ => Vec::new(),
        }
    }

    fn set_names(&mut self, full: Option<usize>, given: Option<usize>, family: Option<usize>) {
        (self.full_name, self.given_name, self.family_name) = (full, given, family);
    }

    /// For a column of ids that was found by other means than its heading.
    pub fn add_ids(&mut self, column: usize) {
        if !self.ids.contains(&column) {
            self.ids.push(column);
        }
    }

    pub fn has_names(&self) -> bool {
        self.names().next().is_some()
    }

    /// Those of names and ids.
    pub fn identifying(&self) -> impl Iterator<Item = usize> {
        let ids = self.ids.iter().copied().chain(self.platform_id);
        self.names().chain(ids)
    }

    fn names(&self) -> impl Iterator<Item = usize> {
        let names = [self.full_name, self.given_name, self.family_name];
        names.into_iter().flatten()
    }
}

/// Beside `Vorname`, the column `Name` holds only the family name.
fn is_family_name(table: Table, name: usize, given: usize) -> bool {
    !holds_whole_names(table, name)
        && table
            .rows
            .iter()
            .any(|row| !cell_at(row, name).contains(cell_at(row, given)))
}

fn disagree(table: Table, one: usize, other: usize) -> bool {
    let mut pairs = table
        .rows
        .iter()
        .map(|row| [one, other].map(|it| cell_at(row, it)));
    pairs.any(|[a, b]| !a.is_empty() && !b.is_empty() && a != b)
}

/// As a column of partners or reviewers does.
fn lists_in_another_order(table: Table, people: usize, other: usize) -> bool {
    let listed: HashSet<&str> = table.rows.iter().map(|row| cell_at(row, people)).collect();
    let mut cells = table.rows.iter().map(|row| cell_at(row, other));
    holds_names(table, other)
        && disagree(table, people, other)
        && cells.any(|cell| !cell.is_empty() && listed.contains(cell))
}

fn rivals(table: Table, columns: [usize; 2], what: &str, flag: &str) -> Error {
    let [one, other] = columns.map(|column| heading_of(table, column));
    error!("both {one} and {other} may hold the students' {what}; say which with {flag} HEADING")
}

fn holds_addresses(table: Table, column: usize) -> bool {
    let mut rows = table.rows.iter();
    rows.any(|row| cell_at(row, column).contains('@'))
}

fn named_column(table: Table, heading: &str) -> Result<usize> {
    table.column_headed(heading).ok_or_else(|| {
        let advice = text::suggest(heading, table.header);
        error!("it has no column `{heading}`; {advice}")
    })
}

fn heading_of(table: Table, column: usize) -> String {
    match cell_at(table.header, column) {
        "" => format!("column {}", column + 1),
        heading => format!("`{heading}`"),
    }
}
