//! Whose score moved since the last grading, and why.

use crate::files;
use crate::model::{
    Basis, BasisPart, ChangeCause, MIB, Mark, Report, ScoreChange, Submission, Verdict,
};
use crate::report::words::each_in_words;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The few fields of results.json that are needed, since a large class's cases fill memory.
#[derive(Deserialize)]
struct LastResults {
    submissions: Vec<LastResult>,
}

#[derive(Deserialize)]
struct LastResult {
    student: String,
    problem: String,
    verdict: Verdict,
    score: Option<f64>,
    basis: Option<Basis>,
    #[serde(default)]
    overrides: Vec<String>,
}

impl LastResult {
    fn key(&self) -> (Option<&str>, &str) {
        (Some(&self.student), &self.problem)
    }

    fn mark(&self) -> Mark {
        Mark {
            verdict: self.verdict,
            score: self.score,
        }
    }
}

/// None where there was no earlier grading.
pub fn since(results: &Path, report: &Report) -> Option<Vec<ScoreChange>> {
    let last: LastResults = serde_json::from_slice(&files::read(results, 4096 * MIB).ok()?).ok()?;
    let mut unmatched: BTreeMap<_, _> = last.submissions.iter().map(|it| (it.key(), it)).collect();
    let mut changes = Vec::new();
    for new in &report.submissions {
        let old = unmatched.remove(&new.key());
        if old.is_none_or(|old| old.score != new.score) {
            changes.push(ScoreChange {
                student: new.student.clone().unwrap_or_default(),
                problem: new.problem.clone(),
                before: old.map(LastResult::mark),
                after: Some(Mark {
                    verdict: new.verdict(),
                    score: new.score,
                }),
                cause: old.map_or(ChangeCause::New, |old| cause(old, new)),
            });
        }
    }
    for old in unmatched.into_values() {
        changes.push(ScoreChange {
            student: old.student.clone(),
            problem: old.problem.clone(),
            before: Some(old.mark()),
            after: None,
            cause: ChangeCause::Gone,
        });
    }
    Some(changes)
}

fn cause(old: &LastResult, new: &Submission) -> ChangeCause {
    let had_judge_error = old.verdict == Verdict::Je || new.verdict() == Verdict::Je;
    let mut parts = match (&old.basis, &new.basis) {
        (Some(before), Some(now)) => before.differences(now),
        (None, None) => Vec::new(),
        // There is a program where there was none, or the other way round.
        _ => vec![BasisPart::Source],
    };
    // A build that the judge could not make read no headers.
    parts.retain(|part| !(had_judge_error && *part == BasisPart::Headers));
    let overrides = old.overrides != each_in_words(&new.overrides);
    if overrides || !parts.is_empty() {
        ChangeCause::Changed { parts, overrides }
    } else if had_judge_error {
        ChangeCause::JudgeError
    } else if old
        .basis
        .as_ref()
        .is_some_and(|it| it.scheme != Basis::SCHEME)
    {
        ChangeCause::OlderJudge
    } else {
        ChangeCause::Unsteady
    }
}
