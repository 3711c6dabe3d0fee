//! Who and what a grading covers.

use super::{Report, Submission, Verdict, round_points};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    pub title: String,
    pub problems: Vec<GradedProblem>,
    /// The report holds one submission for each student and problem, in this order.
    pub students: Vec<Student>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GradedProblem {
    pub id: String,
    pub title: String,
    pub weight: f64,
    pub max_score: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    /// Unique within the class.
    pub name: String,
    pub id: Option<String>,
    /// The name of the student's feedback file and folder of sources.
    pub file_name: String,
    /// The student's place among the rows of the roster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster_row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moodle_id: Option<String>,
    /// What the teacher must decide about who this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
}

/// Digests of all that a result rests on, so that a change in it can be explained.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    pub source: String,
    pub cases: String,
    pub limits: String,
    pub checker: String,
    pub toolchain: String,
    pub points: String,
}

/// A student with their submissions.
pub struct Row<'a> {
    pub student: &'a Student,
    pub submissions: &'a [Submission],
    /// Weighted. None while any part is undecided, and where nothing was handed in.
    pub total: Option<f64>,
}

impl Class {
    pub fn max_total(&self) -> f64 {
        round_points(
            self.problems
                .iter()
                .map(|problem| problem.weight * problem.max_score)
                .sum(),
        )
    }
}

impl Report {
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.class.iter().flat_map(|class| {
            class
                .students
                .iter()
                .zip(self.submissions.chunks(class.problems.len().max(1)))
                .map(|(student, submissions)| {
                    let decided = !submissions.iter().any(Submission::is_undecided)
                        && submissions.iter().any(|part| part.score.is_some());
                    let weighted = class
                        .problems
                        .iter()
                        .zip(submissions)
                        .map(|(problem, part)| problem.weight * part.score.unwrap_or(0.0));
                    Row {
                        student,
                        submissions,
                        total: decided.then(|| round_points(weighted.sum())),
                    }
                })
        })
    }
}

impl Submission {
    /// Work was handed in, and has no score.
    pub fn is_undecided(&self) -> bool {
        self.score.is_none() && self.verdict != Verdict::Missing
    }
}
