//! Finds the columns of Moodle's grading worksheet by its shape, since every heading is
//! translated. They come in this order, and those in brackets only for some assignments:
//!
//! ```text
//! identifier, [name, ids], status, [dates, group, marker], grade, maximum or scale, [workflow],
//! can be changed, [date submitted, online text], date graded, [feedback comments]
//! ```

use super::maximum::{LoneMark, Maximum};
use crate::grading::table::{Table, cell_at, headings, simplified};
use std::collections::HashSet;

const MAXIMUM_HEADINGS: &[&str] = &["maximumgrade", "最高成績", "最高成绩", "最高分"];
const SCALE_HEADINGS: &[&str] = &["scale", "量尺", "等级", "量表"];
/// The heading of the feedback column holds one of these.
const FEEDBACK_WORDS: &[&str] = &["feedbackcomments", "回饋", "反馈", "評語", "评语"];
/// What precedes the number in an identifier.
#[rustfmt::skip]
const PARTICIPANT_WORDS: &[&str] = &[
    "participant", "participante", "teilnehmerin", "deelnemer", "參與者", "参与者",
];
/// A single letter starts a student number.
const MIN_PARTICIPANT_LETTERS: usize = 2;
const MAX_DATE_CHARS: usize = 64;
const YEAR_DIGITS: usize = 4;

pub struct Worksheet {
    pub identifier: usize,
    pub name: Option<usize>,
    pub address: Option<usize>,
    /// None for an assignment that has no grades.
    pub grade: Option<usize>,
    pub range: Option<GradeRange>,
    pub can_be_changed: Option<usize>,
    pub date_submitted: Option<usize>,
    pub feedback: Option<usize>,
}

/// The column that says which grades there are.
#[derive(Clone, Copy)]
pub enum GradeRange {
    Maximum(usize),
    /// Its items, one on each line.
    Scale(usize),
}

impl GradeRange {
    fn column(self) -> usize {
        let (Self::Maximum(column) | Self::Scale(column)) = self;
        column
    }
}

impl Worksheet {
    pub fn of(table: Table) -> Option<Self> {
        let named_identifier = table.column(headings::MOODLE_IDS);
        let identifier = named_identifier.unwrap_or(0);
        let rows = Participants::of(table, identifier)?;
        let by_shape = rows.range();
        let named_grade = table.column(headings::GRADES);
        let is_worksheet = by_shape.is_some()
            || PARTICIPANT_WORDS.contains(&simplified(rows.word).as_str())
            || (named_identifier.is_some() && named_grade.is_some());
        if !is_worksheet {
            return None;
        }
        let grade = by_shape.map(|range| range.column() - 1).or(named_grade);
        let range = by_shape.or_else(|| named_range(table));
        let end_of_people = grade.unwrap_or(table.header.len());
        let after_range = range.map(|range| range.column() + 1);
        let dates = after_range.map_or(Vec::new(), |start| rows.dates_from(start));
        let after_dates = dates.last().map(|last| last + 1);
        Some(Self {
            identifier,
            // The status comes between the name and the grade.
            name: Some(identifier + 1).filter(|&it| it + 1 < end_of_people && rows.are_names(it)),
            address: (identifier..end_of_people).find(|&it| rows.are_addresses(it)),
            grade,
            range,
            can_be_changed: dates.first().map(|first| first - 1),
            date_submitted: dates.first().copied().filter(|_| dates.len() > 1),
            feedback: named_feedback(table, end_of_people)
                .or(after_dates.filter(|&it| it < table.header.len())),
        })
    }
}

/// The word and the number of an identifier such as `Participant 48213`.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    let cell = cell.trim();
    let (word, number) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    let is_number = !number.starts_with('0') && number.bytes().all(|it| it.is_ascii_digit());
    (letters >= MIN_PARTICIPANT_LETTERS && is_number).then_some((word, number))
}

fn named_range(table: Table) -> Option<GradeRange> {
    let maximum = table.column(MAXIMUM_HEADINGS).map(GradeRange::Maximum);
    maximum.or_else(|| table.column(SCALE_HEADINGS).map(GradeRange::Scale))
}

fn named_feedback(table: Table, start: usize) -> Option<usize> {
    (start..table.header.len()).rfind(|&column| {
        let heading = simplified(&table.header[column]);
        FEEDBACK_WORDS.iter().any(|word| heading.contains(word))
    })
}

/// The rows that are about people.
struct Participants<'a> {
    /// What the site calls a participant.
    word: &'a str,
    /// Never empty.
    rows: Vec<&'a [String]>,
    width: usize,
}

impl<'a> Participants<'a> {
    /// None unless they start right below the header, and no other word is numbered.
    fn of(table: Table<'a>, identifier: usize) -> Option<Self> {
        if participant(cell_at(table.header, identifier)).is_some() {
            return None;
        }
        let mut identifiers = table.rows.iter().map(|row| cell_at(row, identifier));
        let (word, _) = participant(identifiers.find(|it| !it.is_empty())?)?;
        let mut rows = Vec::new();
        let mut others = 0;
        for row in table.rows {
            match participant(cell_at(row, identifier)) {
                Some((same, _)) if same == word => rows.push(row.as_slice()),
                Some(_) => others += 1,
                None => {}
            }
        }
        let width = table.header.len();
        (others < rows.len()).then_some(Self { word, rows, width })
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| cell_at(row, column))
    }

    /// Of several that fit, the last: an empty id and a department's number look the same.
    fn range(&self) -> Option<GradeRange> {
        let last_date = *self.dates_from(0).last()?;
        (2..last_date).rev().find_map(|it| self.range_at(it))
    }

    /// A maximum or a scale is the same for everyone, follows its grades, and precedes words.
    fn range_at(&self, column: usize) -> Option<GradeRange> {
        let range = cell_at(self.rows[0], column);
        if self.cells(column).any(|cell| cell != range)
            || self
                .cells(column + 1)
                .any(|it| it.is_empty() || is_number(it))
        {
            return None;
        }
        let mut grades = self.cells(column - 1).filter(|it| !it.is_empty());
        if range.contains('\n') {
            let fits = grades.all(|grade| range.lines().any(|item| item.trim() == grade));
            fits.then_some(GradeRange::Scale(column))
        } else {
            (is_number(range) && grades.all(is_number)).then_some(GradeRange::Maximum(column))
        }
    }

    fn dates_from(&self, start: usize) -> Vec<usize> {
        let columns = start..self.width;
        columns.filter(|&it| self.cells(it).all(is_date)).collect()
    }

    /// With anonymous submissions the status is in their place, and that repeats.
    fn are_names(&self, column: usize) -> bool {
        let distinct: HashSet<&str> = self.cells(column).collect();
        distinct.len() * 2 > self.rows.len()
    }

    fn are_addresses(&self, column: usize) -> bool {
        let mut cells = self.cells(column).filter(|it| !it.is_empty()).peekable();
        cells.peek().is_some() && cells.all(|it| it.contains('@') && !it.contains(' '))
    }
}

fn is_number(cell: &str) -> bool {
    Maximum::parse(cell, LoneMark::Decimal).is_some()
}

/// A dash for never, or a day, a year and a time in any order.
fn is_date(cell: &str) -> bool {
    let numbers = cell.split(|c: char| !c.is_numeric());
    let lengths: Vec<usize> = numbers.map(|it| it.chars().count()).collect();
    cell == "-"
        || (cell.chars().count() <= MAX_DATE_CHARS
            && lengths.contains(&YEAR_DIGITS)
            && lengths.iter().filter(|&&it| it > 0).count() >= 3)
}
