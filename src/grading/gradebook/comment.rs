//! A student's feedback comment, which may be the teacher's own.

use crate::model::Row;
use crate::report::{escape, feedback};
use regex::Regex;
use std::sync::LazyLock;

/// What follows a problem's id in `feedback::one_line`. A worksheet that is downloaded after an
/// upload holds these, and nothing else tells them from the teacher's words.
static OUTCOME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r": (?:[\d.]+ of [\d.]+ points|No score) \([^()]*\)\.").expect("a valid pattern")
});

/// The cell with the judge's summary in it, in place of an earlier one. None where the teacher
/// has written all of it.
pub fn with_summary(cell: &str, result: &Row) -> Option<String> {
    let summary = as_cell(&feedback::one_line(result));
    if cell.trim().is_empty() {
        return Some(summary);
    }
    let ids: Vec<String> = result
        .parts
        .iter()
        .map(|it| as_cell(&it.problem.id))
        .collect();
    let mut summary = Some(summary);
    let mut updated = String::new();
    let mut copied = 0;
    for outcome in OUTCOME.find_iter(cell) {
        let before = &cell[copied..outcome.start()];
        let rests = ids.iter().filter_map(|id| before.strip_suffix(id.as_str()));
        let Some(between) = rests.min_by_key(|rest| rest.len()) else {
            continue;
        };
        if summary.is_some() || !between.trim().is_empty() {
            updated += between;
        }
        updated.extend(summary.take());
        copied = outcome.end();
    }
    summary.is_none().then(|| updated + &cell[copied..])
}

/// Moodle shows a comment as HTML.
fn as_cell(text: &str) -> String {
    escape::cell(&escape::markup(text))
}
