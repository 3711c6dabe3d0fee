//! Which of a student's programs counts for which problem.

use super::chosen::chosen_program;
use super::finder::{Candidate, Found, MAX_PROGRAMS, ProgramFinder, entry_names, keep_likeliest};
use crate::grading::download::Contents;
use crate::model::{Unclear, UnreadCause, UnreadFile};
use crate::text;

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
    pub(super) found: Found,
    /// One for each problem.
    pub(super) slots: Vec<Slot>,
    /// Programs whose names do not tell.
    pub(super) spare: Vec<Candidate>,
    /// Programs named for a problem that is not being graded.
    pub(super) aside: Vec<Candidate>,
    /// The labels of the programs that only a number in their names placed.
    pub(super) placed_by_number: Vec<String>,
    /// The labels of the programs that the samples placed.
    pub(super) placed_by_samples: Vec<String>,
    /// Why only the teacher can choose among this student's files.
    pub(super) refusal: Option<Unclear>,
}

/// What there is for one problem.
pub(super) struct Slot {
    /// What came of the teacher's `file`, if one was given.
    pub(super) chosen: Option<Choice>,
    /// The programs that seem meant for the problem.
    pub(super) fitting: Vec<Candidate>,
    /// The labels of the challengers that would not raise its score.
    pub(super) ruled_out: Vec<String>,
    /// The other challengers.
    pub(super) promising: Vec<Candidate>,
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
            ruled_out: Vec::new(),
            promising: Vec::new(),
        }
    }

    pub(super) fn is_filled(&self) -> bool {
        self.chosen.is_some() || !self.fitting.is_empty()
    }

    /// PyCharm's sample beside a notebook fills the slot, but is no work.
    pub(super) fn has_work(&self) -> bool {
        self.chosen.is_some() || self.fitting.iter().any(Candidate::may_be_the_work)
    }

    pub(super) fn has_chosen(&self, program: &Candidate) -> bool {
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
        let found = finder.search(&Vec::from_iter(&contents.code), &contents.project_files);
        let slots = files.iter().map(|file| Slot::new(*file, contents, finder));
        let slots = Vec::from_iter(slots);
        let mut programs = found.programs.clone();
        programs.retain(|program| !slots.iter().any(|slot| slot.has_chosen(program)));
        let mut matching = Self {
            contents,
            finder,
            refusal: refusal(contents, &found.programs),
            found,
            slots,
            spare: Vec::new(),
            aside: Vec::new(),
            placed_by_number: Vec::new(),
            placed_by_samples: Vec::new(),
        };
        for program in programs {
            matching.place_by_name(program);
        }
        matching
    }

    fn place_by_name(&mut self, program: Candidate) {
        let names = &self.finder.problems;
        let mut graded = names.in_path(&program.entry);
        graded.retain(|&problem| problem < self.slots.len());
        let is_the_only_problem = self.slots.len() == 1;
        if !program.supplies.is_empty() {
            for &problem in &program.supplies {
                self.slots[problem].fitting.push(program.clone());
            }
        } else if self.is_for_others(&program) && !(is_the_only_problem && self.has_one_program()) {
            self.aside.push(program);
        } else if let [problem] = graded[..] {
            let had_a_choice = !is_the_only_problem || self.found.programs.len() > 1;
            if had_a_choice && names.by_number(&program.entry).is_some() {
                self.placed_by_number.push(program.source.label.clone());
            }
            self.slots[problem].fitting.push(program);
        } else if is_the_only_problem {
            self.slots[0].fitting.push(program);
        } else if self.refusal.is_none() {
            self.spare.push(program);
        }
    }

    /// The only program counts for the only problem, whatever it is called.
    fn has_one_program(&self) -> bool {
        let mut programs = Vec::from_iter(&self.found.programs);
        programs.retain(|it| self.is_in_the_running(it));
        programs.iter().filter(|it| it.leftover.is_none()).count() <= 1
            && programs.iter().all(|it| self.is_for_others(it))
    }

    fn is_in_the_running(&self, program: &Candidate) -> bool {
        let name = text::base_name(&program.entry);
        program.may_be_the_work()
            || (program.is_imported() && !self.finder.problems.in_path(name).is_empty())
    }

    fn is_for_others(&self, program: &Candidate) -> bool {
        let names = &self.finder.problems;
        let named = names.by_id(&program.entry);
        let programs = self.found.programs.iter();
        let mut rivals = programs.filter(|it| self.is_in_the_running(it));
        match names.by_number(&program.entry) {
            // Beside `lab03-ex01.c`, `ex01.c` is last week's after all.
            Some(problem) => {
                !named.is_empty() && rivals.any(|it| names.by_id(&it.entry).contains(&problem))
            }
            // So is `ex2.c` beside `ex1.c`, if the problem is `ex01`.
            None if named.is_empty() => {
                self.slots.len() == 1
                    && names.has_another_number(&program.entry)
                    && rivals.any(|it| names.in_path(&it.entry).contains(&0))
            }
            None => named.iter().all(|&problem| problem >= self.slots.len()),
        }
    }

    /// The programs that have an equal claim to the problem, and none a better.
    pub fn likeliest(&self, problem: usize) -> Vec<Candidate> {
        let mut fitting = self.slots[problem].fitting.clone();
        keep_likeliest(&mut fitting);
        fitting
    }

    pub fn choice(&self, problem: usize) -> Choice {
        if let Some(chosen) = &self.slots[problem].chosen {
            return chosen.clone();
        }
        if let Some(refusal) = &self.refusal {
            return Choice::Unclear(refusal.clone());
        }
        match &self.likeliest(problem)[..] {
            [] => self.doubt(problem).map_or(Choice::Missing, Choice::Unclear),
            [only] => Choice::Program(only.clone()),
            rivals => Choice::Unclear(Unclear::RivalPrograms {
                programs: entry_names(rivals),
            }),
        }
    }

    /// Why a problem without a program may not simply be missing.
    fn doubt(&self, problem: usize) -> Option<Unclear> {
        let mut programs = self.contenders(problem, &self.spare);
        programs.extend(self.untried_scripts(problem));
        if !programs.is_empty() {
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
        files.retain(|file| !is_one_program(&file.cause) || self.may_be_for(&file.name, problem));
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
        let named = if self.finder.languages.is_code(path) {
            self.finder.problems.in_path(path)
        } else {
            self.finder.problems.in_words(path)
        };
        named.is_empty() || named.contains(&problem)
    }

    pub(super) fn has_any_program(&self) -> bool {
        self.slots.iter().any(Slot::is_filled)
    }
}

/// An archive may hold work for any problem, whatever it is called.
fn is_one_program(cause: &UnreadCause) -> bool {
    matches!(
        cause,
        UnreadCause::CodeByAnotherName | UnreadCause::AmongLitter
    )
}

fn refusal(contents: &Contents, programs: &[Candidate]) -> Option<Unclear> {
    let programs = programs.iter().filter(|it| it.may_be_the_work());
    match contents.refusal {
        Some(limit) => Some(Unclear::OverLimit(limit)),
        None if programs.count() > MAX_PROGRAMS => Some(Unclear::TooManyPrograms {
            limit: MAX_PROGRAMS,
        }),
        None => None,
    }
}
