//! A student's package of Python. Its files come without the folder that they share, so they are
//! put back where the teacher's imports look for them.

use super::definitions::offered_names;
use super::side::Side;
use super::wanted::Import;
use crate::language::{Grammar, Staged, StagedFile, tokens};
use crate::text::{self, folder_of};

pub const PACKAGE_FILE: &str = "__init__.py";

impl Side {
    /// Where the teacher's imports look for a student's file, if that is within a package.
    pub(super) fn place_in_package(&self, path: &str, text: &str) -> Option<String> {
        if self.language.grammar() != Some(Grammar::Python) {
            return None;
        }
        let mut imports = self.expected.imports.iter();
        match text::base_name(path) {
            PACKAGE_FILE => imports.find_map(|it| place_of_package_file(it, path, text)),
            name => imports.find_map(|it| self.place_of_module(it, name, text)),
        }
    }

    /// `from bank import account` may mean bank/account.py, unless that defines an `account`.
    fn place_of_module(&self, import: &Import, name: &str, text: &str) -> Option<String> {
        if import.file.ends_with(&format!("/{name}")) {
            return Some(import.file.clone());
        }
        let module = text::split_extension(name).0;
        let is_module = import.names.iter().any(|it| it == module)
            && !self.wanted_files.iter().any(|it| it == name)
            && !offered_names(&self.language, text).contains(module);
        is_module.then(|| format!("{}/{name}", module_path(import)))
    }

    pub(super) fn restore_packages(&self, staged: &mut Staged) {
        for place in 0..staged.files.len() {
            let file = &staged.files[place];
            let Some(target) = self.place_in_package(&file.name, &file.text) else {
                continue;
            };
            let package = target.split('/').next().unwrap_or_default();
            let is_taken = |name: &str| staged.files.iter().any(|it| it.name == name);
            let is_plain_module = is_taken(&format!("{package}.py")) && !is_taken(PACKAGE_FILE);
            if is_taken(&target) || is_plain_module {
                continue;
            }
            let (from, to) = differing_starts(&file.name, &target);
            let (from, to) = (from.to_owned(), to.to_owned());
            if to.is_empty() || staged.files.iter().any(|it| lives_in(package, it)) {
                move_folder(staged, &from, &to);
            } else {
                staged.rename(place, target);
            }
        }
        // pytest would take it for the tests' own package.
        staged.files.retain(|it| it.name != PACKAGE_FILE);
    }

    /// Whether the module in `wanted` is one of the student's packages.
    pub(super) fn has_package(&self, wanted: &str, staged: &Staged) -> bool {
        let folder = format!("{}/", text::split_extension(wanted).0);
        let mut within = staged
            .files
            .iter()
            .filter(|it| it.name.starts_with(&folder));
        within.any(|it| self.place_in_package(&it.name, &it.text).is_some())
    }
}

fn module_path(import: &Import) -> &str {
    text::split_extension(&import.file).0
}

/// An IDE leaves an empty one in any folder, so it counts only if something is taken from it.
fn place_of_package_file(import: &Import, path: &str, text: &str) -> Option<String> {
    let own_folder = text::base_name(folder_of(path).trim_end_matches('/'));
    let is_named_for = |package: &str| ["", text::base_name(package)].contains(&own_folder);
    let mut words = tokens(text).map(|(_, word)| word);
    let offers = words.any(|word| word == "*" || import.names.iter().any(|it| it == word));
    let (module, parent) = (module_path(import), folder_of(&import.file));
    if offers && is_named_for(module) {
        Some(format!("{module}/{PACKAGE_FILE}"))
    } else {
        let is_parent = !parent.is_empty() && is_named_for(parent.trim_end_matches('/'));
        is_parent.then(|| format!("{parent}{PACKAGE_FILE}"))
    }
}

/// Whether a file was written to lie in `package`, and not beside its neighbours at the top.
fn lives_in(package: &str, file: &StagedFile) -> bool {
    let words = Vec::from_iter(tokens(&file.text).map(|(_, word)| word));
    let mut pairs = words.windows(2);
    pairs.any(|it| it == ["from", "."] || it == ["from", package] || it == ["import", package])
}

/// The folders in which two paths to one file differ: `hw/` and nothing, for `hw/a/b` and `a/b`.
fn differing_starts<'a>(mut one: &'a str, mut other: &'a str) -> (&'a str, &'a str) {
    let last = |path: &'a str| text::base_name(path.trim_end_matches('/'));
    while !one.is_empty() && !other.is_empty() && last(one) == last(other) {
        [one, other] = [one, other].map(|it| folder_of(it.trim_end_matches('/')));
    }
    (one, other)
}

fn move_folder(staged: &mut Staged, from: &str, to: &str) {
    for place in 0..staged.files.len() {
        if let Some(within) = staged.files[place].name.strip_prefix(from) {
            staged.rename(place, format!("{to}{within}"));
        }
    }
}
