//! Canvas's gradebook export, which has a column for each assignment of the course.
//!
//! ```text
//! Student,ID,SIS User ID,SIS Login ID,Section,HW1 (5501),HW2 (5502)
//!     Points Possible,,,,,10.00,20.00
//! "Lin, Ada",10234,B11902001,ada,A,,
//! ```
//!
//! The import wants the columns up to Section in this order and in English. It sets every other
//! column that it is given, and takes any row that it does not know for a student.

use super::format::{ChosenBy, Entry, Filled, GradebookFormat, OutOf};
use super::maximum::{LoneMark, Maximum};
use super::titles::Title;
use crate::error::Result;
use crate::grading::table::{PersonColumns, Table, cell_at, is_summary, simplified, unwrapped};
use crate::report::csv::Dialect;
use std::ops::RangeInclusive;

const STUDENT: &[&str] = &["student", "學生", "学生"];
const SIS_USER: &[&str] = &["sisuserid", "sis使用者id", "sis用户id"];
const SIS_LOGIN: &[&str] = &["sisloginid", "sis登入id", "sis登录id"];
const SECTION: &[&str] = &["section", "班別", "班别"];
/// As the import wants each heading, and as a table may have it.
const IDENTITY: [(&str, &[&str]); 7] = [
    ("Student", STUDENT),
    ("ID", &["id"]),
    ("SIS User ID", SIS_USER),
    ("SIS Login ID", SIS_LOGIN),
    ("Integration ID", &["integrationid"]),
    ("Root Account", &["rootaccount"]),
    ("Section", SECTION),
];
/// The id follows the name, which takes one column or two.
const ID_COLUMNS: RangeInclusive<usize> = 1..=2;
const POINTS_POSSIBLE: &str = "Points Possible";
#[rustfmt::skip]
const TOTALS: [&str; 6] = [
    "Current Score", "Current Points", "Current Grade",
    "Final Score", "Final Points", "Final Grade",
];
/// The account behind "Student View" is named in its teacher's language. Its login is a digest.
const TEST_STUDENT_NAMES: &[&str] = &["studenttest", "teststudent", "測試學生", "测试学生"];
const TEST_STUDENT_LOGIN_DIGITS: usize = 40;

pub struct Canvas<'a> {
    table: Table<'a>,
    id: usize,
    sis_user: Option<usize>,
    sis_login: Option<usize>,
    /// How many columns, from the first, say who a row is about.
    identity_columns: usize,
}

impl<'a> Canvas<'a> {
    pub fn of(table: Table<'a>) -> Option<Self> {
        let id = table.column(&["id"]).filter(|it| ID_COLUMNS.contains(it))?;
        let identity = IDENTITY.iter().filter_map(|(_, names)| table.column(names));
        let canvas = Self {
            table,
            id,
            sis_user: table.column(SIS_USER),
            sis_login: table.column(SIS_LOGIN),
            identity_columns: identity.max()? + 1,
        };
        let has_canvas_columns =
            canvas.sis_user.or(canvas.sis_login).is_some() || starts_as_canvas_does(table);
        let is_export =
            table.rows.iter().any(|row| says_points_possible(row)) || has_canvas_columns;
        (is_export && canvas.has_numbers_for_ids() && canvas.is_in_order()).then_some(canvas)
    }

    /// An id that Excel has cut down counts, so that it is reported.
    fn has_id(&self, row: &[String]) -> bool {
        let id = unwrapped(cell_at(row, self.id));
        id.starts_with(|c: char| c.is_ascii_digit()) && id.replace(',', ".").parse::<f64>().is_ok()
    }

    /// A row that someone added does not make it another kind of list.
    fn has_numbers_for_ids(&self) -> bool {
        let rows = self.table.rows.iter();
        let (numbers, others): (Vec<_>, Vec<_>) = rows
            .filter(|row| !cell_at(row, self.id).is_empty())
            .partition(|row| self.has_id(row));
        numbers.len() >= others.len()
    }

    fn is_in_order(&self) -> bool {
        !(0..self.identity_columns).any(|it| is_numbered(Title::bracketed(self.table, it)))
    }

    fn is_test_student(&self, row: &[String]) -> bool {
        if self.sis_user.is_some_and(|it| !cell_at(row, it).is_empty()) {
            return false;
        }
        let login = self.sis_login.map_or("", |it| cell_at(row, it));
        let name: String = (0..self.id).map(|it| cell_at(row, it)).collect();
        TEST_STUDENT_NAMES.contains(&simplified(&name).as_str())
            || (login.len() == TEST_STUDENT_LOGIN_DIGITS
                && login.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    /// In another language, it is the row above the students that has a number and no id.
    fn points_row(&self) -> Option<usize> {
        let rows = self.table.rows;
        let named = rows.iter().position(|row| says_points_possible(row));
        named.or_else(|| {
            let mut above = rows.iter().take_while(|row| !self.has_id(row));
            above.position(|row| row.iter().any(|cell| points(cell).is_some()))
        })
    }

    fn english_header(&self, filled: &Filled) -> Vec<String> {
        let mut header = filled.narrowed(&filled.header, self.identity_columns);
        for (english, names) in IDENTITY {
            if let Some(column) = self.table.column(names) {
                header[column] = english.into();
            }
        }
        // The import goes by the number, but first drops whatever is titled like a total.
        if let Some(title) = header.last_mut() {
            for total in TOTALS {
                *title = title.replace(total, &total.replace(' ', "_"));
            }
        }
        header
    }

    fn english_points(&self, filled: &Filled) -> Option<Vec<String>> {
        let mut row = filled.narrowed(&filled.rows[self.points_row()?], self.identity_columns);
        if !says_points_possible(&row) {
            row[0] = POINTS_POSSIBLE.into();
        }
        // The import makes a new assignment out of these points.
        if cell_at(&row, self.identity_columns).is_empty() {
            row[self.identity_columns] = filled.out_of.written(filled.out_of.value);
        }
        Some(row)
    }
}

impl GradebookFormat for Canvas<'_> {
    fn person_columns(&self) -> PersonColumns {
        PersonColumns::by_headings(self.table, Some(self.id))
    }

    fn is_student(&self, row: &[String]) -> bool {
        self.has_id(row) && !self.is_test_student(row)
    }

    /// The assignments, and a column that the teacher has added for a new one.
    fn titles(&self) -> Vec<Title<'_>> {
        let points_row = self.points_row();
        let mut titles = Vec::new();
        for column in self.identity_columns..self.table.header.len() {
            let cell = points_row.map_or("", |row| cell_at(&self.table.rows[row], column));
            // Totals say so among the points, in the site's language: `(read only)`.
            if !cell.contains(char::is_alphabetic) {
                let mut title = Title::bracketed(self.table, column);
                title.is_assignment = is_numbered(title) || points(cell).is_some();
                titles.push(title);
            }
        }
        titles
    }

    fn usual_column(&self) -> Result<Option<usize>> {
        let has_assignments = self.titles().iter().any(|it| it.is_assignment);
        Ok((!has_assignments).then(|| self.table.new_column()))
    }

    fn maximum(&self, column: usize, _chosen: ChosenBy) -> Result<OutOf> {
        let row = self.points_row().map(|row| &self.table.rows[row]);
        if let Some(maximum) = row.and_then(|row| points(cell_at(row, column))) {
            return Ok(OutOf::Stated(maximum));
        }
        let titles = self.titles();
        if titles
            .iter()
            .any(|it| it.column == column && it.is_assignment)
        {
            Ok(OutOf::Unknown)
        } else {
            Ok(OutOf::Anything)
        }
    }

    fn entry(&self, row: &[String], column: usize) -> Entry {
        match cell_at(row, column) {
            "N/A" => Entry::NotAssigned,
            cell if cell.eq_ignore_ascii_case("EX") => Entry::Excused,
            cell => Entry::of(cell),
        }
    }

    fn encode(&self, filled: Filled, saved_as: Dialect) -> Result<Vec<u8>> {
        let mut rows = vec![self.english_header(&filled)];
        rows.extend(self.english_points(&filled));
        let people = self.person_columns();
        for row in &filled.rows {
            if !self.has_id(row) || is_summary(row, &people, filled.rows.len()) {
                continue;
            }
            let mut row = filled.narrowed(row, self.identity_columns);
            // The import would read `10,234` as a fraction, and so as user 10.
            row[self.id] = unwrapped(&row[self.id]);
            rows.push(row);
        }
        saved_as.encode(&rows)
    }
}

/// Canvas writes two decimals, so three digits after a mark are a spreadsheet's doing.
fn points(cell: &str) -> Option<Maximum> {
    Maximum::parse(cell, LoneMark::Unknown)
}

/// Whether the table was once such an export.
pub fn has_traces(table: Table) -> bool {
    table
        .rows
        .iter()
        .flatten()
        .any(|cell| cell.trim() == POINTS_POSSIBLE)
}

/// An assignment's title ends with its number, as in `HW1 (5501)`.
fn is_numbered(title: Title) -> bool {
    title.tag.is_some_and(|it| it.parse::<u64>().is_ok())
}

fn says_points_possible(row: &[String]) -> bool {
    cell_at(row, 0) == POINTS_POSSIBLE
}

/// Student, ID, Section, and then more: an export by a teacher who may not see SIS ids.
fn starts_as_canvas_does(table: Table) -> bool {
    table.header.len() > 3 && table.column(STUDENT) == Some(0) && table.column(SECTION) == Some(2)
}
