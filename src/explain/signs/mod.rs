//! The diagnoses that cost little, and so are always made.

mod code;
mod compile_error;
mod complaints;
mod patterns;
mod reruns;
mod trace;

use super::failure::Failure;
use crate::model::{Diagnosis, State, Verdict};
use code::Code;
use reruns::{Findings, Rerun};

/// The most useful first.
pub fn diagnoses(failure: &Failure) -> Vec<Diagnosis> {
    let Some(program) = &failure.program else {
        return Vec::from_iter(of_compile_error(failure));
    };
    let code = Code::new(program.own_files(), failure.source);
    let mut findings = Findings::default();
    for (case, result) in reruns::chosen_cases(failure) {
        if result.verdict == Verdict::Re
            && let Some(rerun) = Rerun::of(failure, program, case)
            && let Some(diagnosis) = trace::diagnose(&code, &rerun.run.raw_stderr)
        {
            findings.add_from(case, diagnosis);
        }
    }
    findings.0
}

fn of_compile_error(failure: &Failure) -> Option<Diagnosis> {
    let State::CompileError(error) = &failure.submission.state else {
        return None;
    };
    let staged = failure.problem.recipe().stage(failure.source).ok()?;
    compile_error::diagnose(&Code::new(&staged, failure.source), error)
}
