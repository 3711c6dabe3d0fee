//! Work that the platform's export says was handed in, and that the download lacks.

use crate::grading::gradebook::Gradebook;
use crate::model::{Report, State, Unclear};
use std::collections::HashSet;

/// Such a student is `UNCLEAR`, and not `MISSING`.
pub fn doubt_missing_work(report: &mut Report, gradebook: &Gradebook) {
    let Some(class) = &report.class else {
        return;
    };
    let awaiting = gradebook.rows_awaiting_grades(report, class);
    let mut names = HashSet::new();
    for row in report.rows() {
        let mut states = row.parts.iter().map(|part| &part.submission.state);
        let is_awaited = row
            .student
            .roster_row
            .is_some_and(|it| awaiting.contains(&it));
        let is_decided = row.total.is_some() || row.student.lost_work;
        if is_awaited && !is_decided && states.all(|it| *it == State::Missing) {
            names.insert(Some(row.student.name.clone()));
        }
    }
    for submission in &mut report.submissions {
        if names.contains(&submission.student) {
            submission.state = State::Unclear(Unclear::NotInDownload);
        }
    }
}
