//! The separate programs among a student's files.

use super::entries::find_entries;
use super::imports::ImportGraph;
use super::problem_names::ProblemNames;
use crate::grading::download::SubmittedFile;
use crate::language::{Languages, Source, SourceFile};
use crate::problem::{Problem, Workspace};
use crate::text;

/// The search stops once it has found more than this many.
pub const MAX_PROGRAMS: usize = 20;

/// One program among a student's files.
#[derive(Clone)]
pub struct Candidate {
    /// Its label is the main file's path in the download.
    pub source: Source,
    /// The student's name for its main file.
    pub entry: String,
}

impl Candidate {
    /// Whether both have the same files, whatever folders they lie in.
    fn is_copy_of(&self, other: &Self) -> bool {
        let ours = &self.source.files;
        let theirs = &other.source.files;
        ours.len() == theirs.len()
            && text::base_name(&self.entry) == text::base_name(&other.entry)
            && ours.iter().zip(theirs).all(|(a, b)| is_same_file(a, b))
    }
}

fn is_same_file(a: &SourceFile, b: &SourceFile) -> bool {
    text::base_name(&a.name) == text::base_name(&b.name) && a.bytes == b.bytes
}

/// The names of the programs' main files, in natural order.
pub fn entry_names(programs: &[Candidate]) -> Vec<String> {
    let mut names: Vec<String> = programs.iter().map(|it| it.entry.clone()).collect();
    names.sort_by(|a, b| text::natural(a, b));
    names
}

/// Finds programs, by what the workspace knows of languages and problems.
pub struct ProgramFinder {
    pub(super) languages: Languages,
    pub(super) problems: ProblemNames,
}

impl ProgramFinder {
    pub fn new(workspace: &Workspace, graded: &[Problem]) -> Self {
        Self {
            languages: workspace.languages.clone(),
            problems: ProblemNames::new(workspace, graded),
        }
    }

    /// Whether a path says which problem it is for.
    pub fn names_a_problem(&self, path: &str) -> bool {
        !self.problems.in_path(path).is_empty()
    }

    /// A program for each language and main file, without exact copies.
    pub fn programs(&self, code: &[SubmittedFile]) -> Vec<Candidate> {
        self.programs_among(&Vec::from_iter(code))
    }

    pub(super) fn programs_among(&self, code: &[&SubmittedFile]) -> Vec<Candidate> {
        let mut found: Vec<Candidate> = Vec::new();
        for language in self.languages.iter() {
            let graph = ImportGraph::new(language, code);
            let entries = find_entries(&graph, &self.problems);
            for &entry in &entries {
                let candidate = Candidate {
                    source: graph.program(entry, &entries),
                    entry: graph.files[entry].path().into(),
                };
                if !found.iter().any(|other| candidate.is_copy_of(other)) {
                    found.push(candidate);
                }
                if found.len() > MAX_PROGRAMS {
                    return found;
                }
            }
        }
        found.sort_by(|a, b| text::natural(&a.entry, &b.entry));
        found
    }
}
