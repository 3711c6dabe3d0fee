//! Moodle's offline grading worksheet, which is for one assignment.
//!
//! ```text
//! Identifier,Full name,Grade,Maximum Grade,Feedback comments
//! Participant 48213,Ada Lin,,10.00,
//! ```

use super::format::{GradebookFormat, MaximumPlace};
use crate::error::Result;
use crate::grading::table::{Table, headings, simplified};

/// The identifier, the grade and at least one more.
const MIN_COLUMNS: usize = 3;
const MAXIMUM_HEADINGS: &[&str] = &["maximumgrade", "最高成績", "最高成绩"];
/// The heading of the feedback column holds one of these.
const FEEDBACK_WORDS: &[&str] = &["feedbackcomments", "回饋", "反馈", "評語", "评语"];

pub struct Moodle;

impl GradebookFormat for Moodle {
    fn recognises(&self, table: Table) -> bool {
        self.platform_id_column(table).is_some()
            && table.column(headings::GRADES).is_some()
            && table.header.len() >= MIN_COLUMNS
    }

    fn platform_id_column(&self, table: Table) -> Option<usize> {
        table.column(headings::MOODLE_IDS)
    }

    fn grade_column(&self, table: Table, _names: &[&str]) -> Result<usize> {
        Ok(table.column(headings::GRADES).unwrap_or(table.new_column()))
    }

    fn maximum(&self, table: Table, _first_student_row: usize) -> Option<MaximumPlace> {
        table.column(MAXIMUM_HEADINGS).map(MaximumPlace::Column)
    }

    fn feedback_column(&self, table: Table) -> Option<usize> {
        table.header.iter().rposition(|it| is_feedback(it))
    }
}

fn is_feedback(heading: &str) -> bool {
    let heading = simplified(heading);
    FEEDBACK_WORDS.iter().any(|word| heading.contains(word))
}
