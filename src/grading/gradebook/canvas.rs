//! Canvas's gradebook export, which has a column for each assignment of the course.
//!
//! ```text
//! Student,ID,SIS User ID,Section,HW1 (5501),HW2 (5502)
//!     Points Possible,,,,10.00,20.00
//! "Lin, Ada",10234,B11902001,A,,
//! ```

use super::format::{GradebookFormat, MaximumPlace};
use super::titles::{only_column_titled, titles};
use crate::error::{Result, bail};
use crate::grading::table::{Table, unwrapped};
use crate::text;
use std::ops::RangeInclusive;

const SIS_HEADINGS: &[&str] = &["sisuserid", "sisloginid", "sis使用者id", "sis用户id"];
const STUDENT_HEADINGS: &[&str] = &["student", "學生", "学生"];
const SECTION_HEADINGS: &[&str] = &["section", "班別", "班别"];
/// The id follows the name, which takes one column or two.
const ID_COLUMNS: RangeInclusive<usize> = 1..=2;
const POINTS_WITHIN_ROWS: usize = 3;
const MAX_LISTED_ASSIGNMENTS: usize = 8;

pub struct Canvas;

impl GradebookFormat for Canvas {
    fn recognises(&self, table: Table) -> bool {
        let Some(ids) = self.platform_id_column(table) else {
            return false;
        };
        let has_canvas_parts = table.column(SIS_HEADINGS).is_some()
            || has_points_row(table)
            || starts_as_canvas_does(table);
        has_canvas_parts && ID_COLUMNS.contains(&ids) && holds_only_digits(table, ids)
    }

    fn platform_id_column(&self, table: Table) -> Option<usize> {
        table.column(&["id"])
    }

    fn gradable_columns(&self, table: Table) -> Vec<usize> {
        (0..table.header.len())
            .filter(|&column| is_assignment(&table.header[column]))
            .collect()
    }

    fn grade_column(&self, table: Table, names: &[&str]) -> Result<usize> {
        let assignments = self.gradable_columns(table);
        match assignments[..] {
            [] => return Ok(table.new_column()),
            [only] => return Ok(only),
            _ => {}
        }
        for name in names {
            if let Some(column) = only_column_titled(table, &assignments, name) {
                return Ok(column);
            }
        }
        bail!(
            "the roster has several assignments ({}); run again with --column NAME",
            text::list(titles(table, &assignments), MAX_LISTED_ASSIGNMENTS)
        )
    }

    /// "Points Possible" is the row above the first student, in any language.
    fn maximum(&self, _: Table, first_student_row: usize) -> Option<MaximumPlace> {
        first_student_row.checked_sub(1).map(MaximumPlace::Row)
    }

    fn feedback_column(&self, _: Table) -> Option<usize> {
        None
    }
}

fn has_points_row(table: Table) -> bool {
    let first_rows = table.rows.iter().take(POINTS_WITHIN_ROWS);
    first_rows
        .filter_map(|row| row.first())
        .any(|cell| cell.trim() == "Points Possible")
}

/// Student, ID, Section, and then more: an export by a teacher who may not see SIS ids.
fn starts_as_canvas_does(table: Table) -> bool {
    table.header.len() > 3
        && table.column(STUDENT_HEADINGS) == Some(0)
        && table.column(SECTION_HEADINGS) == Some(2)
}

fn holds_only_digits(table: Table, column: usize) -> bool {
    table
        .rows
        .iter()
        .filter(|row| *row != table.header)
        .filter_map(|row| row.get(column))
        .all(|cell| unwrapped(cell).bytes().all(|byte| byte.is_ascii_digit()))
}

/// An assignment's title ends with its number, as in `HW1 (5501)`.
fn is_assignment(title: &str) -> bool {
    title
        .trim()
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
        .is_some_and(|(_, number)| number.parse::<u64>().is_ok())
}
