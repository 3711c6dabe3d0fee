//! Patterns across a class: who fails alike, and where the class disagrees with the answer.

use crate::model::{Report, Submission, Verdict};
use crate::text;
use serde::Serialize;
use std::collections::BTreeMap;

/// Fewer students than this agreeing on an answer says little.
const MIN_DISSENTERS: usize = 3;

#[derive(Serialize)]
pub struct Cluster {
    /// Follows "N students".
    pub description: String,
    pub problem: String,
    pub hints: Vec<String>,
    /// Places in the report's submissions.
    pub members: Vec<usize>,
}

/// Students who fail exactly the same cases, the largest set first.
pub fn clusters(report: &Report) -> Vec<Cluster> {
    let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, submission) in report.submissions.iter().enumerate() {
        let failures: Vec<_> = submission
            .failures()
            .map(|case| (&case.name, case.verdict))
            .collect();
        if submission.verdict == Verdict::Ce
            || (submission.verdict != Verdict::Je && !failures.is_empty())
        {
            // There are many ways to fail everything, so there the first output must be the same too.
            let first_output = submission
                .cases
                .first()
                .filter(|_| failures.len() == submission.cases.len())
                .map(|case| &case.output_digest);
            alike
                .entry((&submission.problem, failures, first_output))
                .or_default()
                .push(index);
        }
    }
    let gather = |members: Vec<usize>| {
        let example = &report.submissions[members[0]];
        let shared = example
            .failures()
            .filter_map(|case| case.hint.clone())
            .next();
        let shared = shared.filter(|hint| {
            members.iter().all(|member| {
                report.submissions[*member]
                    .failures()
                    .any(|case| case.hint.as_ref() == Some(hint))
            })
        });
        let of_groups = example.groups.iter().filter_map(|group| group.hint.clone());
        let hints = match (shared, example.passed_cases()) {
            (Some(hint), _) => vec![hint],
            (None, 0) => example
                .failures()
                .filter_map(|case| case.message.clone())
                .take(1)
                .collect(),
            (None, _) => of_groups.take(2).collect(),
        };
        Cluster {
            description: describe(example),
            problem: example.problem.clone(),
            hints,
            members,
        }
    };
    let mut clusters: Vec<Cluster> = alike
        .into_values()
        .filter(|members| members.len() > 1)
        .map(gather)
        .collect();
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.members.len()));
    clusters
}

fn describe(example: &Submission) -> String {
    let failed: Vec<&String> = example.failures().map(|case| &case.name).collect();
    let parts = example
        .groups
        .iter()
        .filter(|group| group.passed < group.total)
        .map(|group| match group.total - group.passed {
            all if all == group.total => format!("all of {}", group.name),
            some if group.name.is_empty() => text::count(some, "case"),
            some => format!("{some} of {}", group.name),
        });
    match failed.len() {
        0 => "do not compile".into(),
        all if all == example.cases.len() => {
            format!("fail every case ({})", example.verdict.in_words())
        }
        1..=3 => format!("fail exactly {}", text::list(failed, 3)),
        several => format!(
            "fail exactly the same {several} cases: {}",
            text::list(parts, 6)
        ),
    }
}

/// One warning for each problem with cases on which most of the class gives the same other answer.
pub fn dissent(report: &Report) -> Vec<String> {
    // How many gave each wrong output, with its message.
    type Votes<'a> = BTreeMap<&'a str, (usize, &'a str)>;
    let mut tallies: BTreeMap<(&str, &str), (usize, Votes)> = BTreeMap::new();
    for submission in report
        .submissions
        .iter()
        .filter(|submission| submission.student.is_some())
    {
        for case in &submission.cases {
            let (ran, outputs) = tallies
                .entry((&submission.problem, &case.name))
                .or_default();
            *ran += 1;
            if let Some(output) = &case.output_digest {
                outputs
                    .entry(output)
                    .or_insert((0, case.message.as_deref().unwrap_or_default()))
                    .0 += 1;
            }
        }
    }
    let mut disputed: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for ((problem, case), (ran, outputs)) in tallies {
        if let Some((agree, message)) = outputs
            .into_values()
            .max()
            .filter(|(agree, _)| agree * 2 > ran && *agree >= MIN_DISSENTERS)
        {
            disputed
                .entry(problem)
                .or_default()
                .push((agree, ran, case, message));
        }
    }
    let warn = |(problem, mut cases): (&str, Vec<(usize, usize, &str, &str)>)| {
        cases.sort_by_key(|(agree, ..)| std::cmp::Reverse(*agree));
        let (agree, ran, case, message) = cases[0];
        let others = text::list(cases[1..].iter().map(|(_, _, case, _)| case), 5);
        let also = if others.is_empty() {
            others
        } else {
            format!(" Most also agree against {others}.")
        };
        format!(
            "{problem} {case}: {agree} of {ran} students agree on an answer other than ours ({message}); check the expected output.{also}"
        )
    };
    disputed.into_iter().map(warn).collect()
}
