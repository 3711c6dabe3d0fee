//! A mistake in a unit test, a driver or a rule would cost every student points.

use crate::dialect::Leniency;
use crate::engine::Engine;
use crate::error::{Result, bail};
use crate::model::{BuildFault, State, Submission, Verdict};
use crate::problem::{CaseSpec, Problem};
use crate::report::words::InWords;

/// Tries the reference on each case that was failed and never passed, and fails if it does too.
pub fn check_tests_can_be_passed(
    engine: &Engine,
    problem: &Problem,
    submissions: &[Submission],
) -> Result<()> {
    if !problem.recipe().harness.has_code() {
        return Ok(());
    }
    let mut suspects = Vec::from_iter(problem.cases());
    suspects.retain(|case| is_failed_by_all(case, problem, submissions));
    let Some(path) = problem.reference.as_ref().filter(|_| !suspects.is_empty()) else {
        return Ok(());
    };
    let builder = &engine.builder;
    let reference = builder.build_file(path, problem.recipe(), Leniency::Standard)?;
    let results = engine
        .pool
        .try_map(&suspects, |case| engine.judge.case(&reference, case))?;
    let mut tried = suspects.iter().zip(&results);
    if let Some((case, failed)) = tried.find(|(_, result)| !result.passed()) {
        let (kind, code) = match case.rules.unit_test {
            Some(_) => ("test", "test"),
            None => ("case", "case, the provided code"),
        };
        bail!(
            "every student fails the {kind} {}, and so does {} ({}); mend the {code} or the \
             reference, as `judge verify {}` shows, and grade again",
            failed.name,
            path.display(),
            failed.fault.in_words(),
            problem.id
        );
    }
    Ok(())
}

/// Where the rules refuse every program that compiles, fails if they refuse the reference too.
pub fn check_rules_can_be_kept(
    engine: &Engine,
    problem: &Problem,
    submissions: &[Submission],
) -> Result<()> {
    let mut submissions = submissions.iter().filter(|it| it.problem == problem.id);
    let is_kept_by_none =
        submissions.clone().any(breaks_a_rule) && !submissions.any(Submission::is_built);
    let Some(path) = problem.reference.as_ref().filter(|_| is_kept_by_none) else {
        return Ok(());
    };
    let builder = &engine.builder;
    if let Err(cause) = builder.build_file(path, problem.recipe(), Leniency::Standard) {
        bail!(
            "no student keeps the rules of {}, and the reference is refused too; \
             mend the rules or the reference, and grade again\n{cause}",
            problem.id
        );
    }
    Ok(())
}

fn breaks_a_rule(submission: &Submission) -> bool {
    let State::CompileError(error) = &submission.state else {
        return false;
    };
    matches!(
        error.fault,
        BuildFault::BrokenRules(_) | BuildFault::NotAccepted { .. }
    )
}

fn is_failed_by_all(case: &CaseSpec, problem: &Problem, submissions: &[Submission]) -> bool {
    let submissions = submissions.iter().filter(|it| it.problem == problem.id);
    let mut results = Vec::from_iter(submissions.flat_map(|it| &it.cases));
    results.retain(|it| it.name == case.name && it.verdict != Verdict::Je);
    !results.is_empty() && results.iter().all(|it| !it.passed())
}
