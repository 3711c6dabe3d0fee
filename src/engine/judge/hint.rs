//! Hints that come from how a run went. They outrank those that compare/ finds in its output.

use crate::engine::build::Program;
use crate::engine::run::Run;
use crate::language::{self, Staged};
use crate::model::{Hint, MisnamedFile, RunFault};
use crate::problem::CaseSpec;
use crate::text;

/// For a case that failed.
pub fn about_run(program: &Program, case: &CaseSpec, run: &Run) -> Option<Hint> {
    let provided = program.data_files().map(|(name, _)| name);
    let mut names = case.file_names().chain(provided);
    if let Some(file) = names.find_map(|name| misnamed(program.own_files(), case, name)) {
        return Some(Hint::Misnamed(file));
    }
    match run.fault {
        None if run.output.is_none() => Some(Hint::NoOutputFile {
            name: case.rules.output_file.clone()?,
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

/// Where the code quotes `name` only as Windows would take it: as `Data.txt` or `.\\data.txt`.
fn misnamed(code: &Staged, case: &CaseSpec, name: &str) -> Option<MisnamedFile> {
    // A bare word may be a label, and the name of an argument need not be in the code at all.
    if !name.contains('.') || case.extras.arguments.iter().any(|it| it == name) {
        return None;
    }
    let wanted = name.to_lowercase();
    let mut written = None;
    for quoted in code.files.iter().flat_map(|it| it.text.split(['"', '\''])) {
        if quoted.trim_start_matches("./") == name {
            return None;
        }
        let path = quoted.replace(r"\\", "/").replace('\\', "/");
        if path.trim_start_matches("./").to_lowercase() == wanted {
            written = Some(quoted);
        }
    }
    Some(MisnamedFile {
        name: text::visible(name),
        written: text::visible(written?),
    })
}
