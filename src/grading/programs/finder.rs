//! The separate programs among a student's files.

use super::entries::{Entry, find_entries};
use super::imports::ImportGraph;
use super::members::Linker;
use super::problem_names::ProblemNames;
use super::projects::apply_projects;
use super::sources::read_sources;
use super::templates::Greeting;
use crate::grading::download::{Contents, SubmittedFile};
use crate::harness::Harness;
use crate::language::{Languages, Source};
use crate::model::Leftover;
use crate::problem::{Problem, Workspace};
use crate::text;
use std::sync::Arc;

/// The search in a language stops once it has found more than this many.
pub const MAX_PROGRAMS: usize = 20;

/// One program among a student's files.
#[derive(Clone)]
pub struct Candidate {
    /// Its label is the main file's path in the download.
    pub source: Source,
    /// The student's name for its main file.
    pub entry: String,
    /// The student's names for all its files.
    pub members: Vec<String>,
    /// Why it counts only for want of a likelier program.
    pub leftover: Option<Leftover>,
    /// The problems whose driver or tests ask for what it defines.
    pub supplies: Vec<usize>,
    /// Equal for programs that differ only in their folders, line ends and main file's name.
    fingerprint: Vec<(String, blake3::Hash)>,
}

impl Candidate {
    pub fn may_be_the_work(&self) -> bool {
        self.leftover.is_none_or(Leftover::may_be_the_work)
    }

    pub fn is_imported(&self) -> bool {
        self.leftover == Some(Leftover::Imported)
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }

    /// The lower, the likelier. Nothing says whether a backup or an untitled file is the work.
    fn rank(&self) -> Option<Leftover> {
        self.leftover.map(|it| it.max(Leftover::NamedAsTest))
    }
}

/// Leaves one of each set of copies, and of the rest those that are likeliest to be the work.
pub fn keep_likeliest(programs: &mut Vec<Candidate>) {
    let best = programs.iter().map(Candidate::rank).min();
    for program in std::mem::take(programs) {
        if Some(program.rank()) == best && !programs.iter().any(|it| program.is_copy_of(it)) {
            programs.push(program);
        }
    }
}

/// The names of the programs' main files, in natural order.
pub fn entry_names(programs: &[Candidate]) -> Vec<String> {
    let mut names: Vec<String> = programs.iter().map(|it| it.entry.clone()).collect();
    names.sort_by(|a, b| text::natural(a, b));
    names
}

/// What a search among a student's files gave.
#[derive(Default)]
pub struct Found {
    /// One for each language and main file, without copies that are named alike.
    pub programs: Vec<Candidate>,
    /// The names of the files that are probably not the work. A program may still have them.
    pub leftovers: Vec<(String, Leftover)>,
}

impl Found {
    fn has_a_place_for(&self, path: &str) -> bool {
        let mut members = self.programs.iter().flat_map(|it| &it.members);
        members.any(|it| it == path) || self.leftovers.iter().any(|it| it.0 == path)
    }

    fn mark(&mut self, path: &str, cause: Leftover) {
        self.leftovers.retain(|(marked, _)| marked != path);
        self.leftovers.push((path.into(), cause));
    }
}

/// Finds programs, by what the workspace knows of languages and problems.
pub struct ProgramFinder {
    pub(super) languages: Languages,
    pub(super) problems: ProblemNames,
    pub(super) greeting: Greeting,
    /// One for each problem that is graded.
    pub(super) harnesses: Vec<Arc<Harness>>,
}

impl ProgramFinder {
    pub fn new(workspace: &Workspace, graded: &[Problem]) -> Self {
        Self {
            languages: workspace.languages.clone(),
            problems: ProblemNames::new(workspace, graded),
            greeting: Greeting::among(graded),
            harnesses: graded
                .iter()
                .map(|it| it.recipe().harness.clone())
                .collect(),
        }
    }

    /// Whether a path says which problem it is for.
    pub fn names_a_problem(&self, path: &str) -> bool {
        !self.problems.in_words(path).is_empty()
    }

    /// Whether it does so beyond doubt: `p1` may also be a student's id.
    pub fn holds_a_problem_id(&self, path: &str) -> bool {
        !self.problems.by_id(path).is_empty()
    }

    /// Those of the attempt that counts, without tests and templates.
    pub fn programs(&self, contents: &Contents) -> Vec<Candidate> {
        let found = self.search(&Vec::from_iter(&contents.code), &contents.project_files);
        let programs = found.programs.into_iter();
        programs.filter(Candidate::may_be_the_work).collect()
    }

    pub(super) fn search(&self, code: &[&SubmittedFile], project_files: &[SubmittedFile]) -> Found {
        let mut files = read_sources(code, project_files, &self.languages, self.greeting);
        apply_projects(project_files, &mut files);
        let mut found = Found::default();
        for file in &files {
            let marked = file.leftover.map(|cause| (file.path().into(), cause));
            found.leftovers.extend(marked);
        }
        for language in self.languages.iter() {
            self.add_programs(&ImportGraph::new(language, &files), &mut found);
        }
        for file in files.iter().filter(|it| it.is_linked() && !it.defines_main) {
            if file.leftover.is_none() && !found.has_a_place_for(file.path()) {
                found.mark(file.path(), Leftover::NoStart);
            }
        }
        found
            .programs
            .sort_by(|a, b| text::natural(&a.entry, &b.entry));
        found.leftovers.sort_by(|a, b| text::natural(&a.0, &b.0));
        found
    }

    fn add_programs(&self, graph: &ImportGraph, found: &mut Found) {
        let parts = self.parts(graph);
        let in_parts = Vec::from_iter(parts.iter().flat_map(|part| part.files.clone()));
        let mut entries = find_entries(graph, &self.problems);
        entries.retain(|entry| !in_parts.contains(&entry.file));
        entries.extend(in_parts.iter().map(|&file| Entry {
            file,
            leftover: graph.files[file].leftover,
        }));
        for entry in &mut entries {
            if self.is_provided(graph, entry.file) {
                entry.leftover = entry.leftover.max(Some(Leftover::Template));
            }
        }
        // Of several copies the first stays, so the likeliest and most plainly named comes first.
        entries.sort_by_cached_key(|entry| {
            let path = graph.files[entry.file].path();
            let is_unnamed = self.problems.in_path(path).is_empty();
            (entry.leftover, is_unnamed, path.len())
        });
        let linker = Linker::new(graph, &entries);
        let limit = found.programs.len() + MAX_PROGRAMS;
        for entry in &entries {
            let path = graph.files[entry.file].path();
            if let Some(cause) = entry.leftover {
                found.mark(path, cause);
            }
            let own_parts = Vec::from_iter(parts.iter().filter(|it| it.files[0] == entry.file));
            let is_in_another = own_parts.is_empty() && in_parts.contains(&entry.file);
            // A header is seen with each language that could include it.
            let is_known =
                graph.is_header(entry.file) && found.programs.iter().any(|it| it.entry == path);
            if found.programs.len() > limit || is_in_another || is_known {
                continue;
            }
            let mut members = linker.members(entry.file);
            let companions = own_parts.iter().flat_map(|part| &part.files[1..]);
            members.extend(companions.flat_map(|&file| linker.members(file)));
            members.extend(self.made_with(graph, entry.file));
            members.sort_unstable();
            members.dedup();
            if own_parts.is_empty()
                && entry.leftover != Some(Leftover::Template)
                && self.only_tries(graph, &members, entry.file, &in_parts)
            {
                found.mark(path, Leftover::Test);
                continue;
            }
            let names = members.iter().map(|&it| graph.files[it].path().into());
            let program = Candidate {
                source: linker.source(entry.file, &members),
                entry: path.into(),
                members: names.collect(),
                leftover: entry.leftover,
                supplies: self.problems_supplied(graph, &own_parts),
                fingerprint: fingerprint(graph, entry.file, &members),
            };
            if found.programs.iter().any(|it| self.repeats(&program, it)) {
                for member in &program.members {
                    found.mark(member, Leftover::Copy);
                }
            } else {
                found.programs.push(program);
            }
        }
    }

    /// One program may be handed in for two problems.
    fn repeats(&self, program: &Candidate, original: &Candidate) -> bool {
        if !program.is_copy_of(original) {
            return false;
        }
        let named = self.problems.in_path(&program.entry);
        named.is_empty() || named == self.problems.in_path(&original.entry)
    }
}

fn fingerprint(
    graph: &ImportGraph,
    entry: usize,
    members: &[usize],
) -> Vec<(String, blake3::Hash)> {
    let mut files = Vec::new();
    for &member in members {
        let file = graph.files[member];
        let name = if member == entry {
            &graph.language.id
        } else {
            file.base_name()
        };
        files.push((
            name.to_owned(),
            blake3::hash(file.text.trim_end().as_bytes()),
        ));
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files
}
