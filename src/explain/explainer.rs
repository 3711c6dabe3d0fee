//! The steps of an explanation, in order.

use super::failure::Failure;
use super::signs;
use crate::engine::Engine;
use crate::language::Source;
use crate::model::{Explanation, Submission};
use crate::problem::Problem;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Depth {
    /// What one or two more runs show.
    Signs,
    /// Also the searches that take seconds.
    Searches,
}

/// Explains failures on one problem. It starts no job, so that several can run as jobs themselves.
pub struct Explainer<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
}

impl<'a> Explainer<'a> {
    pub fn new(engine: &'a Engine, problem: &'a Problem, _depth: Depth) -> Self {
        Self { engine, problem }
    }

    /// Whether the program failed, and not the judge.
    pub fn applies_to(submission: &Submission) -> bool {
        let verdict = submission.verdict();
        verdict.is_scored() && !verdict.passed()
    }

    pub fn explain(&self, source: &Source, submission: &Submission) -> Explanation {
        let failure = Failure::new(self.engine, self.problem, source, submission);
        Explanation {
            diagnoses: signs::diagnoses(&failure),
            smallest_input: None,
        }
    }
}
