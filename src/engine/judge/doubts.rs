//! Which results the machine, chance or a lenient rule may have decided.

use super::sameness;
use crate::model::{CaseResult, Doubt, Fault, Hint, Note, RunFault, Submission};

/// From one run to the next, the CPU time of the same work differs by about this much.
const TIME_NOISE: f64 = 1.1;

pub fn about(submission: &Submission) -> Vec<Doubt> {
    let cases = &submission.cases;
    let varying = names_of(cases, |case| case.variation.is_some());
    let close = names_of(cases, just_missed_the_time_limit);
    let killed = names_of(cases, CaseResult::may_have_been_killed);
    let unchecked = names_of(cases, |case| case.hint == Some(Hint::MemoryUnchecked));
    let doubts = [
        varying.map(|cases| Doubt::Varies { cases }),
        close.map(|cases| Doubt::JustTooSlow { cases }),
        killed.map(|cases| Doubt::Killed { cases }),
        unchecked.map(|cases| Doubt::MemoryUnchecked { cases }),
        sameness::doubt(cases),
        cases.iter().find_map(lacks_an_installation),
        cases.iter().find_map(misnames_a_file),
    ];
    let of_rules = submission.notes.iter().filter_map(unchecked_rule);
    doubts.into_iter().flatten().chain(of_rules).collect()
}

fn unchecked_rule(note: &Note) -> Option<Doubt> {
    match note {
        Note::RuleUnchecked(rule) => Some(Doubt::RuleUnchecked(rule.clone())),
        _ => None,
    }
}

/// None if no case fits.
fn names_of(cases: &[CaseResult], fits: fn(&CaseResult) -> bool) -> Option<Vec<String>> {
    let fitting = cases.iter().filter(|case| fits(case));
    let names: Vec<String> = fitting.map(|case| case.name.clone()).collect();
    (!names.is_empty()).then_some(names)
}

fn lacks_an_installation(case: &CaseResult) -> Option<Doubt> {
    match &case.hint {
        Some(Hint::MissingModule(module)) if module.may_be_the_machines() => {
            Some(Doubt::NotInstalled(module.clone()))
        }
        _ => None,
    }
}

fn misnames_a_file(case: &CaseResult) -> Option<Doubt> {
    match &case.hint {
        Some(Hint::Misnamed(file)) => Some(Doubt::Misnamed(file.clone())),
        _ => None,
    }
}

fn just_missed_the_time_limit(case: &CaseResult) -> bool {
    let Some(Fault::Run(RunFault::CpuTime { used, limit, .. })) = case.fault else {
        return false;
    };
    used <= limit.mul_f64(TIME_NOISE)
}
