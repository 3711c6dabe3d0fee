//! The result that counts for each program: the best of its chances, and the same for all who
//! handed in the same.

use super::identical;
use super::store::{Purpose, Round, Standing, Store, Task};
use crate::dialect::Leniency;
use crate::engine::{self, Engine, OnEvent};
use crate::error::Result;
use crate::language::SourceFile;
use crate::model::{Doubt, Note, Submission};
use std::collections::HashMap;
use std::hash::Hash;

pub fn of<K: Copy + Eq + Hash + Sync>(
    engine: &Engine,
    store: &mut Store,
    purpose: Purpose,
    tasks: &[Task<K>],
    on_event: OnEvent,
) -> Result<HashMap<K, Submission>> {
    let mut judge = |round, tasks: &[Task<K>]| -> Result<HashMap<K, Standing>> {
        if tasks.is_empty() {
            return Ok(HashMap::new());
        }
        let mut standings = store.judge(engine, purpose, round, tasks, on_event)?;
        reconcile_identical(tasks, &mut standings);
        Ok(standings)
    };
    let mut best = judge(Round::First, tasks)?;
    for leniency in Leniency::SECOND_TRIES {
        let again = those_with_dialects(leniency, tasks, &best);
        for (key, second) in judge(Round::Dialect, &again)? {
            if let Some(first) = best.get_mut(&key)
                && engine::counts_with(leniency, &second.submission, &first.submission)
            {
                *first = second;
            }
        }
    }
    for (key, mut second) in judge(Round::AsSaved, &those_on_inputs_as_saved(tasks, &best))? {
        if let Some(first) = best.get_mut(&key)
            && engine::is_better(&second.submission, &first.submission)
        {
            second.submission.basis = first.submission.basis.take();
            second.submission.notes.push(Note::InputsAsSaved);
            *first = second;
        }
    }
    let results = best.into_iter();
    Ok(results.map(|(key, it)| (key, with_obstacles(it))).collect())
}

fn those_with_dialects<'a, K: Copy + Eq + Hash>(
    leniency: Leniency,
    tasks: &[Task<'a, K>],
    best: &HashMap<K, Standing>,
) -> Vec<Task<'a, K>> {
    let mut again = Vec::new();
    for task in tasks {
        if let Some(first) = best.get(&task.key)
            && engine::may_gain_by(leniency, &first.leads, &first.submission)
        {
            again.push(Task { leniency, ..*task });
        }
    }
    again
}

fn those_on_inputs_as_saved<'a, K: Copy + Eq + Hash>(
    tasks: &[Task<'a, K>],
    best: &HashMap<K, Standing>,
) -> Vec<Task<'a, K>> {
    let mut again = Vec::new();
    for task in tasks {
        if let (Some(saved), Some(first)) = (&task.problem.as_saved, best.get(&task.key))
            && engine::may_gain_as_saved(&first.submission, &saved.inputs)
        {
            again.push(Task {
                problem: &saved.keyed,
                leniency: first.leniency,
                ..*task
            });
        }
    }
    again
}

/// The student is told of each, and the teacher is asked about the first.
fn with_obstacles(standing: Standing) -> Submission {
    let mut submission = standing.submission;
    let notes = engine::obstacles(&standing.leads, &submission);
    if let Some(Note::Obstacle(found)) = notes.first() {
        let doubt = Doubt::ProbablyWorkedAtHome(found.clone());
        submission.doubts.push(doubt);
    }
    submission.notes.extend(notes);
    submission
}

fn reconcile_identical<K: Eq + Hash>(tasks: &[Task<K>], standings: &mut HashMap<K, Standing>) {
    let mut unsorted: HashMap<&K, &mut Standing> = standings.iter_mut().collect();
    identical::reconcile(tasks.iter().filter_map(|task| {
        let files = task.source.files.iter().map(SourceFile::readable);
        Some((&mut unsorted.remove(&task.key)?.submission, files.collect()))
    }));
}
