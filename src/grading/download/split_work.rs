//! Finds loose files that were each taken for a student's, and may all be one student's.

use super::clues::ClassClues;
use super::contents::SubmittedFile;
use super::intake::Work;
use super::paths::is_named_as_a_part;
use crate::model::WorkDoubt;
use std::collections::HashMap;

/// Whether the folder that holds the loose files could itself be a student's.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    MayBeAStudent,
    IsTheClass,
}

/// A work that is one file at the top of the download, under a name that is on no roster.
struct LooseFile<'a> {
    work: usize,
    code: &'a SubmittedFile,
}

/// `wrappers` is what was taken off the front of each path.
pub fn doubt_split_work(works: &mut [Work], wrappers: &str, holder: Holder, clues: &ClassClues) {
    let mut loose = Vec::new();
    for (work, Work { who, contents }) in works.iter().enumerate() {
        if let [code] = &contents.code[..]
            && code.origin.strip_prefix(wrappers) == Some(&code.file.name)
            && !clues.is_on_roster(&who.name)
        {
            loose.push(LooseFile { work, code });
        }
    }
    let mut pairs = importing_pairs(&loose, clues);
    if holder == Holder::MayBeAStudent
        && loose
            .iter()
            .any(|it| is_named_as_a_part(&it.code.file.name))
    {
        pairs.extend(loose.iter().zip(loose.iter().skip(1)));
    }
    let mut beside = HashMap::new();
    for (one, other) in pairs {
        beside.insert(one.work, other.code.origin.clone());
        beside.insert(other.work, one.code.origin.clone());
    }
    for (work, beside) in beside {
        let doubts = &mut works[work].contents.doubts;
        doubts.push(WorkDoubt::PartOfAnother { beside });
    }
}

/// Each file that brings in another, with that other.
fn importing_pairs<'a>(
    loose: &'a [LooseFile<'a>],
    clues: &ClassClues,
) -> Vec<(&'a LooseFile<'a>, &'a LooseFile<'a>)> {
    let mut pairs = Vec::new();
    for language in clues.languages.iter() {
        let mut by_name = HashMap::new();
        for file in loose {
            by_name.insert(language.name_for_import(&file.code.file.name), file);
        }
        for file in loose {
            let own = clues.languages.of(&file.code.file.name);
            if own.is_none_or(|own| own.id != language.id) {
                continue;
            }
            for name in language.imports(&file.code.file.readable().text) {
                let imported = by_name.get(name).filter(|it| it.work != file.work);
                pairs.extend(imported.map(|imported| (file, *imported)));
            }
        }
    }
    pairs
}
