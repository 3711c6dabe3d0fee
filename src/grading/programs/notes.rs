//! How a program came to count, and what of the student's did not.

use super::finder::{Candidate, entry_names};
use super::matching::{Choice, Matching};
use crate::model::{Leftover, Note};
use std::collections::{BTreeMap, HashSet};

const MAX_NOTED_UNREAD_FILES: usize = 5;

impl Matching<'_> {
    pub fn notes(&self, problem: usize, program: &Candidate) -> Vec<Note> {
        let mut notes = Vec::new();
        let (label, program) = (&program.source.label, program.entry.clone());
        if self.placed_by_samples.contains(label) {
            notes.push(Note::MatchedBySamples { program });
        } else if self.placed_by_number.contains(label) {
            notes.push(Note::MatchedByNumber { program });
        }
        if let Some(wrapped) = self.contents.wrapped_at(label) {
            notes.extend(wrapped.notes());
        }
        notes.extend_from_slice(&self.contents.notes);
        for unused in [&self.spare, &self.aside] {
            let mut unused = unused.clone();
            unused.retain(|it| it.leftover.is_none());
            notes.extend(not_graded(&unused));
        }
        notes.extend(self.leftover_notes(problem));
        for file in self.contents.unread.iter().take(MAX_NOTED_UNREAD_FILES) {
            notes.push(Note::Unread(file.clone()));
        }
        notes
    }

    /// For a problem that has no program.
    pub fn note_on_strays(&self) -> Option<Note> {
        not_graded(&self.spare)
    }

    fn leftover_notes(&self, problem: usize) -> Vec<Note> {
        if self.found.leftovers.is_empty() {
            return Vec::new();
        }
        let graded = self.graded_files();
        let mut by_cause: BTreeMap<Leftover, Vec<String>> = BTreeMap::new();
        for (file, cause) in &self.found.leftovers {
            if *cause != Leftover::Tool && !graded.contains(file) && self.may_be_for(file, problem)
            {
                by_cause.entry(*cause).or_default().push(file.clone());
            }
        }
        let notes = by_cause.into_iter();
        notes
            .map(|(cause, files)| Note::LeftOut { files, cause })
            .collect()
    }

    /// The names of the files that count, for any problem.
    fn graded_files(&self) -> HashSet<String> {
        let mut files = HashSet::new();
        for problem in 0..self.slots.len() {
            if let Choice::Program(program) = self.choice(problem) {
                files.extend(program.members);
            }
        }
        files
    }
}

fn not_graded(programs: &[Candidate]) -> Option<Note> {
    let programs = entry_names(programs);
    (!programs.is_empty()).then_some(Note::NotGraded { programs })
}
