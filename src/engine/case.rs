//! One program on one case.

use super::run::Run;
use super::{Engine, Program};
use crate::compare;
use crate::error::Result;
use crate::model::{CaseResult, Evidence, Excerpt, Verdict};
use crate::problem::{Case, Problem};
use std::collections::HashSet;
use std::time::Duration;

const INPUT_LINES: usize = 13;
const INPUT_COLUMNS: usize = 100;

impl Engine {
    /// Changes whenever the way that outputs are compared does.
    pub fn comparison_key(&self, problem: &Problem) -> Result<String> {
        Ok(super::digest(&format!("{:?}", problem.settings.rule)))
    }

    /// Of several runs the first failure counts, and any difference between them is noted.
    pub fn judge_case(&self, program: &Program, problem: &Problem, case: &Case, runs: usize) -> CaseResult {
        let encoding = problem.settings.case_encoding;
        let judge = || -> Result<CaseResult> {
            let (input, answer) = (encoding.read(&case.input)?, encoding.read(&case.answer)?);
            let (mut counted, mut outcomes, mut passes) =
                (CaseResult { verdict: Verdict::Ac, ..CaseResult::default() }, HashSet::new(), 0);
            for _ in 0..runs {
                let run = self.solve(program, problem, &input)?;
                let output = (runs > 1 && run.fault.is_none()).then(|| run.output()).transpose()?;
                let result = self.assess(run, problem, &input, &answer)?;
                outcomes.insert((result.verdict, output.map(|output| blake3::hash(&output))));
                passes += usize::from(result.verdict.passed());
                if counted.verdict.passed() {
                    counted = result;
                }
            }
            let varies = (outcomes.len() > 1).then(|| {
                format!(
                    "the output varies: {} different results in {runs} runs, of which {passes} passed",
                    outcomes.len()
                )
            });
            Ok(CaseResult { name: case.name.clone(), varies, ..counted })
        };
        judge().unwrap_or_else(|cause| CaseResult::judge_error(&case.name, cause))
    }

    pub fn judge_input(&self, program: &Program, problem: &Problem, input: &[u8], answer: &[u8]) -> Result<CaseResult> {
        self.assess(self.solve(program, problem, input)?, problem, input, answer)
    }

    fn assess(&self, run: Run, problem: &Problem, input: &[u8], answer: &[u8]) -> Result<CaseResult> {
        let settings = &problem.settings;
        let milliseconds = |time: Duration| (time.as_secs_f64() * 1e6).round() / 1e3;
        let mut result = CaseResult {
            verdict: Verdict::Ac,
            cpu_ms: milliseconds(run.outcome.cpu),
            wall_ms: milliseconds(run.outcome.wall),
            memory_kib: run.outcome.memory / 1024,
            ..CaseResult::default()
        };
        let mut diff = None;
        if let Some((verdict, cause)) = run.fault {
            (result.verdict, result.message) = (verdict, Some(cause));
        } else if let output = run.output()?
            && let Some(mismatch) = compare::compare(&settings.rule, answer, &output)
        {
            let output = output.trim_ascii_end();
            result.output_digest = (!output.is_empty()).then(|| blake3::hash(output).to_hex()[..12].to_owned());
            (result.verdict, result.message, diff) = (mismatch.verdict, Some(mismatch.message), Some(mismatch.diff));
            result.hint = mismatch.hint.map(String::from);
        } else {
            return Ok(result);
        }
        result.evidence = Some(Box::new(Evidence {
            input: Excerpt::of(input, INPUT_LINES, INPUT_COLUMNS),
            diff,
            stderr: run.stderr,
        }));
        Ok(result)
    }
}
