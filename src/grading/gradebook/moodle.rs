//! Moodle's offline grading worksheet, which is for one assignment.
//!
//! ```text
//! Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
//! Participant 48213,Ada Lin,Submitted for grading,,10.00,-,
//! ```
//!
//! The import finds its columns by their headings in the teacher's language, and refuses a file
//! whose rows differ in length. It skips a grade that is locked, over the maximum or not on the
//! scale, and replaces each comment that differs.

use super::format::{ChosenBy, Entry, Filled, GradebookFormat, OutOf};
use super::maximum::{LoneMark, Maximum};
use super::titles::Title;
use super::worksheet::{GradeRange, Worksheet, participant};
use crate::error::{Result, bail};
use crate::grading::table::{PersonColumns, Table, cell_at, simplified};
use crate::model::UploadCaveat;
use crate::report::csv::Dialect;
use crate::text;
use std::ops::Range;

#[rustfmt::skip]
const NO: &[&str] = &[
    "no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "нет", "không",
    "否", "不", "いいえ", "아니오",
];
/// How a status begins that may have a date and no work.
#[rustfmt::skip]
const NOT_SUBMITTED: &[&str] = &[
    "nosubmission", "draft", "reopened", "未提交", "未繳交", "没有提交", "沒有繳交", "草稿",
];
const MAX_LISTED_ITEMS: usize = 5;
/// The years from 2017 to 2065.
const TIMES_OF_DOWNLOAD: Range<u64> = 1_500_000_000..3_000_000_000;

pub struct Moodle<'a> {
    table: Table<'a>,
    sheet: Worksheet,
}

impl<'a> Moodle<'a> {
    pub fn of(table: Table<'a>) -> Option<Self> {
        let sheet = Worksheet::of(table)?;
        Some(Self { table, sheet })
    }

    /// The students' cells in a column.
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        let students = self.table.rows.iter().filter(|row| self.is_student(row));
        students.map(move |row| cell_at(row, column))
    }

    fn stated_maximum(&self, column: usize) -> Result<OutOf> {
        let cells = self.cells(column);
        let maxima: Vec<_> = cells
            .map(|it| Maximum::parse(it, LoneMark::Decimal))
            .collect();
        let Some(&first) = maxima.iter().flatten().next() else {
            return Ok(OutOf::Unknown);
        };
        if !maxima
            .iter()
            .all(|it| it.is_some_and(|it| it.value == first.value))
        {
            bail!("the worksheet's rows differ in their maximum grade; download it again");
        }
        Ok(OutOf::Stated(first))
    }
}

impl GradebookFormat for Moodle<'_> {
    fn person_columns(&self) -> PersonColumns {
        let mut people = PersonColumns::by_headings(self.table, Some(self.sheet.identifier));
        if !people.has_names() {
            people.full_name = self.sheet.name;
        }
        if let Some(column) = self.sheet.address {
            people.add_ids(column);
        }
        people
    }

    fn is_student(&self, row: &[String]) -> bool {
        participant(cell_at(row, self.sheet.identifier)).is_some()
    }

    fn titles(&self) -> Vec<Title<'_>> {
        Vec::from_iter(self.sheet.grade.map(|it| Title::bracketed(self.table, it)))
    }

    fn usual_column(&self) -> Result<Option<usize>> {
        if self.sheet.grade.is_none() {
            bail!(
                "the worksheet has no column of grades beside a maximum; in Moodle, set the \
                 assignment's grade type to Point, and download the worksheet again"
            );
        }
        Ok(self.sheet.grade)
    }

    fn maximum(&self, _column: usize, _chosen: ChosenBy) -> Result<OutOf> {
        match self.sheet.range {
            None => Ok(OutOf::Unknown),
            Some(GradeRange::Maximum(column)) => self.stated_maximum(column),
            Some(GradeRange::Scale(column)) => bail!(
                "the assignment is graded on a scale ({}), so Moodle would skip points; set its \
                 grade type to Point and download the worksheet again, or enter grades.csv by hand",
                text::list(
                    self.cells(column).take(1).flat_map(str::lines),
                    MAX_LISTED_ITEMS
                )
            ),
        }
    }

    fn entry(&self, row: &[String], column: usize) -> Entry {
        let can_be_changed = self.sheet.can_be_changed.map(|it| cell_at(row, it));
        if can_be_changed.is_some_and(|it| NO.contains(&simplified(it).as_str())) {
            return Entry::Locked;
        }
        Entry::of(cell_at(row, column))
    }

    /// The date of the submission tells in any language.
    fn awaits_grade(&self, row: &[String], column: usize) -> bool {
        let date = self.sheet.date_submitted.map_or("-", |it| cell_at(row, it));
        date != "-" && !says_not_submitted(row, column) && cell_at(row, column).is_empty()
    }

    fn over_maximum(&self) -> Option<UploadCaveat> {
        Some(UploadCaveat::OverMaximum)
    }

    fn standing_caveat(&self) -> Option<UploadCaveat> {
        Some(UploadCaveat::SkipsChangedRows)
    }

    fn feedback_column(&self) -> Option<usize> {
        self.sheet.feedback
    }

    fn encode(&self, filled: Filled, saved_as: Dialect) -> Result<Vec<u8>> {
        let mut rows = vec![filled.header];
        for row in filled.rows.iter().filter(|row| self.is_student(row)) {
            rows.push(row.iter().map(|cell| without_escapes(cell)).collect());
        }
        // The upload form starts out with commas, and old versions know nothing else.
        let dialect = Dialect {
            delimiter: b',',
            ..saved_as
        };
        dialect.encode(&rows)
    }
}

/// The status is somewhere before the grade.
fn says_not_submitted(row: &[String], grade: usize) -> bool {
    let mut cells = row.iter().take(grade).map(|cell| simplified(cell));
    cells.any(|cell| NOT_SUBMITTED.iter().any(|status| cell.starts_with(status)))
}

/// Whether the table is the export of a course's gradebook, which states no maximum. In any
/// language, that ends with the time of the download, in seconds since 1970.
pub fn is_course_export(table: Table) -> bool {
    let last = table.header.len().saturating_sub(1);
    let mut times = Vec::from_iter(table.rows.iter().map(|row| cell_at(row, last)));
    times.retain(|cell| !cell.is_empty());
    let has_times = times.len() > 1
        && times.iter().all(|time| *time == times[0])
        && times[0]
            .parse()
            .is_ok_and(|it| TIMES_OF_DOWNLOAD.contains(&it));
    has_times
        || table
            .header
            .iter()
            .any(|it| it.trim_end().ends_with("(Real)"))
}

/// PHP takes a backslash before a quote for an escape, and then misses the end of the cell.
fn without_escapes(cell: &str) -> String {
    let mut cell = cell.replace("\\\"", "\\ \"");
    if cell.ends_with('\\') {
        cell.push(' ');
    }
    cell
}
