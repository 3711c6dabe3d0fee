//! What has to be known of a platform's export.

use crate::error::Result;
use crate::grading::table::{PersonColumns, Table};

/// One platform's export. A column is known by its place in the header.
pub trait GradebookFormat {
    /// Whether the table is such an export.
    fn recognises(&self, table: Table) -> bool;

    /// The column of the platform's own numbers for people, which its downloads carry too.
    fn platform_id_column(&self, table: Table) -> Option<usize>;

    fn person_columns(&self, table: Table) -> PersonColumns {
        PersonColumns::by_headings(table, self.platform_id_column(table))
    }

    /// The columns that `--column` may name by a part of their title.
    fn gradable_columns(&self, table: Table) -> Vec<usize> {
        (0..table.header.len()).collect()
    }

    /// The column for the grades where the teacher names none. It may be [`Table::new_column`].
    /// `names` are words that the assignment may be called by, best first.
    fn grade_column(&self, table: Table, names: &[&str]) -> Result<usize>;

    /// Where the export states what a grade is out of.
    fn maximum(&self, table: Table, first_student_row: usize) -> Option<MaximumPlace>;

    /// The column for a line of feedback.
    fn feedback_column(&self, table: Table) -> Option<usize>;
}

/// Where the maximum for a grade's cell is.
#[derive(Clone, Copy)]
pub enum MaximumPlace {
    /// In this column of the student's own row.
    Column(usize),
    /// In this row of the grade's own column.
    Row(usize),
}
