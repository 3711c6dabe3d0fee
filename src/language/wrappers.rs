//! What stands behind a program on `PATH`: the programs that a wrapper script starts, and the
//! entries that it needs of a store such as Nix's or Guix's.

use crate::files;
use crate::model::MIB;
use elf::ElfStream;
use elf::endian::AnyEndian;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A larger file is no wrapper.
const MAX_WRAPPER_BYTES: u64 = MIB / 4;
/// Of programs, and again of a store's entries, no more than this many are followed.
const MAX_FOLLOWED: usize = 500;
/// Reaches `libexec/gcc/TARGET/VERSION/cc1` and `lib/jvm/lib/server/libjvm.so`.
const ENTRY_DEPTH: usize = 6;
const HASH_LENGTH: usize = 32;
/// The folder in which a wrapper keeps its flags.
const NIX_SETTINGS: &str = "nix-support";
/// Where a program or a library names its loader and the folders of its libraries.
const LINKING_SECTIONS: [&str; 2] = [".interp", ".dynstr"];

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

/// The programs, what they are links to, and every program that a script among them names by its
/// absolute path.
pub fn with_wrapped<'a>(programs: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    closure(programs.cloned().collect(), |program| {
        let mut next = Vec::from_iter(fs::canonicalize(program));
        let text = files::read(program, MAX_WRAPPER_BYTES).unwrap_or_default();
        if text.starts_with(b"#!") {
            next.extend(
                absolute_paths(&text)
                    .into_iter()
                    .filter(|it| is_executable(it)),
            );
        }
        next
    })
}

/// The entries of a store that hold `programs`, and all that those refer to. The store is not
/// granted whole, since Nix copies a course's own folder there if that holds a flake.
pub fn store_entries(programs: &[PathBuf]) -> Vec<PathBuf> {
    let holding = programs
        .iter()
        .filter_map(|program| program.ancestors().find(|it| is_entry(it)));
    closure(holding.map(PathBuf::from).collect(), entries_named_in)
}

/// Whether a folder is a `store/HASH-NAME`, and not just in a folder that happens to be so called.
fn is_entry(folder: &Path) -> bool {
    let store = files::parent(folder);
    let has_hash = files::name_of(folder).find('-') == Some(HASH_LENGTH);
    store.ends_with("nix/store")
        || store.ends_with("store") && (has_hash || folder.join(NIX_SETTINGS).is_dir())
}

fn entries_named_in(entry: &Path) -> Vec<PathBuf> {
    let store = files::parent(entry);
    let mut entries = BTreeSet::new();
    for file in WalkDir::new(entry)
        .max_depth(ENTRY_DEPTH)
        .into_iter()
        .flatten()
    {
        for path in references(&file) {
            let inside = path.strip_prefix(store).unwrap_or(Path::new(""));
            if let Some(Component::Normal(name)) = inside.components().next() {
                entries.insert(store.join(name));
            }
        }
    }
    Vec::from_iter(entries)
}

/// `pending`, and all that `next` leads to from there.
fn closure(mut pending: Vec<PathBuf>, next: impl Fn(&Path) -> Vec<PathBuf>) -> Vec<PathBuf> {
    let mut found = BTreeSet::new();
    while let Some(path) = pending.pop() {
        if found.len() < MAX_FOLLOWED && found.insert(path.clone()) {
            pending.extend(next(&path));
        }
    }
    Vec::from_iter(found)
}

/// The paths that a file in a store names, if it is of a kind that needs them to run.
fn references(file: &DirEntry) -> Vec<PathBuf> {
    let path = file.path();
    if file.path_is_symlink() {
        return Vec::from_iter(fs::canonicalize(path));
    }
    let is_needed = files::parent(path).ends_with(NIX_SETTINGS)
        || files::name_of(path).contains(".so")
        || is_executable(path);
    if !is_needed || !file.file_type().is_file() {
        return Vec::new();
    }
    let text = files::read(path, MAX_WRAPPER_BYTES).ok();
    absolute_paths(&text.or_else(|| linking_sections(path)).unwrap_or_default())
}

fn linking_sections(path: &Path) -> Option<Vec<u8>> {
    let mut image = ElfStream::<AnyEndian, _>::open_stream(File::open(path).ok()?).ok()?;
    let mut text = Vec::new();
    for name in LINKING_SECTIONS {
        if let Some(header) = image.section_header_by_name(name).ok()?.copied() {
            text.extend(image.section_data(&header).ok()?.0);
        }
    }
    Some(text)
}

/// Also after a flag, as in `-B/opt/lib`. None has a space.
fn absolute_paths(text: &[u8]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for word in text.split(|byte| !is_in_path(*byte)) {
        let Some(slash) = memchr::memchr(b'/', word) else {
            continue;
        };
        if slash == 0 || word.starts_with(b"-") {
            paths.extend(str::from_utf8(&word[slash..]).map(PathBuf::from));
        }
    }
    paths
}

fn is_in_path(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"/._-+@~".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_in_scripts_flags_and_lists() {
        let text = b"#!/a/sh\nPATH=/b:/c exec \"/d/g++\" -B/e own/f\0/g\0";
        let expected = ["/a/sh", "/b", "/c", "/d/g++", "/e", "/g"].map(PathBuf::from);
        assert_eq!(absolute_paths(text), expected);
    }

    #[test]
    fn a_large_program_names_its_loader() {
        let sections = linking_sections(&std::env::current_exe().unwrap()).unwrap();
        assert!(absolute_paths(&sections).iter().any(|it| is_executable(it)));
    }
}
