//! Gradescope's results.json. Students read it, so it holds no more than their feedback does.

use super::feedback;
use super::style::Screen;
use crate::model::{GroupResult, Report, Verdict};
use serde_json::json;
use std::io::{self, Write};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let submission = report
        .submissions
        .first()
        .ok_or(io::ErrorKind::InvalidInput)?;
    let mut screen = Screen::default();
    feedback::details(&mut screen, submission);
    // The student can mend an unclear submission at once, so here they are told why.
    let why = submission
        .message
        .as_deref()
        .filter(|_| submission.verdict == Verdict::Unclear)
        .unwrap_or_default();
    let test = |group: &GroupResult| {
        json!({
            "name": if group.name.is_empty() { "cases" } else { &group.name },
            "name_format": "text",
            "score": group.score,
            "max_score": group.max_score,
            "status": if group.passed == group.total { "passed" } else { "failed" },
            "output": format!("{} of {} passed. {}", group.passed, group.total, group.hint.as_deref().unwrap_or_default()),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let mut results = json!({
        "output": format!("{} {}\n{}", feedback::outcome(submission), crate::text::printable(why), screen.plain()),
        "output_format": "text",
        "stdout_visibility": "hidden",
    });
    // With no score at all, Gradescope reports a failed autograder and not a zero.
    if submission.verdict != Verdict::Je {
        results["score"] = json!(submission.score.unwrap_or(0.0));
        results["tests"] = submission.groups.iter().map(test).collect();
    }
    serde_json::to_writer_pretty(&mut *out, &results)?;
    writeln!(out)
}
