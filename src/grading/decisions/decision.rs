//! What the teacher decided for one student and problem, and what that does to a score.

use crate::language::Source;
use crate::model::{
    Effect, Lateness, Moment, Operation, Override, Step, Submission, Timing, adjustments,
};
use std::mem::discriminant;

/// The sum of the overrides for one student and problem.
#[derive(Clone, Default)]
pub struct Decision {
    /// The file or folder that counts, with `/` between its parts.
    pub file: Option<String>,
    /// Is judged in place of the student's program.
    pub mended: Option<Source>,
    /// The overrides, as the result records them.
    pub described: Vec<Override>,
}

impl Decision {
    /// Puts the judged score back, and returns the decision that had been applied. None for a
    /// result in format 1, which kept only the decision's words.
    pub fn take_back(submission: &mut Submission) -> Option<Self> {
        let mut overrides = submission.overrides.iter();
        if overrides.any(|it| matches!(it, Override::Format1(_))) {
            return None;
        }
        submission.score = submission.score_as_judged();
        submission.judged_score = None;
        Some(Self {
            described: submission.overrides.clone(),
            ..Self::default()
        })
    }

    /// Sets the score, and keeps the judged one beside it if they differ.
    pub fn apply(&self, submission: &mut Submission) {
        let judged = submission.score;
        submission.steps = Step::each(judged, self.operations(submission.lateness.as_ref()));
        let decided = submission.steps.last().map(|it| it.result).or(judged);
        submission.score = decided;
        submission.judged_score = if decided == judged { None } else { judged };
        submission.overrides = self.described.clone();
    }

    /// The teacher's extension: for this problem, or else among those for the `whole` assignment.
    pub fn extension(&self, whole: &[Override]) -> Option<Moment> {
        let overrides = self.described.iter().chain(whole);
        overrides
            .flat_map(Override::effects)
            .find_map(|it| match it {
                Effect::Due(due) => Some(*due),
                _ => None,
            })
    }

    /// The score, then the adjustments, then the penalties, each in the order of the file.
    fn operations(&self, lateness: Option<&Lateness>) -> Vec<Operation> {
        let (mut operations, mut penalties) = (Vec::new(), Vec::new());
        for effect in self.described.iter().flat_map(Override::effects) {
            match effect {
                Effect::Score(score) => operations.push(Operation::Set(*score)),
                Effect::LatePenalty(penalty) => penalties.push(Operation::Penalty(*penalty)),
                _ => {}
            }
        }
        if penalties.is_empty() {
            penalties.extend(lateness.and_then(automatic_penalty));
        }
        operations.extend(adjustments(&self.described).chain(penalties));
        operations
    }
}

fn automatic_penalty(lateness: &Lateness) -> Option<Operation> {
    let Timing::Late { days } = lateness.timing else {
        return None;
    };
    let percent = (f64::from(days) * lateness.deadline.daily_percent).min(100.0);
    (percent > 0.0).then_some(Operation::Late { days, percent })
}

/// Adds an override, unless it has no effects. The error is what can be set only once, and has been.
pub(super) fn record(
    overrides: &mut Vec<Override>,
    effects: &[Effect],
    reason: &str,
) -> Result<(), &'static str> {
    for effect in effects {
        let what = match effect {
            Effect::Score(_) | Effect::FileCounts(_) => "score or file",
            Effect::Mended(_) => "source",
            Effect::Due(_) => "due",
            _ => continue,
        };
        let mut earlier = overrides.iter().flat_map(Override::effects);
        if earlier.any(|it| discriminant(it) == discriminant(effect)) {
            return Err(what);
        }
    }
    if !effects.is_empty() {
        overrides.push(Override::Entry {
            effects: effects.to_vec(),
            reason: reason.into(),
        });
    }
    Ok(())
}
