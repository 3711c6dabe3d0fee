//! What the teacher decided for one student and problem, and what that does to a score.

use super::entry::{OverrideEntry, PenaltyKey};
use crate::model::{Effect, Override, Penalty, Submission, round_points};
use crate::units::Amount;

/// The sum of the overrides for one student and problem.
#[derive(Clone, Default)]
pub struct Decision {
    /// The file or folder that counts, with `/` between its parts.
    pub file: Option<String>,
    /// Replaces the judged score.
    score: Option<f64>,
    /// Taken off one after another, in the order of the file.
    penalties: Vec<Penalty>,
    /// The overrides, as the result records them.
    pub described: Vec<Override>,
}

impl Decision {
    /// Whether the entry sets something that can be set only once, and has been.
    pub(super) fn conflicts_with(&self, entry: &OverrideEntry) -> bool {
        (entry.score.is_some() && self.score.is_some())
            || (entry.file.is_some() && self.file.is_some())
    }

    pub(super) fn add(&mut self, entry: &OverrideEntry) {
        if let Some(file) = &entry.file {
            self.file = Some(file.replace('\\', "/").trim_matches('/').to_owned());
        }
        if let Some(Amount(score)) = entry.score {
            self.score = Some(score);
        }
        if let Some(PenaltyKey(penalty)) = entry.late_penalty {
            self.penalties.push(penalty);
        }
        self.described.push(Override::Entry {
            effects: entry.effects(),
            reason: entry.reason.clone(),
        });
    }

    /// Puts the judged score back, and returns the decision that had been applied. None for a
    /// result in format 1, which kept only the decision's words.
    pub fn take_back(submission: &mut Submission) -> Option<Self> {
        let mut decision = Self {
            described: submission.overrides.clone(),
            ..Self::default()
        };
        for described in &submission.overrides {
            let Override::Entry { effects, .. } = described else {
                return None;
            };
            for effect in effects {
                match effect {
                    Effect::Score(score) => decision.score = Some(*score),
                    Effect::LatePenalty(penalty) => decision.penalties.push(*penalty),
                    Effect::Accepted | Effect::HandedInAs(_) | Effect::FileCounts(_) => {}
                }
            }
        }
        let judged = submission.judged_score.take().or(submission.score);
        submission.score = judged.filter(|_| submission.verdict().is_scored());
        Some(decision)
    }

    /// Sets the score, and keeps the judged one beside it if they differ.
    pub fn apply(&self, submission: &mut Submission) {
        let judged = submission.score;
        let decided = self.score.or(judged).map(|it| self.after_penalties(it));
        submission.score = decided;
        submission.judged_score = if decided == judged { None } else { judged };
        submission.overrides = self.described.clone();
    }

    fn after_penalties(&self, mut score: f64) -> f64 {
        for penalty in &self.penalties {
            score = penalty.deduct_from(score);
        }
        round_points(score)
    }
}
