//! Which of a student's programs counts for which problem.

use super::chosen::chosen_program;
use super::finder::{Candidate, MAX_PROGRAMS, ProgramFinder, entry_names};
use crate::grading::download::Contents;
use crate::model::{Note, Unclear, UnreadCause, UnreadFile};

const MAX_NOTED_UNREAD_FILES: usize = 5;

/// What is to be judged for one student and problem.
#[derive(Clone)]
pub enum Choice {
    Program(Candidate),
    Missing,
    Unclear(Unclear),
}

/// One student's programs, some placed and some not yet. A problem is known by its place among
/// those being graded.
pub struct Matching<'a> {
    pub(super) contents: &'a Contents,
    pub(super) finder: &'a ProgramFinder,
    /// One for each problem.
    pub(super) slots: Vec<Slot>,
    /// Programs whose names do not tell.
    spare: Vec<Candidate>,
    /// Programs named for a problem that is not being graded.
    aside: Vec<Candidate>,
    /// The labels of the programs that the samples placed.
    pub(super) placed_by_samples: Vec<String>,
    /// Why only the teacher can choose among this student's files.
    refusal: Option<Unclear>,
}

/// What there is for one problem.
pub(super) struct Slot {
    /// What came of the teacher's `file`, if one was given.
    pub(super) chosen: Option<Choice>,
    /// The programs that seem meant for the problem.
    pub(super) fitting: Vec<Candidate>,
}

impl Slot {
    fn new(file: Option<&str>, contents: &Contents, finder: &ProgramFinder) -> Self {
        let chosen = file.map(|file| match chosen_program(file, contents, finder) {
            Ok(program) => Choice::Program(program),
            Err(cause) => Choice::Unclear(cause),
        });
        Self {
            chosen,
            fitting: Vec::new(),
        }
    }

    pub(super) fn is_filled(&self) -> bool {
        self.chosen.is_some() || !self.fitting.is_empty()
    }

    fn has_chosen(&self, program: &Candidate) -> bool {
        match &self.chosen {
            Some(Choice::Program(chosen)) => chosen.source.label == program.source.label,
            _ => false,
        }
    }
}

impl<'a> Matching<'a> {
    /// Places what names can place. `files` is the teacher's choice for each problem.
    pub fn by_name(
        contents: &'a Contents,
        finder: &'a ProgramFinder,
        files: Vec<Option<&str>>,
    ) -> Self {
        let programs = finder.programs(&contents.code);
        let slots = files.iter().map(|file| Slot::new(*file, contents, finder));
        let mut matching = Self {
            contents,
            finder,
            slots: slots.collect(),
            spare: Vec::new(),
            aside: Vec::new(),
            placed_by_samples: Vec::new(),
            refusal: refusal(contents, &programs),
        };
        let program_count = programs.len();
        for program in programs {
            if !matching.slots.iter().any(|slot| slot.has_chosen(&program)) {
                matching.place_by_name(program, program_count);
            }
        }
        matching
    }

    fn place_by_name(&mut self, program: Candidate, program_count: usize) {
        let named = self.finder.problems.in_path(&program.entry);
        let mut graded = named.clone();
        graded.retain(|&problem| problem < self.slots.len());
        let is_for_others = !named.is_empty() && graded.is_empty();
        // The only program counts for the only problem, whatever it is called.
        if self.slots.len() == 1 && (program_count == 1 || !is_for_others) {
            self.slots[0].fitting.push(program);
        } else if is_for_others {
            self.aside.push(program);
        } else if let [problem] = graded[..] {
            self.slots[problem].fitting.push(program);
        } else if self.refusal.is_none() {
            self.spare.push(program);
        }
    }

    /// The programs whose names do not tell their problem.
    pub fn spare(&self) -> &[Candidate] {
        &self.spare
    }

    /// `passed` gives, for each spare program, the problems whose samples it passes. One that
    /// passes those of a problem that already has a program becomes its rival.
    pub fn by_samples(&mut self, passed: &[Vec<usize>]) {
        for (program, passed) in std::mem::take(&mut self.spare).into_iter().zip(passed) {
            if let [problem] = passed[..] {
                self.placed_by_samples.push(program.source.label.clone());
                self.slots[problem].fitting.push(program);
            } else {
                self.spare.push(program);
            }
        }
    }

    pub fn choice(&self, problem: usize) -> Choice {
        let slot = &self.slots[problem];
        if let Some(chosen) = &slot.chosen {
            return chosen.clone();
        }
        if let Some(refusal) = &self.refusal {
            return Choice::Unclear(refusal.clone());
        }
        match &slot.fitting[..] {
            [] => self.doubt(problem).map_or(Choice::Missing, Choice::Unclear),
            [only] => Choice::Program(only.clone()),
            rivals => Choice::Unclear(Unclear::RivalPrograms {
                programs: entry_names(rivals),
            }),
        }
    }

    /// How a program came to count, and what of the student's did not.
    pub fn notes(&self, program: &Candidate) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.placed_by_samples.contains(&program.source.label) {
            notes.push(Note::MatchedBySamples {
                program: program.entry.clone(),
            });
        }
        if let Some(wrapped) = self.contents.wrapped_at(&program.source.label) {
            notes.extend(wrapped.notes());
        }
        notes.extend_from_slice(&self.contents.notes);
        for unused in [&self.spare, &self.aside] {
            if !unused.is_empty() {
                notes.push(Note::NotGraded {
                    programs: entry_names(unused),
                });
            }
        }
        for file in self.contents.unread.iter().take(MAX_NOTED_UNREAD_FILES) {
            notes.push(Note::Unread(file.clone()));
        }
        notes
    }

    /// Why a problem without a program may not simply be missing.
    fn doubt(&self, problem: usize) -> Option<Unclear> {
        if !self.spare.is_empty() {
            let programs = entry_names(&self.spare);
            return Some(Unclear::UnplacedPrograms { programs });
        }
        let files = self.unexplained_files(problem);
        if !files.is_empty() {
            return Some(Unclear::NoProgram { files });
        }
        let mut earlier = self.contents.earlier.iter();
        if let Some(code) = earlier.find(|code| self.may_be_for(&code.file.name, problem)) {
            let path = code.origin.clone();
            return Some(Unclear::OnlyInEarlierAttempt { path });
        }
        if let Some(name) = self.unread_in_earlier_attempt(problem) {
            return Some(Unclear::OnlyInEarlierAttempt { path: name.clone() });
        }
        if let Some(limit) = self.contents.earlier_refusal {
            return Some(Unclear::OverLimit(limit));
        }
        if !self.contents.code.is_empty() && !self.has_any_program() {
            return Some(Unclear::NoFileFits);
        }
        None
    }

    /// The files that gave no code, and could have been meant as the problem's program.
    fn unexplained_files(&self, problem: usize) -> Vec<UnreadFile> {
        let mut files = self.contents.unread.clone();
        for name in &self.contents.others {
            if self.may_stand_for_a_program(name, problem) {
                files.push(UnreadFile {
                    name: name.clone(),
                    cause: UnreadCause::NotSource,
                });
            }
        }
        files
    }

    fn unread_in_earlier_attempt(&self, problem: usize) -> Option<&String> {
        let mut unread = self.contents.earlier_unread.iter();
        let mut others = self.contents.earlier_others.iter();
        unread
            .find(|name| self.may_be_for(name, problem))
            .or_else(|| others.find(|name| self.may_stand_for_a_program(name, problem)))
    }

    /// Beside a program, a document is just a report, unless it is named for this problem.
    fn may_stand_for_a_program(&self, document: &str, problem: usize) -> bool {
        !self.has_any_program() || self.finder.problems.in_path(document).contains(&problem)
    }

    pub(super) fn may_be_for(&self, path: &str, problem: usize) -> bool {
        let named = self.finder.problems.in_path(path);
        named.is_empty() || named.contains(&problem)
    }

    fn has_any_program(&self) -> bool {
        self.slots.iter().any(Slot::is_filled)
    }
}

fn refusal(contents: &Contents, programs: &[Candidate]) -> Option<Unclear> {
    match contents.refusal {
        Some(limit) => Some(Unclear::OverLimit(limit)),
        None if programs.len() > MAX_PROGRAMS => Some(Unclear::TooManyPrograms {
            limit: MAX_PROGRAMS,
        }),
        None => None,
    }
}
