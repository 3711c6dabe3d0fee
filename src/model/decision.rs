//! A teacher's decision, as a result records it. The student sees all of it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Override {
    /// One entry of overrides.toml.
    Entry {
        effects: Vec<Effect>,
        reason: String,
    },
    /// From a file in format 1, which kept only the sentence.
    Format1(String),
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
