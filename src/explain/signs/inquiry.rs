//! The few failed cases that are looked into, and what has been found in them.

use super::code::Code;
use super::reruns::{Rerun, is_a_limit};
use crate::engine::Program;
use crate::explain::failure::Failure;
use crate::model::{CaseResult, Diagnosis, SAMPLE_GROUP, Verdict, group_of};
use crate::problem::CaseSpec;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;

const MOST_CASES: usize = 4;
const MOST_PASSED_CASES: usize = 2;
/// A case that took longer is run again only if it is the first with its verdict.
pub const QUICK_MS: f64 = 300.0;
/// This also bounds what a program can signal about hidden cases, by choosing where to fail.
const MOST_DIAGNOSES: usize = 3;

pub struct Inquiry<'a> {
    pub failure: &'a Failure<'a>,
    pub program: &'a Program,
    pub code: &'a Code<'a>,
    /// The samples first.
    open: Vec<Rc<Failed<'a>>>,
    diagnoses: Vec<Diagnosis>,
}

/// A case that the program has failed.
pub struct Failed<'a> {
    pub case: &'a CaseSpec,
    pub result: &'a CaseResult,
    failure: &'a Failure<'a>,
    program: &'a Program,
    rerun: OnceCell<Option<Rerun>>,
}

impl Failed<'_> {
    /// A run of the program as it is. None if it ends in another way this time, or at a limit.
    pub fn rerun(&self) -> Option<&Rerun> {
        let verdict = self.result.verdict;
        if is_a_limit(verdict) {
            return None;
        }
        let rerun = self
            .rerun
            .get_or_init(|| Rerun::of(self.failure, self.program, self.case));
        rerun.as_ref().filter(|it| it.result.verdict == verdict)
    }

    pub fn has_teachers_code(&self) -> bool {
        let own = self.program.own_files();
        self.case.rules.unit_test.is_some() || self.program.plan.staged.entry != own.entry
    }

    /// Whether a variant's run has ended as the program's own does.
    pub fn is_repeated_by(&self, other: &Rerun) -> bool {
        match self.rerun() {
            Some(own) => own.ended_as(other),
            None => other.result.verdict == self.result.verdict,
        }
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(failure: &'a Failure<'a>, program: &'a Program, code: &'a Code<'a>) -> Self {
        let open = chosen_cases(failure)
            .into_iter()
            .map(|(case, result)| Failed {
                case,
                result,
                failure,
                program,
                rerun: OnceCell::new(),
            });
        Self {
            failure,
            program,
            code,
            open: open.map(Rc::new).collect(),
            diagnoses: Vec::new(),
        }
    }

    /// Those that no diagnosis accounts for yet.
    pub fn open_cases(&self) -> Vec<Rc<Failed<'a>>> {
        if self.diagnoses.len() >= MOST_DIAGNOSES {
            return Vec::new();
        }
        self.open.clone()
    }

    /// A few to compare with: what also happens there does not explain a failure.
    pub fn passed_cases(&self) -> Vec<&'a CaseSpec> {
        let (results, cases) = (&self.failure.submission.cases, self.failure.problem.cases());
        let passed = results
            .iter()
            .filter(|it| it.passed() && it.cpu_ms < QUICK_MS);
        let passed = passed.filter_map(|result| cases.iter().find(|it| it.name == result.name));
        passed.take(MOST_PASSED_CASES).collect()
    }

    /// Tells what a run of `failed` has shown, and closes that case.
    pub fn settle(&mut self, failed: &Failed, diagnosis: Diagnosis) {
        self.tell(failed, diagnosis);
        self.open.retain(|it| it.case.name != failed.case.name);
    }

    /// The same, where the case has some other fault too. Only a sample may choose a subject.
    pub fn tell(&mut self, failed: &Failed, mut diagnosis: Diagnosis) {
        diagnosis.subject.take_if(|_| !failed.case.is_sample());
        let name = failed.case.name.clone();
        let mut known = self.diagnoses.iter_mut();
        match known.find(|it| it.place == diagnosis.place) {
            // A second cause on one line is mostly the first in other words.
            Some(known) if known.cause != diagnosis.cause || known.cases.contains(&name) => {}
            Some(known) => known.cases.push(name),
            None => self.diagnoses.push(Diagnosis {
                cases: vec![name],
                ..diagnosis
            }),
        }
    }

    /// What a student can see on a sample comes first.
    pub fn into_diagnoses(mut self) -> Vec<Diagnosis> {
        let is_sample = |name: &String| group_of(name) == SAMPLE_GROUP;
        self.diagnoses
            .sort_by_key(|it| !it.cases.iter().any(is_sample));
        self.diagnoses.truncate(MOST_DIAGNOSES);
        self.diagnoses
    }
}

/// The first failure of each verdict, then quick ones with other outputs, then other quick ones.
fn chosen_cases<'a>(failure: &Failure<'a>) -> Vec<(&'a CaseSpec, &'a CaseResult)> {
    let mut failed = failure.failed_cases();
    failed.retain(|(_, it)| !matches!(it.verdict, Verdict::Ce | Verdict::Je));
    let (mut verdicts, mut outputs, mut ranked) = (Vec::new(), HashSet::new(), Vec::new());
    for (case, result) in failed {
        let is_new_output = outputs.insert(&result.output_digest);
        if !verdicts.contains(&result.verdict) {
            verdicts.push(result.verdict);
            ranked.push((0, case, result));
        } else if result.cpu_ms < QUICK_MS && !is_a_limit(result.verdict) {
            ranked.push((if is_new_output { 1 } else { 2 }, case, result));
        }
    }
    ranked.sort_by_key(|(rank, ..)| *rank);
    ranked.truncate(MOST_CASES);
    ranked.sort_by_key(|(_, case, _)| !case.is_sample());
    ranked
        .into_iter()
        .map(|(_, case, result)| (case, result))
        .collect()
}
