//! The result that counts for each program: in the better form of the inputs, and the same for all
//! who handed in the same.

use super::store::{Purpose, Round, Store, Task};
use super::twins;
use crate::engine::{Engine, OnEvent, counts_instead, may_gain};
use crate::error::Result;
use crate::language::SourceFile;
use crate::model::{Note, Submission};
use std::collections::HashMap;
use std::hash::Hash;

pub fn of<K: Copy + Eq + Hash + Sync>(
    engine: &Engine,
    store: &mut Store,
    purpose: Purpose,
    tasks: &[Task<K>],
    on_event: OnEvent,
) -> Result<HashMap<K, Submission>> {
    let mut results = store.judge(engine, purpose, Round::First, tasks, on_event)?;
    reconcile_twins(tasks, &mut results);
    let again = second_chances(tasks, &results);
    if again.is_empty() {
        return Ok(results);
    }
    let mut seconds = store.judge(engine, purpose, Round::AsSaved, &again, on_event)?;
    reconcile_twins(&again, &mut seconds);
    for (key, mut second) in seconds {
        if let Some(first) = results.get_mut(&key)
            && counts_instead(&second, first)
        {
            second.basis = first.basis.take();
            second.notes.push(Note::InputsAsSaved);
            *first = second;
        }
    }
    Ok(results)
}

fn second_chances<'a, K: Copy + Eq + Hash>(
    tasks: &[Task<'a, K>],
    firsts: &HashMap<K, Submission>,
) -> Vec<Task<'a, K>> {
    let mut again = Vec::new();
    for task in tasks {
        if let (Some(saved), Some(first)) = (&task.problem.as_saved, firsts.get(&task.key))
            && may_gain(first, &saved.inputs)
        {
            again.push(Task {
                problem: &saved.keyed,
                ..*task
            });
        }
    }
    again
}

fn reconcile_twins<K: Eq + Hash>(tasks: &[Task<K>], results: &mut HashMap<K, Submission>) {
    let mut unsorted: HashMap<&K, &mut Submission> = results.iter_mut().collect();
    twins::reconcile(tasks.iter().filter_map(|task| {
        let files = task.source.files.iter().map(SourceFile::readable);
        Some((unsorted.remove(&task.key)?, files.collect()))
    }));
}
