//! Which of a student's attempts counts.

use super::clues::ClassClues;
use super::layout::{DownloadLayout, without_canvas_repeat};
use super::uploads::Upload;
use crate::model::Note;
use crate::text;
use std::collections::{BTreeMap, BTreeSet};

/// One student's uploads, parted into those that count and those that were replaced.
pub struct Attempts<'a> {
    pub latest: Vec<Upload<'a>>,
    pub earlier: Vec<Upload<'a>>,
    /// Says which attempt counts, if there were several.
    pub note: Option<Note>,
}

impl<'a> Attempts<'a> {
    pub fn new(uploads: Vec<Upload<'a>>, layout: &DownloadLayout, clues: &ClassClues) -> Self {
        let mut latest = uploads.clone();
        let note = match layout {
            DownloadLayout::Canvas => keep_latest_of_each_name(&mut latest, clues),
            _ => keep_latest_attempt(&mut latest),
        };
        let kept: BTreeSet<&String> = latest.iter().map(|upload| &upload.item.path).collect();
        let mut earlier = uploads;
        earlier.retain(|upload| !kept.contains(&upload.item.path));
        Self {
            latest,
            earlier,
            note,
        }
    }
}

fn keep_latest_attempt(uploads: &mut Vec<Upload>) -> Option<Note> {
    let attempts: BTreeSet<String> = uploads
        .iter()
        .map(|upload| upload.parsed.attempt.clone())
        .collect();
    if attempts.len() < 2 {
        return None;
    }
    let latest = attempts.iter().max_by(|a, b| text::natural(a, b))?;
    uploads.retain(|upload| upload.parsed.attempt == *latest);
    Some(Note::LatestAttempt {
        attempts: attempts.len(),
        latest: latest.clone(),
    })
}

/// Canvas numbers each file, not each attempt, and renames a file that is uploaded again.
fn keep_latest_of_each_name(uploads: &mut Vec<Upload>, clues: &ClassClues) -> Option<Note> {
    let mut by_name: BTreeMap<String, Vec<Upload>> = BTreeMap::new();
    for upload in uploads.drain(..) {
        let name = without_canvas_repeat(&upload.parsed.file);
        by_name.entry(name).or_default().push(upload);
    }
    let mut note = None;
    for (name, mut versions) in by_name {
        if are_one_file(&versions, &name, clues) {
            note = keep_latest_attempt(&mut versions).or(note);
            for version in &mut versions {
                version.parsed.file = name.clone();
            }
        }
        uploads.append(&mut versions);
    }
    note
}

/// With several problems, `hw-1.c` and `hw-2.c` may be the student's own names for two programs.
fn are_one_file(versions: &[Upload], name: &str, clues: &ClassClues) -> bool {
    versions.len() == 1
        || !clues.has_several_problems()
        || versions.iter().any(|version| version.parsed.file == name)
}
