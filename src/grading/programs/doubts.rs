//! Whether the program that was judged may not be the student's real work.
//!
//! Work that was not read is always in doubt. A choice among files that were read is so only if
//! the chosen program fails, since otherwise no other could have earned more.

use super::finder::Candidate;
use super::matching::Matching;
use super::problem_names::holds_word;
use crate::grading::download::{SubmittedFile, reads_input};
use crate::language::{SourceLayout, is_package_file};
use crate::model::{Leftover, Submission, Verdict, WorkDoubt};
use crate::text;
use std::collections::HashSet;

/// How linkers and javac say that something is defined nowhere.
const LACKING: &[&str] = &[
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "cannot find symbol",
    "does not exist",
];

impl Matching<'_> {
    /// `without_samples` are the problems that no program could be tried on.
    pub fn doubts(
        &self,
        problem: usize,
        program: &Candidate,
        judged: &Submission,
        without_samples: &[usize],
    ) -> Vec<WorkDoubt> {
        let slot = &self.slots[problem];
        let verdict = judged.verdict();
        let mut doubts = self.contents.doubts.clone();
        doubts.extend(self.stray_sources(program, judged));
        doubts.extend(self.unwrapped(program, verdict));
        if slot.chosen.is_some() {
            // A teacher who was asked to choose among rivals has not been told of unread files.
            if !slot.fitting.is_empty() || !self.spare.is_empty() {
                doubts.extend(self.unread(problem));
            }
            return doubts;
        }
        doubts.extend(self.unread(problem));
        if !verdict.passed() {
            doubts.extend(self.left_out(problem, program, judged));
            doubts.extend(self.in_reports(problem));
            doubts.extend(only_a_template(program));
            doubts.extend(self.named_for_another(problem, program));
            doubts.extend(self.may_be_for_another(program, without_samples));
            doubts.extend(self.guessed_order(problem, program));
        }
        if matches!(verdict, Verdict::Ce | Verdict::Re) {
            doubts.extend(self.missing_earlier_files(problem, program));
        }
        doubts
    }

    fn unread(&self, problem: usize) -> Option<WorkDoubt> {
        let mut files = self.contents.unread.clone();
        files.retain(|file| self.may_be_for(&file.name, problem));
        (!files.is_empty()).then_some(WorkDoubt::Unread(files))
    }

    /// Reports that hold another program, which may be the mended one.
    fn in_reports(&self, problem: usize) -> Option<WorkDoubt> {
        let mut files = Vec::from_iter(self.contents.reports.iter().map(|it| it.file.clone()));
        files.retain(|file| self.may_be_for(&file.name, problem));
        (!files.is_empty()).then_some(WorkDoubt::Unread(files))
    }

    /// Its language and its extent were guessed.
    pub(super) fn unwrapped(&self, program: &Candidate, verdict: Verdict) -> Option<WorkDoubt> {
        let how = &self.contents.wrapped_at(&program.source.label)?.how;
        let may_be_why = matches!(verdict, Verdict::Ce | Verdict::Re)
            || (!verdict.passed() && how.may_change_output());
        let file = how.file.clone();
        may_be_why.then_some(WorkDoubt::Unwrapped { file })
    }

    /// Programs that no problem took, and sources that are in no program.
    fn left_out(
        &self,
        problem: usize,
        program: &Candidate,
        judged: &Submission,
    ) -> Option<WorkDoubt> {
        let mut unused = [&self.spare[..], &self.aside, &self.slots[problem].fitting].concat();
        unused.retain(|it| it.may_be_the_work() && !it.is_copy_of(program));
        unused.retain(|it| self.may_be_for(&it.entry, problem));
        unused.retain(|it| !program.members.contains(&it.entry));
        let mut files = self.contenders(problem, &unused);
        for code in self.loose_sources() {
            let name = &code.file.name;
            let is_only_a_part = self.layout_of(name) != Some(SourceLayout::Entry);
            if self.may_be_for(name, problem) && (!is_only_a_part || lacks_a_part(judged)) {
                files.push(name.clone());
            }
        }
        (!files.is_empty()).then_some(WorkDoubt::LeftOut { files })
    }

    /// Those that are in no program.
    fn loose_sources(&self) -> Vec<&SubmittedFile> {
        let members = self.found.programs.iter().flat_map(|it| &it.source.files);
        let used: HashSet<&Vec<u8>> = members.map(|file| &file.bytes).collect();
        let mut loose = Vec::from_iter(&self.contents.code);
        loose.retain(|it| !used.contains(&it.file.bytes) && self.could_be_a_program(&it.file.name));
        loose
    }

    /// The loose sources that may be programs all the same, as a `test_2.py` with imports may.
    pub(super) fn untried_scripts(&self, problem: usize) -> Vec<String> {
        let mut scripts = self.loose_sources();
        scripts.retain(|code| {
            self.layout_of(&code.file.name) == Some(SourceLayout::Entry)
                && self.may_be_for(&code.file.name, problem)
                && reads_input(&code.file.readable().text)
        });
        scripts.iter().map(|it| it.file.name.clone()).collect()
    }

    fn layout_of(&self, name: &str) -> Option<SourceLayout> {
        self.finder.languages.of(name).map(|it| it.layout)
    }

    fn could_be_a_program(&self, name: &str) -> bool {
        let mut marks = self.found.leftovers.iter().filter(|(file, _)| file == name);
        self.finder.languages.of(name).is_some()
            && !is_package_file(name)
            && marks.all(|(_, cause)| cause.may_be_the_work())
    }

    /// Whether it may fail to build only because it was given a file too many, or too few.
    pub(super) fn may_be_misbuilt(&self, program: &Candidate, result: &Submission) -> bool {
        (lacks_a_part(result) && !self.loose_sources().is_empty())
            || self.stray_sources(program, result).is_some()
    }

    /// It is a guess that a source is needed, unless another names it or its header.
    fn stray_sources(&self, program: &Candidate, judged: &Submission) -> Option<WorkDoubt> {
        if judged.verdict() != Verdict::Ce {
            return None;
        }
        let output = &judged.compiler_output()?.text;
        let sources: Vec<_> = program
            .source
            .files
            .iter()
            .map(|it| it.readable())
            .collect();
        let mut files = Vec::new();
        for source in &sources {
            let name = text::base_name(&source.name);
            let place = format!("{name}:");
            let mut lines = output.lines();
            // The linker does not always say which files clash.
            let is_refused = lines.any(|line| line.contains(&place) && line.contains("error"))
                || (output.contains("multiple definition") && self.layout_of(name).is_some());
            if !is_refused || name == text::base_name(&program.entry) {
                continue;
            }
            let stem = text::split_extension(name).0;
            let mentions = match self.layout_of(name) {
                Some(SourceLayout::All) => {
                    vec![format!("{stem}.h"), format!("{stem}.hpp"), name.into()]
                }
                _ => vec![stem.into()],
            };
            let mut others = sources.iter().filter(|other| other.name != source.name);
            if !others.any(|other| mentions.iter().any(|it| holds_word(&other.text, it))) {
                files.push(source.name.clone());
            }
        }
        (!files.is_empty()).then_some(WorkDoubt::StraySources { files })
    }

    fn named_for_another(&self, problem: usize, program: &Candidate) -> Option<WorkDoubt> {
        let named = self.finder.problems.by_id(&program.entry);
        let other = named.first().filter(|_| !named.contains(&problem))?;
        Some(WorkDoubt::NamedForAnother {
            program: program.entry.clone(),
            problem: self.finder.problems.all[*other].id.clone(),
        })
    }

    fn may_be_for_another(&self, program: &Candidate, untried: &[usize]) -> Option<WorkDoubt> {
        if !self.placed_by_samples.contains(&program.source.label) {
            return None;
        }
        let other = untried.iter().find(|it| !self.slots[**it].is_filled())?;
        Some(WorkDoubt::MayBeForAnother {
            program: program.entry.clone(),
            problem: self.finder.problems.all[*other].id.clone(),
        })
    }

    fn guessed_order(&self, problem: usize, program: &Candidate) -> Option<WorkDoubt> {
        let mut passed_over = Vec::new();
        for code in &self.contents.earlier {
            let mut uploads = self.contents.earlier_by_guess.iter();
            let is_guess = uploads.any(|upload| code.origin.starts_with(upload));
            let mut judged = program.source.files.iter();
            let is_the_same = judged.any(|file| file.bytes == code.file.bytes);
            if is_guess && !is_the_same && self.may_be_for(&code.file.name, problem) {
                passed_over.push(code.origin.clone());
            }
        }
        (!passed_over.is_empty()).then_some(WorkDoubt::OrderGuessed { passed_over })
    }

    /// A student who mends one file may hand in only that one.
    fn missing_earlier_files(&self, problem: usize, program: &Candidate) -> Option<WorkDoubt> {
        let latest = &self.contents.code;
        let mut names: HashSet<&str> = latest.iter().map(base_name).collect();
        let mut lacking = Vec::new();
        for code in self.contents.earlier.iter().rev() {
            if self.may_be_for(&code.file.name, problem) && names.insert(base_name(code)) {
                lacking.push(code);
            }
        }
        if lacking.is_empty() {
            return None;
        }
        let together: Vec<&SubmittedFile> = latest.iter().chain(lacking.clone()).collect();
        let judged = latest.iter().find(|it| it.origin == program.source.label)?;
        let mut wholes = self.finder.search(&together, &[]).programs;
        let has_no_start = program.leftover == Some(Leftover::NoStart);
        wholes.retain(|whole| has_no_start || holds(whole, judged));
        lacking.retain(|code| wholes.iter().any(|whole| holds(whole, code)));
        let paths: Vec<String> = lacking.iter().map(|code| code.origin.clone()).collect();
        (!paths.is_empty()).then_some(WorkDoubt::NeedsEarlierFiles { paths })
    }
}

/// Whether the build failed for want of something that another file could define.
fn lacks_a_part(judged: &Submission) -> bool {
    let output = judged.compiler_output().map_or("", |it| &it.text);
    let mut lines = output.lines().filter(|line| !line.ends_with("`main'"));
    judged.verdict() == Verdict::Ce && lines.any(|line| LACKING.iter().any(|it| line.contains(it)))
}

fn only_a_template(program: &Candidate) -> Option<WorkDoubt> {
    (program.leftover == Some(Leftover::Template)).then(|| WorkDoubt::OnlyATemplate {
        program: program.entry.clone(),
    })
}

fn base_name(code: &SubmittedFile) -> &str {
    text::base_name(&code.file.name)
}

fn holds(program: &Candidate, code: &SubmittedFile) -> bool {
    let mut files = program.source.files.iter();
    files
        .any(|file| text::base_name(&file.name) == base_name(code) && file.bytes == code.file.bytes)
}
