//! A failure, a diff and a table of groups, as the terminal and the feedback both draw them.

use crate::model::{CaseResult, Diff, GroupResult};
use crate::report::style::{self, BAD, BOLD, Cells, DIM, GOOD, NOTICE, PLAIN, Screen};
use crate::report::words::{self, InWords};
use crate::text::{self, count, number};

const NAME_COLUMNS: usize = 24;
const MAX_GROUP_ROWS: usize = 20;

/// The verdict and the name that begin a case's line.
pub(super) fn headline<'a>(screen: &'a mut Screen, case: &CaseResult) -> &'a mut Screen {
    screen
        .put(style::of(case.verdict), format!("{:<3} ", case.verdict))
        .put(BOLD, text::pad(&text::visible(&case.name), NAME_COLUMNS))
        .put(PLAIN, "  ")
}

/// Everything known about one failure.
pub fn failure(screen: &mut Screen, case: &CaseResult) {
    headline(screen, case).line(PLAIN, case.fault.in_words());
    if let Some(variation) = &case.variation {
        screen
            .put(NOTICE, "hint: ")
            .line(PLAIN, variation.in_words());
    }
    if let Some(hint) = &case.hint {
        screen.put(NOTICE, "hint: ").line(PLAIN, hint.in_words());
    }
    let Some(evidence) = &case.evidence else {
        return;
    };
    if let Some(command) = &evidence.command {
        screen.put(DIM, "command: ").line(PLAIN, command);
    }
    for (title, start) in words::given_files(evidence, words::Catalog::english()) {
        screen.quote(&title, &start);
    }
    if !evidence.input.is_empty() {
        let title = match evidence.transcript {
            Some(_) => "the interactor's input:",
            None => "input:",
        };
        screen.quote(title, &evidence.input.in_words());
    } else if evidence.command.is_none() && !evidence.is_unit_test {
        screen.line(DIM, "input: (empty)");
    }
    if let Some(transcript) = &evidence.transcript {
        screen.quote("exchange:", &transcript.in_words());
    }
    if let Some(changes) = &evidence.diff {
        diff(screen, changes);
    }
    if !evidence.stderr.is_empty() {
        screen.quote("stderr:", &evidence.stderr.in_words());
    }
}

pub fn diff(screen: &mut Screen, diff: &Diff) {
    screen
        .line(BAD, "--- expected")
        .line(GOOD, "+++ output")
        .line(DIM, &diff.header);
    for line in &diff.lines {
        let colour = match line.sign {
            '-' => BAD,
            '+' => GOOD,
            _ => PLAIN,
        };
        screen
            .put(colour, format!("{}{}", line.sign, line.before))
            .put(colour.invert(), &line.marked)
            .line(colour, &line.after);
        // Carets mark the part without colour too. A line that differs whole needs none.
        let differs_whole = line.before.is_empty() && line.after.is_empty();
        if !line.marked.is_empty() && !differs_whole {
            let indent = " ".repeat(1 + text::width(&line.before));
            let carets = "^".repeat(text::width(&line.marked).max(1));
            screen.line(NOTICE, indent + &carets);
        }
    }
    if let Some(omitted) = words::omitted_lines(diff) {
        screen.line(DIM, omitted);
    }
}

/// A row for each group, and then the setter's hints for those that failed.
pub fn groups(screen: &mut Screen, groups: &[GroupResult]) {
    let (shown, rest) = groups.split_at(groups.len().min(MAX_GROUP_ROWS));
    screen.table(&shown.iter().map(group_row).collect::<Vec<_>>());
    if !rest.is_empty() {
        screen.line(
            DIM,
            format!("  … {} not shown", count(rest.len(), "more group")),
        );
    }
    for group in shown {
        if let Some(hint) = &group.hint {
            screen.put(NOTICE, format!("hint for {}: ", group.name));
            screen.line(PLAIN, hint);
        }
    }
}

fn group_row(group: &GroupResult) -> Cells {
    let name = if group.name.is_empty() {
        "(no group)"
    } else {
        &group.name
    };
    let colour = if group.is_passed() { GOOD } else { BAD };
    let points = format!("{}/{} points", number(group.score), number(group.max_score));
    let mut cells = vec![
        (PLAIN, format!("  {name}")),
        (colour, format!("{}/{} passed", group.passed, group.total)),
        (PLAIN, points),
    ];
    if !group.blocked_by.is_empty() {
        let needed = group.blocked_by.join(", ");
        cells.push((PLAIN, format!("needs {needed} to pass first")));
    }
    cells
}
