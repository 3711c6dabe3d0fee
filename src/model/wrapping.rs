//! How a program was taken out of a file that is no source file.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wrapping {
    /// A `.txt` file, or one with no extension.
    Text,
    /// What the student typed into the platform's page.
    Page,
    Notebook,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unwrapping {
    /// The student's own name for it.
    pub file: String,
    pub wrapping: Wrapping,
    /// The name of the language that it was taken to be in.
    pub language: String,
    /// Words around the code, or what only Jupyter understands.
    pub lines_left_out: usize,
}

impl Unwrapping {
    /// Whether the program may print something else than it did for its author.
    pub fn may_change_output(&self) -> bool {
        self.wrapping == Wrapping::Notebook || self.lines_left_out > 0
    }
}
