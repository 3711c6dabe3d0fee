//! Results as they stream to a person: the first failures in full, the next in a line, the rest counted.

use super::style::{self, BAD, BOLD, DIM, GOOD, NOTICE, PLAIN, Screen};
use crate::model::{CaseResult, Diff, GroupResult, Submission, Verdict};
use crate::text::{self, count, number};

const BRIEF_FAILURES: usize = 8;
const GROUP_ROWS: usize = 20;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

pub struct Terminal {
    verbosity: Verbosity,
    full_failures: usize,
    seen: Seen,
}

/// What has been shown of the current submission.
#[derive(Default)]
struct Seen {
    failures: usize,
    hidden: usize,
    varying: usize,
    a_sample: bool,
    judge_errors: std::collections::HashSet<Option<String>>,
}

impl Terminal {
    pub fn new(verbosity: Verbosity, full_failures: usize) -> Self {
        Self {
            verbosity,
            full_failures,
            seen: Seen::default(),
        }
    }

    pub fn started(&mut self, screen: &mut Screen, submission: &Submission) {
        self.seen = Seen::default();
        if self.verbosity == Verbosity::Quiet {
            return;
        }
        let language = submission
            .language
            .as_ref()
            .map(|name| format!(" ({name})"))
            .unwrap_or_default();
        let source = text::visible(submission.source.as_deref().unwrap_or_default());
        screen
            .put(BOLD, &submission.problem)
            .line(PLAIN, format!(": {source}{language}"));
        for note in &submission.notes {
            screen.put(NOTICE, "note: ").line(PLAIN, note);
        }
        if !submission.compiler_output.is_empty() {
            let title = if submission.verdict == Verdict::Ce {
                "compiler:"
            } else {
                "compiler warnings:"
            };
            screen.quote(title, &submission.compiler_output.to_string());
        }
    }

    pub fn case(&mut self, screen: &mut Screen, case: &CaseResult) {
        if case.verdict.passed() {
            if let Some(varies) = case
                .varies
                .as_ref()
                .or(case.message.as_ref())
                .filter(|_| self.seen.varying < BRIEF_FAILURES)
            {
                self.seen.varying += 1;
                headline(screen, case).line(NOTICE, varies);
            } else if self.verbosity == Verbosity::Verbose {
                let usage = format!(
                    "{}, {}",
                    text::millis(case.cpu_ms),
                    text::size(case.memory_kib * 1024)
                );
                headline(screen, case).line(DIM, usage);
            }
            return;
        }
        let seen = &mut self.seen;
        // A judge error is told whenever its cause is new, since someone has to act on it.
        let is_news = match case.verdict {
            Verdict::Je => {
                seen.judge_errors.len() < BRIEF_FAILURES
                    && seen.judge_errors.insert(case.message.clone())
            }
            _ => case.is_sample() && !std::mem::replace(&mut seen.a_sample, true),
        };
        seen.failures += 1;
        let first_few = seen.failures <= self.full_failures && case.verdict != Verdict::Je;
        if self.verbosity == Verbosity::Quiet && case.verdict != Verdict::Je {
        } else if first_few || is_news || self.verbosity == Verbosity::Verbose {
            failure(screen.line(PLAIN, ""), case);
        } else if seen.failures <= self.full_failures + BRIEF_FAILURES
            && case.verdict != Verdict::Je
        {
            if seen.failures == self.full_failures + 1 {
                screen.line(PLAIN, "");
            }
            headline(screen, case).line(PLAIN, case.message.as_deref().unwrap_or_default());
        } else {
            seen.hidden += 1;
        }
    }

    pub fn finished(&mut self, screen: &mut Screen, submission: &Submission) {
        if self.verbosity > Verbosity::Quiet && self.seen.failures > 0 {
            if self.seen.hidden > 0 {
                screen.line(
                    DIM,
                    format!(
                        "… {} not shown; -v shows all, --case NAME shows one",
                        count(self.seen.hidden, "more failure")
                    ),
                );
            }
            screen.line(PLAIN, "");
            if submission.groups.len() > 1
                && submission.verdict != Verdict::Je
                && submission.cases.len() == submission.total_cases()
            {
                groups(screen, &submission.groups);
            }
        }
        screen
            .put(
                style::of(submission.verdict),
                format!("{:<3} ", submission.verdict),
            )
            .line(PLAIN, summary(submission));
        if self.verbosity > Verbosity::Quiet {
            screen.line(PLAIN, "");
        }
    }
}

fn headline<'a>(screen: &'a mut Screen, case: &CaseResult) -> &'a mut Screen {
    screen
        .put(style::of(case.verdict), format!("{:<3} ", case.verdict))
        .put(BOLD, text::pad(&text::visible(&case.name), 24))
        .put(PLAIN, "  ")
}

/// Everything known about one failure.
pub fn failure(screen: &mut Screen, case: &CaseResult) {
    headline(screen, case).line(PLAIN, case.message.as_deref().unwrap_or_default());
    for hint in case.varies.iter().chain(&case.hint) {
        screen.put(NOTICE, "hint: ").line(PLAIN, hint);
    }
    let Some(evidence) = &case.evidence else {
        return;
    };
    screen.quote(
        if evidence.input.is_empty() {
            "input: (empty)"
        } else {
            "input:"
        },
        &evidence.input.to_string(),
    );
    if let Some(changes) = &evidence.diff {
        diff(screen, changes);
    }
    if !evidence.stderr.is_empty() {
        screen.quote("stderr:", &evidence.stderr.to_string());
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
        if !line.marked.is_empty() && line.before.len() + line.after.len() > 0 {
            screen.line(
                NOTICE,
                " ".repeat(1 + text::width(&line.before))
                    + &"^".repeat(text::width(&line.marked).max(1)),
            );
        }
    }
    if let Some(omission) = diff.omission() {
        screen.line(DIM, omission);
    }
}

pub fn groups(screen: &mut Screen, groups: &[GroupResult]) {
    let row = |group: &GroupResult| {
        let blocked = (!group.blocked_by.is_empty())
            .then(|| format!("needs {} to pass first", group.blocked_by.join(", ")));
        vec![
            (
                PLAIN,
                format!(
                    "  {}",
                    if group.name.is_empty() {
                        "(no group)"
                    } else {
                        &group.name
                    }
                ),
            ),
            (
                if group.passed == group.total {
                    GOOD
                } else {
                    BAD
                },
                format!("{}/{} passed", group.passed, group.total),
            ),
            (
                PLAIN,
                format!("{}/{} points", number(group.score), number(group.max_score)),
            ),
            (PLAIN, blocked.unwrap_or_default()),
        ]
    };
    screen.table(&groups.iter().take(GROUP_ROWS).map(row).collect::<Vec<_>>());
    if groups.len() > GROUP_ROWS {
        screen.line(
            DIM,
            format!(
                "  … {} not shown",
                count(groups.len() - GROUP_ROWS, "more group")
            ),
        );
    }
    for group in groups.iter().take(GROUP_ROWS) {
        if let Some(hint) = &group.hint {
            screen
                .put(NOTICE, format!("hint for {}: ", group.name))
                .line(PLAIN, hint);
        }
    }
}

fn summary(submission: &Submission) -> String {
    let start = format!("{}: {}", submission.problem, submission.verdict.in_words());
    if let Some(message) = &submission.message {
        return format!("{start}: {message}");
    }
    let (ran, total) = (submission.cases.len(), submission.total_cases());
    let mut parts = vec![
        start,
        format!(
            "{} of {} passed",
            submission.passed_cases(),
            count(total, "case")
        ),
    ];
    parts.extend((ran < total).then(|| format!("{} not run", total - ran)));
    parts.extend(
        submission
            .score
            .filter(|_| ran == total && submission.max_score > 0.0)
            .map(|score| format!("score {}/{}", number(score), number(submission.max_score))),
    );
    let varying = submission
        .cases
        .iter()
        .filter(|case| case.varies.is_some())
        .count();
    parts.extend((varying > 0).then(|| format!("output varies on {varying}")));
    let slowest = submission
        .cases
        .iter()
        .map(|case| case.cpu_ms)
        .fold(0.0, f64::max);
    let largest = submission
        .cases
        .iter()
        .map(|case| case.memory_kib)
        .max()
        .unwrap_or(0);
    parts.extend((largest > 0).then(|| {
        format!(
            "at most {} and {}",
            text::millis(slowest),
            text::size(largest * 1024)
        )
    }));
    parts.join(", ")
}
