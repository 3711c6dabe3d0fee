//! The diagnoses that cost little, and so are always made.
//!
//! Reading the code only raises a suspicion. What is told has been seen in a run of a failed case:
//! in its trace, by a probe in a copy of the program, or by what a small edit changes.

mod code;
mod compile_error;
mod complaints;
mod edits;
mod endings;
mod inquiry;
mod patterns;
mod printing;
mod probes;
mod reruns;
mod slips;
mod trace;

use super::failure::Failure;
use crate::model::{Cause, Diagnosis, Note, State, Verdict};
use code::Code;
use inquiry::Inquiry;
use printing::Printing;

pub use printing::traces_printing_in;

/// The most useful first.
pub fn diagnoses(failure: &Failure) -> Vec<Diagnosis> {
    let Some(program) = &failure.program else {
        return Vec::from_iter(of_compile_error(failure));
    };
    let code = Code::new(program.own_files(), failure.source);
    let mut inquiry = Inquiry::new(failure, program, &code);
    let mut printing = Printing::new(failure, &code);
    // Each step looks only at the cases that those before it have left open.
    printing.find_near_misses(&mut inquiry);
    slips::find(&mut inquiry);
    probes::find_misuses(&mut inquiry);
    probes::find_odd_results(&mut inquiry);
    endings::find(&mut inquiry);
    probes::find_endless_loop(&mut inquiry);
    printing.find_left_out_case(&mut inquiry);
    let misfits = failure.submission.notes.iter().filter_map(|it| match it {
        Note::Misfit(misfit) => compile_error::missing_function(misfit),
        _ => None,
    });
    misfits.take(1).chain(inquiry.into_diagnoses()).collect()
}

/// What is wrong with the format, if that is all that is wrong in every case with a wrong answer.
pub fn format_flaws(failure: &Failure) -> Option<Vec<Cause>> {
    let code = Code::new(failure.program.as_ref()?.own_files(), failure.source);
    let mut printing = Printing::new(failure, &code);
    let mut flaws = Vec::new();
    for (case, result) in failure.failed_cases() {
        failure.engine.machine.cancel.check().ok()?;
        if result.verdict == Verdict::Wa {
            flaws.extend(printing.only_flaws(failure.problem, case, result)?);
        }
    }
    Some(flaws)
}

fn of_compile_error(failure: &Failure) -> Option<Diagnosis> {
    let State::CompileError(error) = &failure.submission.state else {
        return None;
    };
    let staged = failure.problem.recipe().stage(failure.source).ok()?;
    compile_error::diagnose(&Code::new(&staged, failure.source), error)
}
