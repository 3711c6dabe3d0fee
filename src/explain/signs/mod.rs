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
use crate::model::{Cause, Diagnosis, Note, State};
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

/// The name of each failed case that would pass but for its format, with what is wrong there.
pub fn format_flaws<'a>(failure: &Failure<'a>) -> Vec<(&'a str, Vec<Cause>)> {
    let Some(program) = &failure.program else {
        return Vec::new();
    };
    let code = Code::new(program.own_files(), failure.source);
    let mut printing = Printing::new(failure, &code);
    let mut flaws = Vec::new();
    for (case, result) in failure.failed_cases() {
        if failure.engine.machine.cancel.is_set() {
            break;
        }
        let causes = printing.only_flaws(failure.problem, case, result);
        flaws.extend(causes.map(|causes| (case.name.as_str(), causes)));
    }
    flaws
}

fn of_compile_error(failure: &Failure) -> Option<Diagnosis> {
    let State::CompileError(error) = &failure.submission.state else {
        return None;
    };
    let staged = failure.problem.recipe().stage(failure.source).ok()?;
    compile_error::diagnose(&Code::new(&staged, failure.source), error)
}
