//! The score and the verdict, as the one sentence that begins a student's feedback.

use super::words::{Catalog, Translated, say};
use crate::model::{Submission, Verdict};
use crate::text::number;
use strum::IntoEnumIterator;

/// Between them, these take each form of plural that a language may have.
const COUNTS: [usize; 6] = [0, 1, 2, 3, 11, 100];

pub struct Outcome {
    score: Option<f64>,
    max_score: f64,
    verdict: Verdict,
    /// How many passed, and of how many. None unless it was built.
    cases: Option<(usize, usize)>,
}

impl Outcome {
    pub fn of(submission: &Submission) -> Self {
        let cases = (submission.passed_cases(), submission.total_cases());
        Self {
            score: submission.score,
            max_score: submission.max_score,
            verdict: submission.verdict(),
            cases: submission.is_built().then_some(cases),
        }
    }

    /// Any outcome reads as one of these, but for its numbers.
    pub fn every_form() -> Vec<Self> {
        let mut counts = vec![None];
        for total in COUNTS {
            counts.extend(COUNTS.map(|passed| Some((passed, total))));
        }
        let mut forms = Vec::new();
        for verdict in Verdict::iter() {
            for score in [None, Some(1.0)] {
                forms.extend(counts.iter().map(|cases| Self {
                    score,
                    max_score: 1.0,
                    verdict,
                    cases: *cases,
                }));
            }
        }
        forms
    }
}

impl Translated for Outcome {
    fn said_in(&self, catalog: &Catalog) -> String {
        let state = match (self.verdict, self.cases) {
            (Verdict::Je, _) => say!(catalog, "outcome-judge-failed"),
            (Verdict::Unclear, _) => say!(catalog, "outcome-unclear"),
            (verdict, None) => verdict.said_in(catalog),
            (verdict, Some((passed, total))) => {
                let cases = say!(catalog, "summary-passed", passed = passed, total = total);
                catalog.join(&[verdict.said_in(catalog), cases], "separator-facts")
            }
        };
        match self.score {
            Some(score) => say!(
                catalog,
                "outcome",
                score = number(score),
                most = number(self.max_score),
                state = state,
            ),
            None => say!(catalog, "outcome-no-score", state = state),
        }
    }
}
