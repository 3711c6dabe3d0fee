//! A failure, a diff and a table of groups, as the terminal and the feedback both draw them.

use super::live::{BRIEF_FAILURES, Verbosity};
use crate::model::{CaseResult, Diff, DiffLine, Evidence, GroupResult, Submission, Verdict};
use crate::report::style::{self, BAD, BOLD, Cells, DIM, GOOD, NOTICE, PLAIN, Screen};
use crate::report::words::{self, Catalog, Translated, say};
use crate::text::{self, number};

const NAME_COLUMNS: usize = 24;
const MAX_GROUP_ROWS: usize = 20;

/// The problem, and the program that is judged on it.
pub fn title(screen: &mut Screen, submission: &Submission) {
    let mut source = text::visible(submission.source.as_deref().unwrap_or_default());
    if let Some(language) = &submission.language {
        source += &format!(" ({language})");
    }
    screen
        .put(BOLD, &submission.problem)
        .line(PLAIN, format!(": {source}"));
}

pub fn notes(screen: &mut Screen, submission: &Submission, catalog: &Catalog) {
    for note in &submission.notes {
        screen.put(NOTICE, say!(catalog, "label-note"));
        screen.line(PLAIN, text::visible(note.said_in(catalog)));
    }
}

pub fn compiler_output(screen: &mut Screen, submission: &Submission, catalog: &Catalog) {
    let Some(output) = submission.compiler_output() else {
        return;
    };
    let title = if submission.is_built() {
        "label-compiler-warnings"
    } else if submission.breaks_a_rule() {
        "label-against-the-rules"
    } else {
        "label-compiler"
    };
    screen.quote(&say!(catalog, title), &output.said_in(catalog));
}

/// The verdict and the name that begin a case's line.
pub fn headline<'a>(screen: &'a mut Screen, case: &CaseResult) -> &'a mut Screen {
    screen
        .put(style::of(case.verdict), format!("{:<3} ", case.verdict))
        .put(BOLD, text::pad(&text::visible(&case.name), NAME_COLUMNS))
        .put(PLAIN, "  ")
}

/// A pass is shown with -v, or where it varied or earned only part of its points. `remarks` counts
/// the latter, which are bounded.
pub fn pass(
    screen: &mut Screen,
    case: &CaseResult,
    catalog: &Catalog,
    verbosity: Verbosity,
    remarks: &mut usize,
) {
    let remark = match &case.variation {
        Some(variation) => variation.said_in(catalog),
        None => case.fault.said_in(catalog),
    };
    if !remark.is_empty() && *remarks < BRIEF_FAILURES {
        *remarks += 1;
        headline(screen, case).line(NOTICE, remark);
    } else if verbosity == Verbosity::Verbose {
        let memory = text::size(case.memory_kib * 1024);
        headline(screen, case).line(DIM, format!("{}, {memory}", text::millis(case.cpu_ms)));
    }
}

/// Everything known about one failure, for a maintainer.
pub fn failure(screen: &mut Screen, case: &CaseResult) {
    failure_with(screen, case, Catalog::english(), diff);
}

pub fn failure_with(
    screen: &mut Screen,
    case: &CaseResult,
    catalog: &Catalog,
    draw_diff: impl FnOnce(&mut Screen, &Diff),
) {
    headline(screen, case).line(PLAIN, case.fault.said_in(catalog));
    for hint in [case.variation.said_in(catalog), case.hint.said_in(catalog)] {
        if !hint.is_empty() {
            screen.put(NOTICE, say!(catalog, "label-hint"));
            screen.line(PLAIN, hint);
        }
    }
    let Some(evidence) = &case.evidence else {
        return;
    };
    given(screen, evidence, catalog);
    if let Some(transcript) = &evidence.transcript {
        screen.quote(
            &say!(catalog, "label-exchange"),
            &transcript.said_in(catalog),
        );
    }
    if let Some(changes) = &evidence.diff {
        draw_diff(screen, changes);
    }
    if !evidence.stderr.is_empty() {
        screen.quote(
            &say!(catalog, "label-stderr"),
            &evidence.stderr.said_in(catalog),
        );
    }
}

/// What the program was started with.
fn given(screen: &mut Screen, evidence: &Evidence, catalog: &Catalog) {
    if let Some(command) = &evidence.command {
        screen.put(DIM, say!(catalog, "label-command"));
        screen.line(PLAIN, command);
    }
    for (title, start) in words::given_files(evidence, catalog) {
        screen.quote(&title, &start);
    }
    if !evidence.input.is_empty() {
        let title = match evidence.transcript {
            Some(_) => "label-interactors-input",
            None => "label-input",
        };
        screen.quote(&say!(catalog, title), &evidence.input.said_in(catalog));
    } else if evidence.command.is_none() && !evidence.is_unit_test {
        screen.line(DIM, say!(catalog, "label-no-input"));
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
        if let Some(carets) = carets(line) {
            screen.line(NOTICE, format!(" {carets}"));
        }
    }
    if let Some(omitted) = words::omitted_lines(diff) {
        screen.line(DIM, omitted);
    }
}

/// They mark the part without colour too. A line that differs whole needs none.
pub fn carets(line: &DiffLine) -> Option<String> {
    let differs_whole = line.before.is_empty() && line.after.is_empty();
    let indent = " ".repeat(text::width(&line.before));
    let carets = "^".repeat(text::width(&line.marked).max(1));
    (!line.marked.is_empty() && !differs_whole).then(|| indent + &carets)
}

/// Whether the table would add anything to the summary.
pub fn has_telling_groups(submission: &Submission) -> bool {
    let all_ran = submission.cases.len() == submission.total_cases();
    let has_failed = ![Verdict::Ac, Verdict::Je].contains(&submission.verdict());
    submission.groups.len() > 1 && has_failed && all_ran
}

/// A row for each group, and then the setter's hints for those that failed.
pub fn groups(screen: &mut Screen, groups: &[GroupResult], catalog: &Catalog) {
    let (shown, rest) = groups.split_at(groups.len().min(MAX_GROUP_ROWS));
    screen.table(&Vec::from_iter(
        shown.iter().map(|it| group_row(it, catalog)),
    ));
    if !rest.is_empty() {
        let omitted = say!(catalog, "groups-omitted", groups = rest.len());
        screen.line(DIM, format!("  {omitted}"));
    }
    for group in shown {
        if let Some(hint) = &group.hint {
            screen.put(NOTICE, say!(catalog, "group-hint", group = &group.name));
            screen.line(PLAIN, hint);
        }
    }
}

fn group_row(group: &GroupResult, catalog: &Catalog) -> Cells {
    let name = match group.name.as_str() {
        "" => say!(catalog, "group-unnamed"),
        name => name.into(),
    };
    let colour = if group.is_passed() { GOOD } else { BAD };
    let passed = say!(
        catalog,
        "group-passed",
        passed = group.passed,
        total = group.total
    );
    let (score, most) = (number(group.score), number(group.max_score));
    let mut cells = vec![
        (PLAIN, format!("  {name}")),
        (colour, passed),
        (
            PLAIN,
            say!(catalog, "group-points", score = score, most = most),
        ),
    ];
    if !group.blocked_by.is_empty() {
        let needed = catalog.join(&group.blocked_by, "separator-items");
        cells.push((PLAIN, say!(catalog, "group-blocked", groups = needed)));
    }
    cells
}
