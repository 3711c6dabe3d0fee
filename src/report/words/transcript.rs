//! An exchange between a program and an interactor, a line for each line.

use super::in_words::InWords;
use crate::model::{Said, Speaker, Transcript};
use crate::text::count;

impl InWords for Transcript {
    fn in_words(&self) -> String {
        if self.start.is_empty() {
            return "(neither side sent anything)".into();
        }
        let mut lines = Vec::from_iter(self.start.iter().map(Said::in_words));
        if self.omitted_lines > 0 {
            let omitted = count(self.omitted_lines as usize, "line");
            lines.push(format!("… {omitted} not shown"));
        }
        lines.extend(self.end.iter().map(Said::in_words));
        lines.join("\n")
    }
}

impl InWords for Said {
    fn in_words(&self) -> String {
        let speaker = match self.by {
            Speaker::Program => "   program",
            Speaker::Interactor => "interactor",
        };
        format!("{speaker}: {}", self.text)
    }
}
