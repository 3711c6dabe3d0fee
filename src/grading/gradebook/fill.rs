//! The teacher's own export, with only the grade and feedback cells filled in.

use crate::error::{Result, bail, error};
use crate::grading::people::{self as roster, Roster, RosterKind};
use crate::model::{Class, Report, Row};
use crate::report::{csv::Dialect, escape, feedback};
use crate::text;
use std::collections::HashMap;

const MAXIMUMS: &[&str] = &["maximumgrade", "最高成績", "最高成绩"];
const FEEDBACK_WORDS: &[&str] = &["feedbackcomments", "回饋", "反馈", "評語", "评语"];
const NEW_COLUMN: &str = "Score";

/// A roster, with the column that takes the grades.
pub struct Gradebook<'a> {
    roster: &'a Roster,
    column: usize,
}

impl Gradebook<'_> {
    pub fn column_title(&self) -> &str {
        self.roster.column_title(self.column)
    }

    /// The file to upload.
    pub fn filled(&self, report: &Report, class: &Class) -> Result<Vec<u8>> {
        self.roster.filled(self.column, report, class)
    }
}

impl Roster {
    /// `given` is the teacher's `--column`. `hints` are words that the column may be called by.
    pub fn gradebook(&self, given: Option<&str>, hints: &[&str]) -> Result<Gradebook<'_>> {
        let column = self.grade_column(given, hints)?;
        Ok(Gradebook {
            roster: self,
            column,
        })
    }

    /// The column for the grades, which may be one past the last. `hints` are words that the
    /// right Canvas assignment may be called by, best first.
    fn grade_column(&self, given: Option<&str>, hints: &[&str]) -> Result<usize> {
        let containing = |among: &[usize], part: &str| {
            let part = roster::simplified(part);
            // hw1 is not the start of hw10.
            let holds = |title: &str| {
                let title =
                    roster::simplified(title.rsplit_once('(').map_or(title, |(title, _)| title));
                title.match_indices(&part).any(|(at, _)| {
                    !title[at + part.len()..].starts_with(|c: char| c.is_ascii_digit())
                })
            };
            let is_it = |column: &usize| {
                !part.is_empty()
                    && (holds(&self.header[*column])
                        || self.header[*column].ends_with(&format!("({part})")))
            };
            among.iter().copied().filter(is_it).collect::<Vec<_>>()
        };
        let is_assignment = |title: &str| {
            title
                .trim()
                .strip_suffix(')')
                .and_then(|rest| rest.rsplit_once('('))
                .is_some_and(|(_, id)| id.parse::<u64>().is_ok())
        };
        let columns: Vec<usize> = (0..self.header.len())
            .filter(|column| {
                self.kind != RosterKind::Canvas || is_assignment(&self.header[*column])
            })
            .collect();
        let titles = || columns.iter().map(|column| &self.header[*column]);
        if let Some(given) = given {
            return match (
                self.header.iter().position(|title| title.trim() == given),
                &containing(&columns, given)[..],
            ) {
                (Some(exact), _) => Ok(exact),
                (None, [only]) => Ok(*only),
                (None, _) => {
                    bail!(
                        "--column {given} does not name one column of the roster; {}",
                        text::suggest(given, titles())
                    )
                }
            };
        }
        match (self.kind, &columns[..]) {
            (RosterKind::Moodle | RosterKind::Plain, _) => {
                Ok(self.column(roster::GRADES).unwrap_or(self.header.len()))
            }
            (RosterKind::Canvas, []) => Ok(self.header.len()),
            (RosterKind::Canvas, [only]) => Ok(*only),
            (RosterKind::Canvas, _) => (hints
                .iter()
                .map(|hint| containing(&columns, hint))
                .find(|found| found.len() == 1)
                .map(|found| found[0]))
            .ok_or_else(|| {
                error!(
                    "the roster has several assignments ({}); run again with --column NAME",
                    text::list(titles(), 8)
                )
            }),
        }
    }

    fn column_title(&self, column: usize) -> &str {
        self.header.get(column).map_or(NEW_COLUMN, String::as_str)
    }

    /// A student without a total keeps the cells as they were: a blank could erase a grade.
    fn filled(&self, column: usize, report: &Report, class: &Class) -> Result<Vec<u8>> {
        let graded: HashMap<usize, Row> = report
            .rows()
            .into_iter()
            .filter_map(|row| Some((row.student.roster_row?, row)))
            .collect();
        let points_row = self
            .rows
            .iter()
            .take(self.people.first().map_or(0, |first| first.row))
            .next_back()
            .filter(|_| self.kind == RosterKind::Canvas);
        let is_feedback = |title: &String| {
            FEEDBACK_WORDS
                .iter()
                .any(|word| roster::simplified(title).contains(word))
        };
        let feedback_column = self
            .header
            .iter()
            .rposition(is_feedback)
            .filter(|_| self.kind == RosterKind::Moodle);
        let maximum_column = self
            .column(MAXIMUMS)
            .filter(|_| self.kind == RosterKind::Moodle);
        let width = self.header.len().max(column + 1);

        let mut table = vec![
            (0..width)
                .map(|column| self.column_title(column).to_owned())
                .collect::<Vec<_>>(),
        ];
        for (index, mut cells) in self.rows.iter().cloned().enumerate() {
            cells.resize(cells.len().max(width), String::new());
            if let Some((row, total)) = graded.get(&index).and_then(|row| Some((row, row.total?))) {
                let stated = maximum_column
                    .map(|column| &cells[column])
                    .or(points_row.and_then(|points| points.get(column)));
                let maximum = stated
                    .and_then(|cell| cell.trim().replace(',', ".").parse::<f64>().ok())
                    .filter(|most| most.is_finite() && *most > 0.0);
                let scale = maximum
                    .filter(|_| class.max_total() > 0.0)
                    .map_or(1.0, |most| most / class.max_total());
                let grade = text::number(total * scale);
                cells[column] = if stated.is_some_and(|cell| cell.contains(',')) {
                    grade.replace('.', ",")
                } else {
                    grade
                };
                if let Some(feedback_column) = feedback_column {
                    cells[feedback_column] =
                        escape::cell(&escape::markup(&feedback::one_line(row)));
                }
            }
            table.push(cells);
        }
        // Excel's "Unicode text" has tabs, which neither platform asks for.
        let delimiter = if self.delimiter == b';' { b';' } else { b',' };
        Dialect {
            delimiter,
            crlf: self.crlf,
            bom: self.needs_bom,
        }
        .encode(&table)
    }
}
