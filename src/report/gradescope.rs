//! Gradescope's results.json. Students read it, so it holds no more than their feedback does.

use super::feedback::{self, FeedbackOptions};
use super::outcome::Outcome;
use super::style::Screen;
use super::words::{Catalog, Translated, say};
use crate::model::{GroupResult, Report, Verdict};
use crate::text;
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn write(report: &Report, options: &FeedbackOptions, out: &mut dyn Write) -> io::Result<()> {
    let catalog = &options.catalog;
    let submission = report
        .submissions
        .first()
        .ok_or(io::ErrorKind::InvalidInput)?;
    let outcome = Outcome::of(submission).said_in(catalog);
    // The student can mend an unclear submission at once, so here they are told why.
    let view = submission.student_view(options.reveal);
    let why_unclear = text::printable(view.unclear.said_in(catalog));
    let mut details = Screen::default();
    feedback::details(&mut details, submission, options);
    let mut results = json!({
        "output": format!("{outcome} {why_unclear}\n{}", details.plain()),
        "output_format": "text",
        "stdout_visibility": "hidden",
    });
    // With no score at all, Gradescope reports a failed autograder and not a zero.
    if submission.verdict() != Verdict::Je {
        results["score"] = json!(submission.score.unwrap_or(0.0));
        results["tests"] = submission
            .groups
            .iter()
            .map(|it| test(it, catalog))
            .collect();
    }
    serde_json::to_writer_pretty(&mut *out, &results)?;
    writeln!(out)
}

/// A group is one of Gradescope's tests.
fn test(group: &GroupResult, catalog: &Catalog) -> Value {
    let name = match group.name.as_str() {
        "" => say!(catalog, "group-all-cases"),
        name => name.into(),
    };
    let passed = say!(
        catalog,
        "group-passed-in-full",
        passed = group.passed,
        total = group.total
    );
    let hint = group.hint.as_deref().unwrap_or_default();
    json!({
        "name": name,
        "name_format": "text",
        "score": group.score,
        "max_score": group.max_score,
        "status": if group.is_passed() { "passed" } else { "failed" },
        "output": format!("{passed} {hint}"),
        "output_format": "text",
        "visibility": "visible",
    })
}
