//! Lateness, and the arithmetic of a total.

use super::catalog::{Catalog, say};
use super::in_words::{Translated, each_said_in};
use crate::model::{
    Arithmetic, LateDoubt, Lateness, Operation, Penalty, Scaled, Step, Term, Timing,
};
use crate::text::{self, number};

/// `+5` or `-5`.
pub(super) fn signed(points: f64) -> String {
    let sign = if points < 0.0 { '-' } else { '+' };
    format!("{sign}{}", number(points.abs()))
}

/// A line for each problem, and for each step from there to the gradebook.
pub fn working(arithmetic: &Arithmetic, catalog: &Catalog) -> Vec<String> {
    let mut lines = each_said_in(&arithmetic.terms, catalog);
    if arithmetic.terms.len() > 1 {
        let points = Vec::from_iter(arithmetic.terms.iter().map(|it| it.points.to_string()));
        let (terms, sum) = (points.join(" + "), number(arithmetic.sum));
        lines.push(say!(catalog, "marks-sum", terms = terms, sum = sum));
    }
    for step in each_said_in(&arithmetic.steps, catalog) {
        lines.push(say!(catalog, "marks-whole", step = step));
    }
    if let Some(Scaled { grade, out_of }) = arithmetic.scaled {
        lines.push(say!(
            catalog,
            "marks-scaled",
            total = number(arithmetic.total),
            most = number(arithmetic.out_of),
            maximum = number(out_of),
            grade = number(grade),
        ));
    }
    lines
}

/// All of it in one line.
impl Translated for Arithmetic<'_> {
    fn said_in(&self, catalog: &Catalog) -> String {
        catalog.join(&working(self, catalog), "separator-clauses")
    }
}

impl Translated for Term<'_> {
    fn said_in(&self, catalog: &Catalog) -> String {
        let mut parts = vec![match self.judged.map(number) {
            Some(score) => say!(catalog, "marks-judged", score = score),
            None => say!(catalog, "marks-not-judged"),
        }];
        parts.extend(each_said_in(self.steps, catalog));
        if self.weight != 1.0 {
            // A weight such as 0.125 would not give the points if it were rounded.
            let (weight, points) = (self.weight.to_string(), self.points.to_string());
            parts.push(say!(
                catalog,
                "marks-weight",
                weight = weight,
                result = points
            ));
        }
        let steps = catalog.join(&parts, "separator-facts");
        say!(catalog, "marks-term", problem = self.problem, steps = steps)
    }
}

impl Translated for Step {
    fn said_in(&self, catalog: &Catalog) -> String {
        let (id, amount) = match self.operation {
            Operation::Set(score) => return say!(catalog, "override-score", score = number(score)),
            Operation::Adjust(points) => ("marks-adjust", signed(points)),
            Operation::Penalty(Penalty::Points(points)) => ("marks-late-points", number(points)),
            Operation::Penalty(Penalty::Percent(percent)) => {
                ("marks-late-percent", number(percent))
            }
            Operation::Late { days, percent } => {
                let (percent, result) = (number(percent), number(self.result));
                return say!(
                    catalog,
                    "marks-late-days",
                    days = days,
                    percent = percent,
                    result = result
                );
            }
        };
        say!(catalog, id, amount = amount, result = number(self.result))
    }
}

/// None unless the work is known to be late.
pub fn how_late(lateness: &Lateness, catalog: &Catalog) -> Option<String> {
    let Timing::Late { days } = lateness.timing else {
        return None;
    };
    let time = lateness.handed_in?.to_string();
    let due = lateness.deadline.due.to_string();
    Some(say!(
        catalog,
        "marks-handed-in",
        days = days,
        time = time,
        due = due
    ))
}

impl Translated for LateDoubt {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::NoLength => say!(catalog, "question-late-without-length"),
            Self::Extension(words) => {
                say!(catalog, "question-extension", words = text::visible(words))
            }
            Self::Disagreement { days, mark } => {
                let ours = say!(catalog, "question-days-late", days = *days);
                let theirs = match mark {
                    Some(mark) => say!(catalog, "question-moodle-says", mark = text::visible(mark)),
                    None => say!(catalog, "question-moodle-is-silent"),
                };
                say!(
                    catalog,
                    "question-disagreement",
                    ours = ours,
                    theirs = theirs
                )
            }
        }
    }
}
