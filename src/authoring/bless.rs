//! Expected outputs that are missing, or that the reference does not give.

use super::lenient;
use super::tools::{Attempt, ProblemTools};
use crate::error::{Error, Result, error};
use crate::files;
use crate::model::{CaseResult, Verdict};
use crate::problem::{CaseSpec, Content, Problem};
use std::path::PathBuf;

/// A case whose answer is missing or wrong.
pub enum Blessing<'a> {
    Write(NewAnswer),
    /// The reference gives no answer that could be written.
    Impossible {
        case: &'a CaseSpec,
        cause: Error,
    },
}

/// What the reference gives for a file of a case: its answer, its stderr or an expected file.
pub struct NewAnswer {
    pub path: PathBuf,
    pub answer: Vec<u8>,
    /// How the reference fails on the old answer, if there is one.
    pub failure: Option<Box<CaseResult>>,
}

impl NewAnswer {
    /// `new` in place of `old`, which is on disk.
    pub fn replacing(old: &Content, new: &Content) -> Result<Self> {
        let path = old.path().ok_or_else(|| error!("{old} has no file"))?;
        Ok(Self {
            path: path.to_owned(),
            answer: new.read()?.into_owned(),
            failure: None,
        })
    }

    pub fn write(&self) -> Result<()> {
        files::write(&self.path, &self.answer)
    }
}

/// One of the things that a case expects, each of which is a file.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Stdout,
    Stderr,
    /// By its place among the expected files.
    File(usize),
}

impl Part {
    fn all_of(case: &CaseSpec) -> Vec<Self> {
        let mut parts = vec![Self::Stdout, Self::Stderr];
        parts.extend((0..case.extras.expected_files.len()).map(Self::File));
        parts.retain(|part| !part.of(case).is_absent());
        parts
    }

    fn of(self, case: &CaseSpec) -> &Content {
        match self {
            Self::Stdout => &case.answer,
            Self::Stderr => &case.extras.stderr,
            Self::File(place) => &case.extras.expected_files[place].saved,
        }
    }

    /// `case`, checking this part and no other.
    fn alone(self, case: &CaseSpec) -> CaseSpec {
        let mut alone = case.clone();
        alone.answer = Content::Absent;
        alone.extras.stderr = Content::Absent;
        alone.extras.expected_files.clear();
        match self {
            Self::Stdout => alone.answer = case.answer.clone(),
            Self::Stderr => alone.extras.stderr = case.extras.stderr.clone(),
            Self::File(place) => {
                alone.extras.expected_files = vec![case.extras.expected_files[place].clone()];
            }
        }
        alone
    }

    /// An empty file asks for its content, even under a rule that anything would pass it by.
    fn is_placeholder(self, case: &CaseSpec) -> bool {
        let is_for_checker = self == Self::Stdout && case.rules.checker.is_some();
        let file = self.of(case).path().and_then(|path| path.metadata().ok());
        !case.is_plain() && !is_for_checker && file.is_some_and(|file| file.len() == 0)
    }

    fn is_missing(self, case: &CaseSpec) -> bool {
        !self.of(case).path().is_some_and(|path| path.exists())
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
        .try_map(&cases, |case| blessings_of(tools, case))?;
    Ok(found.into_iter().flatten().collect())
}

/// None where the reference passes, by the case's own rule.
fn blessings_of<'a>(tools: &ProblemTools, case: &'a CaseSpec) -> Result<Vec<Blessing<'a>>> {
    let reference = tools.reference()?;
    let mut asked = with_something_to_check(tools.problem, case);
    let parts = Part::all_of(&asked);
    let mut stale = Vec::new();
    for part in parts.iter().copied() {
        if part.is_missing(&asked) || part.is_placeholder(&asked) {
            stale.push((part, None));
        } else if let Some(failure) = tools.failure(reference, &part.alone(&asked))? {
            if !matches!(part, Part::File(_))
                && let Some(cause) = lenient::reason_to_keep(case, part.of(case), &failure)
            {
                return Ok(vec![Blessing::Impossible { case, cause }]);
            }
            stale.push((part, Some(Box::new(failure))));
        } else if part == Part::Stdout {
            // It may be a phrase that the reference could not give again.
            asked.answer = Content::Absent;
        } else if part == Part::Stderr {
            asked.extras.stderr = Content::Absent;
        }
    }
    // With no parts, the exit code is still to be tried.
    if stale.is_empty() && !parts.is_empty() {
        return Ok(Vec::new());
    }
    let answered = match steady_answer(tools, &asked)? {
        Attempt::Made(answered) => answered,
        Attempt::Refused(cause) => return Ok(vec![Blessing::Impossible { case, cause }]),
    };
    let mut found = Vec::new();
    for (part, failure) in stale {
        let new = NewAnswer::replacing(part.of(&asked), part.of(&answered))?;
        if !(part.is_placeholder(&asked) && new.answer.is_empty()) {
            found.push(Blessing::Write(NewAnswer { failure, ..new }));
        }
    }
    Ok(found)
}

/// A case that checks nothing gets a NAME.out.
fn with_something_to_check(problem: &Problem, case: &CaseSpec) -> CaseSpec {
    let mut asked = case.clone();
    if case.checks_nothing() {
        let path = problem.files().root.join(format!("{}.out", case.name));
        asked.answer = Content::at(Some(path), problem.settings().case_encoding);
    }
    asked
}

/// An answer that its own maker would fail, as an unsteady reference does, is no answer.
fn steady_answer(tools: &ProblemTools, case: &CaseSpec) -> Result<Attempt> {
    let attempt = tools.validate_and_answer(case)?;
    let Attempt::Made(answered) = &attempt else {
        return Ok(attempt);
    };
    let failure = tools.failure(tools.reference()?, answered)?;
    Ok(match failure.map(|it| it.verdict) {
        None => attempt,
        Some(Verdict::Pe) => Attempt::Refused(error!(
            "the reference's output lacks a final newline, or has CRLF"
        )),
        Some(verdict) => Attempt::Refused(error!(
            "the reference gets {verdict} on its own answer, so its output varies"
        )),
    })
}
