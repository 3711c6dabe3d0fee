//! Twins, for the teacher's terminal and the JSON report.

use super::class::ListItem;
use crate::model::{Report, Twin, TwinSearch};
use crate::text::{self, count};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct JsonTwins<'a> {
    problem: &'a str,
    students: Vec<&'a str>,
}

/// None outside a grading.
pub(super) fn as_json(report: &Report) -> Option<Vec<JsonTwins<'_>>> {
    report.class.as_ref()?;
    let mut all = Vec::new();
    for TwinSearch { problem, sets, .. } in report.twins() {
        for set in sets {
            let students = students_in(&set);
            all.push(JsonTwins { problem, students });
        }
    }
    Some(all)
}

fn students_in<'a>(set: &[Twin<'a>]) -> Vec<&'a str> {
    set.iter().map(|twin| twin.student).collect()
}

/// A problem on which no two programs are alike has no item. Each names at most `most` students.
pub fn items(report: &Report, most: usize) -> Vec<ListItem> {
    let mut items = Vec::new();
    for search in report.twins() {
        let lines = lines_about(&search, most).into_iter();
        items.extend(lines.map(|text| ListItem {
            subject: search.problem.into(),
            text,
        }));
    }
    items
}

fn lines_about(search: &TwinSearch, most: usize) -> Vec<String> {
    if search.is_too_short {
        return Vec::from_iter((search.withheld > 0).then(|| "too short to tell".into()));
    }
    let mut lines = Vec::new();
    for set in &search.sets {
        let names = text::list(students_in(set).iter().map(text::visible), most);
        let length = count(set[0].fingerprint.words, "word");
        lines.push(format!("{names}  ({length})"));
    }
    if search.withheld > 0 {
        let programs = count(search.withheld, "program");
        lines.push(format!("{programs} that are too short to tell"));
    }
    if search.not_compared > 0 {
        let programs = count(search.not_compared, "program");
        lines.push(format!(
            "{programs} not compared: mended, or graded by an older judge"
        ));
    }
    lines
}
