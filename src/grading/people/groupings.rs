//! The columns of a roster that part its people into classes and teams.

use super::words::{is_han, words};
use crate::grading::table::Table;

#[rustfmt::skip]
const CLASSES: &[&str] = &[
    "class", "classname", "section", "klasse", "classe", "clase",
    "班級", "班级", "班別", "班别", "班號", "班号", "班", "行政班", "教学班", "教學班",
];
const TEAM_WORDS: &[&str] = &["team", "group", "pair"];
const HAN_TEAM_WORDS: [char; 4] = ['組', '组', '隊', '队'];
/// What may follow such a word in a heading. `Group leader` and `小组成绩` are about other things.
const NAME_WORDS: &[&str] = &["name", "number", "no", "id"];
const HAN_NAME_WORDS: &[char] = &['別', '别', '號', '号', '名', '稱', '称', '編', '编', '伍'];

pub fn class_column(table: Table) -> Option<usize> {
    table.column(CLASSES)
}

/// The columns that are headed like `Project group`, other than `usual`.
pub fn other_team_columns(table: Table, usual: Option<usize>) -> Vec<usize> {
    let mut columns = Vec::from_iter(0..table.header.len());
    columns.retain(|&it| Some(it) != usual && is_for_teams(&table.header[it]));
    columns
}

fn is_for_teams(heading: &str) -> bool {
    let words = words(heading);
    match words.iter().rfind(|it| !NAME_WORDS.contains(&it.as_str())) {
        Some(last) if is_han(last) => last
            .trim_end_matches(HAN_NAME_WORDS)
            .ends_with(HAN_TEAM_WORDS),
        Some(last) => TEAM_WORDS.iter().any(|word| last.ends_with(word)),
        None => false,
    }
}
