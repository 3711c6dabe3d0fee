//! One program on one case.

use super::Engine;
use super::Program;
use super::checker::Question;
use super::run::Run;
use crate::compare::{self, stream};
use crate::error::{IoContext, Result};
use crate::model::{CaseResult, Evidence, Excerpt, Fault, Hint, Variation, Verdict};
use crate::problem::{Case, CaseEncoding, Problem};
use crate::sandbox::{Exit, Outcome};
use std::collections::HashSet;
use std::fs::File;
use std::io::Seek;
use std::time::Duration;

const INPUT_LINES: usize = 13;
const INPUT_COLUMNS: usize = 100;

impl Engine {
    /// Changes whenever the way that outputs are judged does.
    pub fn comparison_key(&self, problem: &Problem) -> Result<String> {
        let settings = &problem.settings;
        let checker = settings
            .checker
            .as_ref()
            .map(|checker| self.checker_program(checker))
            .transpose()?;
        let code = checker.as_ref().map(|program| {
            program
                .staged
                .files
                .iter()
                .map(|file| &file.text)
                .collect::<Vec<_>>()
        });
        Ok(super::digest(&(settings.comparison(), code)))
    }

    /// Of several runs the first failure counts, and any difference between them is noted.
    pub fn judge_case(
        &self,
        program: &Program,
        problem: &Problem,
        case: &Case,
        runs: usize,
    ) -> CaseResult {
        let encoding = problem.settings.case_encoding;
        let judge = || -> Result<CaseResult> {
            let input = encoding.read(&case.input)?;
            let (mut counted, mut outcomes, mut passes) = (
                CaseResult {
                    verdict: Verdict::Ac,
                    ..CaseResult::default()
                },
                HashSet::new(),
                0,
            );
            for _ in 0..runs {
                let run = self.solve(program, problem, &input)?;
                let output = (runs > 1 && run.fault.is_none())
                    .then(|| run.output())
                    .transpose()?;
                let result = match is_plainly_right(&run, problem, case)? {
                    true => CaseResult {
                        verdict: Verdict::Ac,
                        ..usage(&run)
                    },
                    false => self.assess(
                        program,
                        run,
                        &Question {
                            problem,
                            case: &case.name,
                            input: &input,
                            answer: &encoding.read(&case.answer)?,
                        },
                    )?,
                };
                outcomes.insert((result.verdict, output.map(|output| blake3::hash(&output))));
                passes += usize::from(result.verdict.passed());
                if counted.verdict.passed() {
                    counted = result;
                }
            }
            let variation = (outcomes.len() > 1).then_some(Variation {
                runs,
                distinct_results: outcomes.len(),
                passed_runs: passes,
            });
            Ok(CaseResult {
                name: case.name.clone(),
                variation,
                ..counted
            })
        };
        judge().unwrap_or_else(|cause| CaseResult::judge_error(&case.name, cause))
    }

    pub fn judge_input(
        &self,
        program: &Program,
        problem: &Problem,
        input: &[u8],
        answer: &[u8],
    ) -> Result<CaseResult> {
        self.assess(
            program,
            self.solve(program, problem, input)?,
            &Question {
                problem,
                case: "",
                input,
                answer,
            },
        )
    }

    fn assess(&self, program: &Program, run: Run, question: &Question) -> Result<CaseResult> {
        let mut result = usage(&run);
        let mut evidence = Evidence::default();
        match &run.fault {
            Some(fault) => {
                (result.verdict, result.fault) = (fault.verdict(), Some(Fault::Run(*fault)))
            }
            None => self.assess_output(&run.output()?, question, &mut result, &mut evidence)?,
        }
        if result.verdict.passed() {
            return Ok(result);
        }
        if let (Some(name), [None], None) = (
            &question.problem.settings.output_file,
            &run.collected[..],
            &run.fault,
        ) {
            result.hint = Some(Hint::NoOutputFile { name: name.clone() });
        }
        if result.verdict == Verdict::Re
            && matches!(run.outcome.exit, Exit::Code(_))
            && run.stderr.is_empty()
        {
            result.hint = Some(Hint::SilentExit {
                language_id: program.staged.language.id.clone(),
            });
        }
        (evidence.input, evidence.stderr) = (
            Excerpt::of(question.input, INPUT_LINES, INPUT_COLUMNS),
            run.stderr,
        );
        Ok(CaseResult {
            evidence: Some(Box::new(evidence)),
            ..result
        })
    }

    fn assess_output(
        &self,
        output: &[u8],
        question: &Question,
        result: &mut CaseResult,
        evidence: &mut Evidence,
    ) -> Result<()> {
        let settings = &question.problem.settings;
        let compare =
            || compare::compare(&settings.rule_for(question.case), question.answer, output);
        result.verdict = Verdict::Ac;
        if let Some(checker) = &settings.checker {
            let (ruling, measured_against) = self.ask_checker(checker, question, output)?;
            (result.verdict, result.credit, result.measured_against) =
                (ruling.verdict, ruling.credit, measured_against);
            if !ruling.verdict.passed() || ruling.credit.is_some() {
                result.fault = Some(Fault::Checker {
                    verdict: ruling.verdict,
                    message: ruling.message,
                });
            }
            if !ruling.verdict.passed() {
                result.hint = Some(Hint::CheckerDecided);
                evidence.diff = compare().map(|mismatch| mismatch.diff);
            }
        } else if let Some(mismatch) = compare() {
            (result.verdict, result.fault, result.hint) = (
                mismatch.verdict,
                Some(Fault::Mismatch(mismatch.mismatch)),
                mismatch.hint,
            );
            evidence.diff = Some(mismatch.diff);
        }
        let output = output.trim_ascii_end();
        result.output_digest = (!result.verdict.passed() && !output.is_empty())
            .then(|| blake3::hash(output).to_hex()[..12].to_owned());
        Ok(())
    }
}

fn usage(run: &Run) -> CaseResult {
    let milliseconds = |time: Duration| (time.as_secs_f64() * 1e6).round() / 1e3;
    let Outcome {
        cpu, wall, memory, ..
    } = run.outcome;
    CaseResult {
        cpu_ms: milliseconds(cpu),
        wall_ms: milliseconds(wall),
        memory_kib: memory / 1024,
        ..CaseResult::default()
    }
}

/// Accepts a large output without holding it, or its answer, in memory.
fn is_plainly_right(run: &Run, problem: &Problem, case: &Case) -> Result<bool> {
    let settings = &problem.settings;
    if run.fault.is_some()
        || settings.checker.is_some()
        || super::stream::length(&run.stdout)? < stream::PIECE_BYTES as u64
        || !case.answer.is_file()
    {
        return Ok(false);
    }
    let mut output = &run.stdout;
    let form = match settings.case_encoding {
        CaseEncoding::Raw => stream::AnswerForm::Raw,
        _ => stream::AnswerForm::Clean,
    };
    let answer = output.rewind().and_then(|()| File::open(&case.answer));
    answer
        .and_then(|answer| {
            stream::accepts(
                &settings.rule_for(&case.name),
                answer,
                output,
                form,
                stream::PIECE_BYTES,
            )
        })
        .at("read", &case.answer)
}
