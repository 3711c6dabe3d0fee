//! A mistake in a unit test, a driver, an interactor or a rule would cost every student points.

use crate::dialect::Leniency;
use crate::engine::Engine;
use crate::error::{Result, bail};
use crate::model::{BuildFault, CaseResult, Fault, RunFault, State, Submission, Verdict};
use crate::problem::{CaseSpec, Problem};
use crate::report::words::InWords;

/// Tries the reference on each suspect case that nobody passed, and fails if it does too.
pub fn check_tests_can_be_passed(
    engine: &Engine,
    problem: &Problem,
    submissions: &[Submission],
) -> Result<()> {
    let mut suspects = Vec::from_iter(problem.cases());
    suspects.retain(|case| is_suspect(case, problem, submissions));
    let Some(path) = problem.reference.as_ref().filter(|_| !suspects.is_empty()) else {
        return Ok(());
    };
    let builder = &engine.builder;
    let reference = builder.build_file(path, problem.recipe(), Leniency::Standard)?;
    let results = engine
        .pool
        .try_map(&suspects, |case| engine.judge.case(&reference, case))?;
    if let Some((case, failed)) = suspects.iter().zip(&results).find(|(_, it)| !it.passed()) {
        let (kind, remedy) = if case.rules.unit_test.is_some() {
            ("test", "mend the test or the reference")
        } else if is_deadlock(failed) {
            ("case", "have the interactor flush after each line")
        } else if expects_an_empty_file(case) {
            ("case", "fill its empty files with `judge bless`")
        } else {
            ("case", "mend the case, the problem's code or the reference")
        };
        bail!(
            "every student fails the {kind} {}, and so does {} ({}); {remedy}, \
             check with `judge verify {}`, and grade again",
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

/// Whether nobody passed it, and there is a sign that the setter may be the cause.
fn is_suspect(case: &CaseSpec, problem: &Problem, submissions: &[Submission]) -> bool {
    let submissions = submissions.iter().filter(|it| it.problem == problem.id);
    let mut results = Vec::from_iter(submissions.flat_map(|it| &it.cases));
    results.retain(|it| it.name == case.name && it.verdict != Verdict::Je);
    let is_failed_by_all = !results.is_empty() && results.iter().all(|it| !it.passed());
    is_failed_by_all
        && (problem.recipe().harness.has_code()
            || results.iter().any(|it| is_deadlock(it))
            || expects_an_empty_file(case))
}

/// Either side may have left a line in its buffer.
fn is_deadlock(result: &CaseResult) -> bool {
    result.fault == Some(Fault::Run(RunFault::Deadlock))
}

/// That is how a setter asks `bless` for one.
fn expects_an_empty_file(case: &CaseSpec) -> bool {
    let files = case.extras.expected_files.iter().map(|it| &it.saved);
    let mut paths = files
        .chain([&case.extras.stderr])
        .filter_map(|it| it.path());
    paths.any(|path| path.metadata().is_ok_and(|it| it.len() == 0))
}
