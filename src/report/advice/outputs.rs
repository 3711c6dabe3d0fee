//! A failed case as its input, "expected" and "your output".

use crate::model::{CaseResult, Diff, DiffLine, Excerpt, FailingInput, Verdict};
use crate::report::style::{DIM, NOTICE, PLAIN, Screen};
use crate::report::terminal;
use crate::report::words::{Catalog, Translated, say};

/// One of the two texts in a diff.
struct Side {
    /// Its lines are those with this sign, and those with a space.
    sign: char,
    title: &'static str,
    /// For a text whose start is not shown.
    later_title: &'static str,
}

const EXPECTED: Side = Side {
    sign: '-',
    title: "output-expected",
    later_title: "output-expected-from",
};
const YOURS: Side = Side {
    sign: '+',
    title: "output-yours",
    later_title: "output-yours-from",
};

pub fn failure(screen: &mut Screen, case: &CaseResult, catalog: &Catalog) {
    terminal::failure_with(screen, case, catalog, |screen, diff| {
        side(
            screen,
            diff,
            &EXPECTED,
            diff.omitted_expected_lines,
            catalog,
        );
        side(screen, diff, &YOURS, diff.omitted_output_lines, catalog);
        legend(screen, diff, catalog);
    });
}

fn side(screen: &mut Screen, diff: &Diff, side: &Side, omitted: usize, catalog: &Catalog) {
    let is_ours = |line: &&DiffLine| line.sign == side.sign || line.sign == ' ';
    let lines = Vec::from_iter(diff.lines.iter().filter(is_ours));
    let title = match diff.first_line(side.sign) {
        Some(line) if line > 1 => say!(catalog, side.later_title, line = line),
        _ => say!(catalog, side.title),
    };
    screen.line(DIM, title);
    for line in &lines {
        screen
            .put(DIM, Screen::MARGIN)
            .put(PLAIN, &line.before)
            .put(NOTICE.invert(), &line.marked)
            .line(PLAIN, &line.after);
        if let Some(carets) = terminal::carets(line) {
            screen.put(DIM, Screen::MARGIN).line(NOTICE, carets);
        }
    }
    let ending = if omitted > 0 {
        say!(catalog, "output-omitted", lines = omitted)
    } else if lines.is_empty() && diff.first_line(side.sign).is_none_or(|line| line == 0) {
        say!(catalog, "output-nothing")
    } else if lines.len() * 2 < diff.lines.len() + shared_lines(diff) {
        say!(catalog, "output-ends-here")
    } else {
        return;
    };
    screen.line(DIM, format!("  {ending}"));
}

fn shared_lines(diff: &Diff) -> usize {
    diff.lines.iter().filter(|line| line.sign == ' ').count()
}

/// Says what the stand-ins mean, in a marked part that is only white space.
fn legend(screen: &mut Screen, diff: &Diff, catalog: &Catalog) {
    let marks = diff.lines.iter().map(|line| line.marked.as_str());
    let blanks = String::from_iter(marks.filter(|it| it.replace("\\n", "").chars().all(is_dot)));
    if blanks.contains(is_dot) {
        screen.line(DIM, say!(catalog, "output-space-legend"));
    }
    if blanks.contains("\\n") {
        screen.line(DIM, say!(catalog, "output-newline-legend"));
    }
}

fn is_dot(c: char) -> bool {
    c == '·'
}

pub fn failing_input(screen: &mut Screen, failing: &FailingInput, catalog: &Catalog) {
    let verdict = failing.verdict.said_in(catalog);
    let title = say!(catalog, "finding-smallest-input", verdict = verdict);
    screen.line(PLAIN, title);
    if failing.input.is_empty() {
        screen.line(DIM, say!(catalog, "label-no-input"));
    } else {
        screen.quote(
            &say!(catalog, "label-input"),
            &failing.input.said_in(catalog),
        );
    }
    whole(screen, &EXPECTED, &failing.answer, catalog);
    // A program that crashed or was stopped may have printed what was then lost.
    if !failing.output.is_empty() || matches!(failing.verdict, Verdict::Wa | Verdict::Pe) {
        whole(screen, &YOURS, &failing.output, catalog);
    }
}

fn whole(screen: &mut Screen, side: &Side, text: &Excerpt, catalog: &Catalog) {
    screen.quote(&say!(catalog, side.title), &text.said_in(catalog));
    if text.is_empty() {
        screen.line(DIM, format!("  {}", say!(catalog, "output-nothing")));
    }
}
