//! Why a program fails. Nothing here comes from a hidden case, but for a cause and a line.

use super::cause::Cause;
use super::evidence::Excerpt;
use super::misfit::CodePlace;
use super::verdict::Verdict;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Explanation {
    /// The most useful first.
    pub diagnoses: Vec<Diagnosis>,
    pub smallest_input: Option<FailingInput>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub cause: Cause,
    /// A line that exists in the student's file.
    pub place: Option<CodePlace>,
    /// A name or a few characters of the student's own code, for the message. It is found without
    /// running anything, or on a sample.
    pub subject: Option<String>,
    /// A unified diff of the student's file, with which it passes every case.
    pub patch: Option<String>,
    /// The names of the failed cases that it is known to account for.
    pub cases: Vec<String>,
}

impl Diagnosis {
    pub fn new(cause: Cause, place: Option<CodePlace>) -> Self {
        Self {
            cause,
            place,
            subject: None,
            patch: None,
            cases: Vec::new(),
        }
    }
}

/// A valid input on which the program fails. It is no hidden case, and was made from none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FailingInput {
    pub input: Excerpt,
    pub answer: Excerpt,
    pub output: Excerpt,
    pub verdict: Verdict,
}
