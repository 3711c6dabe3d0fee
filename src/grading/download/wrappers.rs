//! Takes off the folders that wrap a whole class, but not the folder of a lone student.

use super::clues::ClassClues;
use super::layout::{DownloadLayout, without_extensions};
use super::paths::{below, is_below, is_hidden_work, is_named_as_a_part, is_paperwork, top_of};
use crate::bundle::{Item, ItemKind};
use std::collections::BTreeSet;

/// What programs and their folders are called, and students are not.
const USUAL_NAMES: &[&str] = &[
    "main", "src", "solution", "program", "index", "source", "code",
];
/// The most files and folders that one student's project is taken to have at its top.
const MAX_PROJECT_TOPS: usize = 10;
/// The same for a folder whose files are named for the problems.
const MAX_TOPS_FOR_ONE_PROBLEM: usize = 2;
const MAX_TOPS_FOR_SEVERAL_PROBLEMS: usize = 4;

/// Removes the wrappers from every path, and returns them, with a `/` after each.
pub fn strip_wrappers(items: &mut Vec<Item>, clues: &ClassClues) -> String {
    let mut wrappers = String::new();
    while let Some(wrapper) = outer_wrapper(items, clues) {
        items.retain(|item| is_below(&item.path, &wrapper));
        for item in items.iter_mut() {
            item.path.replace_range(..=wrapper.len(), "");
        }
        wrappers.push_str(&wrapper);
        wrappers.push('/');
    }
    // Beside the students, these are the teacher's.
    items.retain(|item| !is_hidden_work(top_of(&item.path)));
    wrappers
}

/// The folder that holds everything but paperwork, unless it is a student's.
fn outer_wrapper(items: &[Item], clues: &ClassClues) -> Option<String> {
    let content: Vec<&Item> = items
        .iter()
        .filter(|item| item.path.contains('/') || !is_paperwork(&item.path))
        .filter(|item| !item.path.split('/').any(is_hidden_work))
        .collect();
    let folder = top_of(&content.first()?.path);
    let mut inner = Vec::new();
    for item in content {
        match below(&item.path, folder) {
            Some(path) => inner.push(path),
            None if item.path == folder && item.kind == ItemKind::Folder => {}
            None => return None,
        }
    }
    if is_one_student(folder, &inner, clues) {
        return None;
    }
    Some(folder.to_owned())
}

/// `inner` holds the paths within `folder`.
fn is_one_student(folder: &str, inner: &[&str], clues: &ClassClues) -> bool {
    if clues.is_on_roster(folder) || DownloadLayout::Moodle.fits(folder) {
        return true;
    }
    let tops: BTreeSet<&str> = inner.iter().copied().map(top_of).collect();
    if tops.iter().any(|top| names_a_student(top, clues)) {
        return false;
    }
    let is_lone_file = tops.len() <= 1 && inner.iter().all(|path| !path.contains('/'));
    is_lone_file
        || has_one_own_name(&tops)
        || has_header_with_source(&tops, clues)
        || is_named_for_problems(&tops, clues)
        || is_a_project(&tops, clues)
}

fn names_a_student(name: &str, clues: &ClassClues) -> bool {
    let platforms = DownloadLayout::PLATFORMS;
    platforms.iter().any(|layout| layout.fits(name)) || clues.is_on_roster(&stem_of(name))
}

/// Such as `sum.c` and `primes.c`. A name such as `ada_sum.c` says whose it is too.
fn is_named_for_problems(tops: &BTreeSet<&str>, clues: &ClassClues) -> bool {
    let most = if clues.has_several_problems() {
        MAX_TOPS_FOR_SEVERAL_PROBLEMS
    } else {
        MAX_TOPS_FOR_ONE_PROBLEM
    };
    if tops.len() > most {
        return false;
    }
    let work = code_and_folders(tops, clues);
    !work.is_empty()
        && work
            .iter()
            .all(|name| (clues.names_problem)(name) && !stem_of(name).contains(['_', ' ']))
}

/// Such as `calc.c` and `calc.h` beside `report.pdf`, where only one name could be a person's.
fn has_one_own_name(tops: &BTreeSet<&str>) -> bool {
    let own = tops.iter().filter(|name| !is_named_as_a_part(name));
    let stems: BTreeSet<String> = own.map(|name| stem_of(name)).collect();
    stems.len() <= 1 && tops.len() <= MAX_PROJECT_TOPS && !tops.iter().any(|it| seems_a_folder(it))
}

/// Such as `list.h` and `list.c`, beside a few other files.
fn has_header_with_source(tops: &BTreeSet<&str>, clues: &ClassClues) -> bool {
    if tops.len() > MAX_PROJECT_TOPS || tops.iter().any(|name| seems_a_folder(name)) {
        return false;
    }
    let code = tops.iter().filter(|name| clues.languages.is_code(name));
    let (sources, headers): (Vec<&str>, Vec<&str>) =
        code.partition(|name| clues.languages.of(name).is_some());
    let paired: BTreeSet<String> = headers.into_iter().map(stem_of).collect();
    // Each student of a class may hand in such a pair, but then no source is left over.
    let unpaired = sources
        .iter()
        .filter(|name| !paired.contains(&stem_of(name)));
    unpaired.count() == 1 && sources.len() > 1
}

/// Such as `main.c` and `util.c`, or `src` beside a few files.
fn is_a_project(tops: &BTreeSet<&str>, clues: &ClassClues) -> bool {
    let folders = tops.iter().filter(|name| seems_a_folder(name)).count();
    let has_usual_name = code_and_folders(tops, clues)
        .iter()
        .any(|name| USUAL_NAMES.contains(&stem_of(name).as_str()));
    has_usual_name && folders <= 1 && tops.len() <= MAX_PROJECT_TOPS
}

fn code_and_folders<'a>(tops: &BTreeSet<&'a str>, clues: &ClassClues) -> Vec<&'a str> {
    tops.iter()
        .copied()
        .filter(|name| clues.languages.is_code(name) || seems_a_folder(name))
        .collect()
}

fn seems_a_folder(name: &str) -> bool {
    !name.contains('.')
}

/// In lower case.
fn stem_of(name: &str) -> String {
    without_extensions(name).to_lowercase()
}
