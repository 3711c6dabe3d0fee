//! Gradescope's results.json. Students read it, so it holds no more than their feedback does.

use super::feedback;
use super::style::Screen;
use super::words::InWords;
use crate::model::{GroupResult, Report, Verdict};
use crate::text;
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let submission = report
        .submissions
        .first()
        .ok_or(io::ErrorKind::InvalidInput)?;
    let outcome = feedback::outcome(submission);
    // The student can mend an unclear submission at once, so here they are told why.
    let why_unclear = text::printable(submission.student_view().unclear.in_words());
    let mut details = Screen::default();
    feedback::details(&mut details, submission);
    let mut results = json!({
        "output": format!("{outcome} {why_unclear}\n{}", details.plain()),
        "output_format": "text",
        "stdout_visibility": "hidden",
    });
    // With no score at all, Gradescope reports a failed autograder and not a zero.
    if submission.verdict() != Verdict::Je {
        results["score"] = json!(submission.score.unwrap_or(0.0));
        results["tests"] = submission.groups.iter().map(test).collect();
    }
    serde_json::to_writer_pretty(&mut *out, &results)?;
    writeln!(out)
}

/// A group is one of Gradescope's tests.
fn test(group: &GroupResult) -> Value {
    let hint = group.hint.as_deref().unwrap_or_default();
    json!({
        "name": if group.name.is_empty() { "cases" } else { &group.name },
        "name_format": "text",
        "score": group.score,
        "max_score": group.max_score,
        "status": if group.is_passed() { "passed" } else { "failed" },
        "output": format!("{} of {} passed. {hint}", group.passed, group.total),
        "output_format": "text",
        "visibility": "visible",
    })
}
