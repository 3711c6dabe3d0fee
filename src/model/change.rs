//! A score that moved between two gradings.

use super::basis::BasisPart;
use super::verdict::Verdict;

#[derive(Debug, PartialEq)]
pub struct ScoreChange {
    pub student: String,
    /// `total` for an adjustment of the whole assignment.
    pub problem: String,
    /// None for a submission that is new.
    pub before: Option<Mark>,
    /// None for one that is gone.
    pub after: Option<Mark>,
    pub cause: ChangeCause,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: Option<f64>,
}

#[derive(Debug, PartialEq)]
pub enum ChangeCause {
    New,
    Gone,
    /// Something that the score rests on is different.
    Changed {
        parts: Vec<BasisPart>,
        overrides: bool,
        lateness: bool,
    },
    /// One of the two gradings had a judge error.
    JudgeError,
    /// The earlier grading's records are too old to tell what changed.
    OlderJudge,
    /// Nothing is different, so the program's results vary.
    Unsteady,
}
