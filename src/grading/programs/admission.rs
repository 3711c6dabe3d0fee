//! Which programs in texts and notebooks count: those for a problem that has no source file.

use super::finder::ProgramFinder;
use super::matching::Matching;
use crate::grading::download::{Contents, Wrapped};

/// `files` is the teacher's choice for each problem.
pub fn admit_wrapped(contents: &mut Contents, finder: &ProgramFinder, files: &[Option<&str>]) {
    if contents.wrapped.is_empty() || contents.refusal.is_some() {
        return;
    }
    contents.admit(|wrapped| files.iter().flatten().any(|it| is_chosen(wrapped, it)));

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
        return;
    }
    let has_no_source = open.len() == files.len() && spare == 0;
    let mut names = Vec::from_iter(contents.wrapped.iter().map(|it| it.how.file.clone()));
    names.retain(|name| has_no_source || open.iter().any(|&it| matching.may_be_for(name, it)));
    contents.admit(|wrapped| names.contains(&wrapped.how.file));
}

/// A folder stands for the source files in it, so only the file's own name chooses it.
fn is_chosen(wrapped: &Wrapped, chosen: &str) -> bool {
    let origins = wrapped.code.iter().map(|code| &code.origin);
    let mut paths = origins.chain([&wrapped.how.file]);
    paths.any(|path| format!("/{path}").ends_with(&format!("/{chosen}")))
}
