//! Moodle's offline grading worksheet, which is for one assignment.
//!
//! ```text
//! Identifier,Full name,Grade,Maximum Grade,Feedback comments
//! Participant 48213,Ada Lin,,10.00,
//! ```

use super::format::{GradebookFormat, MaximumPlace};
use super::worksheet::{GradeRange, Worksheet};
use crate::error::Result;
use crate::grading::table::{PersonColumns, Table};

pub struct Moodle;

impl GradebookFormat for Moodle {
    fn recognises(&self, table: Table) -> bool {
        Worksheet::of(table).is_some()
    }

    fn platform_id_column(&self, table: Table) -> Option<usize> {
        Some(Worksheet::of(table)?.identifier)
    }

    fn person_columns(&self, table: Table) -> PersonColumns {
        let mut people = PersonColumns::by_headings(table, self.platform_id_column(table));
        if let Some(sheet) = Worksheet::of(table) {
            if !people.has_names() {
                people.full_name = sheet.name;
            }
            if let Some(column) = sheet.address {
                people.add_ids(column);
            }
        }
        people
    }

    fn grade_column(&self, table: Table, _names: &[&str]) -> Result<usize> {
        let grade = Worksheet::of(table).and_then(|sheet| sheet.grade);
        Ok(grade.unwrap_or(table.new_column()))
    }

    fn maximum(&self, table: Table, _first_student_row: usize) -> Option<MaximumPlace> {
        match Worksheet::of(table)?.range? {
            GradeRange::Maximum(column) => Some(MaximumPlace::Column(column)),
            GradeRange::Scale(_) => None,
        }
    }

    fn feedback_column(&self, table: Table) -> Option<usize> {
        Worksheet::of(table)?.feedback
    }
}
