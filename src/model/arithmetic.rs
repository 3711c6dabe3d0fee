//! How a total comes about, from the judged scores to the gradebook. The student sees all of it.

use super::class::{Class, Student};
use super::decision::{Effect, Override, Penalty};
use super::report::{Part, Row};
use super::submission::round_points;
use serde::{Deserialize, Serialize};

const MOST_DECIMALS: i32 = 6;

/// One thing that is done to a score or a total. None takes it below 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Operation {
    /// The teacher's `score`.
    Set(f64),
    /// The teacher's points, up or down.
    Adjust(f64),
    /// The teacher's `late_penalty`.
    Penalty(Penalty),
    /// The assignment's penalty, as the sum over the days.
    Late { days: u32, percent: f64 },
}

impl Operation {
    /// Only [`Self::Set`] makes a score where there was none.
    fn applied_to(self, points: Option<f64>) -> Option<f64> {
        Some(match self {
            Self::Set(score) => score,
            Self::Adjust(more) => (points? + more).max(0.0),
            Self::Penalty(penalty) => penalty.deduct_from(points?),
            Self::Late { percent, .. } => Penalty::Percent(percent).deduct_from(points?),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub operation: Operation,
    /// Rounded, though the next step starts from the exact value.
    pub result: f64,
}

impl Step {
    /// One for each operation that had points to work on.
    pub fn each(start: Option<f64>, operations: impl IntoIterator<Item = Operation>) -> Vec<Self> {
        let mut points = start;
        let mut steps = Vec::new();
        for operation in operations {
            points = operation.applied_to(points);
            let result = points.map(round_points);
            steps.extend(result.map(|result| Self { operation, result }));
        }
        steps
    }
}

/// The adjustments among these overrides, in their order.
pub fn adjustments(overrides: &[Override]) -> impl Iterator<Item = Operation> {
    let effects = overrides.iter().flat_map(Override::effects);
    effects.filter_map(|effect| match effect {
        Effect::Adjust(points) => Some(Operation::Adjust(*points)),
        _ => None,
    })
}

#[derive(Debug, Clone, PartialEq)]
pub struct Arithmetic<'a> {
    /// One for each problem.
    pub terms: Vec<Term<'a>>,
    /// Of the terms' points.
    pub sum: f64,
    /// The adjustments for the whole assignment, from the sum to the total.
    pub steps: Vec<Step>,
    pub total: f64,
    pub out_of: f64,
    /// None unless the gradebook has another maximum.
    pub scaled: Option<Scaled>,
}

/// What one problem adds to a total.
#[derive(Debug, Clone, PartialEq)]
pub struct Term<'a> {
    pub problem: &'a str,
    /// None where no program was judged.
    pub judged: Option<f64>,
    pub steps: &'a [Step],
    pub weight: f64,
    /// The score after the steps, times the weight. 0 for missing work. It has more than two
    /// decimals only where the terms would otherwise not add up to their sum.
    pub points: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scaled {
    pub grade: f64,
    pub out_of: f64,
}

impl Arithmetic<'_> {
    /// Whether the total is just one judged score.
    pub fn is_trivial(&self) -> bool {
        let is_one_score =
            matches!(&self.terms[..], [it] if it.steps.is_empty() && it.weight == 1.0);
        is_one_score && self.steps.is_empty() && self.scaled.is_none()
    }

    /// Whether anything but judged scores and weights went into the total.
    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty() || self.terms.iter().any(|term| !term.steps.is_empty())
    }
}

impl<'a> Row<'a> {
    /// None where there is no total, or a result in format 1 has only the words of a decision.
    pub fn arithmetic(&self, class: &Class) -> Option<Arithmetic<'a>> {
        let mut overrides = self.parts.iter().flat_map(|it| &it.submission.overrides);
        if overrides.any(|it| matches!(it, Override::Format1(_))) {
            return None;
        }
        let (total, sum) = self.total.zip(weighted_sum(&self.parts))?;
        let out_of = class.max_total();
        let is_in_gradebook = self.student.roster_row.is_some();
        let maximum = class.scaled_to.filter(|_| is_in_gradebook);
        Some(Arithmetic {
            terms: terms_adding_up_to(sum, &self.parts),
            sum,
            steps: self.student.steps_from(sum),
            total,
            out_of,
            scaled: maximum.map(|maximum| Scaled {
                grade: round_points(total * maximum / out_of),
                out_of: maximum,
            }),
        })
    }
}

/// A total is rounded once, after the sum: 16.665 + 16.665 is 33.33.
fn terms_adding_up_to<'a>(sum: f64, parts: &[Part<'a>]) -> Vec<Term<'a>> {
    let mut terms = Vec::new();
    for decimals in 2..=MOST_DECIMALS {
        terms = Vec::from_iter(parts.iter().map(|it| Term::of(it, decimals)));
        if round_points(terms.iter().map(|it| it.points).sum()) == sum {
            break;
        }
    }
    terms
}

impl<'a> Term<'a> {
    fn of(part: &Part<'a>, decimals: i32) -> Self {
        let scale = 10_f64.powi(decimals);
        let (problem, submission) = (part.problem, part.submission);
        let judged = if submission.steps.is_empty() {
            submission.score
        } else {
            submission.score_as_judged()
        };
        Self {
            problem: &problem.id,
            judged,
            steps: &submission.steps,
            weight: problem.weight,
            points: (problem.weight * submission.score.unwrap_or(0.0) * scale).round() / scale,
        }
    }
}

impl Student {
    fn steps_from(&self, sum: f64) -> Vec<Step> {
        Step::each(Some(sum), adjustments(&self.overrides))
    }

    /// None while any part is undecided, and where nothing was handed in.
    pub(super) fn total_of(&self, parts: &[Part]) -> Option<f64> {
        let sum = weighted_sum(parts)?;
        Some(self.steps_from(sum).last().map_or(sum, |step| step.result))
    }
}

fn weighted_sum(parts: &[Part]) -> Option<f64> {
    let mut sum = None;
    for part in parts {
        if part.submission.is_undecided() {
            return None;
        }
        if let Some(score) = part.submission.score {
            *sum.get_or_insert(0.0) += part.problem.weight * score;
        }
    }
    sum.map(round_points)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{GradedProblem, State, Submission};

    #[test]
    fn terms_have_as_many_decimals_as_their_sum_needs() {
        let problem = GradedProblem {
            id: "sum".into(),
            title: "Sum".into(),
            weight: 0.25,
            max_score: 100.0,
        };
        for (score, term, sum) in [(66.67, 16.67, 33.34), (62.5, 15.625, 31.25)] {
            let submission = Submission {
                score: Some(score),
                ..Submission::new("sum", State::Missing)
            };
            let parts = [(); 2].map(|()| Part {
                problem: &problem,
                submission: &submission,
            });
            assert_eq!(weighted_sum(&parts), Some(sum));
            assert_eq!(terms_adding_up_to(sum, &parts)[0].points, term);
        }
    }
}
