//! What Moodle's grading worksheet records of lateness. A status has parts, of which those with
//! figures are a length or an extension in any language:
//!
//! ```text
//! Submitted for grading - 1 day 2 hours late - Graded - Extension granted until: Monday, 9 March…
//! ```
//!
//! The length is counted from the student's own deadline. The column "Due date" is there only if
//! Moodle has another deadline for someone.

use super::dates::date_and_time;
use crate::grading::gradebook::Worksheet;
use crate::grading::table::{Table, cell_at, simplified};
use jiff::civil::DateTime;

const SEPARATOR: &str = " - ";
const STATUS_HEADINGS: &[&str] = &["status", "狀態", "状态"];
const DUE_HEADINGS: &[&str] = &["duedate", "規定繳交時間", "截止时间", "到期日期"];
/// Such a row's date is that of the reopening, and the download holds the attempt before it.
const REOPENED: &[&str] = &["reopened", "重新開啟", "重新开启", "开启重交"];

/// One student's row.
#[derive(Default)]
pub struct MoodleRecord {
    /// To the minute.
    pub handed_in: Option<DateTime>,
    /// The part of the status that says how late it is.
    pub late_mark: Option<String>,
    extension: Option<Extension>,
    /// From the column of due dates, so it may be no later than everyone's.
    own_due: Option<Extension>,
}

impl MoodleRecord {
    pub fn extensions(&self) -> impl Iterator<Item = &Extension> {
        self.extension.iter().chain(&self.own_due)
    }
}

pub struct Extension {
    pub words: String,
    pub until: Option<DateTime>,
}

impl Extension {
    fn new(words: &str) -> Self {
        Self {
            words: words.into(),
            until: date_and_time(words),
        }
    }
}

/// One for each row. None unless the table is a worksheet.
pub fn records(table: Table) -> Option<Vec<MoodleRecord>> {
    let sheet = Worksheet::of(table)?;
    let mut before_grade = 0..sheet.grade.unwrap_or(table.header.len());
    let columns = Columns {
        status: table
            .column(STATUS_HEADINGS)
            .or_else(|| before_grade.find(|&column| has_parts(table, column))),
        due: table.column(DUE_HEADINGS),
        handed_in: sheet.date_submitted,
    };
    Some(table.rows.iter().map(|row| columns.read(row)).collect())
}

fn has_parts(table: Table, column: usize) -> bool {
    let mut cells = table.rows.iter().map(|row| cell_at(row, column));
    cells.any(|cell| cell.contains(SEPARATOR))
}

struct Columns {
    status: Option<usize>,
    due: Option<usize>,
    handed_in: Option<usize>,
}

impl Columns {
    fn read(&self, row: &[String]) -> MoodleRecord {
        let [status, due, handed_in] =
            [self.status, self.due, self.handed_in].map(|it| it.map_or("", |it| cell_at(row, it)));
        let mut parts = status.split(SEPARATOR);
        let state = simplified(parts.next().unwrap_or_default());
        // Without a submission, the length in the status is how long it has been overdue.
        let has_work = handed_in != "-" && !REOPENED.iter().any(|it| state.contains(it));
        let mut record = MoodleRecord {
            handed_in: date_and_time(handed_in),
            own_due: date_and_time(due).map(|_| Extension::new(due)),
            ..MoodleRecord::default()
        };
        for part in parts.map(|it| it.trim_matches([' ', '-'])) {
            match longest_number(part) {
                0 if part.eq_ignore_ascii_case("late") => record.late_mark = Some(part.into()),
                0 => {}
                // Only a year has four digits.
                1..4 => record.late_mark = Some(part.into()),
                4.. => record.extension = Some(Extension::new(part)),
            }
        }
        if !has_work {
            (record.handed_in, record.late_mark) = (None, None);
        }
        record
    }
}

/// In digits.
fn longest_number(text: &str) -> usize {
    let numbers = text.split(|c: char| !c.is_numeric());
    numbers.map(|it| it.chars().count()).max().unwrap_or(0)
}
