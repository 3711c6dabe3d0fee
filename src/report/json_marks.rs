//! Totals and lateness in the JSON report.

use super::json::Points;
use super::words::InWords;
use crate::model::{Arithmetic, Lateness, Moment, Operation, Penalty, Step, Term, Timing};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct JsonArithmetic<'a> {
    terms: Vec<JsonTerm<'a>>,
    sum: Points,
    steps: Vec<JsonStep>,
    out_of: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    scaled: Option<JsonScaled>,
}

impl<'a> JsonArithmetic<'a> {
    pub fn new(arithmetic: Arithmetic<'a>) -> Self {
        Self {
            terms: arithmetic.terms.iter().map(JsonTerm::new).collect(),
            sum: Points(arithmetic.sum),
            steps: arithmetic.steps.iter().map(JsonStep::new).collect(),
            out_of: Points(arithmetic.out_of),
            scaled: arithmetic.scaled.map(|it| JsonScaled {
                grade: Points(it.grade),
                out_of: Points(it.out_of),
            }),
        }
    }
}

#[derive(Serialize)]
struct JsonScaled {
    grade: Points,
    out_of: Points,
}

#[derive(Serialize)]
struct JsonTerm<'a> {
    problem: &'a str,
    judged: Option<Points>,
    steps: Vec<JsonStep>,
    weight: Points,
    points: Points,
}

impl<'a> JsonTerm<'a> {
    fn new(term: &Term<'a>) -> Self {
        Self {
            problem: term.problem,
            judged: term.judged.map(Points),
            steps: term.steps.iter().map(JsonStep::new).collect(),
            weight: Points(term.weight),
            points: Points(term.points),
        }
    }
}

#[derive(Serialize)]
struct JsonStep {
    kind: &'static str,
    amount: Points,
    result: Points,
}

impl JsonStep {
    fn new(step: &Step) -> Self {
        let (kind, amount) = match step.operation {
            Operation::Set(score) => ("score", score),
            Operation::Adjust(points) => ("adjust", points),
            Operation::Penalty(Penalty::Points(points)) => ("penalty-points", points),
            Operation::Penalty(Penalty::Percent(percent)) => ("penalty-percent", percent),
            Operation::Late { percent, .. } => ("late-percent", percent),
        };
        Self {
            kind,
            amount: Points(amount),
            result: Points(step.result),
        }
    }
}

#[derive(Serialize)]
pub(super) struct JsonLateness {
    due: Moment,
    handed_in: Option<Moment>,
    /// Null where it is unknown or in doubt.
    days: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl JsonLateness {
    pub fn new(lateness: &Lateness) -> Self {
        let (days, message) = match &lateness.timing {
            Timing::OnTime => (Some(0), None),
            Timing::Late { days } => (Some(*days), None),
            Timing::Unknown => (None, None),
            Timing::InDoubt(doubt) => (None, Some(doubt.in_words())),
        };
        Self {
            due: lateness.deadline.due,
            handed_in: lateness.handed_in,
            days,
            message,
        }
    }
}
