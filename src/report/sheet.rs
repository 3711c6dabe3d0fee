//! grades.csv: a row for each student, as Excel opens it.

use super::csv::Dialect;
use super::escape::cell;
use super::marks;
use super::words::{self, Catalog, InWords, each_in_words};
use crate::error::Result;
use crate::model::{Class, Part, Report, Row};
use crate::text::number;

pub fn grades(report: &Report, class: &Class) -> Result<Vec<u8>> {
    let mut table = vec![header(class)];
    for row in report.rows() {
        let mut cells = vec![
            cell(&row.student.name),
            cell(row.student.id.as_deref().unwrap_or_default()),
            points(row.total),
            number(class.max_total()),
        ];
        for Part { submission, .. } in &row.parts {
            cells.push(points(submission.score));
            cells.push(submission.verdict().to_string());
        }
        cells.push(cell(&notes(&row, class)));
        table.push(cells);
    }
    Dialect::EXCEL.encode(&table)
}

fn header(class: &Class) -> Vec<String> {
    let mut titles = Vec::from(["Student", "Student ID", "Total", "Out of"].map(String::from));
    for problem in &class.problems {
        titles.push(cell(&problem.id));
        titles.push(cell(&format!("{} verdict", problem.id)));
    }
    titles.push("Notes".into());
    titles
}

/// No score is an empty cell, never a zero.
fn points(score: Option<f64>) -> String {
    score.map(number).unwrap_or_default()
}

/// The first line of every remark on a student.
fn notes(row: &Row, class: &Class) -> String {
    let mut notes = Vec::from_iter(row.student.question.as_ref().map(InWords::in_words));
    for decision in each_in_words(&row.student.overrides) {
        notes.extend(decision.lines().next().map(String::from));
    }
    notes.extend(marks::lateness(row, Catalog::english()));
    for Part {
        problem,
        submission,
    } in &row.parts
    {
        let mut remarks = each_in_words(&submission.overrides);
        remarks.extend(words::cause(submission));
        remarks.extend(each_in_words(&submission.doubts));
        remarks.extend(each_in_words(&submission.notes));
        for remark in remarks {
            let first_line = remark.lines().next().unwrap_or_default();
            notes.push(format!("{}: {first_line}", problem.id));
        }
    }
    let arithmetic = row.arithmetic(class).filter(|it| it.has_steps());
    notes.extend(arithmetic.map(|it| it.in_words()));
    notes.join(" | ")
}
