//! Students who fail alike.

use super::words::InWords;
use crate::model::{GroupResult, Report, Submission, Verdict};
use crate::text;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Cluster {
    /// Follows "N students".
    description: String,
    problem: String,
    hints: Vec<String>,
    /// Places in the report's submissions.
    members: Vec<usize>,
}

/// What the members of a cluster share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signature<'a> {
    problem: &'a str,
    failures: Vec<(&'a str, Verdict)>,
    /// There are many ways to fail every case, so there the first output must be the same too.
    first_output: Option<&'a str>,
}

impl<'a> Signature<'a> {
    /// None unless the program is at fault.
    fn of(submission: &'a Submission) -> Option<Self> {
        let verdict = submission.verdict();
        if verdict.passed() || !verdict.is_scored() {
            return None;
        }
        let failures = submission.failures();
        let first_case = submission.cases.first();
        let first_output = first_case.and_then(|case| case.output_digest.as_deref());
        Some(Self {
            problem: &submission.problem,
            failures: failures.map(|it| (it.name.as_str(), it.verdict)).collect(),
            first_output: first_output.filter(|_| submission.passed_cases() == 0),
        })
    }
}

/// Students who fail exactly the same cases, the largest set first.
pub fn clusters(report: &Report) -> Vec<Cluster> {
    let mut alike: BTreeMap<Signature, Vec<usize>> = BTreeMap::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        if let Some(signature) = Signature::of(submission) {
            alike.entry(signature).or_default().push(place);
        }
    }
    let mut clusters = Vec::new();
    for members in alike.into_values().filter(|members| members.len() > 1) {
        let submissions: Vec<_> = members.iter().map(|it| &report.submissions[*it]).collect();
        clusters.push(Cluster {
            description: describe(submissions[0]),
            problem: submissions[0].problem.clone(),
            hints: hints(&submissions),
            members,
        });
    }
    clusters.sort_by_key(|cluster| Reverse(cluster.members.len()));
    clusters
}

/// A hint that all of them got, or else what best tells how the first of them fails.
fn hints(members: &[&Submission]) -> Vec<String> {
    let example = members[0];
    if let Some(hint) = example.failures().find_map(|case| case.hint.as_ref()) {
        let mut others = members.iter();
        if others.all(|other| {
            other
                .failures()
                .any(|case| case.hint.as_ref() == Some(hint))
        }) {
            return vec![hint.in_words()];
        }
    }
    if example.passed_cases() == 0 {
        let fault = example.failures().find_map(|case| case.fault.as_ref());
        return Vec::from_iter(fault.map(InWords::in_words));
    }
    let setters_hints = example.groups.iter().filter_map(|group| group.hint.clone());
    setters_hints.take(2).collect()
}

fn describe(example: &Submission) -> String {
    let failed: Vec<&String> = example.failures().map(|case| &case.name).collect();
    match failed.len() {
        0 => "do not compile".into(),
        all if all == example.cases.len() => {
            format!("fail every case ({})", example.verdict().in_words())
        }
        1..=3 => format!("fail exactly {}", text::list(failed, 3)),
        several => {
            let groups = example.groups.iter().filter(|group| !group.is_passed());
            let parts = text::list(groups.map(failed_part), 6);
            format!("fail exactly the same {several} cases: {parts}")
        }
    }
}

fn failed_part(group: &GroupResult) -> String {
    match group.failed() {
        all if all == group.total => format!("all of {}", group.name),
        some if group.name.is_empty() => text::count(some, "case"),
        some => format!("{some} of {}", group.name),
    }
}
