//! Which of a student's attempts counts.

use super::clues::ClassClues;
use super::contents::SubmittedFile;
use super::layout::{DownloadLayout, without_canvas_repeat};
use super::uploads::Upload;
use crate::model::Note;
use crate::text;
use memchr::memmem;
use std::collections::{BTreeMap, BTreeSet};

/// One student's uploads, parted into those that count and those that were replaced.
pub struct Attempts<'a> {
    pub latest: Vec<Upload<'a>>,
    pub earlier: Vec<Upload<'a>>,
    /// Says which attempt counts, if there were several.
    pub note: Option<Note>,
    /// The paths of the earlier uploads whose names leave room for doubt that they are earlier.
    pub guessed: Vec<String>,
    /// The name that each upload had before Canvas's number was taken off, by the new name.
    numbered: BTreeMap<String, String>,
}

impl<'a> Attempts<'a> {
    pub fn new(uploads: Vec<Upload<'a>>, layout: &DownloadLayout, clues: &ClassClues) -> Self {
        let mut attempts = Self {
            latest: Vec::new(),
            earlier: Vec::new(),
            note: None,
            guessed: Vec::new(),
            numbered: BTreeMap::new(),
        };
        match layout {
            DownloadLayout::Canvas => attempts.add_by_name(uploads, clues),
            _ => {
                let order = Order::of_labels(&uploads);
                attempts.add(uploads, order);
            }
        }
        attempts
    }

    /// A file that the student's code calls `util-2.h` got that number from the student.
    pub fn restore_own_names(&self, code: &mut [SubmittedFile]) {
        for (plain, numbered) in &self.numbered {
            let mut sources = code.iter();
            let is_own = sources.any(|it| {
                it.file.name != *plain
                    && memmem::find(&it.file.bytes, numbered.as_bytes()).is_some()
            });
            if is_own && let Some(renamed) = code.iter_mut().find(|it| it.file.name == *plain) {
                renamed.file.name = numbered.clone();
            }
        }
    }

    /// Keeps the latest attempt among `uploads`.
    fn add(&mut self, uploads: Vec<Upload<'a>>, order: Order) {
        let labels: BTreeSet<String> = uploads.iter().map(|it| it.parsed.attempt.clone()).collect();
        let Some(latest) = labels.iter().max_by(|a, b| text::natural(a, b)) else {
            return;
        };
        if labels.len() > 1 {
            self.note = Some(Note::LatestAttempt {
                attempts: labels.len(),
                latest: latest.clone(),
            });
        }
        for upload in uploads {
            if upload.parsed.attempt == *latest {
                self.latest.push(upload);
                continue;
            }
            if order == Order::Guessed {
                self.guessed.push(upload.item.path.clone());
            }
            self.earlier.push(upload);
        }
    }

    /// Canvas numbers each file, not each attempt, and renames a file that is uploaded again.
    fn add_by_name(&mut self, uploads: Vec<Upload<'a>>, clues: &ClassClues) {
        let mut by_name: BTreeMap<String, Vec<Upload>> = BTreeMap::new();
        for upload in uploads {
            let name = own_name(&upload.parsed.file, clues);
            by_name.entry(name).or_default().push(upload);
        }
        for (name, mut versions) in by_name {
            // `hw-1.c` and `hw-2.c` with no `hw.c` may be the student's own names for two programs.
            let has_first = versions.iter().any(|version| version.parsed.file == name);
            if !has_first && versions.len() > 1 && clues.has_several_problems() {
                self.latest.append(&mut versions);
                continue;
            }
            let first_new = self.latest.len();
            self.add(
                versions,
                if has_first {
                    Order::Sure
                } else {
                    Order::Guessed
                },
            );
            for version in &mut self.latest[first_new..] {
                let numbered = std::mem::replace(&mut version.parsed.file, name.clone());
                if numbered != name {
                    self.numbered.insert(name.clone(), numbered);
                }
            }
        }
    }
}

/// Whether the natural order of attempts' labels is that of time.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Sure,
    Guessed,
}

impl Order {
    /// `v9` comes before `v10`, but nothing says where `final` belongs.
    fn of_labels(uploads: &[Upload]) -> Self {
        let labels = uploads.iter().map(|upload| &upload.parsed.attempt);
        let shapes: BTreeSet<String> = labels
            .map(|label| label.replace(|c: char| c.is_ascii_digit(), ""))
            .collect();
        if shapes.len() > 1 {
            Self::Guessed
        } else {
            Self::Sure
        }
    }
}

/// Without Canvas's number, unless that is part of a problem's name, as in `ex-2.c`.
fn own_name(file: &str, clues: &ClassClues) -> String {
    let plain = without_canvas_repeat(file);
    if (clues.names_problem)(file) && !(clues.names_problem)(&plain) {
        return file.into();
    }
    plain
}
