//! Which programs in texts and notebooks count: those for a problem that has no source file.

use super::finder::ProgramFinder;
use super::matching::Matching;
use crate::grading::download::{Contents, Wrapped};

/// `files` is the teacher's choice for each problem.
pub fn admit_wrapped(contents: &mut Contents, finder: &ProgramFinder, files: &[Option<&str>]) {
    if (contents.wrapped.is_empty() && contents.reports.is_empty()) || contents.refusal.is_some() {
        return;
    }
    let chosen = |wrapped: &Wrapped| files.iter().flatten().any(|it| is_chosen(wrapped, it));
    let reports = contents.reports.iter().flat_map(|it| &it.wrapped);
    let names = Vec::from_iter(
        reports
            .filter(|it| chosen(it))
            .map(|it| it.how.file.clone()),
    );
    contents.suspect_reports(&names);
    contents.admit(chosen);

    let whole = contents.wrapped.iter().filter(|it| !it.extends_a_source);
    let names = whole.map(|it| it.how.file.clone());
    let names = for_open_problems(names.collect(), contents, finder, files);
    contents.admit(|wrapped| names.contains(&wrapped.how.file));

    // A report may quote the teacher's code, so only the teacher can say that it is the answer.
    let names = contents.reports.iter().map(|it| it.file.name.clone());
    let names = for_open_problems(names.collect(), contents, finder, files);
    contents.suspect_reports(&names);
}

/// Those of the files that may be for a problem without a program.
fn for_open_problems(
    mut names: Vec<String>,
    contents: &Contents,
    finder: &ProgramFinder,
    files: &[Option<&str>],
) -> Vec<String> {
    if names.is_empty() {
        return names;
    }
    let matching = Matching::by_name(contents, finder, files.to_vec());
    let mut open = Vec::from_iter(0..files.len());
    open.retain(|&problem| !matching.slots[problem].has_work());
    let spare = matching
        .spare
        .iter()
        .filter(|it| it.may_be_the_work())
        .count();
    // Each source file whose name does not tell its problem may take one of them.
    if open.len() <= spare {
        return Vec::new();
    }
    let has_no_source = open.len() == files.len() && spare == 0;
    names.retain(|name| has_no_source || open.iter().any(|&it| matching.may_be_for(name, it)));
    names
}

/// A folder stands for the source files in it, so only the file's own name chooses it.
fn is_chosen(wrapped: &Wrapped, chosen: &str) -> bool {
    let origins = wrapped.code.iter().map(|code| &code.origin);
    let mut paths = origins.chain([&wrapped.how.file]);
    paths.any(|path| format!("/{path}").ends_with(&format!("/{chosen}")))
}
