//! A list that the teacher keeps: any table with a column of ids or names.

use super::format::{ChosenBy, Filled, GradebookFormat, OutOf};
use super::titles::Title;
use super::{blackboard, canvas, moodle};
use crate::error::Result;
use crate::grading::table::{PersonColumns, Table, cell_at, headings};
use crate::report::csv::Dialect;
use std::ops::RangeInclusive;

const SCHOOL_YEARS: RangeInclusive<u8> = 1..=13;

pub struct Plain<'a> {
    table: Table<'a>,
}

impl<'a> Plain<'a> {
    pub fn of(table: Table<'a>) -> Self {
        Self { table }
    }

    /// In a school's list, `Grade` is the year that each pupil is in.
    fn has_school_years(&self, column: usize) -> bool {
        let rows = self.table.rows.iter();
        let mut cells = rows
            .map(|row| cell_at(row, column))
            .filter(|it| !it.is_empty())
            .peekable();
        self.table.column(&["grade"]) == Some(column)
            && cells.peek().is_some()
            && cells.all(|cell| cell.parse().is_ok_and(|it| SCHOOL_YEARS.contains(&it)))
    }
}

impl GradebookFormat for Plain<'_> {
    fn person_columns(&self) -> PersonColumns {
        PersonColumns::by_headings(self.table, None)
    }

    fn titles(&self) -> Vec<Title<'_>> {
        let people = self.person_columns();
        let taken: Vec<usize> = people.identifying().chain(people.team).collect();
        let columns = (0..self.table.header.len()).filter(|it| !taken.contains(it));
        columns.map(|it| Title::bracketed(self.table, it)).collect()
    }

    fn usual_column(&self) -> Result<Option<usize>> {
        let mut named = self.table.columns(headings::GRADES).into_iter();
        let named = named.find(|&column| !self.has_school_years(column));
        Ok(named.or(Some(self.table.new_column())))
    }

    fn maximum(&self, _column: usize, _chosen: ChosenBy) -> Result<OutOf> {
        // An export whose columns were moved is no longer recognised, but still has a maximum.
        let was_export = canvas::has_traces(self.table) || blackboard::has_traces(self.table);
        if was_export || moodle::is_course_export(self.table) {
            return Ok(OutOf::Unknown);
        }
        Ok(OutOf::Anything)
    }

    fn encode(&self, filled: Filled, saved_as: Dialect) -> Result<Vec<u8>> {
        let mut rows = filled.rows;
        rows.insert(0, filled.header);
        saved_as.encode(&rows)
    }
}
