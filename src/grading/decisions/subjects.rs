//! The work that each override is about. An override outlives its work, but not in silence.

use super::entry::OverrideEntry;
use crate::grading::people::Member;
use crate::model::{Doubt, Effect, Report, State, Submission, adjustments};
use crate::stored::digest;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

/// A teacher may have to type it.
const MARK_CHARS: usize = 8;
const MAX_QUOTED_CHARS: usize = 40;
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
    pub students: Vec<String>,
    /// None for every problem.
    pub problem: Option<String>,
    /// The digest of each work that these students have now.
    pub works: BTreeSet<String>,
    /// It judges work that the teacher has seen. A penalty or an owner may come with new work.
    pub answers_a_grading: bool,
    /// It is never outdated.
    #[serde(default)]
    fits_any_work: bool,
    /// The mark of the work that it was written for, once that is known.
    pub written_for: Option<String>,
}

impl Subject {
    pub fn new(entry: &OverrideEntry, members: &[&Member]) -> Self {
        Self {
            key: digest(&(entry.meaning(), &entry.work)),
            reason: match (entry.reason(), &entry.comment) {
                ("", Some(comment)) => {
                    text::head(&text::visible(comment), MAX_QUOTED_CHARS).to_string()
                }
                (reason, _) => reason.into(),
            },
            students: members.iter().map(|it| it.student.name.clone()).collect(),
            problem: entry.problem.as_ref().map(|it| it.get_ref().clone()),
            works: members.iter().flat_map(|it| &it.works).cloned().collect(),
            answers_a_grading: entry.answers_a_grading(),
            fits_any_work: !entry.is_about_work(),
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
        (!self.fits_any_work && *self.written_for.as_ref()? != work)
            .then_some(Doubt::Outdated { reason, work })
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
    pub fn settle_doubts(&self, report: &mut Report) {
        let mut by_student: HashMap<&String, Vec<&Subject>> = HashMap::new();
        for subject in &self.each {
            for student in &subject.students {
                by_student.entry(student).or_default().push(subject);
            }
        }
        for submission in &mut report.submissions {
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
        doubt_adjusted_totals(report);
    }
}

/// What was decided for other work settles no doubt about this one.
fn settle(submission: &mut Submission, outdated: Vec<Doubt>) {
    let effects = Vec::from_iter(submission.effects());
    let is_accepted = effects.contains(&&Effect::Accepted);
    let has_score = effects.iter().any(|it| matches!(it, Effect::Score(_)));
    let has_penalty = effects
        .iter()
        .any(|it| matches!(it, Effect::LatePenalty(_)));
    let is_adjusted = effects.iter().any(|it| matches!(it, Effect::Adjust(_)));
    let is_far_over = is_far_over(submission.score_before_penalties(), submission.max_score);
    let doubts = &mut submission.doubts;
    // A merge settles again what its shards have settled.
    doubts.retain(|it| {
        !matches!(
            it,
            Doubt::Outdated { .. }
                | Doubt::FarOverMaximum
                | Doubt::Late(_)
                | Doubt::NothingToAdjust
        )
    });
    let is_current = outdated.is_empty();
    if (is_accepted || has_score) && is_current {
        doubts.clear();
    }
    // A score says what the work is worth, and nothing of when it came.
    if !((is_accepted || has_penalty) && is_current) {
        let late = submission.lateness.as_ref().and_then(|it| it.doubt());
        doubts.extend(late.cloned().map(Doubt::Late));
    }
    if is_adjusted && submission.score.is_none() && submission.state == State::Missing {
        doubts.push(Doubt::NothingToAdjust);
    }
    doubts.extend(outdated);
    if (has_score || is_adjusted) && !is_accepted && is_far_over {
        doubts.push(Doubt::FarOverMaximum);
    }
}

fn is_far_over(points: Option<f64>, maximum: f64) -> bool {
    maximum > 0.0 && points > Some(maximum * MAX_BONUS_FACTOR)
}

/// The doubts about an adjustment for the whole assignment go to each of the student's results.
fn doubt_adjusted_totals(report: &mut Report) {
    let maximum = report.class.as_ref().map_or(0.0, |it| it.max_total());
    let mut doubts = HashMap::new();
    for row in report.rows() {
        if adjustments(&row.student.overrides).next().is_none() {
            continue;
        }
        let results = Vec::from_iter(row.parts.iter().map(|it| it.submission));
        let mut effects = results.iter().flat_map(|it| it.effects());
        let is_accepted = effects.any(|it| *it == Effect::Accepted);
        let name = Some(row.student.name.clone());
        if row.total.is_none() && !results.iter().any(|it| it.is_undecided()) {
            doubts.insert(name, Doubt::NothingToAdjust);
        } else if !is_accepted && is_far_over(row.total, maximum) {
            doubts.insert(name, Doubt::FarOverMaximum);
        }
    }
    for submission in &mut report.submissions {
        let doubt = doubts.get(&submission.student);
        if let Some(doubt) = doubt.filter(|it| !submission.doubts.contains(it)) {
            submission.doubts.push(doubt.clone());
        }
    }
}
