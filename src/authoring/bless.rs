//! Expected outputs that are missing, or that the reference does not give.

use super::lenient;
use super::tools::{Attempt, ProblemTools};
use crate::error::{Error, Result, error};
use crate::files;
use crate::model::{CaseResult, Verdict};
use crate::problem::CaseSpec;

/// A case whose answer is missing or wrong.
pub enum Blessing<'a> {
    Write(NewAnswer<'a>),
    /// The reference gives no answer that could be written.
    Impossible {
        case: &'a CaseSpec,
        cause: Error,
    },
}

/// What the reference gives for a case on disk.
pub struct NewAnswer<'a> {
    pub case: &'a CaseSpec,
    pub answer: Vec<u8>,
    /// How the reference fails on the old answer, if there is one.
    pub failure: Option<Box<CaseResult>>,
}

impl NewAnswer<'_> {
    pub fn write(&self) -> Result<()> {
        match self.case.answer.path() {
            Some(path) => files::write(path, &self.answer),
            None => Err(error!("{} has no file for its answer", self.case.name)),
        }
    }
}

/// Finds what there is to write, and writes nothing.
pub fn blessings<'a>(tools: &ProblemTools<'a>) -> Result<Vec<Blessing<'a>>> {
    let files = tools.problem.files();
    // A missing answer is what this is for. Any other fault in the files is refused.
    let harness = &tools.problem.recipe().harness;
    let needs_cases = harness.tests.is_empty() && files.unanswered.is_empty();
    if !files.faults.is_empty() || needs_cases {
        files.check()?;
    }
    let cases = tools.problem.all_inputs();
    let found = tools
        .engine
        .pool
        .try_map(&cases, |case| blessing(tools, case))?;
    Ok(found.into_iter().flatten().collect())
}

/// None where the reference passes, by the case's own rule.
fn blessing<'a>(tools: &ProblemTools, case: &'a CaseSpec) -> Result<Option<Blessing<'a>>> {
    let reference = tools.reference()?;
    let mut failure = None;
    if case.answer.path().is_some_and(|path| path.exists()) {
        failure = tools.failure(reference, case)?.map(Box::new);
        let Some(failure) = &failure else {
            return Ok(None);
        };
        if let Some(cause) = lenient::reason_to_keep(case, &case.answer, failure) {
            return Ok(Some(Blessing::Impossible { case, cause }));
        }
    }
    let answered = match tools.validate_and_answer(case)? {
        Attempt::Made(answered) => answered,
        Attempt::Refused(cause) => return Ok(Some(Blessing::Impossible { case, cause })),
    };
    // An answer that its own maker would fail, as an unsteady reference does, is no answer.
    let cause = match tools.failure(reference, &answered)?.map(|it| it.verdict) {
        None => {
            let answer = answered.answer.read()?.into_owned();
            let new = NewAnswer {
                case,
                answer,
                failure,
            };
            return Ok(Some(Blessing::Write(new)));
        }
        Some(Verdict::Pe) => error!("the reference's output lacks a final newline, or has CRLF"),
        Some(verdict) => {
            error!("the reference gets {verdict} on its own answer, so its output varies")
        }
    };
    Ok(Some(Blessing::Impossible { case, cause }))
}
