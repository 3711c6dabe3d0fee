//! grades.csv: a row for each student, as Excel opens it.

use super::escape::cell;
use crate::error::{Result, error};
use crate::model::{Class, Report};
use crate::text::number;

pub fn grades(report: &Report, class: &Class) -> Result<Vec<u8>> {
    let mut header = vec![
        "Student".to_owned(),
        "Student ID".into(),
        "Total".into(),
        "Out of".into(),
    ];
    header.extend(
        class
            .problems
            .iter()
            .flat_map(|problem| [cell(&problem.id), cell(&format!("{} verdict", problem.id))]),
    );
    header.push("Notes".into());
    let mut table = vec![header];
    for row in report.rows() {
        let points = |points: Option<f64>| points.map(number).unwrap_or_default();
        let mut cells = vec![
            cell(&row.student.name),
            cell(row.student.id.as_deref().unwrap_or_default()),
            points(row.total),
            number(class.max_total()),
        ];
        let mut notes = Vec::from_iter(row.student.question.clone());
        for submission in row.submissions {
            cells.extend([points(submission.score), submission.verdict.to_string()]);
            let remarks = submission
                .overrides
                .iter()
                .chain(submission.cause())
                .chain(&submission.notes);
            notes.extend(remarks.map(|remark| {
                format!(
                    "{}: {}",
                    submission.problem,
                    remark.lines().next().unwrap_or_default()
                )
            }));
        }
        cells.push(cell(&notes.join(" | ")));
        table.push(cells);
    }
    // Without the byte-order mark, Excel reads the file in the system's legacy encoding.
    encode(&table, b',', true, true)
}

pub fn encode(table: &[Vec<String>], delimiter: u8, crlf: bool, bom: bool) -> Result<Vec<u8>> {
    let start = if bom { "\u{feff}".into() } else { Vec::new() };
    let terminator = if crlf {
        csv::Terminator::CRLF
    } else {
        csv::Terminator::Any(b'\n')
    };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(terminator)
        .flexible(true)
        .from_writer(start);
    table
        .iter()
        .try_for_each(|row| writer.write_record(row))
        .map_err(|cause| error!("cannot write CSV: {cause}"))?;
    writer
        .into_inner()
        .map_err(|cause| error!("cannot write CSV: {cause}"))
}
