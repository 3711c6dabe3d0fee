//! Running a failed case again, since a stored result keeps too little of its run.

use crate::engine::{Program, Run};
use crate::explain::failure::Failure;
use crate::model::{CaseResult, Diagnosis, Fault, TestFault, Verdict};
use crate::problem::CaseSpec;

/// How many failed cases of a program are looked into.
const MOST_CASES: usize = 6;

/// One run of a program on a case.
pub struct Rerun<'a> {
    pub case: &'a CaseSpec,
    pub result: CaseResult,
    pub run: Run,
    pub output: Vec<u8>,
}

impl<'a> Rerun<'a> {
    /// None where the judge fails.
    pub fn of(failure: &Failure, program: &Program, case: &'a CaseSpec) -> Option<Self> {
        let (result, run) = failure.engine.judge.observe(program, case).ok()?;
        Some(Self {
            case,
            result,
            output: run.output().ok()?,
            run,
        })
    }

    pub fn has_crashed(&self) -> bool {
        self.result.verdict == Verdict::Re
    }

    /// What a unit test said of its failure.
    pub fn test_message(&self) -> &str {
        match &self.result.fault {
            Some(Fault::Test(TestFault::Failed { message } | TestFault::Raised { message })) => {
                message
            }
            _ => "",
        }
    }

    pub fn ended_as(&self, other: &Rerun) -> bool {
        self.result.verdict == other.result.verdict
            && self.output == other.output
            && self.test_message() == other.test_message()
    }
}

/// The first failure of each verdict, and then the others, with the samples first.
pub fn chosen_cases<'a>(failure: &Failure<'a>) -> Vec<(&'a CaseSpec, &'a CaseResult)> {
    let (mut chosen, mut others) = (Vec::<(_, &CaseResult)>::new(), Vec::new());
    for (case, result) in failure.failed_cases() {
        if chosen.iter().all(|(_, it)| it.verdict != result.verdict) {
            chosen.push((case, result));
        } else {
            others.push((case, result));
        }
    }
    chosen.extend(others);
    chosen.truncate(MOST_CASES);
    chosen.sort_by_key(|(case, _)| !case.is_sample());
    chosen
}

/// Diagnoses, each told once, in the order in which they were found.
#[derive(Default)]
pub struct Findings(pub Vec<Diagnosis>);

impl Findings {
    /// For one that was found without running anything.
    pub fn add(&mut self, diagnosis: Diagnosis) {
        let mut known = self.0.iter_mut();
        match known.find(|it| it.cause == diagnosis.cause && it.place == diagnosis.place) {
            Some(known) => {
                known.subject = known.subject.take().or(diagnosis.subject);
                known.cases.extend(diagnosis.cases);
            }
            None => self.0.push(diagnosis),
        }
    }

    /// For one that a run of `case` showed. Only a sample may choose the subject.
    pub fn add_from(&mut self, case: &CaseSpec, mut diagnosis: Diagnosis) {
        diagnosis.subject.take_if(|_| !case.is_sample());
        diagnosis.cases = vec![case.name.clone()];
        self.add(diagnosis);
    }

    pub fn accounts_for(&self, case: &CaseSpec) -> bool {
        self.0.iter().any(|it| it.cases.contains(&case.name))
    }
}
