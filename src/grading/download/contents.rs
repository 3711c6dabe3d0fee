//! What one student handed in, once it is read.

use super::hand_in::HandIn;
use super::wrapped::Wrapped;
use crate::language::SourceFile;
use crate::model::{IntakeLimit, Note, UnreadFile, WorkDoubt};
use crate::text;

/// A source file of a student's.
#[derive(Debug, Clone)]
pub struct SubmittedFile {
    /// Under the student's own name for it.
    pub file: SourceFile,
    /// Its path in the download.
    pub origin: String,
}

/// A file that seems to hold a program, and is no source file.
#[derive(Debug, Clone)]
pub struct PassedOver {
    pub file: UnreadFile,
    /// The program, if it could be taken out.
    pub wrapped: Option<Wrapped>,
}

/// All of one student's files, for every problem.
#[derive(Debug, Clone, Default)]
pub struct Contents {
    /// The code of the attempt that counts.
    pub code: Vec<SubmittedFile>,
    /// Programs in texts and notebooks. Each is among the unread files until it is admitted.
    pub wrapped: Vec<Wrapped>,
    /// Those that were admitted to the code.
    pub admitted: Vec<Wrapped>,
    /// Reports with a program that no source file repeats. Each is among the others too.
    pub reports: Vec<PassedOver>,
    /// Its files that say what belongs to a project, such as `hw.vcxproj`.
    pub project_files: Vec<SubmittedFile>,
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
    /// None where the names in the download record nothing of it.
    pub hand_in: Option<HandIn>,
    pub notes: Vec<Note>,
    /// They hold for whichever program is judged.
    pub doubts: Vec<WorkDoubt>,
}

impl Contents {
    /// Adds more work of the same student.
    pub fn absorb(&mut self, more: Self) {
        self.code.extend(more.code);
        self.wrapped.extend(more.wrapped);
        self.admitted.extend(more.admitted);
        self.reports.extend(more.reports);
        self.project_files.extend(more.project_files);
        self.earlier.extend(more.earlier);
        self.others.extend(more.others);
        self.unread.extend(more.unread);
        self.hand_in = self.hand_in.max(more.hand_in);
        self.notes.extend(more.notes);
        self.doubts.extend(more.doubts);
        self.refusal = self.refusal.or(more.refusal);
        self.earlier_by_guess.extend(more.earlier_by_guess);
        self.earlier_unread.extend(more.earlier_unread);
        self.earlier_others.extend(more.earlier_others);
        self.earlier_refusal = self.earlier_refusal.or(more.earlier_refusal);
    }

    pub(super) fn add_unread(&mut self, passed_over: PassedOver) {
        self.unread.push(passed_over.file);
        self.wrapped.extend(passed_over.wrapped);
    }

    /// Counts the reports of these names as work that was not read.
    pub fn suspect_reports(&mut self, names: &[String]) {
        let is_named = |it: &mut PassedOver| names.contains(&it.file.name);
        for report in Vec::from_iter(self.reports.extract_if(.., is_named)) {
            self.others.retain(|name| *name != report.file.name);
            self.add_unread(report);
        }
    }

    /// Makes code of each wrapped program that counts.
    pub fn admit(&mut self, counts: impl Fn(&Wrapped) -> bool) {
        for mut wrapped in self.wrapped.extract_if(.., |it| counts(it)) {
            self.unread.retain(|file| file.name != wrapped.how.file);
            for code in &mut wrapped.code {
                // `hw.txt` and `hw` would both be `hw.c`.
                if self.code.iter().any(|it| it.file.name == code.file.name) {
                    let name = text::base_name(&code.file.name);
                    code.file.name = format!("{}/{name}", wrapped.how.file);
                }
                self.code.push(code.clone());
            }
            self.admitted.push(wrapped);
        }
    }

    /// What the code at this path in the download was taken out of, unless it is a source file.
    pub fn wrapped_at(&self, origin: &str) -> Option<&Wrapped> {
        let mut admitted = self.admitted.iter();
        admitted.find(|it| it.code.iter().any(|code| code.origin == origin))
    }

    /// Takes what was read of the attempts that a later one replaced.
    pub(super) fn set_earlier(&mut self, attempts: Self) {
        self.earlier = attempts.code;
        let reports = attempts.reports.into_iter().map(|it| it.file);
        let unread = attempts.unread.into_iter().chain(reports);
        self.earlier_unread = unread.map(|it| it.name).collect();
        self.earlier_others = attempts.others;
        self.earlier_refusal = attempts.refusal;
    }

    /// The size of the code of all attempts.
    pub(super) fn code_bytes(&self) -> u64 {
        let reports = self.reports.iter().flat_map(|it| &it.wrapped);
        let wrapped = self.wrapped.iter().chain(reports).flat_map(|it| &it.code);
        let all = self.code.iter().chain(&self.earlier).chain(wrapped);
        let all = all.chain(&self.project_files);
        all.map(|code| code.file.bytes.len() as u64).sum()
    }
}
