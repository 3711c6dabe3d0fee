//! Sorts each difference from a baseline into better, worse or neither.

use super::file::{Baseline, OldCase, OldSubmission};
use super::scores::lower_scores;
use crate::model::{CaseResult, Report, Submission, Verdict};
use crate::report::style::{BAD, BOLD, GOOD, NOTICE, PLAIN, Screen};
use crate::text;
use anstyle::Style;
use std::collections::{BTreeMap, HashMap};

/// A slowdown is clear when it is both this many times and this much.
const SLOWER_TIMES: f64 = 1.5;
const SLOWER_MS: f64 = 50.0;

/// Whether a run covers everything that its baseline could.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    Whole,
    /// Some cases or problems were not asked for, and so do not count as removed.
    Partial,
}

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    NewlyFailing,
    NewAndFailing,
    LowerScore,
    Fixed,
    StillFailing,
    NewAndPassing,
    Removed,
    Slower,
}

impl Change {
    fn is_worse(self) -> bool {
        matches!(
            self,
            Self::NewlyFailing | Self::NewAndFailing | Self::LowerScore
        )
    }

    fn heading(self) -> (Style, &'static str) {
        match self {
            Self::NewlyFailing => (BAD, "newly failing"),
            Self::NewAndFailing => (BAD, "new and failing"),
            Self::LowerScore => (BAD, "with a lower score"),
            Self::Fixed => (GOOD, "fixed"),
            Self::StillFailing => (NOTICE, "still failing"),
            Self::NewAndPassing => (PLAIN, "new and passing"),
            Self::Removed => (PLAIN, "removed"),
            Self::Slower => (NOTICE, "slower"),
        }
    }
}

/// A line for each difference, under its kind.
#[derive(Default)]
pub struct Comparison(BTreeMap<Change, Vec<String>>);

impl Comparison {
    pub fn new(baseline: &Baseline, report: &Report, coverage: Coverage) -> Self {
        let mut comparison = Self::default();
        let old_ones = baseline.submissions.iter();
        let mut unmatched: HashMap<_, _> = old_ones.map(|old| (old.key(), old)).collect();
        for new in &report.submissions {
            comparison.compare(unmatched.remove(&new.key()), new);
        }
        for old in &baseline.submissions {
            if unmatched.contains_key(&old.key()) {
                comparison.add(Change::Removed, title(old.key()));
            }
        }
        if coverage == Coverage::Partial {
            comparison.0.remove(&Change::Removed);
        }
        comparison
    }

    pub fn is_worse(&self) -> bool {
        self.0.keys().any(|change| change.is_worse())
    }

    /// Shows at most `most` lines of each kind.
    pub fn draw(&self, screen: &mut Screen, most: usize) {
        let what = if self.is_worse() {
            "something"
        } else {
            "nothing"
        };
        screen.line(BOLD, format!("\nAgainst the baseline, {what} got worse"));
        for (change, lines) in &self.0 {
            let (style, heading) = change.heading();
            screen.line(style, format!("{} {heading}", lines.len()));
            for line in lines.iter().take(most) {
                screen.line(PLAIN, format!("  {}", text::visible(line)));
            }
            screen.count_the_rest(lines.len(), most);
        }
    }

    fn add(&mut self, change: Change, line: String) {
        self.0.entry(change).or_default().push(line);
    }

    fn compare(&mut self, old: Option<&OldSubmission>, new: &Submission) {
        let failing_before = self.failing();
        if new.cases.is_empty() {
            // Not running at all is worse than failing some cases.
            let change = match old {
                None => Change::NewAndFailing,
                Some(old) if old.cases.is_empty() => Change::StillFailing,
                Some(_) => Change::NewlyFailing,
            };
            let verdicts = transition(old.map(|old| old.verdict), new.verdict());
            self.add(change, format!("{}: {verdicts}", title(new.key())));
        } else {
            self.compare_cases(old, new);
        }
        // A new failure already explains a lower score.
        if let Some(old) = old.filter(|_| self.failing() == failing_before) {
            for line in lower_scores(old, new) {
                self.add(Change::LowerScore, format!("{}{line}", title(new.key())));
            }
        }
    }

    /// How many failures are not in the baseline, so far.
    fn failing(&self) -> usize {
        let lists = [Change::NewlyFailing, Change::NewAndFailing].map(|it| self.0.get(&it));
        lists.into_iter().flatten().map(Vec::len).sum()
    }

    fn compare_cases(&mut self, old: Option<&OldSubmission>, new: &Submission) {
        let title = title(new.key());
        let old_cases = old.map_or(&[][..], |old| &old.cases);
        // Where no case ran, what stopped them stands for each.
        let verdict_of_all = old
            .filter(|old| old.cases.is_empty())
            .map(|old| old.verdict);
        let mut unmatched = old.map(OldSubmission::cases_by_name).unwrap_or_default();
        for case in &new.cases {
            let before = unmatched.remove(case.name.as_str());
            let verdict_before = before.map(|before| before.verdict).or(verdict_of_all);
            if let Some(change) = change_of(verdict_before, case.verdict) {
                let verdicts = transition(verdict_before, case.verdict);
                self.add(change, format!("{title} {}: {verdicts}", case.name));
            } else if let Some(before) = before.filter(|before| is_slower(before, case)) {
                let [was, is] = [before.cpu_ms, case.cpu_ms].map(text::millis);
                self.add(
                    Change::Slower,
                    format!("{title} {}: {was} -> {is}", case.name),
                );
            }
        }
        for case in old_cases {
            if unmatched.contains_key(case.name.as_str()) {
                self.add(Change::Removed, format!("{title} {}", case.name));
            }
        }
    }
}

/// None for a case that passed and still does.
fn change_of(before: Option<Verdict>, after: Verdict) -> Option<Change> {
    match (before.map(Verdict::passed), after.passed()) {
        (None, true) => Some(Change::NewAndPassing),
        (None, false) => Some(Change::NewAndFailing),
        (Some(true), false) => Some(Change::NewlyFailing),
        (Some(false), true) => Some(Change::Fixed),
        (Some(false), false) => Some(Change::StillFailing),
        (Some(true), true) => None,
    }
}

fn is_slower(before: &OldCase, after: &CaseResult) -> bool {
    after.cpu_ms > before.cpu_ms * SLOWER_TIMES && after.cpu_ms > before.cpu_ms + SLOWER_MS
}

fn title((student, problem): (Option<&str>, &str)) -> String {
    match student {
        Some(student) => format!("{student} {problem}"),
        None => problem.into(),
    }
}

fn transition(before: Option<Verdict>, after: Verdict) -> String {
    match before {
        Some(before) if before != after => format!("{before} -> {after}"),
        _ => after.to_string(),
    }
}
