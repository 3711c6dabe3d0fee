//! How often a case is run. A first run has fixed addresses, so that a program gets the same result
//! every time. Further runs have random ones, so that a program which depends on them shows it.

use crate::engine::build::Program;
use crate::model::{CaseResult, Verdict};
use std::sync::atomic::Ordering::Relaxed;

/// A run that takes longer than this uses up all of a program's spot checks of its kind.
const QUICK_MS: f64 = 20.0;
const CHECKS_OF_FAILURES: usize = 8;
const CHECKS_OF_PASSES: usize = 3;
/// So that the checks are spread over several cases.
const CHECKS_OF_ONE_CASE: usize = 3;

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Repeats {
    #[default]
    None,
    /// Each case this many more times. The first failure counts.
    EveryCase(usize),
    /// A few cases of each program. The first run counts.
    SpotChecks,
}

impl Repeats {
    /// Whether a case that has had `runs` runs, of which `counted` counts, gets another.
    pub(super) fn wants_another(
        self,
        program: &Program,
        counted: &CaseResult,
        runs: usize,
    ) -> bool {
        match self {
            Self::None => false,
            Self::EveryCase(repeats) => runs <= repeats,
            Self::SpotChecks => runs <= CHECKS_OF_ONE_CASE && take_spot_check(program, counted),
        }
    }
}

fn take_spot_check(program: &Program, result: &CaseResult) -> bool {
    let (used, allowed) = match result.verdict {
        Verdict::Ac => (&program.checked_passes, CHECKS_OF_PASSES),
        Verdict::Wa | Verdict::Pe | Verdict::Re => (&program.checked_failures, CHECKS_OF_FAILURES),
        // Passing a limit again would only take long.
        _ => return false,
    };
    let cost = if result.cpu_ms > QUICK_MS { allowed } else { 1 };
    used.fetch_add(cost, Relaxed) < allowed
}
