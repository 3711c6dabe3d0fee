//! What a student may see. Of a hidden case that is its verdict and fixed hints: not its name,
//! input or answer, nor the program's output, stderr or exit code, which could carry them out.

use super::style::{PLAIN, Screen};
use super::terminal;
use crate::model::{Class, Row, Submission, Verdict, group_of};
use crate::text::{self, number};
use std::collections::{BTreeMap, BTreeSet};

pub fn letter(class: &Class, row: &Row) -> String {
    let mut screen = Screen::default();
    screen.line(
        PLAIN,
        format!(
            "Feedback on {} for {}",
            class.title,
            text::visible(&row.student.name)
        ),
    );
    if let Some(total) = row.total {
        screen.line(
            PLAIN,
            format!("Total: {} of {}", number(total), number(class.max_total())),
        );
    }
    for (problem, submission) in class.problems.iter().zip(row.submissions) {
        let weight = if problem.weight == 1.0 {
            String::new()
        } else {
            format!(", weight {}", number(problem.weight))
        };
        screen
            .line(
                PLAIN,
                format!("\n== {} ({}{weight}) ==", problem.title, problem.id),
            )
            .line(PLAIN, outcome(submission));
        details(&mut screen, submission);
    }
    screen.plain()
}

/// A summary for a platform's comment field.
pub fn one_line(row: &Row) -> String {
    row.submissions
        .iter()
        .map(|submission| format!("{}: {}", submission.problem, outcome(submission)))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn outcome(submission: &Submission) -> String {
    let score = submission.score.map_or("No score".into(), |score| {
        format!(
            "{} of {} points",
            number(score),
            number(submission.max_score)
        )
    });
    let state = match submission.verdict {
        Verdict::Je => "the judge failed, which is not your fault".into(),
        Verdict::Unclear => "it was not clear which program to judge".into(),
        verdict if submission.cases.is_empty() => verdict.in_words().into(),
        verdict => format!(
            "{}, {} of {} passed",
            verdict.in_words(),
            submission.passed_cases(),
            text::count(submission.total_cases(), "case")
        ),
    };
    format!("{score} ({state}).")
}

pub fn details(screen: &mut Screen, submission: &Submission) {
    for decision in &submission.overrides {
        screen.line(PLAIN, format!("From your teacher: {decision}"));
    }
    // These messages are for the teacher, and may name other students or hidden files.
    if matches!(
        submission.verdict,
        Verdict::Je | Verdict::Unclear | Verdict::Missing
    ) {
        return;
    }
    for note in submission.message.iter().chain(&submission.notes) {
        screen.line(PLAIN, format!("Note: {note}"));
    }
    if !submission.compiler_output.is_empty() {
        screen.quote(
            "The compiler said:",
            &submission.compiler_output.to_string(),
        );
    }
    if submission.cases.is_empty() {
        return;
    }
    terminal::groups(screen.line(PLAIN, ""), &submission.groups);
    for case in submission.failures().filter(|case| case.is_sample()) {
        terminal::failure(screen.line(PLAIN, ""), case);
    }
    let (mut hidden, mut hints) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    for case in submission.failures().filter(|case| !case.is_sample()) {
        *hidden
            .entry((group_of(&case.name), case.verdict))
            .or_default() += 1;
        hints.extend(&case.hint);
    }
    if !hidden.is_empty() {
        screen.line(PLAIN, "\nHidden cases that failed:");
    }
    for ((group, verdict), cases) in hidden {
        let group = if group.is_empty() {
            String::new()
        } else {
            format!(" in {group}")
        };
        screen.line(
            PLAIN,
            format!(
                "  {verdict} ({}) on {}{group}",
                verdict.in_words(),
                text::count(cases, "case")
            ),
        );
    }
    for hint in hints {
        screen.line(PLAIN, format!("  hint: {hint}"));
    }
}
