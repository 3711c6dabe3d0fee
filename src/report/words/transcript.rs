//! An exchange between a program and an interactor, a line for each line.

use super::catalog::{Catalog, say};
use super::in_words::{Translated, each_said_in};
use crate::model::{Said, Speaker, Transcript};
use crate::text::width;

impl Translated for Transcript {
    fn said_in(&self, catalog: &Catalog) -> String {
        if self.start.is_empty() {
            return say!(catalog, "transcript-empty");
        }
        let mut lines = each_said_in(&self.start, catalog);
        if self.omitted_lines > 0 {
            lines.push(say!(
                catalog,
                "transcript-omitted",
                lines = self.omitted_lines
            ));
        }
        lines.extend(each_said_in(&self.end, catalog));
        lines.join("\n")
    }
}

/// The two speakers' names end in one column.
impl Translated for Said {
    fn said_in(&self, catalog: &Catalog) -> String {
        let speaker = self.by.said_in(catalog);
        let indent = width(&self.by.other().said_in(catalog)).saturating_sub(width(&speaker));
        format!("{}{speaker}: {}", " ".repeat(indent), self.text)
    }
}

impl Translated for Speaker {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Program => say!(catalog, "transcript-program"),
            Self::Interactor => say!(catalog, "transcript-interactor"),
        }
    }
}
