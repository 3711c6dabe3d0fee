//! Files that the teacher changed are kept aside before the judge writes or removes them.

use super::names::EDITED_PREFIX;
use crate::error::{IoContext, Result};
use crate::files;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// What one grading kept aside.
pub struct KeptEdits {
    pub folder: PathBuf,
    /// Files that are not as the judge wrote them, by their paths in the output folder.
    pub edited: Vec<String>,
    /// Files that differ from the new ones, with no record of what the judge wrote there.
    pub unrecorded: Vec<String>,
}

/// A file that is about to be written or removed.
pub struct Replaced<'a> {
    pub name: &'a str,
    /// Of the content that takes its place.
    pub new_digest: Option<&'a String>,
    /// Of what the judge is known to have written there.
    pub own_digests: Option<&'a BTreeSet<String>>,
}

impl Replaced<'_> {
    /// One that cannot be read might hold anything.
    fn holds_an_edit(&self, out: &Path) -> bool {
        let path = out.join(self.name);
        let Some(digest) = digest_of_file(&path) else {
            return path.is_file() || path.is_dir();
        };
        self.new_digest != Some(&digest) && !self.own_digests.is_some_and(|it| it.contains(&digest))
    }
}

/// None where nothing would be lost.
pub fn keep_aside(out: &Path, mut replaced: Vec<Replaced>) -> Result<Option<KeptEdits>> {
    replaced.retain(|file| file.holds_an_edit(out));
    if replaced.is_empty() {
        return Ok(None);
    }
    let mut kept = KeptEdits {
        folder: new_folder(out)?,
        edited: Vec::new(),
        unrecorded: Vec::new(),
    };
    for file in replaced {
        keep(&out.join(file.name), &kept.folder.join(file.name))?;
        match file.own_digests {
            Some(_) => kept.edited.push(file.name.into()),
            None => kept.unrecorded.push(file.name.into()),
        }
    }
    Ok(Some(kept))
}

/// Each grading has its own, so that no kept file is ever replaced.
fn new_folder(out: &Path) -> Result<PathBuf> {
    let mut last = 0;
    for child in files::children(out)? {
        let name = files::name_of(&child);
        let number = name.strip_prefix(EDITED_PREFIX).map(str::parse::<u32>);
        if let Some(Ok(number)) = number {
            last = last.max(u64::from(number));
        }
    }
    let folder = out.join(format!("{EDITED_PREFIX}{}", last + 1));
    fs::create_dir(&folder).at("create", &folder)?;
    Ok(folder)
}

/// A file is copied, so that it is still in its place if the grading then fails.
fn keep(path: &Path, copy: &Path) -> Result<()> {
    let folder = files::parent(copy);
    fs::create_dir_all(folder).at("create", folder)?;
    if path.is_dir() {
        return fs::rename(path, copy).at("keep aside", path);
    }
    let mut file = File::open(path).at("keep a copy of", path)?;
    files::write_with(copy, |out| io::copy(&mut file, out).map(drop))?;
    if path.is_symlink() {
        // A write would follow it, to a file of the teacher's.
        fs::remove_file(path).at("remove the link", path)?;
    }
    Ok(())
}

pub fn digest_of(content: &[u8]) -> String {
    blake3::hash(content).to_hex().to_string()
}

/// None for anything but a regular file that can be read.
pub fn digest_of_file(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(path).ok()?).ok()?;
    Some(hasher.finalize().to_hex().to_string())
}
