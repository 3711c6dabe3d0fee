//! A teacher's decision, as a result records it. The student sees all of it, but for a mended
//! copy's path.

use super::lateness::Moment;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Override {
    /// One entry of overrides.toml.
    Entry {
        effects: Vec<Effect>,
        /// Empty for a lone comment.
        reason: String,
    },
    /// From a file in format 1, which kept only the sentence.
    Format1(String),
}

impl Override {
    pub fn effects(&self) -> &[Effect] {
        match self {
            Self::Entry { effects, .. } => effects,
            Self::Format1(_) => &[],
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Work under this name was given to the student.
    HandedInAs(String),
    /// This file or folder is the program.
    FileCounts(String),
    /// This replaces the judged score.
    Score(f64),
    LatePenalty(Penalty),
    /// The judged score stands, though it was in doubt.
    Accepted,
    /// The teacher's copy at this path is judged in place of the student's program.
    Mended(String),
    /// Points, up or down.
    Adjust(f64),
    /// An extension.
    Due(Moment),
    Comment(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Penalty {
    Points(f64),
    Percent(f64),
}

impl Penalty {
    /// What is left of `score`, which is never below 0.
    pub fn deduct_from(self, score: f64) -> f64 {
        match self {
            Self::Points(points) => (score - points).max(0.0),
            Self::Percent(percent) => score * (1.0 - percent / 100.0),
        }
    }
}
