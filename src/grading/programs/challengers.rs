//! The check on every guess: would another of the student's programs earn more on this problem?
//!
//! One that would not cannot change the grade, and is no reason to ask the teacher.

use super::finder::{Candidate, entry_names};
use super::matching::{Choice, Matching};
use crate::model::{Doubt, Submission};
use crate::text;

/// More strays than this are left to the teacher, and not each tried on every case.
const MAX_STRAYS: usize = 3;

/// A program to try on all cases of a problem that it does not count for.
pub struct Challenger<'a> {
    pub program: Candidate,
    pub problem: usize,
    /// The result that it has to beat, if that is more than nothing.
    bar: Option<&'a Submission>,
}

impl Challenger<'_> {
    fn falls_short(&self, result: &Submission) -> bool {
        let score = self.bar.and_then(|it| it.score).unwrap_or_default();
        let cases = self.bar.map_or(0, Submission::passed_cases);
        result.score.is_some_and(|it| it <= score)
            && result.passed_cases() <= cases
            && result.doubts.iter().all(could_only_lower_it)
    }
}

/// The program was given the benefit of such a doubt.
fn could_only_lower_it(doubt: &Doubt) -> bool {
    matches!(doubt, Doubt::RuleUnchecked(_) | Doubt::SameOutput { .. })
}

impl Matching<'_> {
    /// `results` has an item for each problem: the result of its program, if it has one.
    pub fn challengers<'r>(&self, results: &[Option<&'r Submission>]) -> Vec<Challenger<'r>> {
        let mut challengers = Vec::new();
        for program in &self.found.programs {
            if !self.may_challenge(program) {
                continue;
            }
            let own = self.problem_of(program).and_then(|it| results[it]);
            for (problem, &theirs) in results.iter().enumerate() {
                let is_open = match (own, theirs) {
                    _ if !self.may_be_challenged(problem, program) => false,
                    (Some(_), Some(_)) => false,
                    (Some(result), None) | (None, Some(result)) => !result.verdict().passed(),
                    (None, None) => self.has_any_program() && self.spare.len() <= MAX_STRAYS,
                };
                if is_open {
                    challengers.push(Challenger {
                        program: program.clone(),
                        problem,
                        bar: own.or(theirs),
                    });
                }
            }
        }
        challengers
    }

    /// Takes note of what a challenger earned.
    pub fn weigh(&mut self, challenger: Challenger, result: &Submission) {
        let program = &challenger.program;
        let is_ruled_out = challenger.falls_short(result)
            && self.unwrapped(program, result.verdict()).is_none()
            && (self.problem_of(program).is_some() || !self.may_be_misbuilt(program, result));
        let slot = &mut self.slots[challenger.problem];
        if is_ruled_out {
            slot.ruled_out.push(challenger.program.source.label);
        } else {
            slot.promising.push(challenger.program);
        }
    }

    /// The names of the promising challengers, and of the `suspects` that were not ruled out.
    pub(super) fn contenders(&self, problem: usize, suspects: &[Candidate]) -> Vec<String> {
        let slot = &self.slots[problem];
        let mut programs = [suspects, &slot.promising].concat();
        programs.retain(|it| !slot.ruled_out.contains(&it.source.label));
        let mut names = entry_names(&programs);
        names.dedup();
        names
    }

    fn may_challenge(&self, program: &Candidate) -> bool {
        (program.may_be_the_work() || program.is_imported())
            && self.refusal.is_none()
            && !self.slots.iter().any(|slot| slot.has_chosen(program))
    }

    /// An id in a file's own name is believed. One on its folder may be that of a reused project.
    fn may_be_challenged(&self, problem: usize, by: &Candidate) -> bool {
        let named = self.finder.problems.by_id(text::base_name(&by.entry));
        let is_undecided = self.likeliest(problem).len() > 1;
        self.slots[problem].chosen.is_none()
            && !is_undecided
            && (named.is_empty() || named.contains(&problem))
    }

    /// The problem that the program counts for.
    fn problem_of(&self, program: &Candidate) -> Option<usize> {
        (0..self.slots.len()).find(|&problem| match self.choice(problem) {
            Choice::Program(chosen) => chosen.source.label == program.source.label,
            Choice::Missing | Choice::Unclear(_) => false,
        })
    }
}
