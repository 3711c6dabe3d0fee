//! The separate programs among a student's files, and the problems that their names point to.

use crate::grading::download::SubmittedFile;
use crate::language::{
    Language, Languages, Source, SourceFile, SourceLayout, is_auxiliary, without_txt,
};
use crate::problem::{Problem, Workspace};
use crate::text;

pub const MAX_PROGRAMS: usize = 20;

/// One program among a student's files.
#[derive(Clone)]
pub struct Candidate {
    pub source: Source,
    /// The student's name for its main file.
    pub entry: String,
}

pub struct ProgramFinder {
    languages: Languages,
    /// The id and file patterns of each graded problem, and then of the workspace's others.
    problems: Vec<(String, Vec<String>)>,
}

impl ProgramFinder {
    pub fn new(workspace: &Workspace, graded: &[Problem]) -> Self {
        let ids = workspace
            .problem_ids()
            .unwrap_or_default()
            .into_iter()
            .filter(|id| graded.iter().all(|problem| problem.id != *id));
        let others: Vec<Problem> = ids
            .flat_map(|id| workspace.problem(&id, &Default::default()))
            .collect();
        let problems = graded
            .iter()
            .chain(&others)
            .map(|problem| (problem.id.to_lowercase(), problem.file_patterns.clone()))
            .collect();
        Self {
            languages: workspace.languages.clone(),
            problems,
        }
    }

    /// The problems that a path names, by the innermost part of it that names any.
    pub fn named_problems(&self, path: &str) -> Vec<usize> {
        let parts = path.rsplit('/').chain([path]);
        parts
            .map(|part| self.named_by(part))
            .find(|named| !named.is_empty())
            .unwrap_or_default()
    }

    /// Whether a path says which problem it is for.
    pub fn names_a_problem(&self, path: &str) -> bool {
        !self.named_problems(path).is_empty()
    }

    fn named_by(&self, name: &str) -> Vec<usize> {
        let stem = text::split_extension(without_txt(name)).0.to_lowercase();
        // An id counts as a whole word only, or the problem `a` would claim main.c.
        let joins = |c: char| c.is_ascii_alphanumeric();
        let holds = |id: &str| {
            stem.match_indices(id).any(|(at, _)| {
                !stem[..at].ends_with(joins) && !stem[at + id.len()..].starts_with(joins)
            })
        };
        let is_named = |(id, patterns): &(String, Vec<String>)| {
            holds(id) || patterns.iter().any(|pattern| text::glob(pattern, name))
        };
        (0..self.problems.len())
            .filter(|index| is_named(&self.problems[*index]))
            .collect()
    }

    /// A program for each language and main file, without exact copies.
    pub fn programs(&self, code: &[SubmittedFile]) -> Vec<Candidate> {
        self.programs_among(&code.iter().collect::<Vec<_>>())
    }

    pub(super) fn programs_among(&self, code: &[&SubmittedFile]) -> Vec<Candidate> {
        let mut found: Vec<Candidate> = Vec::new();
        for language in self.languages.iter() {
            let files = ImportGraph::new(language, code);
            let entries = self.entries(&files);
            for entry in &entries {
                let (main, source) = (files.code[*entry], files.program(*entry, &entries));
                let contents = |source: &Source| {
                    source
                        .files
                        .iter()
                        .map(|file| (text::base_name(&file.name).to_owned(), file.digest()))
                        .collect::<Vec<_>>()
                };
                let is_copy = |other: &Candidate| {
                    other.source.files.len() == source.files.len()
                        && text::base_name(&other.entry) == text::base_name(&main.file.name)
                        && contents(&other.source) == contents(&source)
                };
                if !found.iter().any(is_copy) {
                    found.push(Candidate {
                        source,
                        entry: main.file.name.clone(),
                    });
                }
                if found.len() > MAX_PROGRAMS {
                    return found;
                }
            }
        }
        found.sort_by(|a, b| text::natural(&a.entry, &b.entry));
        found
    }

    fn entries(&self, files: &ImportGraph) -> Vec<usize> {
        let name = |index: usize| text::base_name(&files.code[index].file.name);
        let is_imported = |index: &usize| {
            (0..files.code.len())
                .any(|by| !is_auxiliary(name(by)) && files.imports[by].contains(index))
        };
        let is_entry = |index: &usize| match files.language.layout {
            SourceLayout::Entry => {
                !is_auxiliary(name(*index))
                    && (!is_imported(index) || text::split_extension(name(*index)).0 == "main")
            }
            _ => files.defines_main[*index] && !is_imported(index),
        };
        let (mut entries, mut rest): (Vec<usize>, Vec<usize>) =
            files.units.iter().partition(|index| is_entry(index));
        if entries.is_empty() && !rest.is_empty() {
            entries.push(rest.remove(0));
        }
        // A file named for another problem is that problem's program, even unfinished or imported.
        let taken: Vec<Vec<usize>> = entries
            .iter()
            .map(|entry| self.named_by(name(*entry)))
            .collect();
        let has_header = |unit: usize| {
            (0..files.code.len()).any(|other| {
                other != unit
                    && text::split_extension(name(other)).0 == text::split_extension(name(unit)).0
            })
        };
        let stands_alone = |unit: &usize| {
            let named = self.named_by(name(*unit));
            !named.is_empty()
                && !is_auxiliary(name(*unit))
                && !has_header(*unit)
                && taken
                    .iter()
                    .all(|theirs| !theirs.is_empty() && *theirs != named)
        };
        entries.extend(rest.into_iter().filter(stands_alone));
        entries
    }
}

/// A student's files in one language.
struct ImportGraph<'a> {
    language: &'a Language,
    code: Vec<&'a SubmittedFile>,
    /// Those that are not headers.
    units: Vec<usize>,
    defines_main: Vec<bool>,
    /// For each file, those that it brings in.
    imports: Vec<Vec<usize>>,
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

impl<'a> ImportGraph<'a> {
    fn new(language: &'a Language, all: &[&'a SubmittedFile]) -> Self {
        let has_extension = |code: &SubmittedFile, extensions: &[String]| {
            extensions.contains(&text::split_extension(without_txt(&code.file.name)).1)
        };
        let code: Vec<&SubmittedFile> = all
            .iter()
            .copied()
            .filter(|code| {
                has_extension(code, &language.extensions)
                    || has_extension(code, &language.companions)
            })
            .collect();
        let units = (0..code.len())
            .filter(|index| has_extension(code[*index], &language.extensions))
            .collect();
        let mut files = Self {
            language,
            code,
            units,
            defines_main: Vec::new(),
            imports: Vec::new(),
        };
        for index in 0..files.code.len() {
            let text = files.code[index].file.readable().text;
            let wanted: std::collections::HashSet<String> = language
                .imports(&text)
                .into_iter()
                .map(str::to_lowercase)
                .collect();
            let called = |other: usize| {
                language
                    .name_for_import(without_txt(&files.code[other].file.name))
                    .to_lowercase()
            };
            let fitting: Vec<(usize, String)> = (0..files.code.len())
                .filter(|other| *other != index)
                .map(|other| (other, called(other)))
                .filter(|(_, name)| wanted.contains(name))
                .collect();
            // Of several files of one name, the nearest is meant.
            let is_nearest = |(one, name): &&(usize, String)| {
                fitting.iter().all(|(other, same)| {
                    same != name || files.nearness(index, *other) <= files.nearness(index, *one)
                })
            };
            files.imports.push(
                fitting
                    .iter()
                    .filter(is_nearest)
                    .map(|(other, _)| *other)
                    .collect(),
            );
            files.defines_main.push(language.defines_main(&text));
        }
        files
    }

    /// More shared folders are nearer, and then fewer folders of the other's own.
    fn nearness(&self, from: usize, to: usize) -> (usize, std::cmp::Reverse<usize>) {
        let folders = |index: usize| folder_of(&self.code[index].file.name).split_terminator('/');
        (
            folders(from)
                .zip(folders(to))
                .take_while(|(a, b)| a == b)
                .count(),
            std::cmp::Reverse(folders(to).count()),
        )
    }

    /// The entry with what it brings in and, where files are linked, the helpers that lie nearest to it.
    fn program(&self, entry: usize, entries: &[usize]) -> Source {
        let is_helper = |file: &usize| {
            !entries.contains(file)
                && entries
                    .iter()
                    .all(|other| self.nearness(*file, *other) <= self.nearness(*file, entry))
        };
        let mut members = vec![entry];
        members.extend(
            (0..self.code.len())
                .filter(|_| self.language.layout != SourceLayout::Entry)
                .filter(is_helper),
        );
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            members.extend(
                self.imports[member]
                    .iter()
                    .filter(|file| !members.contains(file))
                    .copied()
                    .collect::<Vec<_>>(),
            );
            next += 1;
        }
        members.sort_unstable();
        let mut shared = folder_of(&self.code[entry].file.name);
        while !members
            .iter()
            .all(|member| self.code[*member].file.name.starts_with(shared))
        {
            shared = folder_of(&shared[..shared.len() - 1]);
        }
        let file = |member: &usize| &self.code[*member].file;
        let mut files: Vec<_> = members
            .iter()
            .map(file)
            .map(|file| SourceFile {
                name: file.name[shared.len()..].into(),
                bytes: file.bytes.clone(),
            })
            .collect();
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup();
        Source {
            label: self.code[entry].origin.clone(),
            files,
        }
    }
}
