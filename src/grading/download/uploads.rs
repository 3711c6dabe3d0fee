//! Sorts the items of a download by student.

use super::layout::{DownloadLayout, ParsedPath, parse_plain};
use super::paths::{is_paperwork, top_of};
use crate::bundle::{Item, ItemKind};
use std::collections::{BTreeMap, BTreeSet};

/// An item of the download, with what its path says.
#[derive(Clone)]
pub struct Upload<'a> {
    pub item: &'a Item,
    pub parsed: ParsedPath,
}

/// The items of a download, by student, and how well their names fitted the layout.
#[derive(Default)]
pub struct SortedUploads<'a> {
    /// By each student's key. No list is empty.
    pub students: BTreeMap<String, Vec<Upload<'a>>>,
    /// The top-level names that fit the layout.
    pub fitted: BTreeSet<&'a str>,
    /// Those that do not. Each is still taken for a student's, so that no work is lost.
    pub misfits: BTreeSet<&'a str>,
    /// Top-level files that are the teacher's or the platform's.
    pub paperwork: Vec<&'a str>,
}

impl<'a> SortedUploads<'a> {
    pub fn new(items: &'a [Item], layout: &DownloadLayout, title: &str) -> Self {
        let mut sorted = Self::default();
        let filled = tops_with_content(items);
        for item in items {
            let parsed = layout.parse(&item.path, item.kind, title);
            // Every name fits the plain layout, so there a fit proves nothing.
            let is_surely_a_students = parsed.is_some() && !matches!(layout, DownloadLayout::Plain);
            let top = top_of(&item.path);
            if !is_surely_a_students && is_loose_paperwork(item) {
                sorted.paperwork.push(&item.path);
            } else if let Some(parsed) = parsed {
                sorted.fitted.insert(top);
                sorted.add(item, parsed);
            } else if item.kind != ItemKind::Folder || sorted.is_empty_misfit(top, &filled) {
                sorted.misfits.insert(top);
                sorted.add(item, parse_plain(&item.path, item.kind));
            }
        }
        sorted
    }

    /// A folder with something in it is left for its files to speak for.
    fn is_empty_misfit(&self, folder: &str, filled: &BTreeSet<&str>) -> bool {
        !self.fitted.contains(folder) && !filled.contains(folder)
    }

    fn add(&mut self, item: &'a Item, parsed: ParsedPath) {
        let uploads = self.students.entry(parsed.who.key()).or_default();
        uploads.push(Upload { item, parsed });
    }
}

fn tops_with_content(items: &[Item]) -> BTreeSet<&str> {
    let split = items.iter().filter_map(|item| item.path.split_once('/'));
    split.map(|(top, _)| top).collect()
}

fn is_loose_paperwork(item: &Item) -> bool {
    item.kind == ItemKind::File && !item.path.contains('/') && is_paperwork(&item.path)
}
