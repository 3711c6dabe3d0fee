//! The loop in which a program runs into a limit: one that it enters, and then keeps turning in for
//! a good part of its time. A loop around that one does not turn, and one within it is entered anew.

use super::{MOST_PROBES, PYTHON_PROBES, probe_of, with_probes};
use crate::explain::signs::code::Piece;
use crate::explain::signs::edits::Edit;
use crate::explain::signs::inquiry::Inquiry;
use crate::explain::signs::reruns::{Variant, is_a_limit};
use crate::language::Grammar;
use crate::model::{CaseResult, Cause, Fault, RunFault};

const LOOPS: [&str; 5] = [
    "while_statement",
    "for_statement",
    "do_statement",
    "for_range_loop",
    "enhanced_for_statement",
];
/// Of the time that the failed run took, up to its limit.
const SHARE_OF_TIME: f64 = 0.6;

pub fn find_endless_loop(inquiry: &mut Inquiry) {
    let code = inquiry.code;
    let mut open = inquiry.open_cases().into_iter();
    let Some(failed) = open.find(|it| is_a_limit(it.result.verdict)) else {
        return;
    };
    let loops = code.sound_pieces().filter(|it| it.is_any(&LOOPS));
    let loops = Vec::from_iter(loops.take(MOST_PROBES));
    let stay_ms = (time_allowed_ms(failed.result) * SHARE_OF_TIME) as u64;
    let mut edits = Vec::new();
    for (probe, piece) in loops.iter().enumerate() {
        let pair = code
            .grammar()
            .and_then(|it| probed(it, *piece, probe, stay_ms));
        edits.extend(pair.into_iter().flatten());
    }
    let has_waited = matches!(
        failed.result.fault,
        Some(Fault::Run(RunFault::WallTime { .. } | RunFault::Deadlock))
    );
    if edits.is_empty() || has_waited || stay_ms == 0 {
        return;
    }
    let mut variant = Variant::new(inquiry.failure, with_probes(code.edited(&edits)));
    if let Some(rerun) = variant.run(failed.case)
        && let Some(probe) = rerun.run.raw_stderr.lines().rev().find_map(probe_of)
        && let Some(piece) = loops.get(probe)
    {
        inquiry.settle(&failed, piece.diagnosis(Cause::EndlessLoop));
    }
}

/// A run is stopped some way past its limit, and the copy cannot count on that time.
fn time_allowed_ms(result: &CaseResult) -> f64 {
    match result.fault {
        Some(Fault::Run(RunFault::CpuTime { limit, .. })) => limit.as_secs_f64() * 1000.0,
        _ => result.cpu_ms,
    }
}

fn probed(grammar: Grammar, piece: Piece, probe: usize, stay_ms: u64) -> Option<[Edit; 2]> {
    let body = piece.field("body")?;
    let (enter, turn) = (
        format!("enter({probe})"),
        format!("turn({probe}, {stay_ms})"),
    );
    let prefix = match grammar {
        Grammar::C | Grammar::Cpp => "_judge_",
        Grammar::Java => "_judge_.Probes.",
        Grammar::Python => {
            let first = *body.parts().first()?;
            return Some([python_before(piece, &enter), python_before(first, &turn)]);
        }
        Grammar::Javascript | Grammar::Rust => return None,
    };
    // Java's `continue` needs its label right before the loop.
    let label = piece.parent().filter(|it| it.kind() == "labeled_statement");
    let whole = label.filter(|_| grammar == Grammar::Java).unwrap_or(piece);
    Some([
        whole.wrapped(&format!("{{ {prefix}{enter}; "), " }"),
        body.wrapped(&format!("{{ {prefix}{turn}; "), " }"),
    ])
}

fn python_before<'a>(statement: Piece<'a>, call: &str) -> Edit<'a> {
    let indent = statement.indent();
    let separator = match indent.trim() {
        "" => format!("\n{indent}"),
        _ => "; ".into(),
    };
    statement.wrapped(&format!("{PYTHON_PROBES}.{call}{separator}"), "")
}
