//! The work that each override is about. An override outlives its work, but not in silence.

use super::entry::OverrideEntry;
use crate::grading::people::Member;
use crate::model::{Doubt, Effect, Override, Submission};
use crate::stored::digest;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

/// A teacher may have to type it.
const MARK_CHARS: usize = 8;
/// A score of more than this many times the maximum is more likely a slip than a bonus.
const MAX_BONUS_FACTOR: f64 = 2.0;

/// For the whole class, also in a shard, which stores this.
#[derive(Default, Serialize, Deserialize)]
pub struct Subjects {
    /// The digest of each work in the download.
    pub works: BTreeSet<String>,
    /// One for each override.
    pub(super) each: Vec<Subject>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Subject {
    /// Stands for the override, until the teacher edits it.
    pub key: String,
    reason: String,
    students: Vec<String>,
    /// None for every problem.
    problem: Option<String>,
    /// The digest of each work that these students have now.
    pub works: BTreeSet<String>,
    /// It judges work that the teacher has seen. A penalty or an owner may come with new work.
    pub answers_a_grading: bool,
    /// The mark of the work that it was written for, once that is known.
    pub written_for: Option<String>,
}

impl Subject {
    pub fn new(entry: &OverrideEntry, members: &[&Member]) -> Self {
        Self {
            key: digest(&(entry.meaning(), &entry.work)),
            reason: entry.reason.clone(),
            students: members.iter().map(|it| it.student.name.clone()).collect(),
            problem: entry.problem.as_ref().map(|it| it.get_ref().clone()),
            works: members.iter().flat_map(|it| &it.works).cloned().collect(),
            answers_a_grading: entry.score.is_some() || entry.accept || entry.file.is_some(),
            written_for: entry.work.clone(),
        }
    }

    /// A short name for the work as it is now.
    pub fn mark(&self) -> String {
        digest(&self.works)[..MARK_CHARS].into()
    }

    fn doubt(&self) -> Option<Doubt> {
        let work = self.mark();
        let reason = self.reason.clone();
        (*self.written_for.as_ref()? != work).then_some(Doubt::Outdated { reason, work })
    }
}

impl Subjects {
    pub(super) fn new(members: &[Member], each: Vec<Subject>) -> Self {
        let works = members.iter().flat_map(|it| &it.works).cloned().collect();
        Self { works, each }
    }

    /// Of two shards with the same overrides. One of them may have a longer memory.
    pub fn joined(mut self, other: Self) -> Self {
        for (ours, theirs) in self.each.iter_mut().zip(other.each) {
            if ours.key == theirs.key && ours.doubt().is_none() {
                ours.written_for = theirs.written_for;
            }
        }
        self
    }

    /// Clears the doubts that overrides settle, and adds those about the overrides themselves.
    pub fn settle_doubts(&self, submissions: &mut [Submission]) {
        let mut by_student: HashMap<&String, Vec<&Subject>> = HashMap::new();
        for subject in &self.each {
            for student in &subject.students {
                by_student.entry(student).or_default().push(subject);
            }
        }
        for submission in submissions {
            let student = submission.student.as_ref();
            let subjects = student
                .and_then(|it| by_student.get(it))
                .into_iter()
                .flatten();
            let outdated = subjects
                .filter(|it| {
                    it.problem
                        .as_ref()
                        .is_none_or(|id| *id == submission.problem)
                })
                .filter_map(|subject| subject.doubt())
                .collect();
            settle(submission, outdated);
        }
    }
}

/// What was decided for other work settles no doubt about this one.
fn settle(submission: &mut Submission, outdated: Vec<Doubt>) {
    let effects = Vec::from_iter(submission.overrides.iter().flat_map(effects_of));
    let is_accepted = effects.contains(&&Effect::Accepted);
    let has_score = effects.iter().any(|it| matches!(it, Effect::Score(_)));
    let doubts = &mut submission.doubts;
    // A merge settles again what its shards have settled.
    doubts.retain(|it| !matches!(it, Doubt::Outdated { .. } | Doubt::FarOverMaximum));
    if (is_accepted || has_score) && outdated.is_empty() {
        doubts.clear();
    }
    doubts.extend(outdated);
    let most = submission.max_score * MAX_BONUS_FACTOR;
    if has_score && !is_accepted && most > 0.0 && submission.score > Some(most) {
        doubts.push(Doubt::FarOverMaximum);
    }
}

fn effects_of(described: &Override) -> &[Effect] {
    match described {
        Override::Entry { effects, .. } => effects,
        Override::Format1(_) => &[],
    }
}
