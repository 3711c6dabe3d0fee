//! One program on one case.

use super::checker::Checkers;
use super::hint;
use super::repeats::Repeats;
use crate::compare::{self, stream};
use crate::engine::build::{Builder, Program};
use crate::engine::run::{Run, Runner};
use crate::engine::streams;
use crate::error::{IoContext, Result};
use crate::model::{CaseResult, Diff, Evidence, Excerpt, Fault, Hint, Variation, Verdict};
use crate::problem::{CaseEncoding, CaseSpec, Content};
use crate::sandbox::Addresses;
use std::collections::HashSet;
use std::fs::File;
use std::io::Seek;
use std::sync::Arc;
use std::time::Duration;

/// How much of an input is kept as evidence.
const INPUT_LINES: usize = 13;
const INPUT_COLUMNS: usize = 100;

pub struct CaseJudge {
    runner: Arc<Runner>,
    pub checkers: Checkers,
}

impl CaseJudge {
    pub fn new(builder: Arc<Builder>, runner: Arc<Runner>) -> Self {
        let checkers = Checkers::new(builder, runner.clone());
        Self { runner, checkers }
    }

    /// Any difference between several runs is noted.
    pub fn judge(
        &self,
        program: &Program,
        case: &CaseSpec,
        repeats: Repeats,
    ) -> Result<CaseResult> {
        let input = case.input.read()?;
        let first = self.runner.solve(program, &case.rules, &input)?;
        let mut counted = self.assess(program, case, &input, &first)?;
        let mut distinct = HashSet::new();
        let (mut runs, mut passed_runs) = (1, usize::from(counted.passed()));
        while repeats.wants_another(program, &counted, runs) {
            if runs == 1 {
                distinct.insert(likeness(&counted, &first, repeats)?);
            }
            let run = self
                .runner
                .solve_at(Addresses::Random, program, &case.rules, &input)?;
            let result = self.assess(program, case, &input, &run)?;
            distinct.insert(likeness(&result, &run, repeats)?);
            runs += 1;
            passed_runs += usize::from(result.passed());
            if counted.passed() && repeats != Repeats::SpotChecks {
                counted = result;
            }
        }
        if distinct.len() > 1 {
            counted.variation = Some(Variation {
                runs,
                distinct_results: distinct.len(),
                passed_runs,
            });
        }
        Ok(counted)
    }

    fn assess(
        &self,
        program: &Program,
        case: &CaseSpec,
        input: &[u8],
        run: &Run,
    ) -> Result<CaseResult> {
        let mut result = CaseResult {
            name: case.name.clone(),
            verdict: Verdict::Ac,
            cpu_ms: milliseconds(run.outcome.cpu),
            wall_ms: milliseconds(run.outcome.wall),
            memory_kib: run.outcome.memory / 1024,
            ..CaseResult::default()
        };
        if is_large_and_right(case, run)? {
            return Ok(result);
        }
        // Even after a crash, since an answer that cannot be read makes the case a judge error.
        let answer = case.answer.read()?;
        let mut diff = None;
        if let Some(fault) = run.fault {
            result.verdict = fault.verdict();
            result.fault = Some(Fault::Run(fault));
        } else {
            diff = self.assess_output(case, input, &answer, &run.output()?, &mut result)?;
        }
        if !result.passed() {
            if let Some(cause) = &run.interference {
                return Err(cause.clone());
            }
            result.hint = hint::about_run(program, &case.rules, run).or(result.hint);
            result.evidence = Some(Box::new(Evidence {
                input: Excerpt::of(input, INPUT_LINES, INPUT_COLUMNS),
                diff,
                stderr: run.stderr.clone(),
            }));
        }
        Ok(result)
    }

    /// Fills in the verdict and its cause, and returns the diff if the output is wrong.
    fn assess_output(
        &self,
        case: &CaseSpec,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
        result: &mut CaseResult,
    ) -> Result<Option<Diff>> {
        let rule = &case.rules.comparison;
        let diff = if let Some(checker) = &case.rules.checker {
            let ruling = self
                .checkers
                .ask(checker, case.worth, input, answer, output)?;
            result.verdict = ruling.verdict;
            result.credit = ruling.credit;
            result.measured_against = ruling.measured_against;
            if !result.passed() || result.credit.is_some() {
                result.fault = Some(Fault::Checker {
                    verdict: ruling.verdict,
                    message: ruling.message,
                });
            }
            if result.passed() {
                return Ok(None);
            }
            result.hint = Some(Hint::CheckerDecided);
            compare::compare(rule, answer, output).map(|difference| difference.diff)
        } else {
            let Some(difference) = compare::compare(rule, answer, output) else {
                return Ok(None);
            };
            result.verdict = difference.verdict;
            result.fault = Some(Fault::Mismatch(difference.mismatch));
            result.hint = difference.hint;
            Some(difference.diff)
        };
        result.output_digest = short_digest(output.trim_ascii_end());
        Ok(diff)
    }
}

/// Accepts a large output without holding it, or its answer, in memory. False decides nothing.
fn is_large_and_right(case: &CaseSpec, run: &Run) -> Result<bool> {
    let (Content::File { path, encoding }, Some(mut output)) = (&case.answer, run.output.as_ref())
    else {
        return Ok(false);
    };
    if run.fault.is_some()
        || case.rules.checker.is_some()
        || streams::length(output)? < stream::PIECE_BYTES as u64
        || !path.is_file()
    {
        return Ok(false);
    }
    let form = match encoding {
        CaseEncoding::Raw => stream::AnswerForm::Raw,
        CaseEncoding::Auto | CaseEncoding::Legacy(_) => stream::AnswerForm::Clean,
    };
    output.rewind().doing("read a program's output")?;
    let answer = File::open(path).at("read", path)?;
    stream::accepts(
        &case.rules.comparison,
        answer,
        output,
        form,
        stream::PIECE_BYTES,
    )
    .at("read", path)
}

/// The same for runs that count as one result.
fn likeness(
    result: &CaseResult,
    run: &Run,
    repeats: Repeats,
) -> Result<(Verdict, Option<blake3::Hash>)> {
    // To a grade, one right answer is as good as another.
    let is_all_right = repeats == Repeats::SpotChecks && result.passed() && result.credit.is_none();
    // A crash or a limit cuts the output off at no fixed place.
    if is_all_right || run.fault.is_some() {
        return Ok((result.verdict, None));
    }
    Ok((result.verdict, Some(blake3::hash(&run.output()?))))
}

/// None for no output, since printing nothing is no answer to agree on.
fn short_digest(output: &[u8]) -> Option<String> {
    (!output.is_empty()).then(|| blake3::hash(output).to_hex()[..12].to_owned())
}

/// To the microsecond.
fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e6).round() / 1e3
}
