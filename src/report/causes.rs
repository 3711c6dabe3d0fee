//! Students grouped by the cause of their failure, which tells a teacher what to teach next.

use super::style::{BOLD, DIM, NOTICE, PLAIN, Screen};
use super::words::InWords;
use crate::model::{Cause, Report, Submission};
use crate::text;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const MAX_LISTED: usize = 3;

pub struct SharedCause<'a> {
    /// None for the programs that fail with no diagnosis.
    pub kind: Option<Cause>,
    title: String,
    /// Each once, however many of their programs have it.
    students: Vec<&'a str>,
    problems: BTreeSet<&'a str>,
    /// Places in the report's submissions.
    pub members: Vec<usize>,
}

/// The commonest first, and those with no cause last. A program counts under each of its causes.
/// Empty where no cause was found at all.
pub fn shared_causes(report: &Report) -> Vec<SharedCause<'_>> {
    let mut members: BTreeMap<Option<Cause>, Vec<usize>> = BTreeMap::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        for cause in causes_of(submission) {
            members.entry(cause).or_default().push(place);
        }
    }
    if members.keys().all(Option::is_none) {
        return Vec::new();
    }
    let mut shared = Vec::new();
    for (kind, members) in members {
        let submissions = members.iter().map(|place| &report.submissions[*place]);
        let mut students = Vec::from_iter(submissions.clone().flat_map(|it| it.student.as_deref()));
        // A student's submissions are next to each other.
        students.dedup();
        shared.push(SharedCause {
            kind,
            title: kind.map_or("No cause found".into(), |cause| cause.in_words()),
            students,
            problems: submissions.map(|it| it.problem.as_str()).collect(),
            members,
        });
    }
    shared.sort_by_key(|it| (it.kind.is_none(), Reverse(it.students.len())));
    shared
}

fn causes_of(submission: &Submission) -> BTreeSet<Option<Cause>> {
    let verdict = submission.verdict();
    match &submission.explanation.diagnoses[..] {
        _ if verdict.passed() || !verdict.is_scored() => BTreeSet::new(),
        [] => BTreeSet::from([None]),
        diagnoses => diagnoses.iter().map(|it| Some(it.cause)).collect(),
    }
}

/// A row for each of the `most` commonest causes.
pub fn draw(screen: &mut Screen, report: &Report, most: usize) {
    let causes = shared_causes(report);
    if causes.is_empty() {
        return;
    }
    let mut rows = Vec::new();
    for cause in causes.iter().take(most) {
        rows.push(vec![
            (BOLD, format!("{:>5}", cause.students.len())),
            (PLAIN, cause.title.clone()),
            (PLAIN, text::list(&cause.problems, MAX_LISTED)),
            (DIM, text::list(&cause.students, MAX_LISTED)),
        ]);
    }
    screen.line(NOTICE.bold(), "\nStudents by cause:");
    screen.table(&rows).count_the_rest(causes.len(), most);
}
