//! Blackboard's Grade Center download, which has a column for each item of the course.
//!
//! ```text
//! "Last Name","First Name","Username","Student ID","HW1 [Total Pts: 10 Score] |123456"
//! "Lin","Ada","ada","B11902001","Needs Grading"
//! ```
//!
//! The upload knows a student by the username, and a column by the number after its bar. Where
//! commas separate the cells, each has to be quoted.

use super::format::{ChosenBy, Entry, Filled, GradebookFormat, OutOf};
use super::maximum::{LoneMark, Maximum};
use super::titles::Title;
use crate::error::{Result, bail};
use crate::grading::table::{PersonColumns, Table, cell_at, simplified};
use crate::report::csv::Dialect;

const USERNAME_HEADINGS: &[&str] = &["username", "用户名", "使用者名稱"];
// The first columns, in any language.
const FAMILY_NAME: usize = 0;
const GIVEN_NAME: usize = 1;
const USERNAME: usize = 2;
const ENGLISH_LABEL: &str = "Total Pts";
/// Ends the username of a teacher's "Student Preview".
const PREVIEW_USER: &str = "_previewuser";
/// The primary display that shows points. Old versions name none.
#[rustfmt::skip]
const POINTS_DISPLAYS: &[&str] = &[
    "", "score", "points", "puntuación", "puntos", "pontuação", "punteggio", "punktzahl",
    "punkte", "ergebnis", "note", "分數", "分数", "得分", "スコア", "점수",
];
/// Those that are known not to, whatever `--column` says.
#[rustfmt::skip]
const OTHER_DISPLAYS: &[&str] = &[
    "percentage", "porcentaje", "prozentsatz", "百分比",
    "letter", "letra", "buchstabe", "lettre", "字母", "text", "texto", "texte", "文本", "文字",
    "completeincomplete", "completoincompleto", "完成未完成",
];
#[rustfmt::skip]
const NEEDS_GRADING: &[&str] = &[
    "needsgrading", "needsmarking", "necesitacalificación", "需要评分", "需要評分",
];
const EXCUSED: &[&str] = &["exempt", "exempted", "ex"];

pub struct Blackboard<'a> {
    table: Table<'a>,
    username: usize,
    /// Never empty.
    items: Vec<Item<'a>>,
}

/// A column such as `HW1 [Total Pts: 10 Score] |123456`.
struct Item<'a> {
    title: Title<'a>,
    maximum: Option<Maximum>,
    display: &'a str,
    /// A total, which is out of "up to" its points.
    is_calculated: bool,
}

impl<'a> Item<'a> {
    fn of(column: usize, heading: &'a str) -> Option<Self> {
        let (described, number) = heading.trim().rsplit_once('|')?;
        number.trim().parse::<u64>().ok()?;
        let bracketed = described.trim_end().strip_suffix(']');
        let parts = bracketed.and_then(|it| it.rsplit_once('['));
        let (name, details) = parts.unwrap_or((described, ""));
        let lone_mark = if details.starts_with(ENGLISH_LABEL) {
            LoneMark::English
        } else {
            LoneMark::Unknown
        };
        let details = details.split_once([':', '：']).map_or("", |(_, it)| it);
        let from_digit = details.trim_start_matches(|c: char| !c.is_ascii_digit());
        let display = from_digit.trim_start_matches(|c: char| !c.is_alphabetic());
        let points = &from_digit[..from_digit.len() - display.len()];
        Some(Self {
            title: Title {
                column,
                whole: heading.trim(),
                name,
                tag: Some(number.trim()),
                is_assignment: true,
            },
            maximum: Maximum::parse(points, lone_mark),
            display: display.trim(),
            is_calculated: details.trim_start().starts_with(char::is_alphabetic),
        })
    }
}

impl<'a> Blackboard<'a> {
    pub fn of(table: Table<'a>) -> Option<Self> {
        let headings = table.header.iter().enumerate();
        let items = headings.filter_map(|(column, heading)| Item::of(column, heading));
        let items: Vec<Item> = items.collect();
        let first_item = items.first()?.title.column;
        let username = table.column(USERNAME_HEADINGS).unwrap_or(USERNAME);
        (username < first_item).then_some(Self {
            table,
            username,
            items,
        })
    }
}

impl GradebookFormat for Blackboard<'_> {
    fn person_columns(&self) -> PersonColumns {
        let mut people = PersonColumns::by_headings(self.table, None);
        people.add_ids(self.username);
        let has_both_names = people.given_name.is_some() && people.family_name.is_some();
        if people.full_name.is_none() && !has_both_names && self.username == USERNAME {
            people.family_name = Some(FAMILY_NAME);
            people.given_name = Some(GIVEN_NAME);
        }
        people
    }

    fn is_student(&self, row: &[String]) -> bool {
        let username = cell_at(row, self.username);
        !username.is_empty() && !username.ends_with(PREVIEW_USER)
    }

    fn titles(&self) -> Vec<Title<'_>> {
        let graded = self.items.iter().filter(|it| !it.is_calculated);
        graded.map(|it| it.title).collect()
    }

    fn usual_column(&self) -> Result<Option<usize>> {
        if self.titles().is_empty() {
            bail!("the roster has only totals; download it again, with the assignment's column");
        }
        Ok(None)
    }

    fn maximum(&self, column: usize, chosen: ChosenBy) -> Result<OutOf> {
        let Some(item) = self.items.iter().find(|it| it.title.column == column) else {
            return Ok(OutOf::Unknown);
        };
        let display = simplified(item.display);
        let is_other = OTHER_DISPLAYS.contains(&display.as_str());
        let is_points = POINTS_DISPLAYS.contains(&display.as_str());
        if is_other || (!is_points && chosen == ChosenBy::Judge) {
            bail!(
                "Blackboard shows \"{}\" as {}, and may not read a number there as points; set \
                 its primary display to Score and download it again{}",
                item.title.name.trim(),
                item.display,
                if is_other {
                    ""
                } else {
                    ", or name it with --column if that means points"
                }
            );
        }
        Ok(item.maximum.map_or(OutOf::Unknown, OutOf::Stated))
    }

    /// A state, such as "Needs Grading", is in the site's language.
    fn entry(&self, row: &[String], column: usize) -> Entry {
        let cell = cell_at(row, column);
        if EXCUSED.contains(&simplified(cell).as_str()) {
            Entry::Excused
        } else if cell.contains(|c: char| c.is_ascii_digit()) {
            Entry::Grade
        } else {
            Entry::Nothing
        }
    }

    fn awaits_grade(&self, row: &[String], column: usize) -> bool {
        let cell = simplified(cell_at(row, column));
        NEEDS_GRADING.iter().any(|words| cell.starts_with(words))
    }

    fn encode(&self, filled: Filled, saved_as: Dialect) -> Result<Vec<u8>> {
        // Any later column without a number would become a new item.
        let identity_columns = self.items[0].title.column;
        let mut rows = vec![filled.narrowed(&filled.header, identity_columns)];
        for row in &filled.rows {
            if self.is_student(row) && !self.table.is_header(row) {
                rows.push(filled.narrowed(row, identity_columns));
            }
        }
        let dialect = Dialect {
            delimiter: b',',
            ..saved_as
        };
        dialect.encode_quoted(&rows)
    }
}

/// Whether the table was once such a download.
pub fn has_traces(table: Table) -> bool {
    let mut items = table.header.iter().filter_map(|it| Item::of(0, it));
    items.any(|item| item.maximum.is_some())
}
