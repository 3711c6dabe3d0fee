//! One feedback file that all members of a team read. It shows nothing that is about one of them.

use super::feedback::{self, FeedbackOptions};
use super::words::say;
use crate::model::{Class, Part, Row, Student, Submission};

/// None if the members have no result in common.
pub fn letter(
    class: &Class,
    team: &str,
    members: &[&Row],
    options: &FeedbackOptions,
) -> Option<String> {
    let first = members.first()?;
    let mut shared = Vec::new();
    let overrides = &first.student.overrides;
    let mut is_whole = members.iter().all(|it| it.student.overrides == *overrides);
    for part in &first.parts {
        let results = results_on(&part.problem.id, members);
        let ours = part.submission;
        if !results.iter().all(|it| is_same_work(it, ours)) {
            is_whole = false;
        } else if results
            .iter()
            .all(|it| it.overrides == ours.overrides && it.lateness == ours.lateness)
        {
            shared.push((part.problem, ours.clone()));
        } else {
            is_whole = false;
            shared.push((part.problem, as_judged(ours)));
        }
    }
    if shared.is_empty() {
        return None;
    }
    let student = Student {
        name: team.into(),
        overrides: if is_whole {
            overrides.clone()
        } else {
            Vec::new()
        },
        ..Student::default()
    };
    let parts = shared.iter().map(|(problem, submission)| Part {
        problem,
        submission,
    });
    let row = Row {
        student: &student,
        parts: parts.collect(),
        total: first.total.filter(|_| is_whole),
        is_off_roster: first.is_off_roster,
    };
    let mut letter = feedback::letter(class, &row, options);
    if !is_whole {
        letter += &format!("\n{}\n", say!(options.catalog, "letter-team"));
    }
    Some(letter)
}

fn results_on<'a>(problem: &str, members: &[&Row<'a>]) -> Vec<&'a Submission> {
    let parts = members.iter().flat_map(|member| &member.parts);
    let on_problem = parts.filter(|part| part.problem.id == problem);
    on_problem.map(|part| part.submission).collect()
}

fn is_same_work(one: &Submission, other: &Submission) -> bool {
    one.source == other.source && one.code == other.code
}

/// Without the teacher's decisions, and without lateness, which an extension would change.
fn as_judged(submission: &Submission) -> Submission {
    Submission {
        score: submission.score_as_judged(),
        judged_score: None,
        overrides: Vec::new(),
        steps: Vec::new(),
        lateness: None,
        ..submission.clone()
    }
}
