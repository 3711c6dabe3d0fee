//! Reads the people out of a roster's rows, and refuses rows that a spreadsheet has damaged.

use super::groupings;
use crate::error::{Result, bail};
use crate::grading::gradebook::GradebookFormat;
use crate::grading::table::{PersonColumns, SavedTable, is_summary, simplified, unwrapped};
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Someone on the roster. Shards store this, as a part of the roster.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Person {
    /// The place among the roster's rows.
    pub row: usize,
    /// Empty on a roster that has only ids.
    pub name: String,
    /// Student number, login and address, best first.
    pub ids: Vec<String>,
    /// The number by which the roster's platform knows them.
    pub platform_id: Option<String>,
    /// The group that the roster puts them in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// The same for each further column of groups. A merge needs neither this nor the class.
    #[serde(skip)]
    pub other_teams: Vec<Option<String>>,
    /// Their class or section, where the roster has several in one list.
    #[serde(skip)]
    pub class: Option<String>,
}

pub fn read_people(
    saved: &SavedTable,
    format: &dyn GradebookFormat,
    columns: PersonColumns,
) -> Result<Vec<Person>> {
    let reader = RowReader {
        other_teams: groupings::other_team_columns(saved.table(), columns.team),
        class: groupings::class_column(saved.table()),
        columns,
    };
    let mut people = Vec::new();
    let mut line_by_id: HashMap<String, u64> = HashMap::new();
    for (row, (cells, &line)) in saved.rows.iter().zip(&saved.lines).enumerate() {
        let person = reader.person(row, cells);
        if is_blank(&person)
            || !format.is_student(cells)
            || saved.table().is_header(cells)
            || is_summary(cells, &reader.columns, saved.rows.len())
        {
            continue;
        }
        let mut ids = person.ids.iter().chain(&person.platform_id);
        if let Some(id) = ids.find(|id| is_in_scientific_notation(id)) {
            bail!(
                "line {line}: Excel has cut the id down to {id}; export the list again, \
                 or format that column as text before saving"
            );
        }
        if !reader.fits_header(cells, saved) {
            bail!(
                "line {line} does not fit the header's {} columns; \
                 look for a stray quote or separator",
                saved.header.len()
            );
        }
        if let Some(id) = reader.unique_id(&person, cells)
            && let Some(first) = line_by_id.insert(id.clone(), line)
        {
            bail!("lines {first} and {line} both have the id {id}; keep one of them");
        }
        people.push(person);
    }
    if people.is_empty() {
        bail!("it has no students below its header; check that it is the right file");
    }
    Ok(people)
}

struct RowReader {
    columns: PersonColumns,
    other_teams: Vec<usize>,
    class: Option<usize>,
}

impl RowReader {
    fn person(&self, row: usize, cells: &[String]) -> Person {
        let ids = self
            .columns
            .ids
            .iter()
            .filter_map(|&it| cell(cells, Some(it)));
        Person {
            row,
            name: self.name(cells),
            ids: ids.collect(),
            platform_id: cell(cells, self.columns.platform_id).and_then(|id| platform_number(&id)),
            team: cell(cells, self.columns.team),
            other_teams: Vec::from_iter(self.other_teams.iter().map(|&it| cell(cells, Some(it)))),
            class: cell(cells, self.class),
        }
    }

    fn name(&self, cells: &[String]) -> String {
        if let Some(full) = cell(cells, self.columns.full_name) {
            return full;
        }
        let given = cell(cells, self.columns.given_name).unwrap_or_default();
        let family = cell(cells, self.columns.family_name).unwrap_or_default();
        if family.chars().any(text::is_han) {
            format!("{family}{given}")
        } else {
            format!("{given} {family}").trim().into()
        }
    }

    /// A stray quote draws the next rows into one cell, and a stray separator adds a cell.
    fn fits_header(&self, cells: &[String], saved: &SavedTable) -> bool {
        let has_swallowed_rows = self
            .columns
            .identifying()
            .filter_map(|column| cells.get(column))
            .any(|cell| holds_rows(cell, saved.dialect.delimiter));
        let mut surplus = cells.iter().skip(saved.header.len());
        !has_swallowed_rows && surplus.all(|cell| cell.trim().is_empty())
    }

    /// The id that no two rows may share.
    fn unique_id(&self, person: &Person, cells: &[String]) -> Option<String> {
        if person.platform_id.is_some() {
            return person.platform_id.clone();
        }
        Some(cell(cells, self.columns.ids.first().copied())?.to_lowercase())
    }
}

/// Whether the row is empty, or a rule of dashes.
fn is_blank(person: &Person) -> bool {
    person.platform_id.is_none() && simplified(&(person.ids.concat() + &person.name)).is_empty()
}

/// None where the table has no such column, or the cell is empty.
fn cell(cells: &[String], column: Option<usize>) -> Option<String> {
    Some(unwrapped(cells.get(column?)?)).filter(|cell| !cell.is_empty())
}

/// Moodle writes `Participant 48213`, in the site's language.
fn platform_number(cell: &str) -> Option<String> {
    let start = cell.find(|c: char| c.is_ascii_digit())?;
    Some(cell[start..].to_owned())
}

fn is_in_scientific_notation(id: &str) -> bool {
    id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

fn holds_rows(cell: &str, delimiter: u8) -> bool {
    cell.split_once('\n')
        .is_some_and(|(_, later_lines)| later_lines.contains(char::from(delimiter)))
}
