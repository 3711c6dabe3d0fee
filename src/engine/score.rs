//! From the verdicts of cases to the score of a submission.

use crate::model::{CaseResult, GroupResult, Submission, Verdict, group_of, round_points};
use crate::problem::{Group, Problem, Scoring};

const DEFAULT_POINTS: f64 = 100.0;

/// Fills in groups and score, and the verdict if any case ran. A case that did not run earns nothing.
pub fn settle(problem: &Problem, submission: &mut Submission) {
    let groups = groups_with_cases(problem);
    let mut results: Vec<GroupResult> = groups
        .iter()
        .map(|group| tally(problem, group, &submission.cases))
        .collect();
    let failed: Vec<String> = results
        .iter()
        .filter(|group| group.passed < group.total)
        .map(|group| group.name.clone())
        .collect();
    for (group, result) in groups.iter().zip(&mut results) {
        result.blocked_by = prerequisites(problem, group)
            .into_iter()
            .filter(|other| failed.contains(other))
            .collect();
        if !result.blocked_by.is_empty() {
            result.score = 0.0;
        }
    }
    // Rounding comes last, so that thirds still add up to the whole.
    let total = |part: fn(&GroupResult) -> f64| round_points(results.iter().map(part).sum());
    let undecided = !submission.verdict().is_scored();
    submission.score = (!undecided).then(|| total(|group| group.score));
    submission.max_score = total(|group| group.max_score);
    for result in &mut results {
        (result.score, result.max_score) =
            (round_points(result.score), round_points(result.max_score));
    }
    submission.groups = results;
}

/// The points that a case can earn, if it can earn any.
pub fn worth(problem: &Problem, case: &str) -> Option<f64> {
    let group = groups_with_cases(problem)
        .into_iter()
        .find(|group| group.name == group_of(case) && group.points > 0.0 && !case.is_empty())?;
    Some(if group.scoring == Scoring::All {
        group.points
    } else {
        group.points / problem.cases_in(&group.name).count() as f64
    })
}

/// The listed groups in their order, then the others. Without points, every case is worth the same.
fn groups_with_cases(problem: &Problem) -> Vec<Group> {
    let mut groups = problem.groups.clone();
    for case in &problem.cases.paired {
        if groups
            .iter()
            .all(|group| group.name != group_of(&case.name))
        {
            groups.push(Group {
                name: group_of(&case.name).into(),
                ..Group::default()
            });
        }
    }
    groups.retain(|group| problem.cases_in(&group.name).next().is_some());
    if !problem.has_points() {
        for group in &mut groups {
            group.points = DEFAULT_POINTS * problem.cases_in(&group.name).count() as f64
                / problem.cases.paired.len() as f64;
        }
    }
    groups
}

/// What a group requires, and what those require in turn.
fn prerequisites(problem: &Problem, group: &Group) -> Vec<String> {
    let (mut needed, mut pending) = (Vec::new(), group.requires.clone());
    while let Some(name) = pending.pop() {
        if name != group.name && !needed.contains(&name) {
            pending.extend(
                problem
                    .groups
                    .iter()
                    .filter(|other| other.name == name)
                    .flat_map(|other| other.requires.clone()),
            );
            needed.push(name);
        }
    }
    needed.sort();
    needed
}

fn tally(problem: &Problem, group: &Group, cases: &[CaseResult]) -> GroupResult {
    let total = problem.cases_in(&group.name).count();
    let ran: Vec<&CaseResult> = cases
        .iter()
        .filter(|case| group_of(&case.name) == group.name)
        .collect();
    let credits = ran.iter().map(|case| match (case.credit, case.verdict) {
        (Some(credit), _) => credit,
        (None, Verdict::Ac) => 1.0,
        (None, Verdict::Pe) => problem.settings.presentation_credit,
        _ => 0.0,
    });
    let share = match group.scoring {
        Scoring::Each => credits.sum::<f64>() / total as f64,
        Scoring::All if ran.len() < total => 0.0,
        Scoring::All => credits.fold(1.0, f64::min),
    };
    let passed = ran.iter().filter(|case| case.verdict.passed()).count();
    GroupResult {
        name: group.name.clone(),
        passed,
        total,
        score: group.points * share,
        max_score: group.points,
        blocked_by: Vec::new(),
        hint: group.hint.clone().filter(|_| passed < ran.len()),
    }
}
