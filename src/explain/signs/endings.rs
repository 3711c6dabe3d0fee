//! A run that ends badly and says where: by a trace, or by an exit code that one line gives.

use super::code::{Code, Piece};
use super::inquiry::{Failed, Inquiry};
use super::trace;
use crate::model::{Cause, Diagnosis, Fault, RunFault, Verdict};

const EXITS: [&str; 5] = ["exit", "std::exit", "sys.exit", "quit", "process.exit"];

pub fn find(inquiry: &mut Inquiry) {
    for failed in inquiry.open_cases() {
        if failed.result.verdict == Verdict::Re
            && let Some(diagnosis) = diagnose(inquiry.code, &failed)
        {
            inquiry.settle(&failed, diagnosis);
        }
    }
}

fn diagnose(code: &Code, failed: &Failed) -> Option<Diagnosis> {
    let stderr = &failed.rerun()?.run.raw_stderr;
    if let Some(diagnosis) = trace::diagnose(code, stderr) {
        return Some(diagnosis);
    }
    let Some(Fault::Run(RunFault::ExitCode(status))) = failed.result.fault else {
        return None;
    };
    // With a driver or a trace, the code may be another's.
    if failed.has_teachers_code() || trace::has_frames(stderr) {
        return None;
    }
    let mut exits = code.pieces().filter(|it| may_exit_with(*it, status));
    let only = exits.next().filter(|_| exits.next().is_none())?;
    Some(only.diagnosis(Cause::ExitCode))
}

fn may_exit_with(piece: Piece, status: i32) -> bool {
    let is_in_main = |it: Piece| it.kind() == "function_definition" && it.declared_name() == "main";
    let is_javas = piece.kind() == "method_invocation" && piece.text().starts_with("System.exit");
    let values = if piece.calls(&EXITS) || is_javas {
        piece.arguments()
    } else if piece.kind() == "return_statement" && piece.ancestors().any(is_in_main) {
        piece.parts()
    } else {
        return false;
    };
    values.first().is_some_and(|value| {
        let written = value.text().trim_matches(['(', ')', ' ']).parse::<i32>();
        written.map_or(true, |it| it.rem_euclid(256) == status)
    })
}
