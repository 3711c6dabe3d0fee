//! Lists and reads the entries of a folder, without following links.

use super::item::{Defect, ItemKind, MAX_DEPTH, MAX_ITEMS, RawItem, Skip};
use crate::error::{IoContext, Result, bail};
use crate::files;
use std::fs::File;
use std::io;
use std::os::unix::{ffi::OsStrExt, fs::OpenOptionsExt};
use std::path::{Path, PathBuf};
use walkdir::{FileType, WalkDir};

pub struct Folder {
    /// The path of each entry, in the order of the listing.
    paths: Vec<PathBuf>,
}

impl Folder {
    pub fn list(root: &Path, skip: Skip) -> Result<(Self, Vec<RawItem>)> {
        // An unreadable entry is only listed as such, but an unreadable root is an error.
        root.read_dir().at("read", root)?;
        // Going one level past the limit gets what is too deep reported, not silently missed.
        let entries = WalkDir::new(root)
            .min_depth(1)
            .max_depth(MAX_DEPTH + 1)
            .into_iter()
            .filter_entry(|entry| !skip(&entry.file_name().to_string_lossy()));

        let mut listing = Vec::new();
        let mut paths = Vec::new();
        for entry in entries {
            if listing.len() >= MAX_ITEMS {
                bail!(
                    "{} holds more than {MAX_ITEMS} files; check that it is the right folder",
                    root.display()
                );
            }
            let (kind, path) = match entry {
                Ok(entry) => (kind_of(entry.file_type()), entry.into_path()),
                Err(cause) => (
                    ItemKind::Unusable(Defect::Unreadable),
                    cause.path().unwrap_or(root).to_owned(),
                ),
            };
            let name = path.strip_prefix(root).unwrap_or(&path);
            listing.push(RawItem {
                name: name.as_os_str().as_bytes().to_vec(),
                is_utf8: name.to_str().is_some(),
                kind,
            });
            paths.push(path);
        }
        Ok((Self { paths }, listing))
    }

    /// A folder as if it held only this file, which may be behind a link.
    pub fn of_file(path: &Path) -> Result<(Self, RawItem)> {
        let item = RawItem {
            name: files::name_of(path).into_bytes(),
            is_utf8: true,
            kind: ItemKind::File,
        };
        let paths = vec![files::resolve(path)?];
        Ok((Self { paths }, item))
    }

    /// Opens an entry, which may have become a link or a pipe since it was listed.
    pub fn open_entry(&self, index: usize) -> io::Result<File> {
        File::options()
            .read(true)
            .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
            .open(&self.paths[index])
    }
}

fn kind_of(file_type: FileType) -> ItemKind {
    if file_type.is_dir() {
        ItemKind::Folder
    } else if file_type.is_file() {
        ItemKind::File
    } else {
        ItemKind::Unusable(Defect::SpecialFile)
    }
}
