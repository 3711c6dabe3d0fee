//! How a student's total came about, for their feedback and for the teacher.

use super::class::ListItem;
use super::style::{PLAIN, Screen};
use super::words::{self, Catalog, InWords, Translated, say};
use crate::model::{Class, Override, Report, Row};
use crate::text::number;

/// What follows the total in a student's feedback.
pub fn draw(screen: &mut Screen, class: &Class, row: &Row, catalog: &Catalog) {
    if let Some(arithmetic) = row.arithmetic(class).filter(|it| !it.is_trivial()) {
        for line in words::working(&arithmetic, catalog) {
            screen.line(PLAIN, format!("  {line}"));
        }
    }
    for line in lateness(row, catalog) {
        screen.line(PLAIN, line);
    }
    decisions(screen, &row.student.overrides, catalog);
}

pub fn decisions(screen: &mut Screen, overrides: &[Override], catalog: &Catalog) {
    for decision in overrides.iter().map(|it| it.said_in(catalog)) {
        let line = say!(catalog, "letter-from-teacher", decision = decision);
        screen.line(PLAIN, line);
    }
}

/// One sentence, unless the problems differ in their deadlines or attempts.
pub fn lateness(row: &Row, catalog: &Catalog) -> Vec<String> {
    let mut sentences = Vec::new();
    for lateness in row.parts.iter().flat_map(|it| &it.submission.lateness) {
        let sentence = words::how_late(lateness, catalog);
        sentences.extend(sentence.filter(|it| !sentences.contains(it)));
    }
    sentences
}

/// Who was late, and what is left of their total.
pub fn late_work(report: &Report) -> Vec<ListItem> {
    let mut items = Vec::new();
    for row in report.rows() {
        let mut lines = lateness(&row, Catalog::english());
        if lines.is_empty() {
            continue;
        }
        let arithmetic = report.class.as_ref().and_then(|it| row.arithmetic(it));
        lines.extend(
            arithmetic
                .filter(|it| it.has_steps())
                .map(|it| it.in_words()),
        );
        items.push(ListItem {
            subject: row.student.name.clone(),
            text: lines.join("\n"),
        });
    }
    items
}

/// A warning for each total that an adjustment has put over the maximum.
pub fn totals_over_the_maximum(report: &Report) -> Vec<String> {
    let mut warnings = Vec::new();
    for row in report.rows() {
        let arithmetic = report.class.as_ref().and_then(|it| row.arithmetic(it));
        if let Some(it) = arithmetic.filter(|it| it.total > it.out_of.max(it.sum)) {
            warnings.push(format!(
                "an override gives {} a total of {}, over the {} that there are; check that this \
                 is meant",
                row.student.name,
                number(it.total),
                number(it.out_of)
            ));
        }
    }
    warnings
}
