//! A failed case as its input, "expected" and "your output".

use crate::model::{CaseResult, Diff, DiffLine, Excerpt, FailingInput, Fault, Verdict};
use crate::report::style::{DIM, NOTICE, PLAIN, Screen};
use crate::report::terminal;
use crate::report::words::{Catalog, Translated, say};

/// One of the two texts in a diff.
struct Side {
    /// Its lines are those with this sign, and those with a space.
    sign: char,
    /// The id of its name.
    name: &'static str,
    omitted_lines: usize,
}

pub fn failure(screen: &mut Screen, case: &CaseResult, catalog: &Catalog) {
    terminal::failure_with(screen, case, catalog, |screen, diff| {
        let expected = Side {
            sign: '-',
            name: "output-expected",
            omitted_lines: diff.omitted_expected_lines,
        };
        let yours = Side {
            sign: '+',
            name: match case.fault {
                Some(Fault::Stderr(_)) => "output-your-stderr",
                Some(Fault::File { .. }) => "output-your-file",
                _ => "output-yours",
            },
            omitted_lines: diff.omitted_output_lines,
        };
        side(screen, diff, &expected, catalog);
        side(screen, diff, &yours, catalog);
        legend(screen, diff, catalog);
    });
}

fn side(screen: &mut Screen, diff: &Diff, side: &Side, catalog: &Catalog) {
    let (own, others): (Vec<&DiffLine>, _) = diff.lines.iter().partition(|it| it.sign == side.sign);
    let opposite = others.iter().filter(|line| line.sign != ' ').count();
    let lines = Vec::from_iter(
        diff.lines
            .iter()
            .filter(|it| [side.sign, ' '].contains(&it.sign)),
    );
    // An empty side "starts" at the line before it.
    let first_line = diff.first_line(side.sign).unwrap_or(0) + usize::from(lines.is_empty());
    screen.line(DIM, title(side.name, first_line, catalog));
    for line in &lines {
        let as_printed = line.as_printed.as_ref().filter(|_| side.sign == '+');
        screen
            .put(DIM, Screen::MARGIN)
            .put(PLAIN, as_printed.unwrap_or(&line.before))
            .put(NOTICE.invert(), &line.marked)
            .line(PLAIN, &line.after);
        if let Some(carets) = terminal::carets(line) {
            screen.put(DIM, Screen::MARGIN).line(NOTICE, carets);
        }
    }
    let ending = if side.omitted_lines > 0 {
        say!(catalog, "output-omitted", lines = side.omitted_lines)
    } else if lines.is_empty() {
        say!(catalog, "output-nothing")
    } else if own.len() < opposite {
        say!(catalog, "output-ends-here")
    } else {
        return;
    };
    screen.line(DIM, format!("  {ending}"));
}

fn title(name: &str, first_line: usize, catalog: &Catalog) -> String {
    let text = say!(catalog, name);
    match first_line {
        0 | 1 => say!(catalog, "output-title", text = text),
        line => say!(catalog, "output-title-from", text = text, line = line),
    }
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
    whole(screen, "output-expected", &failing.answer, catalog);
    // A program that crashed or was stopped may have printed what was then lost.
    if !failing.output.is_empty() || matches!(failing.verdict, Verdict::Wa | Verdict::Pe) {
        whole(screen, "output-yours", &failing.output, catalog);
    }
}

fn whole(screen: &mut Screen, name: &str, text: &Excerpt, catalog: &Catalog) {
    screen.quote(&title(name, 1, catalog), &text.said_in(catalog));
    if text.is_empty() {
        screen.line(DIM, format!("  {}", say!(catalog, "output-nothing")));
    }
}
