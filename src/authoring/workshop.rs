//! A problem with its own programs built and ready to use.

use crate::engine::{Engine, Program};
use crate::error::{Result, error};
use crate::model::CaseResult;
use crate::problem::Problem;
use crate::report::words::InWords;
use std::path::Path;

/// An input with its answer.
#[derive(Clone, PartialEq)]
pub struct Trial {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

pub struct Workshop<'a> {
    pub engine: &'a Engine,
    pub problem: &'a Problem,
    pub(super) reference: Option<Program>,
    pub(super) validator: Option<Program>,
    generator: Option<Program>,
}

impl<'a> Workshop<'a> {
    pub fn open(engine: &'a Engine, problem: &'a Problem, needs_generator: bool) -> Result<Self> {
        let paths = [
            problem.reference.as_ref(),
            problem.validator.as_ref(),
            problem.generator.as_ref().filter(|_| needs_generator),
        ];
        let mut built = engine
            .map(&paths, |path| {
                path.map(|path| engine.build_trusted(path)).transpose()
            })
            .into_iter();
        let mut next = || built.next().unwrap_or(Ok(None));
        Ok(Self {
            engine,
            problem,
            reference: next()?,
            validator: next()?,
            generator: next()?,
        })
    }

    /// What is wrong with an input, if the problem has a validator and it objects.
    pub fn objection(&self, input: &[u8]) -> Result<Option<String>> {
        self.validator
            .as_ref()
            .map_or(Ok(None), |validator| self.engine.validate(validator, input))
    }

    /// The reference's output, or why there is none.
    pub fn attempt_answer(&self, input: &[u8]) -> Result<Result<Vec<u8>, String>> {
        let reference = self
            .reference
            .as_ref()
            .ok_or_else(|| self.problem.lacks("reference"))?;
        let run = self.engine.solve(reference, self.problem, input)?;
        if let Some(fault) = run.fault {
            let (verdict, cause) = (fault.verdict(), fault.in_words());
            return Ok(Err(format!(
                "the reference fails with {verdict}: {cause}\n{}",
                run.stderr.in_words()
            )
            .trim_end()
            .into()));
        }
        Ok(self
            .problem
            .settings
            .case_encoding
            .clean(run.output()?, Path::new("the reference's output"))
            .map_err(|cause| cause.0))
    }

    /// A valid input with its answer, or why it cannot be a case.
    pub fn trial(&self, input: Vec<u8>) -> Result<Result<Trial, String>> {
        if let Some(objection) = self.objection(&input)? {
            return Ok(Err(format!("the input is not valid: {objection}")));
        }
        Ok(self
            .attempt_answer(&input)?
            .map(|answer| Trial { input, answer }))
    }

    pub fn generate(&self, seed: u64) -> Result<Trial> {
        let generator = self
            .generator
            .as_ref()
            .ok_or_else(|| self.problem.lacks("generator"))?;
        let run = self.engine.run_tool(generator, &[seed.to_string()], b"")?;
        let fail = |cause: &str| error!("{}, generator seed {seed}: {cause}", self.problem.id);
        if let Some(fault) = run.fault {
            let cause = fault.in_words();
            return Err(fail(&format!(
                "the generator failed: {cause}\n{}",
                run.stderr.in_words()
            )));
        }
        let input = self
            .problem
            .settings
            .case_encoding
            .clean(run.output()?, Path::new("the generator's output"))?;
        self.trial(input)?.map_err(|cause| fail(&cause))
    }

    /// How `program` fails on `trial`, if it does.
    pub fn failure(&self, program: &Program, trial: &Trial) -> Result<Option<CaseResult>> {
        let result = self
            .engine
            .judge_input(program, self.problem, &trial.input, &trial.answer)?;
        Ok(Some(result).filter(|result| !result.verdict.passed()))
    }
}
