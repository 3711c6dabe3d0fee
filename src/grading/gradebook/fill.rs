//! The teacher's own export, with only the grade and feedback cells filled in.

use super::format::MaximumPlace;
use super::kind::RosterKind;
use super::maximum::{LoneMark, Maximum};
use super::titles::{only_column_titled, titles};
use crate::error::{Result, bail};
use crate::grading::table::Table;
use crate::model::{Class, Report};
use crate::report::{csv::Dialect, escape, feedback};
use crate::text;

const NEW_COLUMN_TITLE: &str = "Score";

/// A roster, as far as filling it in needs to know it.
pub struct Export<'a> {
    pub kind: RosterKind,
    pub table: Table<'a>,
    /// The rows above this one are the platform's own.
    pub first_student_row: usize,
    /// How it was saved.
    pub dialect: Dialect,
}

impl Export<'_> {
    /// The column that the teacher named with `--column`.
    fn given_column(&self, given: &str) -> Result<usize> {
        let table = self.table;
        if let Some(exact) = table.header.iter().position(|title| title.trim() == given) {
            return Ok(exact);
        }
        let gradable = self.kind.format().gradable_columns(table);
        match only_column_titled(table, &gradable, given) {
            Some(column) => Ok(column),
            None => bail!(
                "--column {given} does not name one column of the roster; {}",
                text::suggest(given, titles(table, &gradable))
            ),
        }
    }

    fn upload_dialect(&self) -> Dialect {
        // Excel's "Unicode text" has tabs, which neither platform asks for.
        let delimiter = match self.dialect.delimiter {
            b';' => b';',
            _ => b',',
        };
        Dialect {
            delimiter,
            ..self.dialect
        }
    }
}

/// An export, with the column that takes the grades.
pub struct Gradebook<'a> {
    export: Export<'a>,
    /// One past the last, if the export has no column for them.
    column: usize,
}

impl<'a> Gradebook<'a> {
    /// `given` is the teacher's `--column`. `names` are words that the assignment may be called
    /// by, best first.
    pub fn new(export: Export<'a>, given: Option<&str>, names: &[&str]) -> Result<Self> {
        let column = match given {
            Some(given) => export.given_column(given)?,
            None => export.kind.format().grade_column(export.table, names)?,
        };
        Ok(Self { export, column })
    }

    pub fn column_title(&self) -> &str {
        let title = self.export.table.header.get(self.column);
        title.map_or(NEW_COLUMN_TITLE, String::as_str)
    }

    /// The file to upload.
    pub fn filled(&self, report: &Report, class: &Class) -> Result<Vec<u8>> {
        let table = self.export.table;
        let format = self.export.kind.format();
        let maximum = format.maximum(table, self.export.first_student_row);
        let feedback_column = format.feedback_column(table);

        let mut header = table.header.to_vec();
        if self.column == table.new_column() {
            header.push(NEW_COLUMN_TITLE.into());
        }
        let mut rows = table.rows.to_vec();
        for cells in &mut rows {
            cells.resize(cells.len().max(header.len()), String::new());
        }
        for result in report.rows() {
            // A student without a total keeps the cells as they were: a blank could erase a grade.
            if let Some(total) = result.total
                && let Some(row) = result.student.roster_row
                && let Some(cells) = rows.get_mut(row)
            {
                let stated = maximum.and_then(|place| self.stated_maximum(place, row));
                cells[self.column] = grade_cell(total, class, stated.unwrap_or_default());
                if let Some(column) = feedback_column {
                    cells[column] = escape::cell(&escape::markup(&feedback::one_line(&result)));
                }
            }
        }
        rows.insert(0, header);
        self.export.upload_dialect().encode(&rows)
    }

    /// The cell that says what the grade in `student_row` is out of.
    fn stated_maximum(&self, place: MaximumPlace, student_row: usize) -> Option<&str> {
        let rows = self.export.table.rows;
        let cell = match place {
            MaximumPlace::Column(column) => rows.get(student_row)?.get(column)?,
            MaximumPlace::Row(row) => rows.get(row)?.get(self.column)?,
        };
        Some(cell)
    }
}

/// A total, scaled to the stated maximum if that is a number, and with the same decimal mark.
fn grade_cell(total: f64, class: &Class, stated_maximum: &str) -> String {
    let maximum = Maximum::parse(stated_maximum, LoneMark::Decimal);
    match maximum.filter(|it| it.value > 0.0 && class.max_total() > 0.0) {
        Some(maximum) => maximum.written(total * maximum.value / class.max_total()),
        None => Maximum::unstated(class.max_total()).written(total),
    }
}
