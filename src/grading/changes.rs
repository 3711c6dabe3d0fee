//! Whose score moved since the last grading, and why.

use crate::files;
use crate::model::{Basis, MIB, Report, Verdict};
use crate::report::words::each_in_words;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;

pub struct Change {
    pub student: String,
    pub problem: String,
    /// None for a submission that is new, or gone.
    pub before: Option<(Verdict, Option<f64>)>,
    pub after: Option<(Verdict, Option<f64>)>,
    pub why: String,
}

/// The few fields of results.json that are needed, since a large class's cases fill memory.
#[derive(Deserialize)]
struct Earlier {
    submissions: Vec<EarlierSubmission>,
}

#[derive(Deserialize)]
struct EarlierSubmission {
    student: String,
    problem: String,
    verdict: Verdict,
    score: Option<f64>,
    basis: Option<Basis>,
    #[serde(default)]
    overrides: Vec<String>,
}

/// None where there was no earlier grading.
pub fn since(results: &Path, report: &Report) -> Option<Vec<Change>> {
    let earlier: Earlier = serde_json::from_slice(&files::read(results, 4096 * MIB).ok()?).ok()?;
    let mut earlier: HashMap<_, _> = earlier
        .submissions
        .into_iter()
        .map(|old| ((old.student.clone(), old.problem.clone()), old))
        .collect();
    let mut changes = Vec::new();
    for new in &report.submissions {
        let (student, problem) = (new.student.clone().unwrap_or_default(), new.problem.clone());
        let old = earlier.remove(&(student.clone(), problem.clone()));
        let why = match &old {
            Some(old) if old.score == new.score => continue,
            None => "new in this grading".into(),
            Some(old) => {
                let mut causes = causes(old.basis.as_ref(), new.basis.as_ref());
                causes
                    .extend((old.overrides != each_in_words(&new.overrides)).then_some("override"));
                match (
                    causes.is_empty(),
                    old.verdict == Verdict::Je || new.verdict() == Verdict::Je,
                ) {
                    (false, _) => format!("changed: {}", causes.join(", ")),
                    (true, true) => "a judge error came or went".into(),
                    (true, false) => {
                        "nothing changed, so the program's results vary between runs".into()
                    }
                }
            }
        };
        changes.push(Change {
            student,
            problem,
            before: old.map(|old| (old.verdict, old.score)),
            after: Some((new.verdict(), new.score)),
            why,
        });
    }
    let mut gone: Vec<_> = earlier.into_values().collect();
    gone.sort_by(|a, b| (&a.student, &a.problem).cmp(&(&b.student, &b.problem)));
    changes.extend(gone.into_iter().map(|old| Change {
        student: old.student,
        problem: old.problem,
        before: Some((old.verdict, old.score)),
        after: None,
        why: "no longer in this grading".into(),
    }));
    Some(changes)
}

pub(super) fn causes(old: Option<&Basis>, new: Option<&Basis>) -> Vec<&'static str> {
    let (Some(old), Some(new)) = (old, new) else {
        return Vec::from_iter((old != new).then_some("source"));
    };
    let parts = [
        ("source", old.source != new.source),
        ("cases", old.cases != new.cases),
        ("limits", old.limits != new.limits),
        ("checker", old.checker != new.checker),
        (
            "toolchain",
            old.toolchain != new.toolchain && old.source == new.source,
        ),
        ("points", old.points != new.points),
    ];
    parts
        .into_iter()
        .filter(|(_, changed)| *changed)
        .map(|(name, _)| name)
        .collect()
}
