//! The names under which a student's files meet the teacher's.

use super::definitions::offered_names;
use super::expectations::is_among;
use super::side::{Side, have_one_name};
use crate::language::{SourceLayout, Staged};
use crate::text;
use std::collections::BTreeSet;

impl Side {
    /// Gives files the names that the teacher's code expects, and none that it has itself.
    pub(super) fn rename(&self, staged: &mut Staged) {
        let mut unfilled = Vec::new();
        for wanted in &self.wanted_files {
            let is_there = staged.files.iter().any(|it| it.name == *wanted);
            if is_there || self.has_package(wanted, staged) {
                continue;
            }
            let mut files = staged.files.iter();
            match files.position(|it| have_one_name(&it.original, wanted)) {
                Some(place) => self.move_with_neighbours(staged, place, wanted),
                None if !is_among(wanted, &staged.files) => {
                    unfilled.push(wanted);
                }
                None => {}
            }
        }
        for wanted in &unfilled {
            if let Some(place) = self.stand_in_for(wanted, &unfilled, staged) {
                self.move_with_neighbours(staged, place, wanted);
            }
        }
        for place in 0..staged.files.len() {
            let name = self.harmless_name(&staged.files[place].name);
            staged.rename(place, name);
            self.move_within_reach_of_make(staged, place);
        }
    }

    fn move_within_reach_of_make(&self, staged: &mut Staged, place: usize) {
        let name = &staged.files[place].name;
        let Some(folder) = &self.source_folder else {
            return;
        };
        let moved = format!("{folder}{}", text::base_name(name));
        let is_free = staged.files.iter().all(|it| it.name != moved);
        if is_free && self.is_source(name) && !self.wanted_files.contains(name) {
            staged.rename(place, moved);
        }
    }

    /// A script finds its modules beside itself.
    fn move_with_neighbours(&self, staged: &mut Staged, place: usize, name: &str) {
        let old = staged.files[place].name.clone();
        let folder = text::folder_of(&old);
        if self.language.layout == SourceLayout::Entry && !name.contains('/') {
            for other in 0..staged.files.len() {
                let within = staged.files[other].name.strip_prefix(folder);
                if let Some(within) = within.map(String::from) {
                    staged.rename(other, within);
                }
            }
        }
        staged.rename(place, name.into());
    }

    /// The file, under another name, that defines the most of what is asked for.
    fn stand_in_for(&self, wanted: &str, unfilled: &[&String], staged: &Staged) -> Option<usize> {
        let files = &staged.files;
        // A header in quotes may be the system's, so only a lone file takes its place, or one that
        // differs as Stack.hpp does from Stack.h.
        let is_header = !self.is_source(wanted);
        let stem = |name| text::split_extension(text::base_name(name)).0;
        let namesake = files.iter().position(|it| {
            !self.is_source(&it.name)
                && !self.wanted_files.contains(&it.name)
                && stem(&it.name).eq_ignore_ascii_case(stem(wanted))
        });
        if is_header && namesake.is_some() {
            return namesake;
        }
        let may_be_header = files.len() == 1 && unfilled.iter().all(|it| !self.is_source(it));
        let mut free = Vec::from_iter(0..files.len());
        free.retain(|&it| !self.wanted_files.contains(&files[it].name));
        free.retain(|&it| self.is_source(&files[it].name) || files.len() == 1);
        if is_header && !(may_be_header && self.expected.prototypes.is_empty()) {
            return None;
        }
        let imports = self.expected.imports.iter().filter(|it| it.file == wanted);
        let names = BTreeSet::from_iter(imports.flat_map(|it| it.names.clone()));
        let asked = if names.is_empty() {
            &self.expected.used
        } else {
            &names
        };
        let merits = free.iter().map(|&place| {
            let offered = offered_names(&self.language, &files[place].text);
            let is_entry = files[place].name == staged.entry;
            (offered.intersection(asked).count(), is_entry, place)
        });
        let (count, is_entry, best) = merits.max()?;
        let is_last = unfilled.last().is_some_and(|it| *it == wanted);
        (count > 0 || (is_last && (is_entry || free.len() == 1))).then_some(best)
    }

    /// make hands names to a shell, and would build its own Makefile from Makefile.c.
    fn harmless_name(&self, name: &str) -> String {
        let base = text::base_name(name);
        let is_odd = |c: char| !c.is_ascii_alphanumeric() && !"_./-".contains(c);
        let troubles_make = name.contains(is_odd)
            || name.starts_with('-')
            || base.to_lowercase().contains("makefile");
        if self.wanted_files.iter().any(|it| it == name) {
            name.into()
        } else if self.uses_make && troubles_make {
            let digest = &blake3::hash(name.as_bytes()).to_hex()[..8];
            format!("own_{digest}.{}", text::split_extension(name).1)
        } else if self.has_namesake_of(name) {
            format!("{}own_{base}", text::folder_of(name))
        } else {
            name.into()
        }
    }
}
