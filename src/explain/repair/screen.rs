//! The few small cases on which edits are tried.

use crate::model::CaseResult;
use crate::problem::CaseSpec;

const MOST_FAILED: usize = 5;
const MOST_PASSED: usize = 4;
/// Beyond twice the answer, so that a loop that prints is stopped soon.
const SPARE_OUTPUT_BYTES: u64 = 32 * 1024;

pub struct Screen {
    /// Held in memory. They only ever grow in number.
    pub cases: Vec<CaseSpec>,
    /// How many of the first are cases that the student's program fails.
    pub failed: usize,
}

impl Screen {
    pub fn of_results(all: &[&CaseSpec], results: &[CaseResult]) -> Self {
        let (mut failed, mut passed) = (Vec::new(), Vec::new());
        for result in results {
            let case = all.iter().find(|case| case.name == result.name);
            let kind = if result.passed() {
                &mut passed
            } else {
                &mut failed
            };
            kind.extend(case.copied());
        }
        Self::of(failed, passed)
    }

    /// For a program of which only one failure is known.
    pub fn starting_with(failed: &CaseSpec, all: &[&CaseSpec]) -> Self {
        Self::of(vec![failed], all.to_vec())
    }

    fn of(failed: Vec<&CaseSpec>, passed: Vec<&CaseSpec>) -> Self {
        let mut screen = Self {
            cases: Vec::new(),
            failed: failed.len().min(MOST_FAILED),
        };
        for case in spread(failed, MOST_FAILED)
            .into_iter()
            .chain(spread(passed, MOST_PASSED))
        {
            screen.add(case);
        }
        screen
    }

    /// False if it has the case already.
    pub fn add(&mut self, case: &CaseSpec) -> bool {
        if self.cases.iter().any(|it| it.name == case.name) {
            return false;
        }
        let mut case = case.clone();
        for content in [&mut case.input, &mut case.answer] {
            if let Some(bytes) = content.read().ok().filter(|_| !content.is_absent()) {
                *content = bytes.into_owned().into();
            }
        }
        if case.is_plain() && case.rules.interactor.is_none() {
            let answer_bytes = case.answer.read().map_or(0, |it| it.len() as u64);
            let limit = &mut case.rules.limits.output;
            *limit = (2 * answer_bytes + SPARE_OUTPUT_BYTES).min(*limit);
        }
        self.cases.push(case);
        true
    }
}

/// The smallest first, and then others from all over the smaller half, since neighbours are alike.
fn spread(mut cases: Vec<&CaseSpec>, most: usize) -> Vec<&CaseSpec> {
    cases.sort_by_cached_key(|case| size_of(case));
    let step = (cases.len() / 2 / most).max(1);
    cases.into_iter().step_by(step).take(most).collect()
}

fn size_of(case: &CaseSpec) -> u64 {
    let files = case.paths().flat_map(|path| path.metadata());
    files.map(|it| it.len()).sum()
}
