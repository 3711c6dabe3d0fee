//! Builds and runs a package's programs, to learn which of them work here.
//!
//! This is the only file of the importer that depends on `engine` and `authoring`.

use crate::authoring::Workshop;
use crate::engine::{Build, Program};
use crate::error::{Error, Result, bail};
use crate::files;
use crate::language::{Source, Staged};
use crate::model::Verdict;
use crate::problem::{Case, Problem};
use crate::report::words::InWords;

pub use crate::authoring::EXTRA_GROUP;
pub use crate::engine::Engine;

/// A solution or validator is tried on this many cases, unless its time is needed.
pub const TRIAL_CASES: usize = 5;

/// Runs programs for the importer. An `Err` is a failure of the judge, or ends the import;
/// what is only wrong with one program comes back as a value.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    engine: &'a Engine,
}

/// How a solution did.
pub enum SolutionOutcome {
    /// Why it cannot be built.
    Unusable(String),
    /// The first case that it fails.
    Fails { case: String, verdict: Verdict },
    /// Its processor time on its slowest case, divided by its language's time factor.
    Passes { seconds: f64 },
}

enum Built {
    Ready(Program),
    /// Why there is no program.
    Unusable(String),
}

impl<'a> Trials<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine }
    }

    /// Whether `source` is one program in a language of the workspace.
    pub fn is_program(&self, source: &Source) -> bool {
        Staged::new(source, &self.engine.languages).is_ok()
    }

    /// Why a checker cannot be used, if it cannot.
    pub fn checker_defect(&self, source: &Source) -> Result<Option<String>> {
        match self.build(source)? {
            Built::Ready(_) => Ok(None),
            Built::Unusable(cause) => Ok(Some(cause)),
        }
    }

    /// Why a validator cannot be used, if it does not build or rejects one of the first cases.
    pub fn validator_defect(&self, source: &Source, problem: &Problem) -> Result<Option<String>> {
        let program = match self.build(source)? {
            Built::Ready(program) => program,
            Built::Unusable(cause) => return Ok(Some(cause)),
        };
        let cases = problem.cases.paired.iter().chain(&problem.cases.unanswered);
        for case in cases.take(TRIAL_CASES) {
            let input = problem.settings.case_encoding.read(&case.input)?;
            if let Some(objection) = self.engine.validate(&program, &input)? {
                return Ok(Some(format!(
                    "it rejects {}, perhaps for lack of arguments ({})",
                    case.name,
                    objection.lines().last().unwrap_or_default()
                )));
            }
        }
        Ok(None)
    }

    /// Judges a solution on `cases`, up to the first that it fails.
    pub fn try_solution(
        &self,
        source: &Source,
        problem: &Problem,
        cases: &[Case],
    ) -> Result<SolutionOutcome> {
        let program = match self.build(source)? {
            Built::Ready(program) => program,
            Built::Unusable(cause) => return Ok(SolutionOutcome::Unusable(cause)),
        };
        let results: Vec<_> = self.engine.in_order(
            cases.iter(),
            |case| self.engine.judge_case(&program, problem, case, 1),
            |result| !result.verdict.passed(),
            |results| results.collect(),
        );
        if let Some(failure) = results.last().filter(|last| !last.verdict.passed()) {
            if failure.verdict == Verdict::Je {
                let message = failure.fault.in_words();
                bail!("{}: {message}", failure.name);
            }
            return Ok(SolutionOutcome::Fails {
                case: failure.name.clone(),
                verdict: failure.verdict,
            });
        }
        let slowest_ms = results
            .iter()
            .map(|result| result.cpu_ms)
            .fold(0.0, f64::max);
        let seconds = slowest_ms / 1000.0 / program.staged.language.time_factor();
        Ok(SolutionOutcome::Passes { seconds })
    }

    /// Has the reference write the answers that the package lacks.
    pub fn fill_answers(&self, problem: &Problem) -> Result<()> {
        let unanswered = &problem.cases.unanswered;
        let Some(first) = unanswered.first() else {
            return Ok(());
        };
        if problem.reference.is_none() {
            bail!(
                "{} has no answer, and no accepted solution works here to make it; \
                 get the full package",
                first.name
            );
        }
        let workshop = Workshop::open(self.engine, problem, false)?;
        let written = self
            .engine
            .map(unanswered, |case| write_answer(&workshop, problem, case));
        written.into_iter().collect()
    }

    fn build(&self, source: &Source) -> Result<Built> {
        let staged = match Staged::new(source, &self.engine.languages) {
            Ok(staged) => staged,
            Err(cause) => return Ok(Built::Unusable(cause.in_words())),
        };
        if let Err(cause) = self.engine.toolchain(&staged.language) {
            return Ok(Built::Unusable(cause.0));
        }
        Ok(match self.engine.build(staged)? {
            Build::Ready(program) => Built::Ready(program),
            Build::Failed(error) => Built::Unusable(describe_failed_build(
                &error.fault.in_words(),
                &error.output.text,
            )),
        })
    }
}

fn write_answer(workshop: &Workshop, problem: &Problem, case: &Case) -> Result<()> {
    let input = problem.settings.case_encoding.read(&case.input)?;
    let answer = workshop.attempt_answer(&input)?.map_err(Error)?;
    files::write(&case.answer, &answer)
}

fn describe_failed_build(message: &str, compiler_output: &str) -> String {
    let first_error = compiler_output
        .lines()
        .find(|line| line.to_lowercase().contains("error"))
        .unwrap_or_default();
    let remedy = if first_error.contains("testlib.h") {
        "; put testlib.h beside it in the package"
    } else {
        ""
    };
    format!("{message} ({first_error}){remedy}")
}
