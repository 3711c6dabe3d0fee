//! What one student handed in, once it is read.

use crate::language::SourceFile;
use crate::model::{IntakeLimit, Note, UnreadFile};

/// A source file of a student's.
#[derive(Debug, Clone)]
pub struct SubmittedFile {
    /// Under the student's own name for it.
    pub file: SourceFile,
    /// Its path in the download.
    pub origin: String,
}

/// All of one student's files, for every problem.
#[derive(Debug, Clone, Default)]
pub struct Contents {
    /// The code of the attempt that counts.
    pub code: Vec<SubmittedFile>,
    /// The code of attempts that a later one replaced.
    pub earlier: Vec<SubmittedFile>,
    /// The names of files that are not code.
    pub others: Vec<String>,
    /// Files that could hold code and were not read.
    pub unread: Vec<UnreadFile>,
    /// A limit that was passed, after which nothing more was read.
    pub refusal: Option<IntakeLimit>,
    pub notes: Vec<Note>,
}

impl Contents {
    /// Adds more work of the same student.
    pub fn absorb(&mut self, more: Self) {
        self.code.extend(more.code);
        self.earlier.extend(more.earlier);
        self.others.extend(more.others);
        self.unread.extend(more.unread);
        self.notes.extend(more.notes);
        self.refusal = self.refusal.or(more.refusal);
    }

    /// The size of the code of all attempts.
    pub(super) fn code_bytes(&self) -> u64 {
        let all = self.code.iter().chain(&self.earlier);
        all.map(|code| code.file.bytes.len() as u64).sum()
    }
}
