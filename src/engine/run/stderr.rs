//! The start and the end of what a program wrote to stderr: Java names its error first, and
//! Python last.

use crate::engine::build::Program;
use crate::engine::streams;
use crate::error::Result;
use crate::model::Excerpt;
use std::fs::File;
use std::path::Path;

/// How much is read at each end.
const END_BYTES: u64 = 16 * 1024;
/// How much is shown at each end, unless it is short enough to show whole.
const END_LINES: usize = 6;
const SHORT_BYTES: u64 = 4096;
const COLUMNS: usize = 160;

pub struct Stderr {
    /// Both ends, with the program's files called as the student calls them.
    pub ends: String,
    /// The same, as it was printed.
    pub raw: String,
    /// Of the whole.
    pub length: u64,
}

impl Stderr {
    pub fn read(stream: &File, program: &Program, code_folder: &Path) -> Result<Self> {
        let length = streams::length(stream)?;
        if length == 0 {
            return Ok(Self {
                ends: String::new(),
                raw: String::new(),
                length,
            });
        }
        let mut bytes = streams::read(stream, 0, END_BYTES)?;
        let end_offset = length.saturating_sub(END_BYTES).max(END_BYTES);
        bytes.extend(streams::read(stream, end_offset, END_BYTES)?);
        let build_folder = format!("{}/", code_folder.display());
        let text = String::from_utf8_lossy(&bytes).replace(&build_folder, "");
        Ok(Self {
            ends: program.plan.staged.with_original_names(&text),
            raw: text,
            length,
        })
    }

    pub fn excerpt(&self) -> Excerpt {
        let text = self.ends.trim_end();
        let lines: Vec<&str> = text.split('\n').collect();
        if lines.len() <= 2 * END_LINES + 1 && self.length < SHORT_BYTES {
            return Excerpt::of(text.as_bytes(), lines.len(), COLUMNS);
        }
        let (start, rest) = lines.split_at(END_LINES.min(lines.len()));
        let end = &rest[rest.len().saturating_sub(END_LINES)..];
        let kept = [start, &["…"], end].concat().join("\n");
        Excerpt::of_part(kept.as_bytes(), self.length, usize::MAX, COLUMNS)
    }
}
