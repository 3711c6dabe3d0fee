//! Hints that come from how a run went. They outrank those that compare/ finds in its output.

use crate::engine::build::Program;
use crate::engine::run::Run;
use crate::language;
use crate::model::{Hint, RunFault};
use crate::problem::CaseRules;

/// For a case that failed.
pub fn about_run(program: &Program, rules: &CaseRules, run: &Run) -> Option<Hint> {
    match run.fault {
        None if run.output.is_none() => Some(Hint::NoOutputFile {
            name: rules.output_file.clone()?,
        }),
        Some(RunFault::ExitCode(_)) if run.stderr.is_empty() => Some(Hint::SilentExit {
            language_id: program.language().id.clone(),
        }),
        Some(RunFault::ExitCode(_) | RunFault::Uncaught { .. }) => {
            language::missing_module(&program.plan.staged, &run.stderr_ends)
                .map(Hint::MissingModule)
        }
        Some(RunFault::Deadlock) => Some(Hint::Flush {
            language_id: program.language().id.clone(),
        }),
        _ => None,
    }
}
