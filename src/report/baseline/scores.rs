//! Scores that fell although no case went from passing to failing.

use super::file::OldSubmission;
use crate::model::{Submission, Verdict, group_of};
use crate::report::words::each_in_words;
use crate::text::number;
use std::collections::HashSet;

/// Scores are rounded to two decimals, so each may be this far off.
const ROUNDING: f64 = 0.005;

/// What earns less than it did, each as the end of a line. Totals are compared only over the same
/// cases, since adding, removing or filtering cases moves them without anything getting worse.
pub(super) fn lower_scores(old: &OldSubmission, new: &Submission) -> Vec<String> {
    let old_cases = old.cases_by_name();
    let changed = groups_whose_cases_changed(old, new);
    let is_comparable = changed.is_empty() || old.overrides != each_in_words(&new.overrides);
    let before = Score::new(old.score, old.max_score);
    let after = Score::new(new.score, new.max_score);
    if is_comparable && after.is_below(before) {
        return vec![format!(": {before} -> {after}")];
    }
    let mut lines = Vec::new();
    for case in &new.cases {
        let Some(old_case) = old_cases.get(case.name.as_str()) else {
            continue;
        };
        let before = Score::of_case(old_case.verdict, old_case.credit, new.presentation_credit);
        let after = Score::of_case(case.verdict, case.credit, new.presentation_credit);
        if after.is_below(before) {
            lines.push(format!(" {}: {before} -> {after}", case.name));
        }
    }
    for group in new
        .groups
        .iter()
        .filter(|it| !changed.contains(it.name.as_str()))
    {
        let Some(old_group) = old.groups.iter().find(|old| old.name == group.name) else {
            continue;
        };
        let before = Score::new(Some(old_group.score), old_group.max_score);
        let after = Score::new(Some(group.score), group.max_score);
        if after.is_below(before) {
            lines.push(format!(" {}/: {before} -> {after}", group.name));
        }
    }
    lines
}

fn groups_whose_cases_changed<'a>(old: &'a OldSubmission, new: &'a Submission) -> HashSet<&'a str> {
    let before: HashSet<&str> = old.cases.iter().map(|case| case.name.as_str()).collect();
    let after: HashSet<&str> = new.cases.iter().map(|case| case.name.as_str()).collect();
    let in_one_only = before.symmetric_difference(&after);
    in_one_only.map(|name| group_of(name)).collect()
}

#[derive(Clone, Copy)]
struct Score {
    earned: f64,
    most: f64,
}

impl Score {
    fn new(earned: Option<f64>, most: f64) -> Self {
        Self {
            earned: earned.unwrap_or(0.0),
            most,
        }
    }

    /// In percent of the case's points.
    fn of_case(verdict: Verdict, credit: Option<f64>, presentation_credit: f64) -> Self {
        let share = credit.unwrap_or(verdict.share(presentation_credit));
        Self::new(Some(share * 100.0), 100.0)
    }

    /// By share, so that a problem which is now worth less has not got worse.
    fn is_below(self, other: Self) -> bool {
        if self.most == other.most {
            return self.earned < other.earned - ROUNDING;
        }
        if self.most <= 0.0 || other.most <= 0.0 {
            return false;
        }
        let highest_share = (self.earned + ROUNDING) / (self.most - ROUNDING);
        highest_share < (other.earned - ROUNDING) / (other.most + ROUNDING)
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", number(self.earned), number(self.most))
    }
}
