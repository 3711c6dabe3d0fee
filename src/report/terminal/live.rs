//! Results as they come in: the first failures in full, the next in a line, the rest counted.

use super::parts::{failure, groups, headline};
use crate::model::{CaseResult, Fault, Submission, Verdict};
use crate::report::style::{self, BOLD, DIM, NOTICE, PLAIN, Screen};
use crate::report::words::{self, InWords};
use crate::text::{self, count, number};

/// How many failures get a line each, after those that are shown in full. It also bounds the
/// judge errors, and the remarks on cases that passed.
const BRIEF_FAILURES: usize = 8;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

pub struct Terminal {
    verbosity: Verbosity,
    /// How many failures of each submission are shown in full.
    full_failures: usize,
    seen: Seen,
}

/// What has gone by of the current submission.
#[derive(Default)]
struct Seen {
    failures: usize,
    unshown_failures: usize,
    remarks: usize,
    failed_sample: bool,
    judge_errors: Vec<Option<Fault>>,
}

/// How much is shown of one failure.
enum Detail {
    Full,
    OneLine,
    Nothing,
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
        let mut source = text::visible(submission.source.as_deref().unwrap_or_default());
        if let Some(language) = &submission.language {
            source += &format!(" ({language})");
        }
        screen
            .put(BOLD, &submission.problem)
            .line(PLAIN, format!(": {source}"));
        for note in &submission.notes {
            screen.put(NOTICE, "note: ").line(PLAIN, note.in_words());
        }
        if let Some(output) = submission.compiler_output() {
            let title = if submission.is_built() {
                "compiler warnings:"
            } else if submission.breaks_a_rule() {
                "against the rules:"
            } else {
                "compiler:"
            };
            screen.quote(title, &output.in_words());
        }
    }

    pub fn case(&mut self, screen: &mut Screen, case: &CaseResult) {
        if case.passed() {
            return self.passed_case(screen, case);
        }
        self.seen.failures += 1;
        match self.detail_for(case) {
            Detail::Full => failure(screen.newline(), case),
            Detail::OneLine => {
                if self.seen.failures == self.full_failures + 1 {
                    screen.newline();
                }
                headline(screen, case).line(PLAIN, case.fault.in_words());
            }
            Detail::Nothing => self.seen.unshown_failures += 1,
        }
    }

    pub fn finished(&mut self, screen: &mut Screen, submission: &Submission) {
        let verdict = submission.verdict();
        let is_quiet = self.verbosity == Verbosity::Quiet;
        if !is_quiet && self.seen.failures > 0 {
            if self.seen.unshown_failures > 0 {
                let rest = count(self.seen.unshown_failures, "more failure");
                let advice = "-v shows all, --case NAME shows one";
                screen.line(DIM, format!("… {rest} not shown; {advice}"));
            }
            screen.newline();
            let all_ran = submission.cases.len() == submission.total_cases();
            if submission.groups.len() > 1 && verdict != Verdict::Je && all_ran {
                groups(screen, &submission.groups);
            }
        }
        screen.put(style::of(verdict), format!("{verdict:<3} "));
        screen.line(PLAIN, summary(submission));
        if !is_quiet {
            screen.newline();
        }
    }

    /// A pass is shown with -v, or where it varied or earned only part of its points.
    fn passed_case(&mut self, screen: &mut Screen, case: &CaseResult) {
        let remark = match &case.variation {
            Some(variation) => Some(variation.in_words()),
            None => case.fault.as_ref().map(InWords::in_words),
        };
        if let Some(remark) = remark.filter(|_| self.seen.remarks < BRIEF_FAILURES) {
            self.seen.remarks += 1;
            headline(screen, case).line(NOTICE, remark);
        } else if self.verbosity == Verbosity::Verbose {
            let memory = text::size(case.memory_kib * 1024);
            headline(screen, case).line(DIM, format!("{}, {memory}", text::millis(case.cpu_ms)));
        }
    }

    fn detail_for(&mut self, case: &CaseResult) -> Detail {
        let seen = &mut self.seen;
        if self.verbosity == Verbosity::Verbose {
            return Detail::Full;
        }
        // Someone has to act on a judge error, so each new cause is shown, even with -q.
        if case.verdict == Verdict::Je {
            if seen.judge_errors.len() >= BRIEF_FAILURES || seen.judge_errors.contains(&case.fault)
            {
                return Detail::Nothing;
            }
            seen.judge_errors.push(case.fault.clone());
            return Detail::Full;
        }
        let is_first_sample = case.is_sample() && !seen.failed_sample;
        seen.failed_sample |= case.is_sample();
        if self.verbosity == Verbosity::Quiet {
            Detail::Nothing
        } else if seen.failures <= self.full_failures || is_first_sample {
            Detail::Full
        } else if seen.failures <= self.full_failures + BRIEF_FAILURES {
            Detail::OneLine
        } else {
            Detail::Nothing
        }
    }
}

fn summary(submission: &Submission) -> String {
    let start = format!(
        "{}: {}",
        submission.problem,
        submission.verdict().in_words()
    );
    if let Some(cause) = words::why_no_case_ran(&submission.state) {
        return format!("{start}: {cause}");
    }
    let cases = &submission.cases;
    let total = submission.total_cases();
    let passed = submission.passed_cases();
    let mut parts = vec![
        start,
        format!("{passed} of {} passed", count(total, "case")),
    ];
    if cases.len() < total {
        parts.push(format!("{} not run", total - cases.len()));
    } else if let Some(score) = submission.score.filter(|_| submission.max_score > 0.0) {
        parts.push(format!(
            "score {}/{}",
            number(score),
            number(submission.max_score)
        ));
    }
    let varying = cases.iter().filter(|case| case.variation.is_some()).count();
    if varying > 0 {
        parts.push(format!("output varies on {varying}"));
    }
    let largest_kib = cases.iter().map(|case| case.memory_kib).max().unwrap_or(0);
    if let Some(slowest) = submission.slowest_case().filter(|_| largest_kib > 0) {
        let memory = text::size(largest_kib * 1024);
        parts.push(format!(
            "at most {} and {memory}",
            text::millis(slowest.cpu_ms)
        ));
    }
    parts.join(", ")
}
