//! What a student reads. All detail comes from [`Submission::student_view`], which has left out
//! whatever is not theirs to see.

use super::style::{PLAIN, Screen};
use super::terminal;
use super::words::InWords;
use crate::model::{CaseResult, Class, Part, Row, Submission, Verdict};
use crate::text::{self, count, number};
use std::collections::{BTreeMap, BTreeSet};

/// A student's feedback file.
pub fn letter(class: &Class, row: &Row) -> String {
    let mut screen = Screen::default();
    let name = text::visible(&row.student.name);
    screen.line(PLAIN, format!("Feedback on {} for {name}", class.title));
    if let Some(total) = row.total {
        let most = number(class.max_total());
        screen.line(PLAIN, format!("Total: {} of {most}", number(total)));
    }
    for Part {
        problem,
        submission,
    } in &row.parts
    {
        let mut facts = problem.id.clone();
        if problem.weight != 1.0 {
            facts += &format!(", weight {}", number(problem.weight));
        }
        screen.line(PLAIN, format!("\n== {} ({facts}) ==", problem.title));
        screen.line(PLAIN, outcome(submission));
        details(&mut screen, submission);
    }
    screen.plain()
}

/// A summary for a platform's comment field.
pub fn one_line(row: &Row) -> String {
    let mut sentences = Vec::new();
    for part in &row.parts {
        sentences.push(format!("{}: {}", part.problem.id, outcome(part.submission)));
    }
    sentences.join(" ")
}

/// The score and the verdict, as one sentence.
pub fn outcome(submission: &Submission) -> String {
    let score = match submission.score {
        Some(score) => format!(
            "{} of {} points",
            number(score),
            number(submission.max_score)
        ),
        None => "No score".into(),
    };
    let state = match submission.verdict() {
        Verdict::Je => "the judge failed, which is not your fault".into(),
        Verdict::Unclear => "it was not clear which program to judge".into(),
        verdict if !submission.is_built() => verdict.in_words(),
        verdict => format!(
            "{}, {} of {} passed",
            verdict.in_words(),
            submission.passed_cases(),
            count(submission.total_cases(), "case")
        ),
    };
    format!("{score} ({state}).")
}

/// Everything below the outcome.
pub fn details(screen: &mut Screen, submission: &Submission) {
    for decision in &submission.overrides {
        screen.line(PLAIN, format!("From your teacher: {}", decision.in_words()));
    }
    let view = submission.student_view();
    if let Some(error) = view.compile_error {
        screen.line(PLAIN, format!("Note: {}", error.fault.in_words()));
    }
    for note in view.notes {
        screen.line(PLAIN, format!("Note: {}", note.in_words()));
    }
    if let Some(output) = view.compiler_output {
        let title = if submission.breaks_a_rule() {
            "In your code:"
        } else {
            "The compiler said:"
        };
        screen.quote(title, &output.in_words());
    }
    if !view.groups.is_empty() {
        terminal::groups(screen.newline(), view.groups);
    }
    for case in &view.failed_samples {
        terminal::failure(screen.newline(), case);
    }
    if !view.failed_hidden_cases.is_empty() {
        hidden_failures(screen.newline(), &view.failed_hidden_cases);
    }
}

/// How many of each group got each verdict, and then each hint once.
fn hidden_failures(screen: &mut Screen, cases: &[CaseResult]) {
    let mut tally: BTreeMap<(&str, Verdict), usize> = BTreeMap::new();
    let mut hints = BTreeSet::new();
    for case in cases {
        *tally.entry((case.group(), case.verdict)).or_default() += 1;
        hints.extend(case.fault.as_ref().map(InWords::in_words));
        hints.extend(case.hint.as_ref().map(InWords::in_words));
    }
    screen.line(PLAIN, "Hidden cases that failed:");
    for ((group, verdict), failed) in tally {
        let mut line = format!(
            "  {verdict} ({}) on {}",
            verdict.in_words(),
            count(failed, "case")
        );
        if !group.is_empty() {
            line += &format!(" in {group}");
        }
        screen.line(PLAIN, line);
    }
    for hint in hints {
        screen.line(PLAIN, format!("  hint: {hint}"));
    }
}
