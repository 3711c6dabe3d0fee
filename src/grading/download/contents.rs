//! What one student handed in, once it is read.

use crate::language::SourceFile;
use crate::model::{IntakeLimit, Note, UnreadFile, WorkDoubt};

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
    /// The paths of the uploads that only a guess made earlier ones.
    pub earlier_by_guess: Vec<String>,
    /// The names of the files in earlier attempts that could hold code and were not read.
    pub earlier_unread: Vec<String>,
    /// The names of their files that are not code.
    pub earlier_others: Vec<String>,
    /// A limit that they passed.
    pub earlier_refusal: Option<IntakeLimit>,
    /// The names of files that are not code.
    pub others: Vec<String>,
    /// Files that could hold code and were not read.
    pub unread: Vec<UnreadFile>,
    /// A limit that was passed, after which nothing more was read.
    pub refusal: Option<IntakeLimit>,
    pub notes: Vec<Note>,
    /// They hold for whichever program is judged.
    pub doubts: Vec<WorkDoubt>,
}

impl Contents {
    /// Adds more work of the same student.
    pub fn absorb(&mut self, more: Self) {
        self.code.extend(more.code);
        self.earlier.extend(more.earlier);
        self.others.extend(more.others);
        self.unread.extend(more.unread);
        self.notes.extend(more.notes);
        self.doubts.extend(more.doubts);
        self.refusal = self.refusal.or(more.refusal);
        self.earlier_by_guess.extend(more.earlier_by_guess);
        self.earlier_unread.extend(more.earlier_unread);
        self.earlier_others.extend(more.earlier_others);
        self.earlier_refusal = self.earlier_refusal.or(more.earlier_refusal);
    }

    /// Takes what was read of the attempts that a later one replaced.
    pub(super) fn set_earlier(&mut self, attempts: Self) {
        self.earlier = attempts.code;
        self.earlier_unread = attempts.unread.into_iter().map(|it| it.name).collect();
        self.earlier_others = attempts.others;
        self.earlier_refusal = attempts.refusal;
    }

    /// The size of the code of all attempts.
    pub(super) fn code_bytes(&self) -> u64 {
        let all = self.code.iter().chain(&self.earlier);
        all.map(|code| code.file.bytes.len() as u64).sum()
    }
}
