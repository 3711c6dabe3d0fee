//! Whose score moved since the last grading, and why.

use crate::files;
use crate::model::{
    Basis, BasisPart, ChangeCause, Deadline, MIB, Mark, Moment, Report, Row, ScoreChange,
    Submission, Timing, Verdict,
};
use crate::report::words::each_in_words;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The few fields of results.json that are needed, since a large class's cases fill memory.
#[derive(Deserialize)]
pub struct LastResults {
    class: Option<LastClass>,
    submissions: Vec<LastResult>,
}

#[derive(Deserialize)]
struct LastClass {
    deadline: Option<Deadline>,
    students: Vec<LastStudent>,
}

#[derive(Deserialize)]
struct LastStudent {
    name: String,
    total: Option<f64>,
    #[serde(default)]
    overrides: Vec<String>,
}

#[derive(Deserialize)]
struct LastLateness {
    handed_in: Option<Moment>,
    days: Option<u32>,
}

#[derive(Deserialize)]
struct LastResult {
    student: String,
    problem: String,
    verdict: Verdict,
    score: Option<f64>,
    basis: Option<Basis>,
    lateness: Option<LastLateness>,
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

type ByKey<'a> = BTreeMap<(Option<&'a str>, &'a str), &'a LastResult>;

impl LastResults {
    /// None where there was no earlier grading.
    pub fn read(results: &Path) -> Option<Self> {
        serde_json::from_slice(&files::read(results, 4096 * MIB).ok()?).ok()
    }

    fn by_key(&self) -> ByKey<'_> {
        self.submissions.iter().map(|it| (it.key(), it)).collect()
    }
}

pub fn since(last: &LastResults, report: &Report) -> Vec<ScoreChange> {
    let mut unmatched = last.by_key();
    let deadline = last.class.as_ref().and_then(|it| it.deadline);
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
                cause: old.map_or(ChangeCause::New, |old| cause(old, new, deadline)),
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
    if let Some(class) = &last.class {
        changes.extend(adjusted_totals(class, report, &changes));
    }
    changes
}

/// The students on Moodle who have new work under its old date, or old work under a new one, as
/// when only one of the work and the worksheet was downloaded again.
pub fn misdated(last: &LastResults, report: &Report) -> Vec<String> {
    let before = last.by_key();
    let mut rows = report.rows();
    rows.retain(|row| row.student.moodle_id.is_some() && is_misdated(row, &before));
    rows.iter().map(|row| row.student.name.clone()).collect()
}

fn is_misdated(row: &Row, before: &ByKey) -> bool {
    let (mut has_new_work, mut has_new_date) = (false, None);
    for new in row.parts.iter().map(|it| it.submission) {
        let Some(old) = before.get(&new.key()) else {
            continue;
        };
        // It may be the teacher who changed the program.
        if new.is_mended() || old.overrides != each_in_words(&new.overrides) {
            return false;
        }
        has_new_work |= source_of(&old.basis) != source_of(&new.basis);
        let then = old.lateness.as_ref().and_then(|it| it.handed_in);
        let now = new.lateness.as_ref().and_then(|it| it.handed_in);
        if let Some((then, now)) = then.zip(now) {
            // The seconds and the zone follow from the deadline.
            has_new_date = Some(now.clock.duration_since(then.clock).as_mins() != 0);
        }
    }
    has_new_date.is_some_and(|it| it != has_new_work)
}

fn source_of(basis: &Option<Basis>) -> Option<&str> {
    basis.as_ref().map(|it| it.source.as_str())
}

/// The totals that moved though none of their scores did.
fn adjusted_totals(last: &LastClass, report: &Report, known: &[ScoreChange]) -> Vec<ScoreChange> {
    let mut before: BTreeMap<_, _> = last.students.iter().map(|it| (&it.name, it)).collect();
    for change in known {
        before.remove(&change.student);
    }
    let mut changes = Vec::new();
    for row in report.rows() {
        if let Some(old) = before.get(&row.student.name)
            && old.total != row.total
            && old.overrides != each_in_words(&row.student.overrides)
        {
            let [before, after] = [old.total, row.total].map(|total| {
                total.map(|_| Mark {
                    verdict: Verdict::Ac,
                    score: total,
                })
            });
            changes.push(ScoreChange {
                student: row.student.name.clone(),
                problem: "total".into(),
                before,
                after,
                cause: ChangeCause::Changed {
                    parts: Vec::new(),
                    overrides: true,
                    lateness: false,
                },
            });
        }
    }
    changes
}

/// Whether it is late by other days than before, or at another rate.
fn has_other_lateness(old: &LastResult, new: &Submission, deadline: Option<Deadline>) -> bool {
    let days = old.lateness.as_ref().and_then(|it| it.days);
    let before = days
        .filter(|days| *days > 0)
        .zip(deadline.map(|it| it.daily_percent));
    let now = new.lateness.as_ref().and_then(|it| match it.timing {
        Timing::Late { days } => Some((days, it.deadline.daily_percent)),
        _ => None,
    });
    before != now
}

fn cause(old: &LastResult, new: &Submission, deadline: Option<Deadline>) -> ChangeCause {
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
    let lateness = has_other_lateness(old, new, deadline);
    if overrides || lateness || !parts.is_empty() {
        ChangeCause::Changed {
            parts,
            overrides,
            lateness,
        }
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
