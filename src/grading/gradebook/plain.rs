//! A list that the teacher keeps: any table with a column of ids or names.

use super::format::{GradebookFormat, MaximumPlace};
use crate::error::Result;
use crate::grading::table::{Table, headings};

pub struct Plain;

impl GradebookFormat for Plain {
    fn recognises(&self, _: Table) -> bool {
        true
    }

    fn platform_id_column(&self, _: Table) -> Option<usize> {
        None
    }

    fn grade_column(&self, table: Table, _names: &[&str]) -> Result<usize> {
        Ok(table.column(headings::GRADES).unwrap_or(table.new_column()))
    }

    fn maximum(&self, _: Table, _first_student_row: usize) -> Option<MaximumPlace> {
        None
    }

    fn feedback_column(&self, _: Table) -> Option<usize> {
        None
    }
}
