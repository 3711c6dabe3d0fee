//! One grading, as the page is told of it.

use crate::error::{IoContext, Result};
use crate::grading::{EntryValues, Graded, Ledger};
use crate::model::Report;
use crate::report::html;
use serde::Deserialize;
use serde_json::json;

/// Counts the gradings of a review.
pub type Revision = u64;

pub struct Snapshot {
    pub revision: Revision,
    report: Report,
    ledger: Ledger,
    /// What the report does not tell, such as a gradebook that could not be written.
    pub warnings: Vec<String>,
    /// For each place in the class, since when it has held this student with this work.
    unchanged_since: Vec<Revision>,
}

/// An entry of the overrides file, as the page sends it.
#[derive(Deserialize)]
pub struct NewEntry {
    /// The place in the class.
    student: usize,
    #[serde(flatten)]
    values: EntryValues,
}

impl Snapshot {
    pub fn new(graded: Graded, warnings: Vec<String>, earlier: Option<&Self>) -> Self {
        let (report, ledger) = (graded.published.report, graded.ledger);
        let revision = earlier.map_or(1, |it| it.revision + 1);
        let mut unchanged_since = vec![revision; ledger.students.len()];
        if let Some(earlier) = earlier {
            let pairs = earlier.ledger.students.iter().zip(&ledger.students);
            for (place, (then, now)) in pairs.enumerate() {
                if then == now {
                    unchanged_since[place] = earlier.unchanged_since[place];
                }
            }
        }
        Self {
            revision,
            report,
            ledger,
            warnings,
            unchanged_since,
        }
    }

    pub fn page(&self, key: &str) -> Result<Vec<u8>> {
        let students = self.report.class.iter().flat_map(|class| &class.students);
        let roster = students
            .filter(|it| it.roster_row.is_some())
            .map(|it| json!({ "id": it.id, "name": it.name }));
        let review = json!({
            "key": key,
            "revision": self.revision,
            "decisions": self.ledger.entries,
            "roster": Vec::from_iter(roster),
            "teams": self.ledger.teams,
            "warnings": self.warnings,
        });
        let mut page = Vec::new();
        html::write_for_review(&self.report, &review, &mut page).doing("make the page")?;
        Ok(page)
    }

    /// The entry as the file will have it. None if the page that it was made in, of the revision
    /// `seen`, had another student or other work in that place.
    pub fn addressed(&self, entry: NewEntry, seen: Revision) -> Option<EntryValues> {
        let since = *self.unchanged_since.get(entry.student)?;
        if !(since..=self.revision).contains(&seen) {
            return None;
        }
        let student = &self.ledger.students[entry.student];
        let mut values = entry.values;
        let label = if values.get("roster").is_some_and(|it| !it.is_null()) {
            &student.work_label
        } else {
            &student.label
        };
        values.insert("student".into(), label.as_str().into());
        Some(values)
    }
}
