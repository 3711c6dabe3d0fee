//! Puts a class's totals into the teacher's own export.

use super::choice::{self, Clues};
use super::comment::Summaries;
use super::format::{ChosenBy, Entry, Filled, GradebookFormat, OutOf};
use super::kind::recognise;
use super::maximum::{LoneMark, Maximum};
use crate::error::{Result, bail};
use crate::grading::download::blackboard_title;
use crate::grading::table::Table;
use crate::model::{Class, Report, Row, Upload, UploadCaveat, UploadRemark};
use crate::report::csv::Dialect;
use crate::report::words::Catalog;
use crate::text;
use std::collections::{BTreeMap, BTreeSet};

const NEW_COLUMN_TITLE: &str = "Score";

/// A roster, as far as filling it in needs to know it.
pub struct Export<'a> {
    pub table: Table<'a>,
    /// How it was saved.
    pub dialect: Dialect,
}

impl Export<'_> {
    fn upload_dialect(&self) -> Dialect {
        // Excel's "Unicode text" has tabs, which a file called .csv should not.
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

pub struct Gradebook<'a> {
    export: Export<'a>,
    format: Box<dyn GradebookFormat + 'a>,
    /// The column that the teacher named.
    given: Option<usize>,
}

impl<'a> Gradebook<'a> {
    /// `given` is the teacher's `--column`.
    pub fn new(export: Export<'a>, given: Option<&str>) -> Result<Self> {
        let (_, format) = recognise(export.table);
        let given = given.map(|it| choice::given(&format.titles(), export.table.header, it));
        Ok(Self {
            given: given.transpose()?,
            export,
            format,
        })
    }

    /// The file to upload, and what is in it. An error says why no such file would be right.
    pub fn fill(
        &self,
        report: &Report,
        class: &Class,
        catalog: &Catalog,
    ) -> Result<(Vec<u8>, Upload)> {
        let table = self.export.table;
        let (column, chosen) = match self.given {
            Some(column) => (column, ChosenBy::Teacher),
            None => (self.guessed_column(report, class)?, ChosenBy::Judge),
        };
        let out_of = self.format.maximum(column, chosen)?;
        let mut sheet = Sheet::new(self.format.as_ref(), table, column, &out_of, class, catalog)?;
        for result in report.rows() {
            if let Some(row) = result.student.roster_row {
                sheet.enter(row, &result)?;
            }
        }
        let unscaled = matches!(out_of, OutOf::Unknown).then_some(UploadCaveat::Unscaled);
        for caveat in unscaled.into_iter().chain(self.format.standing_caveat()) {
            sheet.remarks.insert(caveat, Vec::new());
        }
        let remarks = sheet.remarks.into_iter();
        let upload = Upload {
            remarks: remarks
                .map(|(caveat, students)| UploadRemark { caveat, students })
                .collect(),
            ..sheet.upload
        };
        let file = self
            .format
            .encode(sheet.filled, self.export.upload_dialect())?;
        Ok((file, upload))
    }

    /// The rows that say that work was handed in and awaits its grade. None while the column is
    /// unclear, which is on the teacher's list itself.
    pub fn rows_awaiting_grades(&self, report: &Report, class: &Class) -> BTreeSet<usize> {
        let Some(column) = self
            .given
            .or_else(|| self.guessed_column(report, class).ok())
        else {
            return BTreeSet::new();
        };
        let rows = self.export.table.rows.iter().enumerate();
        let awaiting = rows.filter(|(_, cells)| self.format.awaits_grade(cells, column));
        awaiting.map(|(row, _)| row).collect()
    }

    fn guessed_column(&self, report: &Report, class: &Class) -> Result<usize> {
        let sources = report.submissions.iter().flat_map(|it| &it.source);
        let download = blackboard_title(sources.flat_map(|path| path.split('/')));
        let clues = Clues {
            class,
            download: download.strip_suffix('_'),
            has_grades: &|column| self.has_grades(column),
            would_lose_grades: &|column| self.would_lose_grades(column, report),
        };
        match self.format.usual_column()? {
            Some(usual) => choice::own_or_usual(&self.format.titles(), usual, &clues),
            None => choice::guessed(&self.format.titles(), &clues),
        }
    }

    fn would_lose_grades(&self, column: usize, report: &Report) -> bool {
        let graded = report.rows().into_iter().filter(|it| it.total.is_some());
        let mut rows = graded.filter_map(|it| self.export.table.rows.get(it.student.roster_row?));
        rows.any(|row| self.format.entry(row, column) == Entry::Grade)
    }

    fn has_grades(&self, column: usize) -> bool {
        let table = self.export.table;
        let mut students = table.rows.iter().filter(|row| self.format.is_student(row));
        students.any(|row| !table.is_header(row) && self.format.entry(row, column) == Entry::Grade)
    }
}

/// A gradebook while it is being filled in.
struct Sheet<'a> {
    format: &'a dyn GradebookFormat,
    filled: Filled,
    summaries: Summaries<'a>,
    max_total: f64,
    upload: Upload,
    remarks: BTreeMap<UploadCaveat, Vec<String>>,
}

impl<'a> Sheet<'a> {
    fn new(
        format: &'a dyn GradebookFormat,
        table: Table,
        column: usize,
        out_of: &OutOf,
        class: &Class,
        catalog: &'a Catalog,
    ) -> Result<Self> {
        let is_new_column = column == table.new_column();
        let mut header = table.header.to_vec();
        // An import compares headings letter for letter.
        for heading in &mut header {
            *heading = heading.trim().into();
        }
        if is_new_column {
            header.push(NEW_COLUMN_TITLE.into());
        }
        let mut rows = table.rows.to_vec();
        for cells in &mut rows {
            cells.resize(header.len(), String::new());
        }
        let out_of = checked_maximum(out_of, &header[column], class)?;
        Ok(Self {
            format,
            summaries: Summaries::new(catalog),
            max_total: class.max_total(),
            upload: Upload {
                column: header[column].clone(),
                is_new_column,
                out_of: out_of.value,
                filled: 0,
                listed: 0,
                replaced: 0,
                remarks: Vec::new(),
            },
            remarks: BTreeMap::new(),
            filled: Filled {
                header,
                rows,
                column,
                out_of,
            },
        })
    }

    fn enter(&mut self, row: usize, result: &Row) -> Result<()> {
        let Some(cells) = self.filled.rows.get(row) else {
            bail!(
                "the roster has no row for {}; grade again",
                result.student.name
            );
        };
        self.upload.listed += 1;
        match (result.total, self.format.entry(cells, self.filled.column)) {
            (None, Entry::Grade) if result.student.lost_work => {
                self.remark(UploadCaveat::KeepsGradeOfLostWork, result);
            }
            // A student without a total keeps the cells as they were: a blank could erase a grade.
            (None, Entry::Grade) => self.remark(UploadCaveat::KeepsGrade, result),
            (None, _) => {}
            (Some(_), Entry::Excused) => self.remark(UploadCaveat::Excused, result),
            (Some(_), Entry::NotAssigned) => self.remark(UploadCaveat::NotAssigned, result),
            (Some(total), entry) => {
                self.enter_grade(row, total, entry, result);
                self.enter_comment(row, result)?;
            }
        }
        Ok(())
    }

    fn enter_grade(&mut self, row: usize, total: f64, entry: Entry, result: &Row) {
        let out_of = self.filled.out_of;
        let grade = if out_of.value == self.max_total {
            total
        } else {
            total * out_of.value / self.max_total
        };
        let cell = &mut self.filled.rows[row][self.filled.column];
        let is_new = !is_same_grade(cell, grade);
        if entry == Entry::Grade && is_new {
            self.upload.replaced += 1;
        }
        *cell = out_of.written(grade);
        self.upload.filled += 1;
        if entry == Entry::Locked && is_new {
            self.remark(UploadCaveat::Locked, result);
        }
        if let Some(caveat) = self.format.over_maximum()
            && grade > out_of.value
            && text::number(grade) != text::number(out_of.value)
        {
            self.remark(caveat, result);
        }
    }

    fn enter_comment(&mut self, row: usize, result: &Row) -> Result<()> {
        let Some(column) = self.format.feedback_column() else {
            return Ok(());
        };
        let cell = &mut self.filled.rows[row][column];
        match self.summaries.put_in(cell, result)? {
            Some(comment) => *cell = comment,
            None => self.remark(UploadCaveat::KeepsComment, result),
        }
        Ok(())
    }

    fn remark(&mut self, caveat: UploadCaveat, result: &Row) {
        let students = self.remarks.entry(caveat).or_default();
        students.push(result.student.name.clone());
    }
}

/// Nothing can be scaled to zero, or from it.
fn checked_maximum(out_of: &OutOf, title: &str, class: &Class) -> Result<Maximum> {
    let OutOf::Stated(maximum) = *out_of else {
        return Ok(Maximum::unstated(class.max_total()));
    };
    if maximum.value <= 0.0 {
        bail!("\"{title}\" is out of 0; give the assignment its points, and export it again");
    }
    if class.max_total() <= 0.0 {
        bail!("the problems are worth 0 in all, which cannot be scaled; give them a weight");
    }
    Ok(maximum)
}

fn is_same_grade(cell: &str, grade: f64) -> bool {
    let before = Maximum::parse(cell, LoneMark::Decimal);
    before.is_some_and(|it| text::number(it.value) == text::number(grade))
}
