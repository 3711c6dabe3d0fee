//! Why a program fails.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::{Cause, Diagnosis};
use crate::text::visible;

impl Translated for Diagnosis {
    fn said_in(&self, catalog: &Catalog) -> String {
        say!(
            catalog,
            &format!("cause-{}", self.cause.id()),
            has_subject = if self.subject.is_some() { "yes" } else { "no" },
            subject = visible(self.subject.as_deref().unwrap_or_default()),
        )
    }
}

/// A few words that head the students who share it: its message's `.title`, or else its id.
impl Translated for Cause {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = format!("cause-{}.title", self.id());
        let title = catalog.find(&id, &Default::default());
        title.unwrap_or_else(|| self.id().replace('-', " "))
    }
}
