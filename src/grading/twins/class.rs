//! The fingerprints of a class. They are kept in one record, so that a regrade parses nothing.

use super::fingerprint;
use super::teachers_code::TeachersCode;
use crate::engine::Engine;
use crate::error::Result;
use crate::grading::class::ClassWork;
use crate::grading::judging::{KeyedProblem, Store};
use crate::model::{Fingerprint, Submission};
use crate::stored::digest;
use std::collections::{BTreeMap, HashMap};

/// Raise its number when fingerprints change.
const RECORD: &str = "1.fingerprints";

/// Gives one to each program that was judged.
pub fn take_fingerprints(
    engine: &Engine,
    store: &mut Store,
    class: &ClassWork,
    problems: &[KeyedProblem],
    submissions: &mut [Submission],
) -> Result<()> {
    let mut known: HashMap<String, Fingerprint> = store.record(RECORD).unwrap_or_default();
    let keys = Vec::from_iter(submissions.iter().map(|it| key_of(it, problems)));
    let mut new = BTreeMap::new();
    for (key, submission) in keys.iter().zip(&*submissions) {
        if let Some(key) = key.as_ref().filter(|it| !known.contains_key(*it)) {
            new.insert(key, submission);
        }
    }
    if !new.is_empty() {
        let made = fingerprints_of(engine, problems, &Vec::from_iter(new.values().copied()));
        engine.machine.cancel.check()?;
        known.extend(new.into_keys().cloned().zip(made));
        let in_use = keys.iter().flatten().map(|key| (key, known.get(key)));
        store.keep_record(RECORD, &BTreeMap::from_iter(in_use))?;
    }
    let members = class.students.iter().map(|it| &it.member);
    let teams: HashMap<_, _> = members.map(|it| (&it.student.name, &it.team)).collect();
    for (key, submission) in keys.iter().zip(submissions) {
        let team = submission.student.as_ref().and_then(|it| teams.get(it));
        let fingerprint = key.as_ref().and_then(|it| known.get(it));
        submission.fingerprint = fingerprint.map(|it| Fingerprint {
            team: team.and_then(|it| (*it).clone()),
            ..it.clone()
        });
    }
    Ok(())
}

/// None where no program was judged, or a mended copy was: the teacher may give several students
/// the same one.
fn key_of(submission: &Submission, problems: &[KeyedProblem]) -> Option<String> {
    if submission.is_mended() {
        return None;
    }
    let source = &submission.basis.as_ref()?.source;
    let keyed = problems
        .iter()
        .find(|it| it.problem.id == submission.problem)?;
    Some(digest(&(source, &submission.language, &keyed.recipe_key)))
}

fn fingerprints_of(
    engine: &Engine,
    problems: &[KeyedProblem],
    submissions: &[&Submission],
) -> Vec<Fingerprint> {
    let mut by_id = HashMap::new();
    for KeyedProblem { problem, .. } in problems {
        let recipe = problem.recipe();
        by_id.insert(&problem.id, (recipe, TeachersCode::of(recipe)));
    }
    engine.pool.map(submissions, |submission| {
        let wanted = by_id
            .get(&submission.problem)
            .filter(|_| !engine.machine.cancel.is_set());
        let made =
            wanted.map(|(recipe, teachers)| fingerprint::of(&submission.code, recipe, teachers));
        made.unwrap_or_default()
    })
}
