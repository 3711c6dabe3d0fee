//! What has to be known of a platform's export.

use super::maximum::Maximum;
use super::titles::Title;
use crate::error::Result;
use crate::grading::table::{PersonColumns, cell_at};
use crate::model::UploadCaveat;
use crate::report::csv::Dialect;

/// One table, as the export of one platform. A column is known by its place in the header.
pub trait GradebookFormat {
    fn person_columns(&self) -> PersonColumns;

    /// False for a row of the platform's own.
    fn is_student(&self, _row: &[String]) -> bool {
        true
    }

    /// The columns that can take grades.
    fn titles(&self) -> Vec<Title<'_>>;

    /// The column for the grades whatever the assignment is called, which may be a new one.
    /// None where the titles have to tell.
    fn usual_column(&self) -> Result<Option<usize>>;

    /// What the column is out of. An error if it takes no points.
    fn maximum(&self, column: usize, chosen: ChosenBy) -> Result<OutOf>;

    fn entry(&self, row: &[String], column: usize) -> Entry {
        Entry::of(cell_at(row, column))
    }

    /// Whether the row says that work was handed in, and has no grade for it yet.
    fn awaits_grade(&self, _row: &[String], _column: usize) -> bool {
        false
    }

    /// What the import does with a grade over the maximum, if it does not take it.
    fn over_maximum(&self) -> Option<UploadCaveat> {
        None
    }

    /// What goes for every upload.
    fn standing_caveat(&self) -> Option<UploadCaveat> {
        None
    }

    /// The column for a line of feedback.
    fn feedback_column(&self) -> Option<usize> {
        None
    }

    /// The file as the platform imports it, with nothing in it that would change another grade.
    fn encode(&self, filled: Filled, saved_as: Dialect) -> Result<Vec<u8>>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChosenBy {
    Teacher,
    Judge,
}

pub enum OutOf {
    Stated(Maximum),
    /// The column is out of whatever the totals are.
    Anything,
    /// The export should say, and does not.
    Unknown,
}

/// What a student's cell held in the export.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Nothing,
    Grade,
    Excused,
    NotAssigned,
    Locked,
}

impl Entry {
    pub fn of(cell: &str) -> Self {
        if cell.is_empty() {
            Self::Nothing
        } else {
            Self::Grade
        }
    }
}

/// The whole export, with the grades in it. Every row is as long as the header.
pub struct Filled {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// That of the grades.
    pub column: usize,
    pub out_of: Maximum,
}

impl Filled {
    /// The first `count` cells of a row, and its grade.
    pub fn narrowed(&self, row: &[String], count: usize) -> Vec<String> {
        let cells = row.iter().take(count).chain(row.get(self.column));
        cells.cloned().collect()
    }
}
