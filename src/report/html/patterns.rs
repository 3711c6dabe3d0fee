//! What students have in common. A member is a place in the report's submissions.

use super::cases::Cases;
use super::shelf::Shelf;
use super::wording::said;
use crate::model::{Fingerprint, NearlyRight, Report, Shortfall, Twin};
use crate::report::{causes, disputes};
use crate::stored::digest;
use crate::text;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

pub fn causes(report: &Report) -> Vec<Value> {
    let mut listed = Vec::new();
    for cause in causes::shared_causes(report) {
        let title = said(&cause.kind);
        listed.push(json!({ "kind": cause.kind, "title": title, "members": cause.members }));
    }
    listed
}

/// Students who fail exactly the same cases, in whichever way, the largest set first. Those whose
/// program does not compile are a set with no cases.
pub fn clusters(report: &Report, cases: &HashMap<&str, Cases>) -> Vec<Value> {
    let mut alike: BTreeMap<(&str, Vec<&str>), Vec<usize>> = BTreeMap::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        let verdict = submission.verdict();
        if verdict.is_scored() && !verdict.passed() {
            let failed = submission.failures().map(|case| case.name.as_str());
            let key = (submission.problem.as_str(), failed.collect());
            alike.entry(key).or_default().push(place);
        }
    }
    let mut alike = Vec::from_iter(alike.into_iter().filter(|(_, members)| members.len() > 1));
    alike.sort_by_key(|(_, members)| Reverse(members.len()));
    let mut listed = Vec::new();
    for ((problem, failed), members) in alike {
        // The same after a regrade, so that its address still holds.
        let id = &digest(&failed)[..8];
        let failed = Vec::from_iter(failed.iter().flat_map(|it| cases[problem].place_of(it)));
        listed.push(json!({ "id": id, "problem": problem, "cases": failed, "members": members }));
    }
    listed
}

pub fn disputes(report: &Report) -> Vec<Value> {
    let mut listed = Vec::new();
    for (problem, disputes) in disputes::by_problem(report) {
        for dispute in disputes {
            listed.push(json!({
                "problem": problem,
                "case": dispute.example.name,
                "agreeing": dispute.agreeing,
                "ran": dispute.ran,
            }));
        }
    }
    listed
}

pub fn nearly_right(report: &Report) -> Vec<Value> {
    let mut listed = Vec::new();
    for group in report.nearly_right() {
        let cause = match group.shortfall {
            Shortfall::Format => None,
            Shortfall::Cause(cause) => Some(cause),
        };
        listed.push(json!({
            "problem": group.problem,
            "kind": cause.map_or("format", |cause| cause.id()),
            "title": said(&cause),
            "members": Vec::from_iter(group.members.iter().map(|it| it.submission)),
            "findings": Vec::from_iter(group.members.iter().map(|it| finding(it.finding))),
        }));
    }
    listed
}

fn finding(finding: &NearlyRight) -> Value {
    json!({
        "score": finding.score,
        "wouldScore": finding.would_score,
        "causes": Vec::from_iter(finding.causes.iter().map(said)),
    })
}

/// One search for each problem.
pub fn twins(report: &Report, shelf: &mut Shelf) -> Vec<Value> {
    let mut listed = Vec::new();
    for search in report.twins() {
        listed.push(json!({
            "problem": search.problem,
            "isTooShort": search.is_too_short,
            "withheld": search.withheld,
            "notCompared": search.not_compared,
            "sets": Vec::from_iter(search.sets.iter().map(|set| twin_set(set, shelf))),
        }));
    }
    listed
}

fn twin_set(set: &[Twin], shelf: &mut Shelf) -> Value {
    let prints = set.iter().map(|it| shelf.put(&outline(it.fingerprint)));
    json!({
        "id": &digest(&set[0].fingerprint.digest)[..8],
        "words": set[0].fingerprint.words,
        "members": Vec::from_iter(set.iter().map(|it| it.submission)),
        "prints": Vec::from_iter(prints),
    })
}

/// What it takes to lay a program beside its twin.
fn outline(fingerprint: &Fingerprint) -> Value {
    let files = fingerprint.files.iter();
    let files = files.map(|it| json!({ "name": text::visible(&it.name), "lines": it.lines }));
    json!({ "files": Vec::from_iter(files), "names": fingerprint.names })
}
