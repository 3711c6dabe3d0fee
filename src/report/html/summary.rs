//! What the page shows at once: the table of students, and the figures on the whole class.

use crate::model::{Report, Submission, Verdict};
use crate::report::words::{self, Catalog, InWords, each_in_words};
use crate::report::{causes, clusters, disputes};
use crate::text;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, HashSet};

pub fn of(report: &Report, title: &str) -> Value {
    let mut seen = HashSet::new();
    let submissions = report.submissions.iter();
    let one_of_each_problem = submissions.filter(|it| seen.insert(&it.problem));
    json!({
        "title": title,
        "isClass": report.class.is_some(),
        "sandbox": report.sandbox.in_words(),
        "gaps": each_in_words(&report.sandbox.best_effort),
        "maxTotal": report.class.as_ref().map(|class| class.max_total()),
        "problems": Vec::from_iter(one_of_each_problem.map(|it| problem(report, it))),
        "rows": if report.class.is_some() { student_rows(report) } else { source_rows(report) },
        "causes": causes::shared_causes(report),
        "clusters": clusters::clusters(report),
        "warnings": disputes::warnings(report),
    })
}

/// How the class did on one case.
#[derive(Default, Serialize)]
struct CaseTally<'a> {
    name: &'a str,
    ran: usize,
    failed: usize,
    /// Stored here once, and not with each failure.
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
    /// The title and the text of each given file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<(String, String)>,
}

/// The groups and cases of the problem that `example` is for.
fn problem(report: &Report, example: &Submission) -> Value {
    let mut tallies: Vec<CaseTally> = Vec::new();
    for submission in report
        .submissions
        .iter()
        .filter(|it| it.problem == example.problem)
    {
        tallies.resize_with(
            tallies.len().max(submission.cases.len()),
            CaseTally::default,
        );
        for (case, tally) in submission.cases.iter().zip(&mut tallies) {
            tally.name = &case.name;
            if case.verdict != Verdict::Je {
                tally.ran += 1;
                tally.failed += usize::from(!case.passed());
            }
            if let Some(evidence) = case.evidence.as_ref().filter(|_| tally.input.is_none()) {
                tally.input = Some(evidence.input.in_words());
                tally.command = evidence.command.as_deref();
                tally.files = words::given_files(evidence, Catalog::english());
            }
        }
    }
    let groups = example.groups.iter();
    let groups = groups.map(|group| json!({ "name": group.name, "total": group.total }));
    json!({ "id": example.problem, "groups": Vec::from_iter(groups), "cases": tallies })
}

/// Outside a grading, each program is a row.
fn source_rows(report: &Report) -> Vec<Value> {
    let mut rows = Vec::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        rows.push(json!({
            "name": submission.source,
            "total": submission.score,
            "parts": [part(place, submission)],
        }));
    }
    rows
}

fn student_rows(report: &Report) -> Vec<Value> {
    let keys = report.submissions.iter().map(Submission::key);
    let places: HashMap<_, usize> = keys.zip(0..).collect();
    let mut rows = Vec::new();
    for row in report.rows() {
        let submissions = row.parts.iter().map(|part| part.submission);
        rows.push(json!({
            "name": text::visible(&row.student.name),
            "id": row.student.id,
            "question": row.student.question.as_ref().map(InWords::in_words),
            "total": row.total,
            "parts": Vec::from_iter(submissions.map(|it| part(places[&it.key()], it))),
        }));
    }
    rows
}

/// One cell of the table. `place` leads to the submission's details.
fn part(place: usize, submission: &Submission) -> Value {
    let groups = submission.groups.iter();
    let passed: BTreeMap<_, _> = groups.map(|group| (&group.name, group.passed)).collect();
    json!({
        "index": place,
        "problem": submission.problem,
        "verdict": submission.verdict(),
        "words": submission.verdict().in_words(),
        "score": submission.score,
        "max": submission.max_score,
        "passed": submission.is_built().then_some(passed),
        "overridden": !submission.overrides.is_empty(),
        "question": words::question(submission),
    })
}
