//! Programs that fail only by their format, or by one cause. Only the teacher is told.

use super::cause::Cause;
use super::decision::{Effect, Override};
use super::report::Report;
use super::submission::Submission;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// All that stands between a program and passing, as far as is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shortfall {
    Format,
    Cause(Cause),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NearlyRight {
    pub shortfall: Shortfall,
    /// For `Format`, the ways in which it is wrong, such as `Spacing`. Otherwise the one cause.
    pub causes: Vec<Cause>,
    /// As judged, like `would_score`: adjustments and penalties come after both.
    pub score: f64,
    /// The `score` of an override that credits it. None unless every failed case was shown to pass
    /// but for the shortfall, since one fault can hide another.
    pub would_score: Option<f64>,
}

/// The students who have one shortfall on one problem.
pub struct NearlyRightGroup<'a> {
    pub problem: &'a str,
    pub shortfall: Shortfall,
    /// In the order of the class.
    pub members: Vec<NearlyRightMember<'a>>,
}

#[derive(Serialize)]
pub struct NearlyRightMember<'a> {
    pub student: &'a str,
    /// Its place in the report's submissions.
    pub submission: usize,
    pub finding: &'a NearlyRight,
}

impl Report {
    /// The largest group first.
    pub fn nearly_right(&self) -> Vec<NearlyRightGroup<'_>> {
        let mut members: BTreeMap<(&str, Shortfall), Vec<NearlyRightMember>> = BTreeMap::new();
        for (place, submission) in self.submissions.iter().enumerate() {
            if let (Some(student), Some(finding)) = (&submission.student, &submission.nearly_right)
                && can_be_credited(submission)
            {
                let group = members.entry((&submission.problem, finding.shortfall));
                group.or_default().push(NearlyRightMember {
                    student,
                    submission: place,
                    finding,
                });
            }
        }
        let mut groups = Vec::new();
        for ((problem, shortfall), members) in members {
            groups.push(NearlyRightGroup {
                problem,
                shortfall,
                members,
            });
        }
        groups.retain(NearlyRightGroup::is_worth_listing);
        groups.sort_by_key(|group| Reverse(group.members.len()));
        groups
    }
}

impl NearlyRightGroup<'_> {
    /// One student's cause, with no score to offer, tells no more than their diagnosis.
    fn is_worth_listing(&self) -> bool {
        let is_proven = self
            .members
            .iter()
            .any(|it| it.finding.would_score.is_some());
        self.shortfall == Shortfall::Format || self.members.len() > 1 || is_proven
    }
}

/// Setting a score would settle any doubt unseen.
fn can_be_credited(submission: &Submission) -> bool {
    !submission.needs_decision() && !submission.overrides.iter().any(may_give_credit)
}

/// A score can be set only once, and points that were added would come on top of it.
fn may_give_credit(decided: &Override) -> bool {
    let Override::Entry { effects, .. } = decided else {
        return true;
    };
    effects.iter().any(|effect| match effect {
        Effect::Score(_) => true,
        Effect::Adjust(points) => *points > 0.0,
        _ => false,
    })
}
