//! The same program gets the same score, whoever handed it in.

use crate::engine;
use crate::language::Source;
use crate::model::{CaseResult, CodeFile, Submission, Variation};
use crate::problem::Problem;
use crate::stored::digest;

/// The same for one program on one problem, whatever its encoding or, if it is one file, its name.
pub fn key(problem: &Problem, source: &Source, submission: &Submission) -> String {
    let mut files: Vec<CodeFile> = source.files.iter().map(|it| it.readable()).collect();
    if let [only] = &mut files[..] {
        only.name.clear();
    }
    digest(&(&problem.id, &submission.language, files))
}

/// Gives each the results of the one that scored best, and marks the cases on which they differed.
pub fn reconcile(problem: &Problem, twins: &mut [&mut Submission]) {
    let scores = twins.iter().map(|it| (it, it.score.unwrap_or_default()));
    // The first of equals, so that the choice does not move between gradings.
    let Some((best, _)) = scores.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return;
    };
    let best_cases = best.cases.clone();
    let mut has_changed = false;
    for (place, best_case) in best_cases.iter().enumerate() {
        let results: Vec<&CaseResult> = twins.iter().map(|it| &it.cases[place]).collect();
        let Some(variation) = variation_among(&results) else {
            continue;
        };
        has_changed = true;
        for twin in twins.iter_mut() {
            let case = &mut twin.cases[place];
            if !is_alike(case, best_case) {
                *case = best_case.clone();
                // It may name the other student's file.
                case.evidence = None;
            }
            case.variation = Some(variation);
        }
    }
    if has_changed {
        for twin in twins {
            engine::settle(problem, twin);
        }
    }
}

fn is_alike(one: &CaseResult, other: &CaseResult) -> bool {
    (one.verdict, one.credit) == (other.verdict, other.credit)
}

fn variation_among(results: &[&CaseResult]) -> Option<Variation> {
    let mut distinct: Vec<&CaseResult> = Vec::new();
    for result in results {
        if !distinct.iter().any(|seen| is_alike(seen, result)) {
            distinct.push(result);
        }
    }
    if distinct.len() == 1 {
        return results.iter().find_map(|result| result.variation);
    }
    Some(Variation {
        runs: results.len(),
        distinct_results: distinct.len(),
        passed_runs: results.iter().filter(|it| it.passed()).count(),
    })
}
