//! Tells which platform a download came from.

use super::layout::{DownloadLayout, ParsedPath};
use super::paths::{is_paperwork, top_of};
use crate::bundle::{Item, ItemKind};
use std::collections::{BTreeSet, HashMap};

/// An attachment's number with fewer digits is one that a person typed.
const MIN_CANVAS_ATTACHMENT_DIGITS: usize = 3;

/// The platform whose names at least half of the top-level files and folders have.
pub fn detect_layout(items: &[Item], title: &str) -> DownloadLayout {
    let files: Vec<&str> = items
        .iter()
        .filter(|item| item.kind != ItemKind::Folder && !is_paperwork(&item.path))
        .map(|item| item.path.as_str())
        .collect();
    let tops: BTreeSet<&str> = files.iter().copied().map(top_of).collect();
    for layout in DownloadLayout::PLATFORMS {
        let fitting = count_fitting_tops(&layout, &files, title);
        if fitting == 0 || fitting * 2 < tops.len() {
            continue;
        }
        if !matches!(layout, DownloadLayout::Canvas) || canvas_ids_are_personal(&files) {
            return layout;
        }
    }
    DownloadLayout::Plain
}

fn count_fitting_tops(layout: &DownloadLayout, files: &[&str], title: &str) -> usize {
    let mut fitting = BTreeSet::new();
    for path in files {
        let Some(parsed) = layout.parse(path, ItemKind::File, title) else {
            continue;
        };
        if !matches!(layout, DownloadLayout::Canvas) || is_made_by_canvas(path, &parsed) {
            fitting.insert(top_of(path));
        }
    }
    fitting.len()
}

/// A hand-made `hw_1_2_ada.c` or `ada_2026_03_08/main.c` is not Canvas, whose zip is flat.
fn is_made_by_canvas(path: &str, parsed: &ParsedPath) -> bool {
    let is_short = (1..MIN_CANVAS_ATTACHMENT_DIGITS).contains(&parsed.attempt.len());
    !path.contains('/') && !is_short
}

/// A number that several names share is a date or the like, and no platform's id.
fn canvas_ids_are_personal(files: &[&str]) -> bool {
    let mut owners = HashMap::new();
    for path in files {
        if let Some(parsed) = DownloadLayout::Canvas.parse(path, ItemKind::File, "")
            && let Some(id) = parsed.who.platform_id
            && let Some(other) = owners.insert(id, parsed.who.name.clone())
            && other != parsed.who.name
        {
            return false;
        }
    }
    true
}
