//! What a student is sent. All detail comes from [`Submission::student_view`], which has left out
//! whatever is not theirs to see.

use super::advice::Advice;
use super::marks;
use super::outcome::Outcome;
use super::style::{PLAIN, Screen};
use super::terminal;
use super::words::{Catalog, Translated, say};
use crate::model::{Class, Part, Reveal, Row, Submission};
use crate::text::{self, number};
use serde::{Deserialize, Serialize};

/// What the teacher has chosen.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FeedbackOptions {
    pub catalog: Catalog,
    pub shows_patches: bool,
    #[serde(default)]
    pub reveal: Reveal,
}

/// A student's feedback file.
pub fn letter(class: &Class, row: &Row, options: &FeedbackOptions) -> String {
    let catalog = &options.catalog;
    let mut screen = Screen::default();
    let title = say!(
        catalog,
        "letter-title",
        assignment = &class.title,
        student = text::visible(&row.student.name),
    );
    screen.line(PLAIN, title);
    if let Some(total) = row.total.map(number) {
        let most = number(class.max_total());
        screen.line(
            PLAIN,
            say!(catalog, "letter-total", total = total, most = most),
        );
    }
    marks::draw(&mut screen, class, row, catalog);
    for Part {
        problem,
        submission,
    } in &row.parts
    {
        let id = if problem.weight == 1.0 {
            "letter-problem"
        } else {
            "letter-weighted-problem"
        };
        let heading = say!(
            catalog,
            id,
            title = &problem.title,
            id = &problem.id,
            weight = number(problem.weight),
        );
        screen.newline().line(PLAIN, heading);
        screen.line(PLAIN, Outcome::of(submission).said_in(catalog));
        details(&mut screen, submission, options);
    }
    screen.plain()
}

/// A summary for a platform's comment field.
pub fn one_line(row: &Row, catalog: &Catalog) -> String {
    let mut sentences = Vec::new();
    for part in &row.parts {
        let outcome = Outcome::of(part.submission).said_in(catalog);
        sentences.push(format!("{}: {outcome}", part.problem.id));
    }
    sentences.join(" ")
}

/// Everything below the outcome.
pub fn details(screen: &mut Screen, submission: &Submission, options: &FeedbackOptions) {
    let catalog = &options.catalog;
    marks::decisions(screen, &submission.overrides, catalog);
    let view = submission.student_view(options.reveal);
    let advice = Advice {
        catalog,
        code: &submission.code,
        compile_error: view.compile_error,
        explanation: &view.explanation,
        open_failures: view
            .failed_samples
            .iter()
            .chain(&view.revealed_cases)
            .collect(),
        revealed: &view.revealed_cases,
        hidden_failures: &view.failed_hidden_cases,
        shows_patch: options.shows_patches,
        shows_every_case: options.reveal == Reveal::All,
    };
    advice.draw(screen);
    if !view.notes.is_empty() {
        screen.newline();
    }
    for note in view.notes {
        screen.put(PLAIN, say!(catalog, "letter-note"));
        screen.line(PLAIN, note.said_in(catalog));
    }
    if let Some(output) = view.compiler_output {
        let title = if submission.breaks_a_rule() {
            say!(catalog, "letter-broken-rules")
        } else {
            say!(catalog, "letter-compiler")
        };
        screen.newline().quote(&title, &output.said_in(catalog));
    }
    if !view.groups.is_empty() {
        terminal::groups(screen.newline(), view.groups, catalog);
    }
}
