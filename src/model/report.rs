//! All that one command found. Every output is drawn from this.

use super::case_text::CaseText;
use super::class::{Class, GradedProblem, Student};
use super::protection::Protection;
use super::submission::Submission;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    pub sandbox: Protection,
    /// None outside a grading.
    pub class: Option<Class>,
    /// In a grading, one for each student and problem.
    pub submissions: Vec<Submission>,
    /// By the problem's id. Empty where no page is wanted.
    #[serde(default)]
    pub case_texts: BTreeMap<String, Vec<CaseText>>,
    /// The tag of the feedback's language, in which the page starts.
    #[serde(default)]
    pub language: String,
}

/// A student with their results.
pub struct Row<'a> {
    pub student: &'a Student,
    /// In the order of the class's problems.
    pub parts: Vec<Part<'a>>,
    /// Weighted and adjusted. None while any part is undecided, and where nothing was handed in.
    pub total: Option<f64>,
    /// There is a roster, and this work is nobody's on it. It has no part in an average.
    pub is_off_roster: bool,
}

/// One student's result on one problem.
pub struct Part<'a> {
    pub problem: &'a GradedProblem,
    pub submission: &'a Submission,
}

impl Report {
    /// One for each student; none outside a grading.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let Some(class) = &self.class else {
            return Vec::new();
        };
        let submissions = self.submissions.iter();
        let by_key: HashMap<_, _> = submissions.map(|it| (it.key(), it)).collect();
        let has_roster = class.students.iter().any(|it| it.roster_row.is_some());
        let mut rows = Vec::new();
        for student in &class.students {
            let mut parts = Vec::new();
            for problem in &class.problems {
                let key = (Some(student.name.as_str()), problem.id.as_str());
                if let Some(submission) = by_key.get(&key) {
                    parts.push(Part {
                        problem,
                        submission,
                    });
                }
            }
            let is_whole = parts.len() == class.problems.len();
            let total = student.total_of(&parts).filter(|_| is_whole);
            rows.push(Row {
                student,
                parts,
                total,
                is_off_roster: has_roster && student.roster_row.is_none(),
            });
        }
        rows
    }
}

impl Submission {
    /// The student and the problem, which no other submission of a report shares.
    pub fn key(&self) -> (Option<&str>, &str) {
        (self.student.as_deref(), &self.problem)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{State, Unclear};

    /// Ada's total for the problems `a`, of weight 1, and `b`, of weight 0.5.
    fn total(results: &[(&str, State, Option<f64>)]) -> Option<f64> {
        let problems = [("a", 1.0), ("b", 0.5)].map(|(id, weight)| GradedProblem {
            id: id.into(),
            title: id.into(),
            weight,
            max_score: 100.0,
        });
        let ada = Student {
            name: "Ada".into(),
            ..Student::default()
        };
        let submissions = results.iter().map(|(problem, state, score)| Submission {
            student: Some("Ada".into()),
            score: *score,
            ..Submission::new(problem, state.clone())
        });
        let report = Report {
            class: Some(Class {
                title: "hw".into(),
                problems: problems.into(),
                students: vec![ada],
                ..Class::default()
            }),
            submissions: submissions.collect(),
            ..Report::default()
        };
        report.rows()[0].total
    }

    const BUILT: State = State::Built {
        warnings: crate::model::Excerpt {
            text: String::new(),
            omitted_bytes: 0,
        },
    };

    #[test]
    fn results_meet_their_problems_by_id_and_not_by_position() {
        assert_eq!(
            total(&[("b", BUILT, Some(100.0)), ("a", BUILT, Some(10.0))]),
            Some(60.0)
        );
    }

    #[test]
    fn missing_work_adds_nothing_and_doubt_holds_back_the_total() {
        let scored = ("a", BUILT, Some(10.0));
        let unclear = State::Unclear(Unclear::NoFileFits);
        assert_eq!(
            total(&[scored.clone(), ("b", State::Missing, None)]),
            Some(10.0)
        );
        assert_eq!(total(&[scored.clone(), ("b", unclear, None)]), None);
        assert_eq!(total(&[scored]), None);
        assert_eq!(
            total(&[("a", State::Missing, None), ("b", State::Missing, None)]),
            None
        );
    }
}
