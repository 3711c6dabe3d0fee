//! A student's feedback comment, which may be the teacher's own.

use crate::error::{Error, Result, error};
use crate::model::Row;
use crate::report::outcome::Outcome;
use crate::report::words::{Catalog, Translated};
use crate::report::{escape, feedback};
use regex::Regex;
use std::cell::OnceCell;
use std::collections::BTreeSet;

const NUMBER: &str = r"[0-9]+(?:\.[0-9]+)?";

/// Writes the judge's summaries in one language, and knows its earlier ones in any.
pub struct Summaries<'a> {
    catalog: &'a Catalog,
    /// What follows a problem's id in `feedback::one_line`. A worksheet that is downloaded after
    /// an upload holds these, and nothing else tells them from the teacher's words. It is slow to make, and
    /// seldom needed.
    outcome: OnceCell<Result<Regex>>,
}

impl<'a> Summaries<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let outcome = OnceCell::new();
        Self { catalog, outcome }
    }

    /// The cell with the judge's summary in it, in place of an earlier one. None where the teacher
    /// has written all of it.
    pub fn put_in(&self, cell: &str, result: &Row) -> Result<Option<String>> {
        let summary = as_cell(&feedback::one_line(result, self.catalog));
        if cell.trim().is_empty() {
            return Ok(Some(summary));
        }
        let pattern = self.outcome.get_or_init(|| any_outcome(self.catalog));
        let pattern = pattern.as_ref().map_err(Error::clone)?;
        let ids = Vec::from_iter(result.parts.iter().map(|it| as_cell(&it.problem.id)));
        let mut summary = Some(summary);
        let mut updated = String::new();
        let mut copied = 0;
        for outcome in pattern.find_iter(cell) {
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
        Ok(summary.is_none().then(|| updated + &cell[copied..]))
    }
}

fn any_outcome(catalog: &Catalog) -> Result<Regex> {
    let mut sentences = BTreeSet::new();
    for known in Catalog::each_built_in().chain([catalog.clone()]) {
        sentences.extend(Outcome::every_form().iter().map(|it| it.said_in(&known)));
    }
    let patterns = BTreeSet::from_iter(sentences.iter().map(|it| with_any_numbers(it)));
    // The longest first, as one may be the start of another.
    let patterns = Vec::from_iter(patterns.into_iter().rev()).join("|");
    Regex::new(&format!(": (?:{patterns})"))
        .map_err(|_| error!("the feedback's `outcome` messages are too long; shorten them"))
}

/// A pattern for `sentence` as it stands in a cell.
fn with_any_numbers(sentence: &str) -> String {
    let literal = regex::escape(&as_cell(sentence));
    let runs = literal
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let parts = runs.map(|run| match run {
        [b'0'..=b'9', ..] => NUMBER.into(),
        words => String::from_utf8_lossy(words),
    });
    parts.collect()
}

/// Moodle shows a comment as HTML.
fn as_cell(text: &str) -> String {
    escape::cell(&escape::markup(text))
}
