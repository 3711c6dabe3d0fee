//! The program that the teacher chose with `file` in overrides.toml.

use super::finder::{Candidate, ProgramFinder, entry_names, keep_likeliest};
use crate::grading::download::{Contents, SubmittedFile};
use crate::model::Unclear;

/// How closely a path has to fit what the teacher wrote.
#[derive(Clone, Copy)]
enum PathFit {
    Whole,
    /// Any run of its folders, with or without the file's name.
    Part,
}

impl PathFit {
    fn holds(self, path: &str, chosen: &str) -> bool {
        match self {
            Self::Whole => path == chosen,
            Self::Part => format!("/{path}/").contains(&format!("/{chosen}/")),
        }
    }
}

/// The latest attempt is searched first, and a whole path outranks a part of one.
pub fn chosen_program(
    chosen: &str,
    contents: &Contents,
    finder: &ProgramFinder,
) -> Result<Candidate, Unclear> {
    for attempt in [&contents.code, &contents.earlier] {
        for fit in [PathFit::Whole, PathFit::Part] {
            let mut found = fitting_programs(chosen, fit, attempt, &contents.project_files, finder);
            keep_likeliest(&mut found);
            if found.len() > 1 {
                return Err(Unclear::ChosenFileIsAmbiguous {
                    chosen: chosen.into(),
                    programs: entry_names(&found),
                });
            }
            if let Some(only) = found.pop() {
                return Ok(only);
            }
        }
    }
    let files = contents.code.iter().map(|code| code.file.name.clone());
    Err(Unclear::ChosenFileIsMissing {
        chosen: chosen.into(),
        files: files.collect(),
    })
}

fn fitting_programs(
    chosen: &str,
    fit: PathFit,
    attempt: &[SubmittedFile],
    project_files: &[SubmittedFile],
    finder: &ProgramFinder,
) -> Vec<Candidate> {
    let named: Vec<&SubmittedFile> = attempt
        .iter()
        .filter(|code| fit.holds(&code.file.name, chosen) || fit.holds(&code.origin, chosen))
        .collect();
    // Programs are sought among all files first, so that a chosen main file keeps its helpers.
    let mut programs = finder
        .search(&Vec::from_iter(attempt), project_files)
        .programs;
    programs.retain(|program| named.iter().any(|it| it.origin == program.source.label));
    if programs.is_empty() {
        return finder.search(&named, &[]).programs;
    }
    programs
}
