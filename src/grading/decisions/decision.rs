//! What the teacher decided for one student and problem, and what that does to a score.

use super::entry::{OverrideEntry, PenaltyKey};
use crate::model::{Override, Penalty, Submission, round_points};
use crate::units::Amount;

/// The sum of the overrides for one student and problem.
#[derive(Clone, Default)]
pub struct Decision {
    /// The file or folder that counts, with `/` between its parts.
    pub file: Option<String>,
    /// Replaces the judged score.
    score: Option<f64>,
    /// The judged score stands, whatever doubts there are.
    is_accepted: bool,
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
        self.is_accepted |= entry.accept;
        if let Some(PenaltyKey(penalty)) = entry.late_penalty {
            self.penalties.push(penalty);
        }
        self.described.push(Override::Entry {
            effects: entry.effects(),
            reason: entry.reason.clone(),
        });
    }

    /// Sets the score, and keeps the judged one beside it if they differ.
    pub fn apply(&self, submission: &mut Submission) {
        let judged = submission.score;
        let decided = self.score.or(judged).map(|it| self.after_penalties(it));
        submission.score = decided;
        submission.judged_score = if decided == judged { None } else { judged };
        submission.overrides = self.described.clone();
        if self.is_accepted || self.score.is_some() {
            submission.doubts.clear();
        }
    }

    fn after_penalties(&self, mut score: f64) -> f64 {
        for penalty in &self.penalties {
            score = penalty.deduct_from(score);
        }
        round_points(score)
    }
}
