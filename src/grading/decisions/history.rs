//! What an output folder remembers of the work that its overrides were written for.

use super::subjects::{Subject, Subjects};
use crate::error::{Result, bail};
use crate::files;
use crate::model::MIB;
use crate::stored::Version;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const FORMAT: u32 = 1;
/// The mark of work that was replaced before its override was first applied.
const UNKNOWN_WORK: &str = "";

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    format: u32,
    /// The digest of each work in the last grading. None if there is no record of one.
    works: Option<BTreeSet<String>>,
    /// The mark of each override's work, by its key. One that was taken out may be put back.
    written_for: BTreeMap<String, String>,
}

impl History {
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self {
                format: FORMAT,
                ..Self::default()
            });
        }
        let bytes = files::read(path, 256 * MIB)?;
        let path = path.display();
        if serde_json::from_slice::<Version>(&bytes).is_ok_and(|it| it.format > FORMAT) {
            bail!("{path} comes from a newer judge; upgrade, or give --out a new folder");
        }
        match serde_json::from_slice(&bytes) {
            Ok(history) => Ok(history),
            Err(cause) => bail!(
                "{path} is damaged ({cause}); remove it, and check that each override still \
                 fits its student's work"
            ),
        }
    }

    /// The last `count` overrides were made just now, whatever the like of them was once written for.
    pub fn forget_last(&mut self, count: usize, subjects: &Subjects) {
        for subject in subjects.each.iter().rev().take(count) {
            self.written_for.remove(&subject.key);
        }
    }

    /// Tells each override which work it was written for, and takes note of this grading.
    pub fn recall(&mut self, subjects: &mut Subjects) {
        for subject in &mut subjects.each {
            let known = self.written_for.get(&subject.key);
            let mark = known.or(subject.written_for.as_ref()).cloned();
            let mark = mark.unwrap_or_else(|| self.mark_for_new(subject));
            self.written_for.insert(subject.key.clone(), mark.clone());
            subject.written_for = Some(mark);
        }
        self.works = Some(subjects.works.clone());
    }

    /// An override may come together with a new download, which the teacher has not seen graded.
    fn mark_for_new(&self, subject: &Subject) -> String {
        let last_works = self.works.as_ref();
        if subject.answers_a_grading && last_works.is_some_and(|it| !subject.works.is_subset(it)) {
            return UNKNOWN_WORK.into();
        }
        subject.mark()
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        files::write_json(path, self)
    }
}
