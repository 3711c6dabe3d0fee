//! Which of a student's files are the program for which problem.

use super::unpack::{Code, Contents};
use crate::language::{Languages, NotOneProgram, Source, SourceFile, Staged};
use crate::problem::Problem;
use crate::text;

const MAX_PROGRAMS: usize = 20;
const NAME_THE_FILE: &str = "name the one that counts with `file` in overrides.toml";
const SET_A_SCORE: &str = "put the source file in the download, or set a `score` in overrides.toml";

/// One program among a student's files.
#[derive(Clone)]
pub struct Candidate {
    pub source: Source,
    /// The student's name for its main file.
    entry: String,
}

#[derive(Clone)]
pub enum Choice {
    Program(Candidate, Option<String>),
    Missing,
    Unclear(String),
}

/// One student's programs, some placed and some not yet.
pub struct Assignment<'a> {
    contents: &'a Contents,
    /// For each problem.
    choices: Vec<Option<Choice>>,
    pub spare: Vec<Candidate>,
}

impl<'a> Assignment<'a> {
    /// Places what the teacher's choice of `files`, or the files' names, can place.
    pub fn by_name(
        contents: &'a Contents,
        problems: &[Problem],
        files: &[Option<&str>],
        languages: &Languages,
    ) -> Self {
        let mut assignment =
            Self { contents, choices: vec![None; problems.len()], spare: programs(contents, languages) };
        let all = assignment.spare.clone();
        let too_many =
            (all.len() > MAX_PROGRAMS).then(|| format!("there are more than {MAX_PROGRAMS} programs; {NAME_THE_FILE}"));
        let refusal = contents.refusal.as_ref().map(|limit| format!("{limit}; {SET_A_SCORE}")).or(too_many);
        for (index, file) in files.iter().enumerate() {
            assignment.choices[index] = match file {
                Some(file) => Some(chosen_by_teacher(file, contents, &all, languages)),
                None => refusal.clone().map(Choice::Unclear),
            };
            if let Some(Choice::Program(chosen, _)) = &assignment.choices[index] {
                assignment.spare.retain(|other| other.entry != chosen.entry);
            }
        }
        let is_only = problems.len() == 1 && all.len() == 1;
        assignment
            .place(|candidate| if is_only { vec![0] } else { named_problems(&candidate.entry, problems) }, |_| None);
        assignment
    }

    /// Whether trying the spare programs on the samples could place one.
    pub fn needs_samples(&self) -> bool {
        self.choices.len() > 1 && self.choices.iter().any(Option::is_none)
    }

    /// `passed` gives, for each spare program, the problems whose samples it passes.
    pub fn by_samples(&mut self, passed: &[Vec<usize>]) {
        let entries: Vec<String> = self.spare.iter().map(|candidate| candidate.source.label.clone()).collect();
        let fits =
            |candidate: &Candidate| entries.iter().zip(passed).find(|(label, _)| **label == candidate.source.label);
        self.place(
            |candidate| fits(candidate).map(|(_, problems)| problems.clone()).unwrap_or_default(),
            |candidate| Some(format!("{} was matched to this problem because it passes its samples", candidate.entry)),
        );
    }

    /// Gives each open problem the programs that fit it and no other.
    fn place(&mut self, fits: impl Fn(&Candidate) -> Vec<usize>, note: impl Fn(&Candidate) -> Option<String>) {
        for (index, choice) in self.choices.iter_mut().enumerate().filter(|(_, choice)| choice.is_none()) {
            let fitting: Vec<Candidate> = self.spare.extract_if(.., |candidate| fits(candidate) == [index]).collect();
            *choice = match &fitting[..] {
                [] => None,
                [only] => Some(Choice::Program(only.clone(), note(only))),
                rivals => Some(Choice::Unclear(format!(
                    "there is more than one program ({}); {NAME_THE_FILE}",
                    entries(rivals)
                ))),
            };
        }
    }

    /// Notes for every submission of this student.
    pub fn notes(&self) -> Vec<String> {
        let unused = (!self.spare.is_empty()).then(|| format!("not graded: {}", entries(&self.spare)));
        unused.into_iter().chain(self.contents.unread.iter().take(5).cloned()).collect()
    }

    pub fn choice(&self, problem: usize) -> Choice {
        let Contents { code, others, unread, .. } = self.contents;
        let has_program = self.choices.iter().any(|choice| matches!(choice, Some(Choice::Program(..))));
        let unexplained: Vec<&String> = unread.iter().chain(others.iter().filter(|_| !has_program)).collect();
        Choice::Unclear(match &self.choices[problem] {
            Some(choice) => return choice.clone(),
            None if self.choices.len() == 1 && self.spare.len() > 1 => {
                format!("there is more than one program ({}); {NAME_THE_FILE}", entries(&self.spare))
            }
            None if !self.spare.is_empty() => {
                format!(
                    "neither the name nor the samples tell whether {} is for this problem; {NAME_THE_FILE}, or set a `score`",
                    entries(&self.spare)
                )
            }
            None if !unexplained.is_empty() => {
                format!("no program was found: {}; {SET_A_SCORE}", text::list(unexplained, 3))
            }
            None if !code.is_empty() && self.choices.iter().all(Option::is_none) => {
                format!("there are only headers; {SET_A_SCORE}")
            }
            None => return Choice::Missing,
        })
    }
}

pub fn programs(contents: &Contents, languages: &Languages) -> Vec<Candidate> {
    let mut found = Vec::new();
    split(contents.code.iter().collect(), languages, &mut found);
    found
}

fn entries(candidates: &[Candidate]) -> String {
    text::list(candidates.iter().map(|candidate| &candidate.entry), 5)
}

/// The problems that a path names, by the innermost part of it that names any.
pub fn named_problems(path: &str, problems: &[Problem]) -> Vec<usize> {
    let named_by = |part: &str| {
        let names = |problem: &Problem| {
            problem.file_patterns.iter().chain([&format!("*{}*", problem.id)]).any(|pattern| text::glob(pattern, part))
        };
        (0..problems.len()).filter(|index| names(&problems[*index])).collect::<Vec<_>>()
    };
    path.rsplit('/').chain([path]).map(named_by).find(|named| !named.is_empty()).unwrap_or_default()
}

fn chosen_by_teacher(wanted: &str, contents: &Contents, all: &[Candidate], languages: &Languages) -> Choice {
    let tests: [&dyn Fn(&str) -> bool; 2] =
        [&|path| path == wanted, &|path| format!("/{path}/").contains(&format!("/{wanted}/"))];
    for is_meant in tests {
        let named: Vec<&Code> =
            contents.code.iter().filter(|code| is_meant(&code.file.name) || is_meant(&code.origin)).collect();
        let mut found: Vec<Candidate> = all
            .iter()
            .filter(|candidate| named.iter().any(|code| code.file.name == candidate.entry))
            .cloned()
            .collect();
        if found.len() != 1 {
            found.clear();
            split(named, languages, &mut found);
        }
        match &found[..] {
            [] => {}
            [only] => return Choice::Program(only.clone(), None),
            rivals => {
                return Choice::Unclear(format!(
                    "`{wanted}` in overrides.toml fits several programs ({}); give the whole path",
                    entries(rivals)
                ));
            }
        }
    }
    let advice = text::suggest(wanted, contents.code.iter().map(|code| &code.file.name));
    Choice::Unclear(format!("`{wanted}` in overrides.toml is not among this student's source files; {advice}"))
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Adds each distinct program that `code` holds: one for each language and each main file.
fn split(code: Vec<&Code>, languages: &Languages, found: &mut Vec<Candidate>) {
    if found.len() > MAX_PROGRAMS {
        return;
    }
    let source = source_of(&code);
    let original =
        |name: &str| code.iter().zip(&source.files).find(|(_, file)| file.name == name).map(|(code, _)| *code);
    match Staged::new(&source, languages) {
        Err(NotOneProgram::NoSource(_)) => {}
        Err(NotOneProgram::Languages(names)) => {
            for language in names.iter().filter_map(|name| languages.of(name)) {
                let belongs = |code: &&Code| languages.of(&code.file.name).is_none_or(|other| other.id == language.id);
                split(code.iter().copied().filter(belongs).collect(), languages, found);
            }
        }
        Err(NotOneProgram::Rivals(names)) if names.len() > 1 => {
            let rivals: Vec<&Code> = names.iter().filter_map(|name| original(name)).collect();
            for kept in &rivals {
                let others = || rivals.iter().filter(|other| !std::ptr::eq(**other, *kept));
                // A helper file belongs to the program in the nearest folder above it.
                let is_theirs = |code: &Code, other: &Code| {
                    let (theirs, ours) = (folder_of(&other.file.name), folder_of(&kept.file.name));
                    let owns = |folder: &str| code.file.name.starts_with(folder);
                    std::ptr::eq(code, other) || (owns(theirs) && (!owns(ours) || theirs.len() > ours.len()))
                };
                let own = code.iter().copied().filter(|code| !others().any(|other| is_theirs(code, other)));
                split(own.collect(), languages, found);
            }
        }
        staged => {
            let main = staged.ok().and_then(|staged| original(&staged.entry_file()?.original));
            let Some(main) = main.or(code.first().copied()) else { return };
            let same = |other: &Candidate| {
                other.source.files.iter().map(|file| &file.bytes).eq(source.files.iter().map(|file| &file.bytes))
            };
            let is_copy =
                |other: &Candidate| same(other) && text::base_name(&other.entry) == text::base_name(&main.file.name);
            if !found.iter().any(is_copy) {
                found.push(Candidate {
                    source: Source { label: main.origin.clone(), ..source },
                    entry: main.file.name.clone(),
                });
            }
        }
    }
}

/// The files without the folders that hold them all, and with repeated names told apart.
fn source_of(code: &[&Code]) -> Source {
    let mut shared = code.first().map_or("", |first| folder_of(&first.file.name));
    while !code.iter().all(|code| code.file.name.starts_with(shared)) {
        shared = folder_of(&shared[..shared.len() - 1]);
    }
    let mut files: Vec<SourceFile> = Vec::new();
    for (index, code) in code.iter().enumerate() {
        let name = &code.file.name[shared.len()..];
        let name = if files.iter().any(|file| file.name == name) { format!("{index}/{name}") } else { name.into() };
        files.push(SourceFile { name, bytes: code.file.bytes.clone() });
    }
    Source { label: String::new(), files }
}
