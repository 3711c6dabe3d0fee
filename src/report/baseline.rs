//! How results differ from an earlier JSON report.

use super::style::{BAD, BOLD, DIM, GOOD, NOTICE, PLAIN, Screen};
use crate::error::{Result, bail, error};
use crate::model::{CaseResult, REPORT_FORMAT, Report, Submission, Verdict, Version};
use crate::text;
use std::collections::HashMap;
use std::path::Path;

/// A slowdown is clear when it is both this many times and this much.
const SLOWER_TIMES: f64 = 1.5;
const SLOWER_MS: f64 = 50.0;

pub fn parse(bytes: &[u8], path: &Path) -> Result<Report> {
    let text = text::decode(bytes, None).text;
    let unreadable = |cause| {
        error!(
            "{} is not a report of this judge ({cause}); make one with --json FILE",
            path.display()
        )
    };
    let Version { format } = serde_json::from_str(&text).map_err(unreadable)?;
    if format != REPORT_FORMAT {
        bail!(
            "{} is in format {format}, and this judge reads format {REPORT_FORMAT}; upgrade, or make it again with --json",
            path.display()
        );
    }
    serde_json::from_str(&text).map_err(unreadable)
}

#[derive(Default)]
pub struct Comparison {
    newly_failing: Vec<String>,
    new_failing: Vec<String>,
    fixed: Vec<String>,
    still_failing: Vec<String>,
    new_passing: Vec<String>,
    removed: Vec<String>,
    slower: Vec<String>,
}

fn key(submission: &Submission) -> (Option<&str>, &str) {
    (submission.student.as_deref(), &submission.problem)
}

fn title(submission: &Submission) -> String {
    submission
        .student
        .iter()
        .chain([&submission.problem])
        .cloned()
        .collect::<Vec<_>>()
        .join(" ")
}

impl Comparison {
    /// With `is_partial`, what the new report leaves out was not asked for, and so is not "removed".
    pub fn new(old: &Report, new: &Report, is_partial: bool) -> Self {
        let mut comparison = Self::default();
        let mut earlier: HashMap<_, _> = old
            .submissions
            .iter()
            .map(|submission| (key(submission), submission))
            .collect();
        for submission in &new.submissions {
            comparison.add(earlier.remove(&key(submission)), submission);
        }
        comparison.removed.extend(
            old.submissions
                .iter()
                .filter(|submission| earlier.contains_key(&key(submission)))
                .map(title),
        );
        if is_partial {
            comparison.removed.clear();
        }
        comparison
    }

    fn add(&mut self, old: Option<&Submission>, new: &Submission) {
        let title = title(new);
        let old_cases = old.map_or(&[][..], |old| &old.cases);
        if new.cases.is_empty() {
            // Not running at all is worse than failing some cases.
            let list = match old {
                None => &mut self.new_failing,
                Some(_) if old_cases.is_empty() => &mut self.still_failing,
                Some(_) => &mut self.newly_failing,
            };
            return list.push(format!(
                "{title}: {}",
                change(old.map(|old| old.verdict), new.verdict)
            ));
        }
        let mut earlier: HashMap<&str, &CaseResult> = old_cases
            .iter()
            .map(|case| (case.name.as_str(), case))
            .collect();
        for case in &new.cases {
            let before = earlier.remove(case.name.as_str());
            let verdict_before = before
                .map(|before| before.verdict)
                .or(old.filter(|_| old_cases.is_empty()).map(|old| old.verdict));
            let list = match (verdict_before.map(Verdict::passed), case.verdict.passed()) {
                (None, true) => &mut self.new_passing,
                (None, false) => &mut self.new_failing,
                (Some(true), false) => &mut self.newly_failing,
                (Some(false), true) => &mut self.fixed,
                (Some(false), false) => &mut self.still_failing,
                (Some(true), true) => {
                    let was = before.map_or(f64::INFINITY, |before| before.cpu_ms);
                    if case.cpu_ms > was * SLOWER_TIMES && case.cpu_ms > was + SLOWER_MS {
                        self.slower.push(format!(
                            "{title} {}: {} -> {}",
                            case.name,
                            text::millis(was),
                            text::millis(case.cpu_ms)
                        ));
                    }
                    continue;
                }
            };
            list.push(format!(
                "{title} {}: {}",
                case.name,
                change(verdict_before, case.verdict)
            ));
        }
        self.removed.extend(
            old_cases
                .iter()
                .filter(|case| earlier.contains_key(case.name.as_str()))
                .map(|case| format!("{title} {}", case.name)),
        );
    }

    pub fn is_worse(&self) -> bool {
        !self.newly_failing.is_empty() || !self.new_failing.is_empty()
    }

    pub fn draw(&self, screen: &mut Screen, most: usize) {
        let sections = [
            (BAD, "newly failing", &self.newly_failing),
            (BAD, "new and failing", &self.new_failing),
            (GOOD, "fixed", &self.fixed),
            (NOTICE, "still failing", &self.still_failing),
            (PLAIN, "new and passing", &self.new_passing),
            (PLAIN, "removed", &self.removed),
            (NOTICE, "slower", &self.slower),
        ];
        screen.line(
            BOLD,
            format!(
                "\nAgainst the baseline, {} got worse",
                if self.is_worse() {
                    "something"
                } else {
                    "nothing"
                }
            ),
        );
        for (style, title, entries) in sections
            .into_iter()
            .filter(|(_, _, entries)| !entries.is_empty())
        {
            screen.line(style, format!("{} {title}", entries.len()));
            entries
                .iter()
                .take(most)
                .for_each(|entry| _ = screen.line(PLAIN, format!("  {}", text::visible(entry))));
            if entries.len() > most {
                screen.line(
                    DIM,
                    format!("  … and {} more; -v shows all", entries.len() - most),
                );
            }
        }
    }
}

fn change(before: Option<Verdict>, after: Verdict) -> String {
    before
        .filter(|before| *before != after)
        .map_or(after.to_string(), |before| format!("{before} -> {after}"))
}
