//! What the page reads as it opens: the problems, and a row for each student.

use super::cases::Cases;
use super::shelf::Shelf;
use super::wording::{self, in_each, pruned, said};
use super::{detail, patterns};
use crate::model::{Class, Deadline, Doubt, Report, State, Submission, Timing, Unclear};
use crate::report::words::{self, each_in_words};
use crate::text;
use serde_json::{Map, Value, json};
use std::collections::HashMap;

pub fn of(report: &Report, shelf: &mut Shelf) -> Value {
    let mut cases: HashMap<&str, Cases> = HashMap::new();
    let mut problems = Vec::new();
    let mut parts = Vec::new();
    for submission in &report.submissions {
        let cases = cases.entry(&submission.problem).or_insert_with(|| {
            let cases = Cases::of(report, &submission.problem);
            problems.push(problem(report, submission, cases.listed(shelf)));
            cases
        });
        let detail = detail::of_submission(submission, cases, shelf);
        parts.push(part(submission, shelf.put(&detail)));
    }
    let class = report.class.as_ref();
    json!({
        "title": class.map(|class| &class.title),
        "languages": wording::languages(),
        "language": report.language,
        "sandbox": said(&report.sandbox),
        "gaps": each_in_words(&report.sandbox.best_effort),
        "verdicts": verdicts(report),
        "maxTotal": class.map(Class::max_total),
        "deadline": class.and_then(|class| class.deadline).map(deadline),
        "problems": problems,
        "parts": parts,
        "rows": class.map_or_else(|| source_rows(report), |it| student_rows(report, it, shelf)),
        "causes": patterns::causes(report),
        "clusters": patterns::clusters(report, &cases),
        "disputes": patterns::disputes(report),
        "nearlyRight": patterns::nearly_right(report),
        "twins": patterns::twins(report, shelf),
    })
}

fn deadline(deadline: Deadline) -> Value {
    json!({
        "due": deadline.due.to_string(),
        "clock": deadline.due.clock.to_string(),
        "percent": deadline.daily_percent,
    })
}

/// The words for each verdict that occurs.
fn verdicts(report: &Report) -> Map<String, Value> {
    let mut seen = Vec::new();
    for submission in &report.submissions {
        let of_cases = submission.cases.iter().map(|case| case.verdict);
        let smallest = submission.explanation.smallest_input.as_ref();
        let others = [Some(submission.verdict()), smallest.map(|it| it.verdict)];
        for verdict in of_cases.chain(others.into_iter().flatten()) {
            if !seen.contains(&verdict) {
                seen.push(verdict);
            }
        }
    }
    seen.iter().map(|it| (it.to_string(), said(it))).collect()
}

/// The problem that `example` is for.
fn problem(report: &Report, example: &Submission, cases: Vec<Value>) -> Value {
    let mut graded = report.class.iter().flat_map(|class| &class.problems);
    let graded = graded.find(|it| it.id == example.problem);
    let groups = example.groups.iter();
    let groups =
        groups.map(|it| json!({ "name": it.name, "total": it.total, "max": it.max_score }));
    json!({
        "id": example.problem,
        "title": graded.map_or(&example.problem, |it| &it.title),
        "weight": graded.map_or(1.0, |it| it.weight),
        "max": example.max_score,
        "groups": Vec::from_iter(groups),
        "cases": cases,
    })
}

/// One cell of the table.
fn part(submission: &Submission, detail: usize) -> Value {
    let groups = submission.groups.iter();
    let groups = groups.map(|group| (group.passed, group.score));
    let question = submission
        .needs_decision()
        .then(|| in_each(|catalog| words::question(submission, catalog).unwrap_or_default()));
    pruned(json!({
        "problem": submission.problem,
        "verdict": submission.verdict(),
        "score": submission.score,
        "daysLate": days_late(submission),
        "groups": submission.is_built().then(|| Vec::from_iter(groups)),
        "isDecided": (!submission.overrides.is_empty()).then_some(true),
        "question": question.map(|text| json!({ "topic": topic(submission), "text": text })),
        "detail": detail,
    }))
}

fn days_late(submission: &Submission) -> Option<u32> {
    match submission.lateness.as_ref()?.timing {
        Timing::Late { days } => Some(days),
        _ => None,
    }
}

/// What a question is about, which heads it and chooses the decisions that are offered.
fn topic(submission: &Submission) -> &'static str {
    match &submission.state {
        _ if !submission.is_undecided() => match submission.doubts.last() {
            Some(Doubt::Owner(_)) => "owner",
            Some(Doubt::Work(_)) => "work",
            Some(Doubt::Outdated { .. }) => "outdated",
            Some(Doubt::Late(_)) => "late",
            Some(Doubt::NothingToAdjust) => "absent",
            _ => "score",
        },
        State::Unclear(
            Unclear::MayOwnOtherWork { .. }
            | Unclear::TeammateHasWork { .. }
            | Unclear::MayBeInTeam { .. }
            | Unclear::NotInDownload,
        ) => "absent",
        State::Unclear(_) => "file",
        _ => "failure",
    }
}

/// Outside a grading, each program is a row.
fn source_rows(report: &Report) -> Vec<Value> {
    let mut rows = Vec::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        let name = submission.source.as_ref().unwrap_or(&submission.problem);
        rows.push(pruned(json!({
            "name": text::visible(name),
            "total": submission.score,
            "parts": [place],
        })));
    }
    rows
}

fn student_rows(report: &Report, class: &Class, shelf: &mut Shelf) -> Vec<Value> {
    let keys = report.submissions.iter().map(Submission::key);
    let places: HashMap<_, usize> = keys.zip(0..).collect();
    let mut rows = Vec::new();
    for row in report.rows() {
        let student = row.student;
        let parts = row.parts.iter().map(|it| places[&it.submission.key()]);
        let question = student.question.as_ref().map(said);
        rows.push(pruned(json!({
            "name": text::visible(&student.name),
            "id": student.id.as_ref().map(text::visible),
            "isOffRoster": row.is_off_roster.then_some(true),
            "question": question.map(|text| json!({ "topic": "who", "text": text })),
            "isDecided": (!student.overrides.is_empty()).then_some(true),
            "total": row.total,
            "parts": Vec::from_iter(parts),
            "detail": shelf.put(&detail::of_student(class, &row)),
        })));
    }
    rows
}
